"""The mistakes and the other valid routes of LDA."""

from collections.abc import Iterator
from typing import Any, get_args

from stepwise.checking.replay.alternatives import (
    Alternative,
    Checks,
    as_if,
    at,
    derived,
    skipped,
    with_input,
)
from stepwise.checking.replay.run import Run
from stepwise.core.problem import Problem
from stepwise.core.steps import Step, Worked, rule
from stepwise.core.worksheet import Steps
from stepwise.methods.lda.recipe import between_convention, steps
from stepwise.methods.shared import mistakes
from stepwise.numbers import Matrix
from stepwise.rules.classes import Between, Within
from stepwise.rules.referees import Referee


def _times_determinant(_: Run, step: Step[Any], inverse: Matrix, power: int) -> Any:
    return inverse * step.inputs["matrix"].determinant() ** power


def _product_reversed(_: Run, step: Step[Any], __: object) -> Any:
    return step.with_inputs(inverse=step.inputs["between"], between=step.inputs["inverse"]).value


def _of_inverse(right: Run) -> Iterator[Alternative]:
    if "within_inverse" not in right.worked:
        return
    yield at("not-inverted", "within_inverse", skipped, "matrix", is_common=True)
    for key in ("fisher_matrix", "direction"):
        yield at("not-inverted", key, with_input, "inverse", "within_scatter")
    yield at("no-inverse", "direction", derived, "inverse", lambda _, m: Matrix.identity(m.height))
    yield at("no-determinant", "within_inverse", _times_determinant, 1, is_common=True)
    yield at("reciprocal", "within_inverse", _times_determinant, 2)
    yield at("transposed", "fisher_matrix", _product_reversed, is_common=bool(right.problem.data))


def _of_conventions(right: Run) -> Iterator[Alternative]:
    problem = right.problem
    if problem.class_sizes:
        for within in (other for other in get_args(Within) if other != problem["within"]):
            yield as_if("divisor", "within_scatter", "within", within, is_common=True)
        other = "weighted" if problem["threshold"] == "midpoint" else "midpoint"
        yield as_if("convention", "threshold", "threshold", other)
    for between in get_args(Between):
        possible = {"difference": len(problem.classes) == 2, "size": bool(problem.class_sizes)}
        if between != between_convention(problem) and possible.get(between, True):
            yield as_if("convention", "between_scatter", "between", between)


def _from_scores(run: Run, step: Step[Any], _: object, scores: str) -> Any:
    """Return the classes from the scores along a given w, and not from the points."""
    points, one = run.values[scores][0], Matrix.identity(1)
    return step.with_inputs(points=points, direction=one, tie_break=None, referee=Referee()).value


def _own_routes(right: Run) -> Iterator[Alternative]:
    if "direction" in right.problem.given and not right.problem.centers:
        yield at("other-route", "new_class", _from_scores, "new_projection")
        yield at("other-route", "assigned", _from_scores, "projection")
    yield at("other-route", "direction", lambda run, *_: run.values["eigenvectors"][0])
    yield at("other-route", "criterion", lambda run, *_: run.values["eigenvalues"][0])


@rule
def _along(samples: Matrix, direction: Matrix) -> Worked[list[Matrix]]:
    return Worked([samples @ direction])


def _with_scores_along_direction(problem: Problem) -> Steps:
    """Return the steps with the scores as wᵀx, so that w's length and errors carry on to them."""
    usual = {key: define for key, define in steps(problem).items() if "projection" not in key}
    return usual | {
        "projection": lambda sheet: _along(sheet["points"], sheet["direction"]),
        "new_projection": lambda sheet: _along(sheet["new_points"], sheet["direction"]),
    }


CHECKS = Checks(
    (
        mistakes.of_centering,
        mistakes.of_classes,
        _of_inverse,
        mistakes.of_projection,
        _of_conventions,
        mistakes.of_eigensystem,
    ),
    (mistakes.reduction_routes, _own_routes),
    _with_scores_along_direction,
    {"direction": "eigenvectors"},
)
