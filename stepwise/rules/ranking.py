"""The axes of a Karhunen-Loève transform, and the order in which they are kept."""

from collections.abc import Sequence

from stepwise.arithmetic import UNBOUNDED, ZERO, Matrix, Real
from stepwise.rules.eigenvectors import Vectors, inner_product
from stepwise.steps import Worked, for_each, rule


@rule
def transform_matrix(axes: Vectors, samples: Matrix | None) -> Worked[Matrix]:
    matrix = Matrix.stack(axes)
    return Worked(matrix, transformed=lambda: samples and samples @ matrix.T)


@rule
def separability(
    axes: Vectors, eigenvalues: Sequence[Real], between: Matrix
) -> Worked[Sequence[Real]]:
    spreads = for_each(lambda axis: inner_product(axis, axis, between), axes)
    ratios = (
        spread / eigenvalue if eigenvalue else UNBOUNDED if spread else ZERO
        for spread, eigenvalue in zip(spreads, eigenvalues, strict=True)
    )
    return Worked(tuple(ratios), spreads=spreads)


@rule
def keep_ranked(criterion: Sequence[Real], smallest: bool, count: int) -> Worked[Sequence[int]]:
    order = sorted(range(len(criterion)), key=criterion.__getitem__, reverse=not smallest)
    return Worked(order[:count])
