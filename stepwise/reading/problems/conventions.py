"""Options that are stated once for many problems, and hold wherever they mean something."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from stepwise.core.options import OPTIONS
from stepwise.core.problem import Problem

CONVENTIONS = (
    *("samples", "divisor", "project", "route", "sign", "within", "between", "threshold"),
    *("center_kernel", "digits", "detail", "theory", "figures"),
)


def taken_by(method: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings, less the options of other methods."""
    return {
        name: value
        for name, value in settings.items()
        if name not in OPTIONS or method in OPTIONS[name].methods
    }


def with_conventions(problem: Problem, conventions: Mapping[str, Any]) -> Problem:
    fitting = {name: value for name, value in conventions.items() if _fits(name, value, problem)}
    return replace(problem, **fitting) if fitting else problem


def _fits(name: str, value: object, problem: Problem) -> bool:
    has_data, has_two, given = problem.data is not None, len(problem.classes) == 2, problem.given
    return {
        "divisor": has_data and problem.matrix != "within",
        "project": has_data,
        "route": has_data,
        "within": given.within_scatter is None,
        "between": given.between_scatter is None and (has_two or value != "difference"),
        "threshold": has_two and (has_data or given.class_means is not None),
    }.get(name, True)
