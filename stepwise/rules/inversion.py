"""The inverse of a matrix, worked as a student would, and the pseudo-inverse."""

from typing import NamedTuple

from stepwise.core.steps import Worked, rule
from stepwise.numbers import Matrix
from stepwise.rules import LARGEST_EXACT_ORDER, LARGEST_HAND_ORDER
from stepwise.rules.effort import suits_exact


@rule
def inverse(matrix: Matrix) -> Worked[Matrix]:
    """Invert a positive definite matrix."""
    order = matrix.height
    if not suits_exact(matrix):
        from stepwise.numbers.floats.balance import Balance

        return Worked(Balance(matrix).inverse(), elimination=None)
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
            matrix.beside(identity).elimination if order <= LARGEST_HAND_ORDER else None
        ),
    )


class Split(NamedTuple):
    """A positive semidefinite matrix, taken apart along its range and its null space."""

    null_projector: Matrix
    pseudo_inverse: Matrix


def split(matrix: Matrix, rank: int, exactly: bool) -> Split:
    identity = Matrix.identity(matrix.height)
    if not rank:
        return Split(identity, identity * 0)
    if exactly:
        projector = null_projector(matrix, rank)
        return Split(projector, (matrix + projector).inverse() - projector)
    spectrum = matrix.in_floats.spectrum
    # Every later step magnifies the projector's error, so it is exact wherever that is cheap.
    if matrix.height <= min(rank + LARGEST_HAND_ORDER, 2 * LARGEST_EXACT_ORDER):
        return Split(null_projector(matrix, rank), spectrum.power(-1, rank))
    return Split(identity - spectrum.power(0, rank), spectrum.power(-1, rank))


def null_projector(matrix: Matrix, rank: int) -> Matrix:
    identity = Matrix.identity(matrix.height)
    if not rank:
        return identity
    if rank == matrix.height:
        return identity * 0
    if 2 * rank < matrix.height:
        return identity - _projector_onto(matrix.take_rows(matrix.echelon_form()[1]))
    return _projector_onto(Matrix.stack(matrix.null_space()))


def _projector_onto(rows: Matrix) -> Matrix:
    return rows.T @ rows.row_products().inverse() @ rows
