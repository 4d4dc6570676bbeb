"""The figures of a solved problem. See docs/formats.md."""

from collections.abc import Mapping
from typing import Any

from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.registry import METHODS
from stepwise.core.steps import Step
from stepwise.figures.kinds import Kind, can_draw, kind_name, kinds_of
from stepwise.figures.subject import Subject
from stepwise.typesetting.pictures import Picture


def all_kinds() -> dict[str, Kind]:
    return {name: kind for method in METHODS.values() for name, kind in kinds_of(method).items()}


def suitable(problem: Problem, log: Mapping[str, Step[Any]]) -> list[str]:
    """Return the kinds that a solution includes unasked, in reading order."""
    subject, kinds = Subject(problem, log), kinds_of(problem.method)
    usual = (kind_name(part) for part, comes in problem.method.figures.items() if comes(problem))
    return [name for name in usual if can_draw(name, subject) and kinds[name].is_usual(subject)]


def draw(kind: str, problem: Problem, log: Mapping[str, Step[Any]]) -> Picture:
    subject, kinds = Subject(problem, log), all_kinds()
    if kind not in kinds:
        raise InputError(
            'There is no figure "%(kind)s". Choose from: %(kinds)s.',
            kind=kind,
            kinds=", ".join(kinds),
        )
    if can_draw(kind, subject):
        return kinds[kind].draw(subject)
    if others := [name for name in kinds_of(problem.method) if can_draw(name, subject)]:
        raise InputError(
            'The figure "%(kind)s" needs %(needs)s. For this problem, choose from: %(kinds)s.',
            kind=kind,
            needs=kinds[kind].needs,
            kinds=", ".join(others),
        )
    raise InputError(
        'The figure "%(kind)s" needs %(needs)s. No figure suits this problem.',
        kind=kind,
        needs=kinds[kind].needs,
    )
