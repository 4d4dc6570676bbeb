"""The named mistakes and the other valid routes that several methods allow.

A mistake gives a rule of the solver other inputs, or alters its result. It applies where the
problem has its step.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from stepwise.checking.comparing.orders import MOST_REORDERED, mispairing, other_orders, reordering
from stepwise.checking.replay.alternatives import (
    Alternative,
    as_if,
    at,
    derived,
    each,
    scaled,
    skipped,
    with_input,
)
from stepwise.checking.replay.items import with_one_at
from stepwise.checking.replay.run import PROBLEM, Departure, Run
from stepwise.core.problem import Problem
from stepwise.core.steps import Step, for_each
from stepwise.core.work import Cause
from stepwise.numbers import UNBOUNDED, Matrix, Rational, Real
from stepwise.rules import components, statistics
from stepwise.rules.eigenvectors import Vectors

MOST_TRANSPOSED = 20


def raw_data(run: Run, _: Matrix) -> Matrix:
    data: Matrix = run.values["data"]
    deviations = run.values.get("deviations")
    return data if deviations is None else statistics.divide_features(data, deviations)


def centered(run: Run, points: Matrix) -> Matrix:
    return points.minus_from_rows(run.values["data"].average_row())


def _rows_for_columns(problem: Problem) -> Problem:
    assert problem.data is not None
    problem = problem.with_options(route="gram" if problem.pairs_samples else "covariance")
    samples: Any = "rows" if problem.samples == "columns" else "columns"
    transposed = problem.data and problem.data.T
    return replace(
        problem, data=transposed, samples=samples, feature_names=(), labels=None, new=None
    )


def of_layout(right: Run) -> Iterator[Alternative]:
    data = right.problem.data
    if data is not None and max(data.shape) <= MOST_TRANSPOSED:
        if "class_means" not in right.worked and not right.problem.given:
            first = next(filter(right.is_worked, right.worked))
            yield Alternative(Cause("transposed", first), (Departure(PROBLEM, _rows_for_columns),))
        for key in ("covariance", "gram"):
            yield at("transposed", key, derived, "samples", lambda _, samples: samples.T)


def of_centering(_: Run) -> Iterator[Alternative]:
    yield at("not-centered", "centered", skipped, "samples", is_common=True)
    yield at("not-centered", "covariance", with_input, "samples", "data")


def of_divisors(right: Run) -> Iterator[Alternative]:
    """Yield those of the mean, and of the first step that divides by the problem's divisor."""
    problem, count = right.problem, right.problem.sample_count
    for key in ("mean", "mean_squared_error") if problem.data else ():
        yield at("divisor", key, scaled, Rational(count, count - 1))
        yield at("divisor", key, scaled, Rational(count))
    first = next((key for key, step in right.worked.items() if "divisor" in step.inputs), "")
    keys = ("characteristic_polynomial", "eigenvalues") if first == "divided_gram" else (first,)
    for divisor in (other for other in ("n", "n-1", "1") if other != problem["divisor"]):
        for key in keys:
            is_common = key in ("covariance", "autocorrelation", "eigenvalues")
            yield as_if("divisor", key, "divisor", divisor, is_common=is_common)


def of_classes(_: Run) -> Iterator[Alternative]:
    def over_size(less: int) -> Any:
        return lambda run, i, scatter: scatter / (run.problem.class_sizes[i] - less)

    def origins(_: Run, means: Vectors) -> Vectors:
        return [mean * 0 for mean in means]

    yield at("not-centered", "class_scatter", derived, "means", origins, is_common=True)
    yield at("divisor", "class_means", each, lambda run, i, mean: mean * run.problem.class_sizes[i])
    yield from (at("divisor", "class_scatter", each, over_size(less)) for less in (0, 1))


def _unnormalized(_: Run, step: Step[Any], __: object, position: int | None) -> Vectors:
    """Return the raw eigenvectors: as they are, or as setting one unknown to 1 gives them."""
    return for_each(lambda vector: with_one_at(vector, position), step.inputs["vectors"])


def _over_squared_length(_: Run, step: Step[Any], __: object) -> Vectors:
    return for_each(lambda vector: vector / vector.sum_of_squares(), step.inputs["vectors"])


def _root_of(value: Real) -> Real:
    if value is UNBOUNDED:
        raise OverflowError
    return value.sqrt()


def of_eigensystem(right: Run) -> Iterator[Alternative]:
    for position in (None, -1, 0):
        yield at("not-normalized", "eigenvectors", _unnormalized, position, is_common=True)
    yield at("not-normalized", "eigenvectors", _over_squared_length)
    if right.problem.method.takes != "square":
        yield at("square-root", "eigenvalues", each, lambda _, __, value: _root_of(value))
    for order in other_orders(right):
        yield reordering(right, order)._replace(is_common=True)
        yield mispairing(right, order)


def _across(_: Run, axes: Vectors) -> Vectors:
    matrix = Matrix.stack(axes).T
    return [matrix.row(index) for index in range(matrix.height)]


TRANSPOSED_AXES = at("transposed", "projection", derived, "axes", _across)


def of_kept_axes(right: Run) -> Iterator[Alternative]:
    """Yield each choice of axes that differs from the right one in its last, or is its opposite."""
    kept = list(right.values.get("kept", ()))
    others = [axis for axis in range(min(right.problem.order, MOST_REORDERED)) if axis not in kept]
    choices = [(*kept[:-1], other) for other in others] + [
        tuple(others[::-1] + kept[::-1])[: len(kept)]
    ]
    for choice in dict.fromkeys(choices) if kept and others else ():
        yield Alternative(
            Cause("wrong-axis", "projection"), (Departure("kept", _chosen, (choice,)),)
        )


def _chosen(_: Run, __: Step[Any], ___: object, axes: tuple[int, ...]) -> tuple[int, ...]:
    return axes


def _over_deviation(run: Run, index: int, vector: Matrix) -> Matrix:
    deviation: Real = _root_of(run.values["eigenvalues"][run.values["kept"][index]])
    return vector / deviation


def of_projection(right: Run) -> Iterator[Alternative]:
    yield TRANSPOSED_AXES
    yield from of_kept_axes(right)
    yield at("software-scale", "projection", each, _over_deviation)
    yield at("not-centered", "new_prepared", derived, "mean", lambda *_: None)
    if right.problem.centers:
        for key in ("reconstruction", "new_reconstruction"):
            yield at("mean-not-restored", key, derived, "mean", lambda *_: None, is_common=True)
        yield at("not-centered", "projection", derived, "samples", raw_data, is_common=True)
    else:
        yield at("centered", "projection", derived, "samples", centered)


def _error_from_eigenvalues(_: Run, step: Step[Any], value: Real) -> Real:
    if step.rule != "squared_error" or step.inputs["dropped"] is None:
        return value
    dropped = components.expected_error(step.inputs["dropped"]).value
    return dropped * Rational(step.inputs["divisor"], step.inputs["samples"].height)


def _from_raw_moments(run: Run, step: Step[Any], _: object) -> Matrix:
    """Return the covariance as Σxy/n − x̄ȳ, which magnifies the rounding of the mean."""
    data, mean = run.values["data"], run.values["mean"]
    covariance: Matrix = (data.T @ data - mean @ mean.T * data.height) / step.inputs["divisor"]
    return covariance


def reduction_routes(right: Run) -> Iterator[Alternative]:
    def diagonal(run: Run, _: Matrix) -> Matrix:
        return Matrix.diagonal_of(run.values["eigenvalues"])

    has_matrix = (
        "variance_ratio" in right.worked and "matrix" in right.worked["variance_ratio"].inputs
    )
    if has_matrix:
        yield at("other-route", "variance_ratio", derived, "matrix", diagonal)
    if has_matrix and "eigenvalues" in right.problem.given and "eigenproblem" in right.values:
        matrix = right.values["eigenproblem"].matrix
        yield at("other-route", "variance_ratio", derived, "matrix", lambda *_: matrix)
    if right.is_worked("mean") and right.problem.data:
        yield at("other-route", "covariance", _from_raw_moments)
    yield at("other-route", "mean_squared_error", _error_from_eigenvalues)
