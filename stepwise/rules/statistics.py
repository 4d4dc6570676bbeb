"""Means, spread, and the matrices of second moments."""

from collections.abc import Sequence

from stepwise.core.errors import InputError
from stepwise.core.steps import Worked, rule
from stepwise.numbers import Matrix, Real
from stepwise.rules import LARGEST_EXACT_ORDER


def in_floats_beyond_exact(samples: Matrix, order: int) -> Matrix:
    return samples.in_floats if order > LARGEST_EXACT_ORDER else samples


@rule
def mean(samples: Matrix) -> Worked[Matrix]:
    return Worked(samples.average_row())


@rule
def center(samples: Matrix, mean: Matrix) -> Worked[Matrix]:
    return Worked(samples.minus_from_rows(mean), unchanged=lambda: mean.is_exact and mean.is_zero())


@rule
def covariance(samples: Matrix, divisor: int) -> Worked[Matrix]:
    """Find the second moments of centered, standardized or raw samples."""
    products = in_floats_beyond_exact(samples, samples.width).column_products()
    return Worked(products / divisor, products=products)


@rule
def deviations(centered: Matrix, divisor: int, names: Sequence[str]) -> Worked[tuple[Real, ...]]:
    squares = [centered.T.row(j).sum_of_squares() for j in range(centered.width)]
    return Worked(_roots_of([square / divisor for square in squares], names), squares=squares)


@rule
def diagonal_deviations(covariance: Matrix) -> Worked[tuple[Real, ...]]:
    return Worked(_roots_of(covariance.diagonal(), ()))


def _roots_of(variances: Sequence[Real], names: Sequence[str]) -> tuple[Real, ...]:
    for index, variance in enumerate(variances):
        if not variance:
            raise InputError(
                "Feature %(name)s is constant, so it cannot be standardized. "
                "Leave it out, or do not standardize.",
                name=repr(names[index]) if names else index + 1,
            )
    return tuple(variance.sqrt() for variance in variances)


def divide_features(samples: Matrix, deviations: Sequence[Real]) -> Matrix:
    return samples.scale_columns([deviation.reciprocal() for deviation in deviations])


@rule
def standardize(samples: Matrix, deviations: Sequence[Real]) -> Worked[Matrix]:
    return Worked(divide_features(samples, deviations))


@rule
def correlation(covariance: Matrix, deviations: Sequence[Real]) -> Worked[Matrix]:
    scaled = divide_features(divide_features(covariance, deviations).T, deviations)
    return Worked(Matrix.of(scaled.rows()))
