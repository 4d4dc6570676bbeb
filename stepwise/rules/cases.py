"""A problem with parameters on part of their range, or at one point of it."""

from dataclasses import replace
from functools import partial
from typing import Any

from stepwise.core.problem import Problem
from stepwise.numbers import with_entries
from stepwise.numbers.parameters.parametric import Point, value_at
from stepwise.numbers.parameters.regions import Assumption, Region


def within(problem: Problem, name: str, case: Assumption) -> Problem:
    """Return the problem with one parameter held to a narrower range."""
    assert problem.parameters
    region = problem.parameters.within(name, case)
    return _with_values(problem, region.values, region)


def at_point(problem: Problem, point: Point) -> Problem:
    """Return the problem in plain numbers."""
    return _with_values(problem, point, None)


def _with_values(problem: Problem, values: Point, region: Region | None) -> Problem:
    def changed(value: Any) -> Any:
        return with_entries(value, partial(value_at, point=values))

    given = {key: changed(value) for key, value in problem.given.items()}
    data, new = changed(problem.data), changed(problem.new)
    return replace(problem, data=data, new=new, given=given, parameters=region)
