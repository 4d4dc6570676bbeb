"""The figures of a solved problem. See docs/figures.md."""

from collections.abc import Mapping
from typing import Any

from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.steps import Step
from stepwise.figures.kinds import TABLE
from stepwise.figures.subject import Subject
from stepwise.typesetting.pictures import Picture

__all__ = ["KINDS", "draw", "suitable"]

KINDS = tuple(TABLE)


def suitable(problem: Problem, log: Mapping[str, Step[Any]]) -> list[str]:
    """The kinds that a solution includes unasked, in reading order."""
    subject = Subject(problem, log)
    return [name for name, kind in TABLE.items() if kind.suits(subject) and kind.is_usual(subject)]


def draw(kind: str, problem: Problem, log: Mapping[str, Step[Any]]) -> Picture:
    if kind not in TABLE:
        raise InputError(
            'There is no figure "%(kind)s". Choose from: %(kinds)s.',
            kind=kind,
            kinds=", ".join(KINDS),
        )
    subject = Subject(problem, log)
    if TABLE[kind].suits(subject):
        return TABLE[kind].draw(subject)
    if others := [name for name, other in TABLE.items() if other.suits(subject)]:
        raise InputError(
            'The figure "%(kind)s" needs %(needs)s. For this problem, choose from: %(kinds)s.',
            kind=kind,
            needs=TABLE[kind].needs,
            kinds=", ".join(others),
        )
    raise InputError(
        'The figure "%(kind)s" needs %(needs)s. No figure suits this problem.',
        kind=kind,
        needs=TABLE[kind].needs,
    )
