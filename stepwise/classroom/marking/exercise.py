"""A problem made ready for marking, once for all the works that answer it."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property

from stepwise.checking.checker import Checker
from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.quantities import LISTS
from stepwise.core.registry import RESULTS
from stepwise.documents.solution import Solution
from stepwise.typesetting import Manuscript
from stepwise.writing.narration import Narrator

# The method goes on with the kept ones alone, so a complete answer needs no others.
_OF_KEPT_COMPONENTS = ("raw_eigenvectors", "eigenvectors", "variance_ratio", "singular_vectors")


def narrate_for_class(template: str, lang: str, **values: object) -> Manuscript:
    """A document that belongs to no one problem."""
    return Narrator(Problem(lang=lang), {}).manuscript(f"check/{template}.jinja", **values)


def joined(parts: Sequence[Manuscript], between: str = "!newpage") -> Manuscript:
    return parts[0]._replace(markup=f"\n\n{between}\n\n".join(part.markup for part in parts))


class Exercise:
    def __init__(self, solution: Solution, name: str = "", checker: Checker | None = None) -> None:
        self.name = name
        self.problem = solution.problem
        self.checker = checker or Checker(self.problem, solution.steps)
        self.values = self.checker.values
        # With `find`, a work may show a step off the way. It is checked, but has no marks.
        marked = solution.steps.keys() | self.problem.weights.keys()
        self.keys = tuple(key for key in self.checker.keys if key in marked)
        unasked = self.problem.given.keys() - self.problem.weights.keys()
        self.asked = tuple(key for key in self.keys if key not in unasked)
        self.log = solution.steps
        self._said: dict[Hashable, str] = {}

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

    def needed_items(self, key: str) -> Sequence[int]:
        """The items of a step that a complete answer has."""
        count = len(self.values[key]) if RESULTS[key].shape in LISTS else 1
        if key in _OF_KEPT_COMPONENTS and "kept" in self.log and key not in self.problem.find:
            return [index for index in self.log["kept"].value if index < count]
        return range(count)

    def narrate(self, template: str, **values: object) -> Manuscript:
        return self._narrator.manuscript(template, exercise=self, **values)

    def said_once(self, wording: Hashable, say: Callable[..., str], *arguments: object) -> str:
        """A class writes the same right lines again and again. None is said anew each time."""
        if wording is None:
            return say(*arguments)
        if (said := self._said.get(wording)) is None:
            said = self._said[wording] = say(*arguments)
        return said

    @cached_property
    def _narrator(self) -> Narrator:
        return Narrator(self.problem, self.log)
