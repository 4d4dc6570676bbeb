"""Proposes problems until enough of them pass every test."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from itertools import takewhile
from random import Random
from typing import NamedTuple, TypeVar

from stepwise.checking.checker import Checker
from stepwise.classroom.generating import worth
from stepwise.classroom.generating.lattice import DeadEndError
from stepwise.classroom.generating.proposer import Proposal, proposer_of
from stepwise.classroom.generating.request import Limits, Request
from stepwise.classroom.generating.tidiness import exceeded_limits
from stepwise.classroom.marking.exercise import usual_marks
from stepwise.core.errors import InputError, Message
from stepwise.core.problem import Problem
from stepwise.core.worksheet import Worksheet
from stepwise.documents.solution import Solution
from stepwise.numbers import Matrix
from stepwise.reading import read_problem

T = TypeVar("T")

# Giving up depends on effort and not on the clock, so that it is the same on every machine.
# A proposal costs 1. Each variant earns some effort back, so the search ends once they get rare.
MOST_EFFORT = 40_000
EFFORT_EARNED = 400
MOST_REFUSALS = 20  # by the solver, in a row


class Variant(NamedTuple):
    settings: Mapping[str, object]  # the content of its problem file
    solution: Solution
    checker: Checker


def variants(request: Request) -> Iterator[Variant]:
    """Yield variants on demand. Each depends only on the request and on the earlier ones."""
    random, examiner = Random(f"{request.method.name} {request.seed}"), _Examiner(request)
    found, effort, obstacles = 0, 0, Counter[str]()
    while effort < MOST_EFFORT:
        try:
            variant = examiner.examine(examiner.proposer.propose(request, random))
        except DeadEndError as dead_end:
            cost = examiner.effort_of_solving if isinstance(dead_end, _RejectedError) else 1
            obstacles.update(dict.fromkeys(dead_end.args, cost))
            effort += cost
        else:
            yield variant
            found, effort = found + 1, max(effort - EFFORT_EARNED, 0)
            if not effort:
                obstacles.clear()
    advice = _advice(obstacles, request)
    if not found:
        raise InputError("No such problem was found. %(advice)s", advice=advice)
    raise InputError(
        "The search ran out of such problems after %(found)s. %(advice)s Or lower count.",
        found=found,
        advice=advice,
    )


class _RejectedError(DeadEndError):
    """A proposal that was solved, and then failed a test."""


class _Examiner:
    def __init__(self, request: Request) -> None:
        self._request, self.proposer = request, proposer_of(request.method)
        self._template: Problem | None = None  # read once, and then given other data
        self._seen: set[Hashable] = set()
        self._refusals = Counter[object]()
        order = request.size if request.pairs_samples else min(request.features, request.size)
        self.effort_of_solving = 2 * order**2

    def examine(self, proposal: Proposal) -> Variant:
        """Return the proposal as a variant, or raise `DeadEndError` if it fails a test."""
        request, rows = self._request, proposal.rows
        if max(abs(x) for row in rows for x in row) > request.limits.entry:
            raise DeadEndError("entry")
        if request.method.takes_samples and len(set(rows)) < len(rows):
            raise DeadEndError
        if (signature := self.proposer.signature(proposal, request)) in self._seen:
            raise DeadEndError("seen")
        self._template = self._template or read_problem(self._settings(proposal))
        stated = replace(self._template, data=Matrix.of(rows))
        # How much a solution shows must not change which problems are set.
        solution = self._solved(_at_normal_detail(stated))
        self._require_worth(solution)
        signatures = {worth.answers(stated, solution.shown_steps), signature} - {None}
        if not self._seen.isdisjoint(signatures):
            self._seen |= signatures
            raise _RejectedError("seen")

        usual = usual_marks(solution)
        weights = stated.weights or usual
        problem = replace(stated, weights=weights)
        checker = Checker(problem, solution.marked_steps)
        # The steps for new points come last, but do not depend on every step before them.
        marked = [key for key in {**usual, **weights} if not key.startswith("new_")]
        if request.case in (None, "disagree", "overlap") and not checker.exposes_common_mistakes(
            marked
        ):
            raise _RejectedError
        self._seen |= signatures
        if problem != solution.problem:
            self._template, solution = problem, Solution(problem, request.options)
        return Variant({**self._settings(proposal), "weights": weights}, solution, checker)

    def _solved(self, problem: Problem) -> Solution:
        sheet = Worksheet(problem)
        early = self._attempt(_early_steps, sheet)
        if worth.is_trivial(problem, early, self._request):
            raise _RejectedError
        self._require_tidy(early)
        return self._attempt(self._solution, sheet)

    def _solution(self, sheet: Worksheet) -> Solution:
        return Solution(sheet.problem, self._request.options, sheet)

    def _attempt(self, solve: Callable[[Worksheet], T], sheet: Worksheet) -> T:
        try:
            solved = solve(sheet)
        except InputError:
            self._refusals[solve] += 1
            if self._refusals[solve] == MOST_REFUSALS:
                raise  # the options are at fault, and not the data
            raise _RejectedError from None
        self._refusals[solve] = 0
        return solved

    def _require_worth(self, solution: Solution) -> None:
        request, problem, log = self._request, solution.problem, solution.shown_steps
        if "eigenvalues" in log and not worth.has_the_numbers(log["eigenvalues"].value, request):
            raise _RejectedError("numbers")
        has_case = "eigenvalues" not in log or worth.teaches_the_case(log, request)
        if not has_case or not self.proposer.shows_the_case(problem, request):
            raise _RejectedError
        self._require_tidy(log)

    def _require_tidy(self, log: worth.Log) -> None:
        for limit in exceeded_limits(log, self._request.limits):
            raise _RejectedError(limit)

    def _settings(self, proposal: Proposal) -> dict[str, object]:
        method, options, rows = self._request.method, dict(self._request.options), proposal.rows
        if method.takes_samples and options.setdefault("samples", "columns") == "columns":
            rows = list(zip(*rows, strict=True))
        typed = "[" + "; ".join(" ".join(map(str, row)) for row in rows) + "]"
        labels = {} if proposal.labels is None else {"labels": list(proposal.labels)}
        return {"method": method.name, "data": typed, **labels, **options}


def _at_normal_detail(problem: Problem) -> Problem:
    options = {name: value for name, value in problem.options.items() if name != "compare"}
    return replace(problem, detail="normal", options=options)


def _early_steps(sheet: Worksheet) -> worth.Log:
    """Return the steps before the eigenvalues, which are quick and rule most proposals out."""
    left_out = sheet.problem.recipe.left_out(sheet.problem)
    keys = takewhile(lambda key: not key.endswith("eigenvalues"), sheet.steps)
    log = sheet.log([key for key in keys if key not in left_out])
    for key in log:
        sheet.consult(key)
    return log


def _advice(obstacles: Counter[str], request: Request) -> Message:
    """Return what to change after a failed search. Limits are blamed before duplicates."""
    limit = max(Limits._fields, key=obstacles.__getitem__)
    if obstacles["numbers"] > 10 * max(obstacles[limit], obstacles["seen"]):
        return Message(
            "Few suit numbers = %(numbers)s. Choose another kind, or change size.",
            numbers=request.numbers,
        )
    if 10 * obstacles[limit] > obstacles["seen"]:
        return Message(
            "Raise max_%(limit)s above %(value)s.",
            limit=limit,
            value=getattr(request.limits, limit),
        )
    return Message("Raise size or features.")
