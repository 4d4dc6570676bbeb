"""The mistakes and the other valid routes of kernel PCA."""

from collections.abc import Iterator
from typing import Any

from stepwise.checking.replay.alternatives import (
    Alternative,
    Checks,
    at,
    each,
    scaled,
    skipped,
    with_input,
)
from stepwise.checking.replay.run import Run
from stepwise.core.steps import Step
from stepwise.methods.kpca.recipe import uncentered
from stepwise.methods.shared import mistakes
from stepwise.numbers import Rational
from stepwise.rules import components


def _times_root(power: int) -> Any:
    return lambda run, index, vector: vector * run.values["eigenvalues"][index].sqrt() ** power


def _own_mistakes(right: Run) -> Iterator[Alternative]:
    yield at("not-normalized", "normalized_kernel", skipped, "matrix", is_common=True)
    yield at("not-centered", "centered_kernel", skipped, "matrix", is_common=True)
    yield at("not-centered", "new_centered_kernel", skipped, "matrix")
    yield mistakes.TRANSPOSED_AXES
    yield from mistakes.of_kept_axes(right)
    for power in (1, -1):
        yield at("not-normalized", "coefficients", each, _times_root(power), is_common=True)
    if right.problem.data and right.problem["center_kernel"]:
        plain = uncentered(right.problem)
        yield at("not-centered", "projection", with_input, "samples", plain, is_common=True)
    if count := right.problem.sample_count:
        yield at("divisor", "eigenvalues", scaled, Rational(1, count), is_common=True)


def _scores_from_eigenvectors(run: Run, step: Step[Any], _: object) -> Any:
    vectors, values = run.values["eigenvectors"], run.values["eigenvalues"]
    return components.loadings(vectors, values, step.inputs["kept"]).value


CHECKS = Checks(
    (_own_mistakes, mistakes.of_layout, mistakes.of_eigensystem),
    (
        mistakes.reduction_routes,
        lambda _: [at("other-route", "projection", _scores_from_eigenvectors)],
    ),
)
