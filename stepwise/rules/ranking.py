"""The axes of a Karhunen-Loève transform, and the order in which they are kept."""

from collections.abc import Sequence
from functools import cache

from stepwise.core.errors import InputError
from stepwise.core.steps import Worked, for_each, rule
from stepwise.numbers import UNBOUNDED, ZERO, Matrix, Real
from stepwise.rules.eigenvectors import Vectors, inner_product


@rule
def transform_matrix(axes: Vectors, samples: Matrix | None) -> Worked[Matrix]:
    matrix = Matrix.stack(axes)
    return Worked(matrix, transformed=lambda: samples and samples @ matrix.T)


@rule
def separability(
    axes: Vectors, eigenvalues: Sequence[Real], between: Matrix, matrix: Matrix | None
) -> Worked[Sequence[Real]]:
    """Divide the between-class spread along each axis by its eigenvalue of `matrix`."""

    def spread(axis: Matrix, eigenvalue: Real) -> Real:
        if not axis.is_exact and eigenvalue.known_sign() == 0 and shares_null_space():
            return ZERO
        return inner_product(axis, axis, between)

    def ratio(spread: Real, eigenvalue: Real) -> Real:
        if eigenvalue:
            return spread / eigenvalue
        if eigenvalue.known_sign() is None or spread.known_sign() is None:
            raise InputError(
                "Floating point cannot determine the separability of every axis. "
                "Bring the features to a similar scale, or leave out those that others determine."
            )
        return UNBOUNDED if spread else ZERO

    shares_null_space = cache(
        lambda: matrix and matrix.is_exact and (matrix + between).rank() == matrix.rank()
    )
    spreads = for_each(spread, axes, eigenvalues)
    return Worked(tuple(map(ratio, spreads, eigenvalues)), spreads=spreads)


@rule
def keep_ranked(
    criterion: Sequence[Real], smallest: bool, count: int, axes: Vectors | None
) -> Worked[Sequence[int]]:
    order = sorted(range(len(criterion)), key=criterion.__getitem__, reverse=not smallest)
    return Worked(order[:count])
