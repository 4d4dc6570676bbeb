"""Samples of two features as points that can be dragged, and an axis that can be turned."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from stepwise.app.web.replies import Refusal, Reply, as_json
from stepwise.app.web.requests import Request, member, problem_of
from stepwise.core.errors import InputError, Message
from stepwise.core.problem import Problem
from stepwise.documents.solution import Solution
from stepwise.numbers import Matrix
from stepwise.reading.cells import number_of

_MOST_POINTS = 60
_LARGEST = 10**6  # and the reciprocal of the smallest size of plot, so that floats are enough
_NUMBER = re.compile(r"(?<![\w.])[-−]?(?:\d{1,15}/[1-9]\d{0,15}|\d{0,15}\.?\d{1,15})(?![\w.])")


def plane_of(solution: Solution) -> dict[str, Any] | None:
    problem = solution.problem
    if not _is_movable(problem):
        return None
    assert problem.data
    plane = {
        "points": _floats(problem.data),
        "classes": [problem.classes.index(label) for label in problem.labels or ()],
        "class_names": problem.classes,
        "features": problem.feature_names or ("x₁", "x₂"),
    }
    keys, log = problem.method.maximizes(problem), solution.steps
    if keys and {*keys, "eigenvectors"} <= log.keys() and "degeneracy" not in log:
        plane["quotient"] = [_floats(log[key].value) for key in keys]
        plane["best"] = _floats(log["eigenvectors"].value[0].T)[0]
    return plane


def _is_movable(problem: Problem) -> bool:
    data = problem.data
    if not (data and problem.method.takes_samples) or problem.parameters or problem.given:
        return False
    if data.width != 2 or data.height > _MOST_POINTS:
        return False
    largest = max(map(abs, data.entries()))
    return bool(largest < _LARGEST and largest * _LARGEST > 1)


def _floats(matrix: Matrix) -> list[list[float]]:
    return [list(map(float, row)) for row in matrix.rows()]


def move(request: Request) -> Reply:
    """Return the data as it was typed, with new values for some coordinates."""
    settings, moves = dict(member(request, "problem", dict)), member(request, "moves", dict)
    problem = problem_of(settings)
    for place in moves:
        found = re.fullmatch(r"(\d{1,3}),([01])", place)
        if not (found and _is_movable(problem) and int(found[1]) < problem.sample_count):
            raise _unmovable()
        text, written = member(settings, "data", str), member(moves, place, str)
        assert problem.data
        rows = list(map(list, problem.data.rows()))
        row, column = rows[int(found[1])], int(found[2])
        old, row[column] = float(row[column]), number_of(written).value
        edits = (settings | {"data": edit} for edit in _edits(text, old, written))
        settings = next((each for each in edits if _reads_as(each, rows, problem)), {})
        if not settings:
            raise _unmovable()
        problem = problem_of(settings)
    return as_json({"data": settings.get("data")})


def _edits(text: str, old: float, written: str) -> Iterator[str]:
    """Yield the text with one number of this value replaced. Only reading shows which it was."""
    for found in _NUMBER.finditer(text):
        if float(Fraction(found[0].replace("−", "-"))) == old:
            yield text[: found.start()] + written + text[found.end() :]


def _reads_as(settings: Request, rows: list[list[Any]], before: Problem) -> bool:
    with suppress(InputError):
        after = problem_of(settings)
        return after.data == Matrix.of(rows) and after.labels == before.labels
    return False


def _unmovable() -> Refusal:
    return Refusal(Message("The point cannot be moved there. Change it in the data."))
