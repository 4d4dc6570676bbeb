"""Kernel matrices, centering in feature space, and the expansion coefficients."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import NamedTuple

from stepwise.arithmetic import Matrix, Real
from stepwise.rules.effort import suits_exact
from stepwise.rules.eigenvectors import Vectors
from stepwise.rules.statistics import in_floats_beyond_exact
from stepwise.steps import Worked, for_each, rule

LARGEST_FEATURE_MAP = 10


class Kernel(NamedTuple):
    kind: str
    gamma: Real
    coef0: Real
    degree: int


class Feature(NamedTuple):
    """One coordinate of the feature map: a multiple of a monomial."""

    coefficient: Real
    powers: tuple[int, ...]


@rule
def kernel_matrix(points: Matrix, samples: Matrix, kernel: Kernel) -> Worked[Matrix]:
    """The kernel of each point, in the rows, with each sample, in the columns."""
    if kernel.kind == "rbf":
        from stepwise.arithmetic.float_matrix import gaussian

        # Distances do not depend on the origin, and rounding near the mean loses the least.
        origin = samples.average_row()
        left, right = (m.minus_from_rows(origin).in_floats for m in (points, samples))
        return Worked(
            gaussian(left, right, kernel.gamma),
            last_distance=lambda: (
                points.row(0) - samples.row(samples.height - 1)
            ).sum_of_squares(),
        )
    products = in_floats_beyond_exact(points, samples.height) @ samples.T
    if kernel.kind == "linear":
        return Worked(products)
    bases = (products * kernel.gamma).minus_from_rows(Matrix.ones(samples.height) * -kernel.coef0)
    if not suits_exact(bases, kernel.degree):
        bases = bases.in_floats
    return Worked(bases.each_to_power(kernel.degree), products=products)


def has_small_feature_map(kernel: Kernel, dimension: int) -> bool:
    size = comb(dimension + kernel.degree - (not kernel.coef0), kernel.degree)
    return kernel.kind == "poly" and kernel.coef0 >= 0 and size <= LARGEST_FEATURE_MAP


@rule
def feature_map(samples: Matrix, kernel: Kernel) -> Worked[Matrix]:
    """By the multinomial theorem, with the constant as one more coordinate, numbered last."""
    constant = samples.width
    features = []
    for choice in combinations_with_replacement(
        range(constant + bool(kernel.coef0)), kernel.degree
    ):
        counts = Counter(choice)
        ways = factorial(kernel.degree) // prod(map(factorial, counts.values()))
        weight = (
            kernel.gamma ** (kernel.degree - counts[constant]) * kernel.coef0 ** counts[constant]
        )
        features.append(Feature((weight * ways).sqrt(), tuple(counts[j] for j in range(constant))))
    images = Matrix.of(
        [prod(map(Real.__pow__, row, f.powers), start=f.coefficient) for f in features]
        for row in samples.rows()
    )
    return Worked(images, features=features)


@rule
def center_kernel(matrix: Matrix, training: Matrix) -> Worked[Matrix]:
    """Center the rows of `matrix` on the mean, in feature space, of the training samples."""
    column_means, row_means = training.average_row(), matrix.T.average_row()
    overall = column_means.average_row()
    centered = matrix.minus_from_rows(column_means).T.minus_from_rows(
        row_means.minus_from_rows(overall)
    )
    return Worked(centered.T, column_means=column_means, row_means=row_means, overall=overall[0, 0])


@rule
def coefficients(
    axes: Vectors, eigenvalues: Sequence[Real], kept: Sequence[int]
) -> Worked[Vectors]:
    return Worked(for_each(lambda index: axes[index] / eigenvalues[index].sqrt(), kept))
