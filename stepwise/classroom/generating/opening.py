"""The steps before the eigenvalues, which are quick and already rule most proposals out."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar

from stepwise.core.problem import Problem
from stepwise.core.steps import Step, Worksheet
from stepwise.methods import RECIPES

T = TypeVar("T")


class _ReachedError(Exception):
    pass


class _Opening(Worksheet):
    def apply(self, key: str, step: Step[T]) -> T:
        if key in ("eigenvalues", "gram_eigenvalues"):
            raise _ReachedError
        return super().apply(key, step)


def opening_steps(problem: Problem) -> Mapping[str, Step[Any]]:
    sheet = _Opening()
    with suppress(_ReachedError):
        RECIPES[problem.method](sheet, problem)
    return sheet.log
