"""The inverse of a matrix, worked as a student would, and what stands in for it when there is none."""

from typing import NamedTuple

from stepwise.arithmetic import Matrix
from stepwise.arithmetic.elimination import eliminate
from stepwise.rules import LARGEST_EXACT_ORDER, LARGEST_HAND_ORDER
from stepwise.steps import Worked, rule


@rule
def inverse(matrix: Matrix) -> Worked[Matrix]:
    """Of a positive definite matrix."""
    order = matrix.height
    if order > LARGEST_EXACT_ORDER:
        return Worked(matrix.in_floats.spectrum.power(-1, order), elimination=None)
    value, identity = matrix.inverse(), Matrix.identity(order)
    if order == 2:
        determinant = matrix.determinant()
        return Worked(
            value, determinant=determinant, adjugate=value * determinant, identity=identity
        )
    return Worked(
        value,
        identity=identity,
        elimination=lambda: (
            eliminate(matrix.beside(identity).rows()) if order <= LARGEST_HAND_ORDER else None
        ),
    )


class Split(NamedTuple):
    """A positive semidefinite matrix, taken apart along its range and its null space."""

    null_projector: Matrix
    pseudo_inverse: Matrix


def split(matrix: Matrix, rank: int) -> Split:
    identity = Matrix.identity(matrix.height)
    if not rank:
        return Split(identity, identity * 0)
    if matrix.height > LARGEST_EXACT_ORDER:
        spectrum = matrix.in_floats.spectrum
        return Split(identity - spectrum.power(0, rank), spectrum.power(-1, rank))
    projector = identity * 0
    if rank < matrix.height:
        null = Matrix.stack(matrix.null_space())
        projector = null.T @ null.row_products().inverse() @ null
    return Split(projector, (matrix + projector).inverse() - projector)
