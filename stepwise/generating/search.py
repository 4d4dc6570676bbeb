"""Proposes problems until enough of them pass every test."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import NamedTuple

from stepwise.arithmetic import Matrix
from stepwise.checking.judge import Checker
from stepwise.errors import InputError, Message
from stepwise.generating import worth
from stepwise.generating.constructions import Proposal, propose
from stepwise.generating.lattice import DeadEndError
from stepwise.generating.request import Limits, Request
from stepwise.generating.tidiness import exceeded_limit
from stepwise.problem import Problem
from stepwise.reading import read_problem
from stepwise.solution import Solution

# Giving up depends on effort and not on the clock, so that it is the same on every machine.
MOST_EFFORT_FOR_ONE = 25_000
EFFORT_OF_SOLVING = 8

# The steps that a question asks for, where the problem has them, and their marks.
MARKS = {
    "mean": 1,
    "deviations": 1,
    "covariance": 2,
    "correlation": 2,
    "autocorrelation": 2,
    "gram": 2,
    "class_means": 1,
    "within_scatter": 2,
    "within_inverse": 1,
    "between_scatter": 1,
    "fisher_matrix": 1,
    "kernel_matrix": 2,
    "centered_kernel": 2,
    "eigenvalues": 2,
    "eigenvectors": 2,
    "singular_values": 1,
    "separability": 1,
    "loadings": 1,
    "coefficients": 1,
    "projection": 2,
    "reconstruction": 1,
    "mean_squared_error": 1,
    "direction": 1,
    "threshold": 1,
    "new_projection": 1,
    "new_class": 1,
}


class Variant(NamedTuple):
    settings: Mapping[str, object]  # the content of its problem file
    solution: Solution
    checker: Checker


def variants(request: Request) -> Iterator[Variant]:
    """As many as are taken. Each depends only on the request and on those before it."""
    random, search = Random(f"{request.method} {request.seed}"), _Search(request)
    found, effort, obstacles = 0, 0, Counter[str]()
    while effort < MOST_EFFORT_FOR_ONE:
        try:
            variant = search.examine(propose(request, random))
        except DeadEndError as dead_end:
            cost = EFFORT_OF_SOLVING if isinstance(dead_end, _RejectedError) else 1
            obstacles.update(dict.fromkeys(dead_end.args, cost))
            effort += cost
        else:
            yield variant
            found, effort, obstacles = found + 1, 0, Counter()
    raise InputError(
        "Only %(found)s such problems were found. %(advice)s",
        found=found,
        advice=_advice(obstacles, request.limits),
    )


class _RejectedError(DeadEndError):
    """A proposal that was solved, and then failed a test."""


class _Search:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._pattern: Problem | None = None
        self._seen: set[Hashable] = set()

    def examine(self, proposal: Proposal) -> Variant:
        request, rows = self._request, proposal.rows
        if max(abs(x) for row in rows for x in row) > request.limits.entry:
            raise DeadEndError("entry")
        if request.method != "eigen" and len(set(rows)) < len(rows):
            raise DeadEndError
        if self._pattern is None:
            self._pattern = read_problem(self._settings(proposal))
        problem = replace(self._pattern, data=Matrix.of(rows))
        try:
            solution = Solution(problem)
        except InputError:
            raise _RejectedError from None
        log = solution.shown_steps
        if not worth.has_the_numbers(log["eigenvalues"].value, request):
            raise _RejectedError("numbers")
        if worth.is_trivial(problem, log, request) or not self._teaches_the_case(solution):
            raise _RejectedError
        if (answers := worth.answers(problem, log)) in self._seen:
            raise _RejectedError("seen")
        if limit := exceeded_limit(log, request.limits):
            raise _RejectedError(limit)
        weights = problem.weights or {key: MARKS[key] for key in log if key in MARKS}
        checker = Checker(problem)
        if request.case in (None, "disagree") and not checker.exposes_common_mistakes(weights):
            raise _RejectedError
        self._seen.add(answers)
        if problem.weights != weights:
            self._pattern = replace(problem, weights=weights)
            solution = Solution(self._pattern)
        return Variant({**self._settings(proposal), "weights": weights}, solution, checker)

    def _teaches_the_case(self, solution: Solution) -> bool:
        try:
            return worth.teaches_the_case(solution.problem, solution.shown_steps, self._request)
        except InputError:
            return False

    def _settings(self, proposal: Proposal) -> dict[str, object]:
        method, options = self._request.method, dict(self._request.options)
        rows = proposal.rows
        if method != "eigen" and options.setdefault("samples", "columns") == "columns":
            rows = list(zip(*rows, strict=True))
        typed = "[" + "; ".join(" ".join(map(str, row)) for row in rows) + "]"
        labels = {} if proposal.labels is None else {"labels": list(proposal.labels)}
        return {"method": method, "data": typed, **labels, **options}


def _advice(obstacles: Counter[str], limits: Limits) -> Message:
    [(obstacle, _)] = obstacles.most_common(1) or [("seen", 0)]
    if obstacle == "numbers":
        return Message("Choose another kind of numbers, or change the size.")
    if obstacle == "seen":
        return Message("Raise the size or the number of features, or ask for fewer.")
    return Message(
        "Raise max_%(limit)s above %(value)s, or ask for fewer.",
        limit=obstacle,
        value=getattr(limits, obstacle),
    )
