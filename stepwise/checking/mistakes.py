"""The catalogue of named mistakes, and which of them a problem allows."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args

from stepwise.checking import misdoings
from stepwise.checking.comparing.orders import mispairing, other_orders, reordering
from stepwise.checking.replay.alternatives import (
    Alternative,
    as_if,
    at,
    derived,
    each,
    scaled,
    skipped,
    value_of,
    with_input,
)
from stepwise.checking.replay.run import PROBLEM, Departure, Run
from stepwise.core.problem import Between, Within
from stepwise.core.work import Cause
from stepwise.numbers import Rational

MOST_TRANSPOSED = 20


# The code, the step, and how it departs. An entry applies where the problem has that step.
_AT_A_STEP: tuple[tuple[Any, ...], ...] = (
    ("not-centered", "centered", skipped, "samples"),
    ("not-centered", "covariance", with_input, "samples", "data"),
    ("not-centered", "correlation", derived, "samples", misdoings.raw_data),
    ("not-centered", "gram", derived, "samples", misdoings.raw_data),
    ("not-centered", "class_scatter", derived, "means", misdoings.zero_means),
    ("not-centered", "centered_kernel", skipped, "matrix"),
    ("not-centered", "new_centered_kernel", skipped, "matrix"),
    ("not-centered", "new_prepared", derived, "mean", misdoings.nothing),
    ("centered", "autocorrelation", derived, "samples", misdoings.centered),
    ("transposed", "projection", derived, "axes", misdoings.across),
    ("no-square-root", "deviations", each, misdoings.squared),
    ("not-standardized", "standardized", skipped, "samples"),
    ("not-standardized", "correlation", value_of, "covariance"),
    ("divisor", "class_means", each, misdoings.times_size),
    ("divisor", "class_scatter", each, misdoings.over_size),
    ("divisor", "class_scatter", each, misdoings.over_size_less_one),
    ("not-inverted", "within_inverse", skipped, "matrix"),
    ("not-inverted", "fisher_matrix", with_input, "inverse", "within_scatter"),
    ("not-inverted", "direction", with_input, "inverse", "within_scatter"),
    ("no-inverse", "direction", derived, "inverse", misdoings.identity),
    ("no-determinant", "within_inverse", misdoings.times_determinant, 1),
    ("reciprocal", "within_inverse", misdoings.times_determinant, 2),
    ("gram-not-lifted", "raw_eigenvectors", value_of, "gram_eigenvectors"),
    ("not-normalized", "eigenvectors", misdoings.unnormalized, None),
    ("not-normalized", "eigenvectors", misdoings.unnormalized, -1),
    ("not-normalized", "eigenvectors", misdoings.unnormalized, 0),
    ("not-normalized", "eigenvectors", misdoings.over_squared_length),
    ("not-normalized", "coefficients", each, misdoings.root_of_eigenvalue),
    ("not-normalized", "coefficients", each, misdoings.over_root_of_eigenvalue),
)


_COMMON = {
    "not-centered": ("centered", "class_scatter", "centered_kernel", "projection"),
    "centered": ("autocorrelation",),
    "divisor": ("covariance", "autocorrelation", "within_scatter", "eigenvalues"),
    "no-square-root": ("deviations",),
    "not-inverted": ("within_inverse",),
    "no-determinant": ("within_inverse",),
    "transposed": ("fisher_matrix",),
    "unsorted": ("eigenvalues",),
    "gram-not-lifted": ("raw_eigenvectors",),
    "not-normalized": ("eigenvectors", "coefficients"),
    "mean-not-restored": ("reconstruction",),
}


def mistakes(right: Run) -> list[Alternative]:
    found = [at(*row) for row in _AT_A_STEP]
    found += [*_of_layout_and_centering(right), *_of_divisors(right), *_of_conventions(right)]
    for order in other_orders(right):
        found += [reordering(right, order), mispairing(right, order)]
    return [one for one in found if right.is_worked(one.cause.key)]


def common(found: Sequence[Alternative]) -> list[Alternative]:
    """The mistakes that a marker meets most, each in its likeliest form."""
    first = {one.cause: one for one in reversed(found)}
    return [
        first[Cause(code, key)]
        for code, keys in _COMMON.items()
        for key in keys
        if (code, key) in first
    ]


def _of_layout_and_centering(right: Run) -> Iterator[Alternative]:
    problem, data = right.problem, right.problem.data
    if data is None or problem.method == "eigen":
        return
    has_classes = problem.method == "lda" or "class_means" in right.log
    if not has_classes and max(data.shape) <= MOST_TRANSPOSED:
        first = next(key for key in right.log if right.is_worked(key))
        yield Alternative(
            Cause("transposed", first), (Departure(PROBLEM, misdoings.rows_for_columns),)
        )
    if max(data.shape) <= MOST_TRANSPOSED:
        for key in ("covariance", "gram"):
            yield at("transposed", key, derived, "samples", misdoings.transposed)
    if problem.method == "kpca":
        if problem.center_kernel:
            yield at("not-centered", "projection", with_input, "samples", "kernel_matrix")
    elif problem.centers:
        yield at("mean-not-restored", "reconstruction", derived, "mean", misdoings.nothing)
        yield at("not-centered", "projection", derived, "samples", misdoings.raw_data)
    else:
        yield at("centered", "projection", derived, "samples", misdoings.centered)
    if "within_inverse" in right.log:
        yield at("transposed", "fisher_matrix", misdoings.product_reversed)


def _of_divisors(right: Run) -> Iterator[Alternative]:
    problem = right.problem
    if problem.method == "kpca":
        yield at(
            "divisor", "eigenvalues", scaled, Rational(1, right.values["kernel_matrix"].height)
        )
    if problem.data is None or problem.method not in ("pca", "klt"):
        return
    count = problem.data.height
    for key in ("mean", "mean_squared_error"):
        yield at("divisor", key, scaled, Rational(count, count - 1))
        yield at("divisor", key, scaled, Rational(count))
    key = next((k for k in right.log if "divisor" in right.log[k].inputs), "")
    keys = ("characteristic_polynomial", "eigenvalues") if key == "divided_gram" else (key,)
    for divisor in ("n", "n-1", "1"):
        if divisor != problem.divisor:
            yield from (as_if("divisor", key, "divisor", divisor) for key in keys)
    if problem.standardize:
        for other in {count, count - 1} - {problem.divisor_value}:
            yield at("divisor", "correlation", scaled, Rational(problem.divisor_value, other))


def _of_conventions(right: Run) -> Iterator[Alternative]:
    problem = right.problem
    if problem.method != "lda":
        return
    if problem.class_sizes:
        for within in (other for other in get_args(Within) if other != problem.within):
            yield as_if("divisor", "within_scatter", "within", within)
        other = "weighted" if problem.threshold == "midpoint" else "midpoint"
        yield as_if("convention", "threshold", "threshold", other)
    for between in get_args(Between):
        possible = {"difference": len(problem.classes) == 2, "size": bool(problem.class_sizes)}
        if between != problem.between_convention and possible.get(between, True):
            yield as_if("convention", "between_scatter", "between", between)
