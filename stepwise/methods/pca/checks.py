"""The mistakes and the other valid routes of PCA."""

from collections.abc import Iterator
from typing import Any

from stepwise.checking.replay.alternatives import (
    Alternative,
    Checks,
    at,
    derived,
    each,
    scaled,
    skipped,
    value_of,
    with_input,
)
from stepwise.checking.replay.run import Departure, Run
from stepwise.core.work import Cause
from stepwise.methods.shared import mistakes
from stepwise.numbers import Rational
from stepwise.rules import statistics


def _own_mistakes(right: Run) -> Iterator[Alternative]:
    problem = right.problem
    for key in ("correlation", "gram"):
        yield at("not-centered", key, derived, "samples", mistakes.raw_data)
    yield at("no-square-root", "deviations", each, lambda _, __, s: s * s, is_common=True)
    yield at(
        "software-scale",
        "loadings",
        lambda _, step, __: [step.inputs["axes"][i] for i in step.inputs["kept"]],
    )
    yield at("not-standardized", "standardized", skipped, "samples")
    yield at("not-standardized", "correlation", value_of, "covariance")
    if "direction_axis" in right.worked:
        unscaled = Departure("direction_axis", lambda _, step, __: [step.inputs["direction"]])
        for key in ("projection", "projected_variance", "new_projection"):
            yield Alternative(Cause("not-normalized", key), (unscaled,), is_common=True)
    if problem.pairs_samples:
        yield at(
            "gram-not-lifted", "raw_eigenvectors", value_of, "gram_eigenvectors", is_common=True
        )
    if problem.data and problem["standardize"]:
        for other in {problem.sample_count, problem.sample_count - 1} - {problem.divisor_value}:
            yield at("divisor", "correlation", scaled, Rational(problem.divisor_value, other))


def _correlation(run: Run, *_: object) -> Any:
    return statistics.correlation(run.values["covariance"], run.values["deviations"]).value


def _deviations(run: Run, *_: object) -> Any:
    return statistics.diagonal_deviations(run.values["covariance"]).value


def _own_routes(right: Run) -> Iterator[Alternative]:
    if right.problem["standardize"]:
        divided = Departure("correlation", _correlation)
        yield Alternative(
            Cause("other-route", "deviations"), (Departure("deviations", _deviations), divided)
        )
        yield Alternative(Cause("other-route", "correlation"), (divided,))
    if right.problem.pairs_samples:
        yield at("other-route", "characteristic_polynomial", with_input, "matrix", "gram")


CHECKS = Checks(
    (
        mistakes.of_centering,
        _own_mistakes,
        mistakes.of_layout,
        mistakes.of_projection,
        mistakes.of_divisors,
        mistakes.of_eigensystem,
    ),
    (mistakes.reduction_routes, _own_routes),
)
