"""A problem prepared for marking, and the parts that a class's documents are made of."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from stepwise.checking.checker import Checker
from stepwise.checking.parameters import ParameterChecker
from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.quantities import LISTS
from stepwise.core.registry import RESULTS, results_of
from stepwise.core.work import Cause
from stepwise.documents.cases import solved
from stepwise.documents.document import Document, Writers
from stepwise.documents.solution import Solution
from stepwise.numbers import ONE
from stepwise.typesetting import Manuscript
from stepwise.writing.narration import Narrator


class LazyDocument(Document):
    """A document whose manuscript and JSON are each made only when they are needed."""

    def __init__(
        self, lang: str, manuscript: Callable[[], Manuscript], json: Callable[[], str]
    ) -> None:
        self.lang, self._write, self._json = lang, manuscript, json

    def _manuscript(self) -> Manuscript:
        return self._write()

    def _writers(self) -> Writers:
        return {"json": self._json}


def narrate_for_class(template: str, lang: str, **values: object) -> Manuscript:
    """Return a manuscript that belongs to no single problem."""
    return Narrator(Problem(lang=lang), {}).manuscript(f"check/{template}.jinja", **values)


def usual_marks(solution: Solution) -> dict[str, float]:
    """Return the parts that a question asks for, with their marks."""
    find, told = solution.problem.find, (key for key in solution.shown_steps if key in RESULTS)
    own = results_of(solution.problem.method)
    return {key: own[key].marks or 1 for key in told if own[key].marks or key in find}


def _checker_for(branches: Sequence[Solution]) -> Checker:
    problem, log = branches[0].problem, branches[0].marked_steps
    if problem.parameters:
        return ParameterChecker([each.problem for each in branches], log)
    return Checker(problem, log)


class Exercise:
    def __init__(self, solution: Solution, name: str = "", checker: Checker | None = None) -> None:
        self.name = name
        self.problem, self.cases, self.branches = (
            solution.problem,
            solution.cases,
            solution.branches,
        )
        solution = self.branches[0]
        self.checker = checker or _checker_for(self.branches)
        self.values = self.checker.values
        # With `find`, a work may show a step off the way. It is checked, but has no marks.
        marked = solution.marked_steps.keys() | self.problem.weights.keys()
        self.keys = tuple(key for key in self.checker.keys if key in marked)
        unasked = self.problem.given.keys() - self.problem.weights.keys()
        self.asked = tuple(key for key in self.keys if key not in unasked)
        self.log = solution.marked_steps

        weights = self.problem.weights
        for key in weights:
            if key not in self.keys:
                raise InputError(
                    "weights gives marks for %(key)s, which is no step of this problem. "
                    "Its steps are: %(keys)s.",
                    key=key,
                    keys=", ".join(self.keys),
                )
        self.is_weighted = bool(weights)
        self.weights: dict[str, float] = (
            {key: weights[key] for key in self.keys if key in weights}
            if weights
            else dict.fromkeys(self.keys, 1.0)
        )
        usual = {key: marks for key, marks in usual_marks(solution).items() if key in self.asked}
        self.parts = self.weights if weights else usual or dict.fromkeys(self.asked, 1.0)
        self.in_key = [k for k in self.asked if k in self.parts or k in solution.shown_steps]

    @property
    def has_free_signs(self) -> bool:
        """Whether a step of the key is a direction, or turns with one."""
        quantities = (RESULTS[key] for key in self.in_key)
        return any(each.freedom and not each.is_equation for each in quantities)

    @cached_property
    def asked_steps(self) -> tuple[str, ...]:
        """The steps that a blank sheet lists."""
        if "degeneracy" in self.log and not self.is_weighted:
            # The steps that a singular Sw takes away would reveal that it is singular.
            return Exercise(solved(self.problem.with_options(ridge=ONE))).asked
        return tuple(key for key in self.asked if key in self.weights)

    @cached_property
    def mistaken_values(self) -> dict[str, list[tuple[Cause, Any]]]:
        return self.checker.mistaken_values()

    def needed_items(self, key: str) -> Sequence[int]:
        """Return the indices of the items that a complete answer to the step must have."""
        count = len(self.values[key]) if RESULTS[key].shape in LISTS else 1
        # Later steps use only the kept axes, so a complete answer needs no others.
        is_per_axis = RESULTS[key].sizes.startswith("a")
        if is_per_axis and "kept" in self.log and key not in self.problem.find:
            return [index for index in self.log["kept"].value if index < count]
        return range(count)

    def narrate(self, template: str, **values: object) -> Manuscript:
        return self.narrator.manuscript(template, exercise=self, **values)

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.problem, self.log)
