"""Gaussian classes: their covariances, and the distances and probabilities of points."""

from collections.abc import Sequence
from functools import cache

from stepwise.core.steps import Worked, for_each, rule
from stepwise.numbers import ONE, Matrix, Rational, Real, dot, exponential, logarithm, total
from stepwise.rules.classes import Matrices, weighted_sum
from stepwise.rules.effort import suits_exact
from stepwise.rules.eigenvectors import Vectors
from stepwise.rules.inversion import inverse

HALF = Rational(1, 2)


@rule
def class_covariance(scatters: Matrices, divisors: Sequence[int]) -> Worked[Matrices]:
    return Worked(tuple(map(Matrix.__truediv__, scatters, divisors)))


@rule
def pooled_covariance(matrices: Matrices, weights: Sequence[int], divisor: int) -> Worked[Matrix]:
    """Pool the scatter matrices, or the covariances with the divisors that they had."""
    return Worked(weighted_sum([Rational(weight, divisor) for weight in weights], matrices))


@rule
def repeated_covariance(covariance: Matrix, count: int) -> Worked[Matrices]:
    return Worked((covariance,) * count)


def _determinant(matrix: Matrix) -> Real:
    if suits_exact(matrix):
        return matrix.determinant()
    from stepwise.numbers.floats.balance import Balance

    return Balance(matrix).determinant()


@rule
def determinants(covariances: Matrices) -> Worked[Sequence[Real]]:
    return Worked(tuple(map(cache(_determinant), covariances)))


@rule
def inverses(covariances: Matrices, determinants: Sequence[Real]) -> Worked[Matrices]:
    each = list(map(cache(inverse), covariances))

    def inverted(index: int) -> Matrix:
        # By hand, one of order 2 is divided by the determinant as it was found.
        adjugate = each[index].working.get("adjugate") if covariances[0].height == 2 else None
        return adjugate / determinants[index] if adjugate else each[index].value

    return Worked(tuple(map(inverted, range(len(each)))), each=each)


@rule
def mahalanobis(points: Matrix, means: Vectors, inverses: Matrices) -> Worked[Vectors]:
    """For each class, the squared distance of every point from its mean."""
    offsets = [points.minus_from_rows(mean) for mean in means]

    def distances(offset: Matrix, inverse: Matrix) -> Matrix:
        return Matrix.column_of(map(dot, offset.rows(), (offset @ inverse).rows()))

    return Worked(tuple(map(distances, offsets, inverses)), offsets=offsets)


def constant_terms(determinants: Sequence[Real], priors: Sequence[Real]) -> list[Real]:
    """Return the part of each discriminant that is the same at every point."""
    pairs = zip(determinants, priors, strict=True)
    return [logarithm(determinant) * -HALF + logarithm(prior) for determinant, prior in pairs]


@rule
def discriminants(
    distances: Vectors, determinants: Sequence[Real], priors: Sequence[Real]
) -> Worked[Vectors]:
    def scores(squares: Matrix, constant: Real) -> Matrix:
        return squares.map(lambda square: square * -HALF + constant)

    return Worked(tuple(map(scores, distances, constant_terms(determinants, priors))))


@rule
def posterior(discriminants: Vectors) -> Worked[Vectors]:
    """Bayes' rule, as 1 over the sum of exp(gⱼ − gᵢ), which stays finite far from every mean."""
    points = list(zip(*(scores.entries() for scores in discriminants), strict=True))

    def of_class(index: int) -> Matrix:
        def probability(scores: Sequence[Real]) -> Real:
            others = (g for at, g in enumerate(scores) if at != index)
            return 1 / total([ONE, *(exponential(g - scores[index]) for g in others)])

        return Matrix.column_of(map(probability, points))

    return Worked(for_each(of_class, range(len(discriminants))))
