"""Which class holds the matrices of each exactness."""

from stepwise.numbers.matrices.ball_matrix import BallMatrix
from stepwise.numbers.matrices.exact_matrix import EntryMatrix, ScaledColumns, WholeArray, tabulate
from stepwise.numbers.matrices.matrix import Constructors, Matrix
from stepwise.numbers.real import Exactness


def _converted(matrix: Matrix, exactness: Exactness) -> Matrix:
    if exactness <= Exactness.PARAMETRIC and not isinstance(matrix, EntryMatrix):
        return EntryMatrix(matrix.rows())
    if exactness is Exactness.ENCLOSED and not isinstance(matrix, BallMatrix):
        return BallMatrix(matrix.shape, matrix.enclose)
    if exactness is Exactness.FLOAT:
        from stepwise.numbers.floats.float_matrix import round_to_floats  # NumPy is slow to load

        return round_to_floats(matrix)
    return matrix


CONSTRUCTORS = Constructors(tabulate, WholeArray, ScaledColumns, _converted)
