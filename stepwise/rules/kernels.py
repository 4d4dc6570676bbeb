"""Kernel matrices, centering in feature space, and the expansion coefficients."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import NamedTuple

from stepwise.core.errors import InputError
from stepwise.core.steps import Worked, for_each, rule
from stepwise.numbers import ONE, Matrix, Real
from stepwise.rules.effort import suits_exact
from stepwise.rules.eigenvectors import Vectors
from stepwise.rules.statistics import in_floats_beyond_exact

LARGEST_FEATURE_MAP = 10


class Kernel(NamedTuple):
    kind: str
    gamma: Real
    coef0: Real
    degree: int

    @property
    def is_inner_product(self) -> bool:
        """Whether the kernel is an inner product for all data."""
        return self.kind != "poly" or self.coef0 >= 0

    def at_itself(self, point: Matrix) -> Real:
        """Return k(x, x), the squared length of the point's image."""
        square = point.sum_of_squares()
        if self.kind == "poly":
            return (square * self.gamma + self.coef0) ** self.degree
        return square if self.kind == "linear" else ONE

    def distance(self, point: Matrix, sample: Matrix) -> Real:
        """Return an exact number that grows with the two points' distance in feature space."""
        if self.kind != "poly":
            return (point - sample).sum_of_squares()
        own, mixed = (
            (sample.dot(other) * self.gamma + self.coef0) ** self.degree
            for other in (sample, point)
        )
        return own - mixed * 2


class Feature(NamedTuple):
    """One coordinate of the feature map: a multiple of a monomial."""

    coefficient: Real
    powers: tuple[int, ...]


@rule
def kernel_matrix(points: Matrix, samples: Matrix, kernel: Kernel) -> Worked[Matrix]:
    """Evaluate the kernel for each point (rows) and each sample (columns)."""
    if kernel.kind == "rbf":
        from stepwise.numbers.floats.gaussian import gaussian

        return Worked(
            gaussian(points, samples, kernel.gamma),
            last_distance=lambda: (
                points.row(0) - samples.row(samples.height - 1)
            ).sum_of_squares(),
        )
    products = in_floats_beyond_exact(points, samples.height) @ samples.T
    if kernel.kind == "linear":
        return Worked(products)
    bases = (products * kernel.gamma).minus_from_rows(Matrix.ones(samples.height) * -kernel.coef0)
    if suits_exact(bases, kernel.degree):
        return Worked(bases.each_to_power(kernel.degree), products=products)
    powers = bases.in_floats.each_to_power(kernel.degree).in_floats
    # Centering removes the constant coordinate, which `coef0` brings.
    size, has_constant = feature_count(kernel, samples.width), bool(kernel.coef0)
    powers.with_rank_proof(lambda rank, centered: rank >= size - (centered and has_constant))
    return Worked(powers, products=products)


def feature_count(kernel: Kernel, dimension: int) -> int:
    """Return the dimension of the feature space of a linear or polynomial kernel."""
    if kernel.kind == "linear":
        return dimension
    return comb(dimension + kernel.degree - (not kernel.coef0), kernel.degree)


def has_small_feature_map(kernel: Kernel, dimension: int) -> bool:
    size = feature_count(kernel, dimension)
    return kernel.kind == "poly" and kernel.coef0 >= 0 and size <= LARGEST_FEATURE_MAP


@rule
def feature_map(samples: Matrix, kernel: Kernel) -> Worked[Matrix]:
    """Map the samples by the multinomial theorem, with the constant as the last coordinate."""
    constant = samples.width
    features = []
    coordinates = range(constant + bool(kernel.coef0))
    for choice in combinations_with_replacement(coordinates, kernel.degree):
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
def normalize_kernel(
    matrix: Matrix,
    row_squares: Sequence[Real],
    column_squares: Sequence[Real],
    is_exact: bool,
    most_rank: int | None = None,
) -> Worked[Matrix]:
    """Divide each entry by the lengths of its two points' images, which makes it their cosine."""
    if not all(square > 0 for square in (*row_squares, *column_squares)):
        raise InputError(
            "The kernel cannot be normalized, since k(x, x) is not positive for every point. "
            "Leave that point out, or use the poly kernel with a positive coef0."
        )
    rows, columns = ([1 / x.sqrt() for x in each] for each in (row_squares, column_squares))
    start = matrix if is_exact else matrix.in_floats
    cosines = start.scale_columns(columns).T.scale_columns(rows).T
    if most_rank and not is_exact:
        cosines.in_floats.with_rank_proof(lambda rank, _: rank >= most_rank)
    return Worked(cosines)


@rule
def center_kernel(matrix: Matrix, training: Matrix) -> Worked[Matrix]:
    """Center the rows of `matrix` on the mean, in feature space, of the training samples."""
    column_means, row_means = training.average_row(), matrix.T.average_row()
    overall = column_means.average_row()
    halfway = matrix.minus_from_rows(column_means).T
    centered = halfway.minus_from_rows(halfway.average_row())
    return Worked(centered.T, column_means=column_means, row_means=row_means, overall=overall[0, 0])


@rule
def coefficients(
    axes: Vectors, eigenvalues: Sequence[Real], kept: Sequence[int]
) -> Worked[Vectors]:
    return Worked(for_each(lambda index: axes[index] / eigenvalues[index].sqrt(), kept))
