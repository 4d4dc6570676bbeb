"""The matrix of the Gaussian kernel."""

from functools import cache

from flint import arb, arb_mat

from stepwise.numbers.floats import estimate
from stepwise.numbers.floats.float_matrix import FloatMatrix
from stepwise.numbers.matrices.ball_matrix import BallMatrix
from stepwise.numbers.matrices.matrix import Matrix
from stepwise.numbers.real import LAST_BITS, Real, dot


def gaussian(points: Matrix, samples: Matrix, gamma: Real) -> Matrix:
    """exp(−gamma‖x − y‖²) for each row x of `points` and y of `samples`."""
    # Distances do not depend on the origin, and rounding near the mean loses the least.
    origin = samples.average_row()
    left, right = (each.minus_from_rows(origin).in_floats.estimate for each in (points, samples))

    def precise() -> Matrix:
        halves = (points @ samples.T).minus_from_rows(_half_squares(samples))
        exponents = halves.T.minus_from_rows(_half_squares(points)).T * (gamma * 2)
        return BallMatrix(
            exponents.shape,
            lambda bits: arb_mat(
                [list(map(_exp, row)) for row in exponents.enclose(bits).tolist()]
            ),
        )

    distinct = cache(lambda: len(set(map(tuple, points.exact_rows()))))
    return FloatMatrix(
        estimate.gaussian(left, right, float(gamma)),
        precise,
        LAST_BITS,
        lambda rank, centered: rank >= distinct() - centered,
    )


def _exp(exponent: arb) -> arb:
    """Return the exponential, or just a bound if it is negligible, since that is slow to round."""
    return arb(0, arb(-LAST_BITS).exp().upper()) if exponent < -LAST_BITS else exponent.exp()


def _half_squares(points: Matrix) -> Matrix:
    return Matrix.column_of(dot(row, row) / 2 for row in points.rows())
