"""A solution that falls into cases, by where a parameter lies."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from operator import eq
from typing import Any

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.steps import Step
from stepwise.core.worksheet import Worksheet
from stepwise.documents.derivation import Derivation
from stepwise.documents.solution import Case, Solution
from stepwise.numbers.parameters.regions import Assumption, ParameterError, UndecidedError
from stepwise.rules.cases import within
from stepwise.writing.narration import Narrator
from stepwise.writing.stages import Stage, stages_of


def solved(problem: Problem, typed: Collection[str] = ()) -> Solution:
    """Solve a problem, in as many cases as its parameters call for."""
    try:
        return Solution(problem, typed)
    except UndecidedError as split:
        return _SolutionByCases(problem, list(_cases(problem, split, typed, [limits.CASES])))


def narrowed(solution: Solution, keys: Sequence[str]) -> Derivation:
    """Return the derivation of these results alone."""
    if solution.problem.is_parametric and keys:  # they may fall into other cases
        return solved(replace(solution.problem, find=tuple(keys))).derivation
    return Derivation(replace(solution.problem, find=tuple(keys)), solution.log_of(keys))


def _cases(
    problem: Problem, split: UndecidedError, typed: Collection[str], budget: list[int]
) -> Iterator[Case]:
    budget[0] -= len(split.cases) - 1
    if budget[0] < 1:
        raise ParameterError(
            "The answer falls into more than %(limit)s cases. Narrow the assumptions.",
            limit=limits.CASES,
        )
    for each in split.cases:
        narrower = within(problem, split.name, each)
        assert narrower.parameters
        conditions = list(narrower.parameters.case.values())
        try:
            yield Case(conditions, Solution(narrower, typed))
        except UndecidedError as further:
            yield from _cases(narrower, further, typed, budget)
        except ParameterError:
            raise
        except InputError as refusal:
            yield Case(conditions, refusal=refusal.message)


def _with_refusals_joined(cases: Sequence[Case]) -> list[Case]:
    """Give each refusal as a plain fact, and make one case of neighbors that have the same."""
    found: list[Case] = []
    for each in cases:
        case = each._replace(refusal=each.refusal and each.refusal.without_advice())
        if found and (both := _joined(found[-1], case)):
            found[-1] = both
        else:
            found.append(case)
    return found


def _joined(first: Case, second: Case) -> Case | None:
    is_alike = first.refusal and str(first.refusal) == str(second.refusal)
    if not is_alike or len(first.conditions) != len(second.conditions):
        return None
    pairs = list(zip(first.conditions, second.conditions, strict=True))
    differing = [at for at, (one, other) in enumerate(pairs) if str(one) != str(other)]
    if len(differing) != 1 or not (both := Assumption.joined(*pairs[differing[0]])):
        return None
    conditions = [both if at in differing else one for at, (one, _) in enumerate(pairs)]
    return first._replace(conditions=conditions)


class _SolutionByCases(Solution):
    """Its own values are those that are reached before the cases part."""

    def __init__(self, problem: Problem, cases: Sequence[Case]) -> None:
        solutions = [case.solution for case in cases if case.solution is not None]
        if not solutions:
            raise InputError("%(cause)s", cause=cases[0].refusal)
        # A case that keeps a parameter shows what is stated as it was written.
        self._branches = sorted(solutions, key=_generality, reverse=True)
        self._model = self._branches[0]
        self.problem, self.lang, self.cases = problem, problem.lang, _with_refusals_joined(cases)
        self.shown_steps = _common_steps(problem, self._model.shown_steps)

    @cached_property
    def derivation(self) -> Derivation:
        return _DerivationByCases(
            self.problem, self._model.shown_steps, self.shown_steps, self.cases
        )

    @property
    def branches(self) -> Sequence[Solution]:
        return self._branches

    @cached_property
    def steps(self) -> Mapping[str, Step[Any]]:
        return self.shown_steps

    def log_of(self, keys: Sequence[str]) -> Mapping[str, Step[Any]]:
        return {key: step for key, step in self.shown_steps.items() if step.rule == "stated"}

    def _value(self, name: str) -> Any:
        if name not in self and name in self._model:
            raise KeyError(f"{name!r} differs from case to case. See the solution's cases.")
        return super()._value(name)

    def _json(self) -> Iterator[str]:
        from stepwise.writing.json_output import log_fields, solution_json

        def fields(case: Case) -> dict[str, object]:
            log = {} if case.solution is None else case.solution.steps
            refusal = {"refusal": case.refusal.in_language(self.lang)} if case.refusal else {}
            return {"when": case.when, **refusal, **log_fields(self.problem, log)}

        return solution_json(self.problem, self.steps, list(map(fields, self.cases)))

    def _reduced_data(self) -> Any:
        return self._model._reduced_data()


def _generality(solution: Solution) -> tuple[int, bool]:
    """Rank first the cases in which the parameters vary, and of those the positive ones."""
    region = solution.problem.parameters
    assert region
    return -len(region.fixed), all(value > 0 for value in region.sample.values())


def _common_steps(problem: Problem, told: Mapping[str, Step[Any]]) -> dict[str, Step[Any]]:
    """Return the first of the told steps, as far as they can be worked for all cases at once."""
    sheet = Worksheet(problem)

    def is_common(key: str) -> bool:
        try:
            [step] = sheet.log([key]).values()
            step.work_out()
        except ValueError:
            return False
        return True

    return sheet.log(list(takewhile(is_common, told)))


def _unrepeated(
    stages: Sequence[Stage], earlier: Sequence[Sequence[Stage]]
) -> tuple[int | None, Sequence[Stage]]:
    """Return the earlier case that begins with the most of the same stages, and the rest."""
    counts = [sum(takewhile(bool, map(eq, stages, each))) for each in earlier]
    most = max(counts, default=0)
    return counts.index(most) if most else None, stages[most:]


class _DerivationByCases(Derivation):
    def __init__(
        self,
        problem: Problem,
        log: Mapping[str, Step[Any]],
        common: Collection[str],
        cases: Sequence[Case],
    ) -> None:
        super().__init__(problem, log)
        self._common, self._cases = common, cases
        results = [(case, self._results_of(case)) for case in cases]
        self.narrator = Narrator(problem, log, cases=results)

    def stages_for(self, key: str, told: Collection[str]) -> list[Stage]:
        """The first part that the cases bear on gets the working of them all."""
        *common, cases = self.stages
        if key in self._common:
            return super().stages_for(key, told)
        rest = (Stage(x.title, {k: x.steps[k] for k in x.steps if k not in told}) for x in common)
        return [] if key in told else [*rest, cases]

    def _values_of(self, key: str) -> list[tuple[Sequence[object], object, object]]:
        if key in self._common:
            return super()._values_of(key)
        steps = ((case, case.solution.steps if case.solution else {}) for case in self._cases)
        return [
            (x.conditions, own[key].value if key in own else None, x.refusal) for x, own in steps
        ]

    @cached_property
    def stages(self) -> list[Stage]:
        """The common stages, and then one that holds the rest of every case."""
        later = [key for key in self.log if key not in self._common]
        told = list(map(self._stages_of, self._cases))
        workings = [
            (case, *_unrepeated(told[at], told[:at])) for at, case in enumerate(self._cases)
        ]
        markup = self.narrator.narrate("cases/working.jinja", workings=workings)
        keys = [key for key in later if self.log[key].rule != "stated"] or ["cases"]
        return [
            *stages_of(self.narrator, later),
            Stage("", dict.fromkeys(keys, "") | {keys[0]: markup}),
        ]

    def _stages_of(self, case: Case) -> list[Stage]:
        if case.solution is None:
            return []
        stages = case.solution.derivation.stages
        own = (
            Stage(x.title, {k: x.steps[k] for k in x.steps if k not in self._common})
            for x in stages
        )
        return [stage for stage in own if stage.steps]

    @staticmethod
    def _results_of(case: Case) -> str:
        if case.solution is None:
            return ""
        return case.solution.derivation.narrator.narrate("cases/results.jinja")
