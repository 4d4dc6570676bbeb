"""NumPy arrays with a bound on their error: the first, quick answer for a large matrix."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial
from math import hypot, inf, isfinite, sqrt
from typing import Any

import numpy
from flint import arb
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from stepwise.numbers.real import Real

Array = NDArray[numpy.float64]
Mask = NDArray[numpy.bool_]

EPSILON = float(numpy.finfo(float).eps)
LONG_EPSILON = float(numpy.finfo(numpy.longdouble).eps)
UNDERFLOW = 1e-300
# Between these sizes a square neither overflows nor is lost.
SMALLEST, LARGEST = 1e-140, 1e140
LARGEST_MEASURED_ORDER = 1000

# An eigensolver's threads keep waiting for each other, which on a busy machine costs tenfold.
in_one_thread = partial(ThreadpoolController().limit, limits=1, user_api="blas")
# NumPy need not warn of an overflow, which gives the estimate an infinite error.
quietly = numpy.errstate(all="ignore")


def rounding(terms: int) -> float:
    """Return the relative error of a sum of products, whose roundings add up like a random walk."""
    return (sqrt(terms) + 1) * EPSILON


def middle_and_radius(value: Real) -> tuple[float, float]:
    """The first enclosure of the value, as floats."""
    ball = next(value.enclosures())
    return float(ball), float(ball.rad()) + EPSILON * abs(float(ball)) + UNDERFLOW


class Estimate:
    """`error` bounds the Frobenius norm of the difference from the true matrix.

    It is infinite where the entries leave the range of floats. `zero_rows` and `zero_columns`
    mark those that are known to be exactly zero.
    """

    @quietly
    def __init__(self, array: Array, inherited: float) -> None:
        """`inherited` is the error that the operands passed on. Rounding the entries adds to it."""
        self.array, self.inherited = array, inherited
        self.height, self.width = array.shape
        self.norm = float(numpy.linalg.norm(array))
        self.error = inherited + EPSILON * self.norm + UNDERFLOW
        in_range = SMALLEST < self.norm < LARGEST or not array.any()
        if not (in_range and isfinite(self.error)):
            self.array, self.norm = numpy.zeros(array.shape), 0.0
            self.error = self.inherited = inf
        self.zero_rows: Mask = numpy.zeros(self.height, bool)
        self.zero_columns: Mask = numpy.zeros(self.width, bool)

    @staticmethod
    def unknown(height: int, width: int) -> Estimate:
        return Estimate(numpy.zeros((height, width)), inf)

    @staticmethod
    def stack(vectors: Sequence[Estimate]) -> Estimate:
        rows = numpy.array([vector.array[:, 0] for vector in vectors])
        stacked = Estimate(rows, hypot(*(vector.error for vector in vectors)))
        return stacked.with_zeros(False, numpy.all([v.zero_rows for v in vectors], axis=0))

    def with_zeros(self, rows: Any, columns: Any) -> Estimate:
        """Mark these rows and columns as exactly zero."""
        self.zero_rows |= rows
        self.zero_columns |= columns
        return self

    @property
    def is_known(self) -> bool:
        return isfinite(self.error)

    def _radii(self, rows: Any, columns: Any) -> Any:
        return self.error

    def ball(self, row: int, column: int) -> arb:
        if self.zero_rows[row] or self.zero_columns[column]:
            return arb(0)
        return arb(float(self.array[row, column]), float(self._radii(row, column)))

    def entries(self) -> tuple[Array, Array]:
        """The middle and the radius of each entry."""
        zeros = self.zero_rows[:, None] | self.zero_columns
        radii = self._radii(*numpy.ogrid[: self.height, : self.width])
        return numpy.where(zeros, 0.0, self.array), numpy.where(zeros, 0.0, radii)

    @cached_property
    def spectral_norm(self) -> float:
        """An upper bound on the spectral norm of the true matrix."""
        if not 1 < min(self.array.shape) <= LARGEST_MEASURED_ORDER:
            return self.norm + self.error
        wide = self.array if self.height < self.width else self.array.T
        with in_one_thread():
            return sqrt(numpy.linalg.eigvalsh(wide @ wide.T)[-1]) + self.error

    def take_rows(self, indices: list[int]) -> Estimate:
        taken = Estimate(self.array[indices], self.error)
        return taken.with_zeros(self.zero_rows[indices], self.zero_columns)

    def transposed(self) -> Estimate:
        return Estimate(self.array.T, self.inherited).with_zeros(self.zero_columns, self.zero_rows)

    def plus(self, other: Estimate) -> Estimate:
        return Estimate(self.array + other.array, self.error + other.error)

    def multiplied_by(self, left: Estimate) -> Estimate:
        """left·self."""
        inherited = left.error * self.spectral_norm + left.spectral_norm * self.error
        rounded = rounding(left.width) * left.norm * self.norm
        return Estimate(left.array @ self.array, inherited + rounded)

    def scaled(self, factor: Real) -> Estimate:
        return self.scale_columns([factor])

    @quietly
    def scale_columns(self, factors: Sequence[Real]) -> Estimate:
        middles, radii = numpy.array([middle_and_radius(factor) for factor in factors]).T
        inherited = self.error * float((abs(middles) + radii).max())
        return Estimate(self.array * middles, inherited + self.norm * float(radii.max()))

    def average_row(self) -> Estimate:
        mean = self.array.mean(axis=0, dtype=numpy.longdouble).astype(float)
        rounded = rounding(self.height) * LONG_EPSILON / EPSILON * self.norm
        average = Estimate(mean[:, None], (self.error + rounded) / sqrt(self.height))
        return average.with_zeros(self.zero_columns, False)

    def minus_from_rows(self, vector: Estimate) -> Estimate:
        rest = Estimate(self.array - vector.array.T, self.error + sqrt(self.height) * vector.error)
        return rest.with_zeros(False, self.zero_columns & vector.zero_rows)

    @quietly
    def each_to_power(self, exponent: int) -> Estimate:
        slope = exponent * (abs(self.array).max() + self.error) ** (exponent - 1)
        return Estimate(self.array**exponent, float(slope) * self.error)

    def sum_of_squares(self) -> arb:
        norm = arb(self.norm, self.error + rounding(self.array.size) * self.norm)
        return norm * norm


@quietly
def gaussian(left: Estimate, right: Estimate, rate: float) -> Estimate:
    """exp(−rate‖x − y‖²) for each row x of `left` and y of `right`, both freshly rounded."""
    if not (left.is_known and right.is_known):
        return Estimate.unknown(left.height, right.height)
    squares = numpy.array([((right.array - row) ** 2).sum(axis=1) for row in left.array])
    lengths = [numpy.linalg.norm(points.array, axis=1) for points in (left, right)]
    slack = EPSILON * numpy.add.outer(*lengths)
    square_errors = slack * (2 * numpy.sqrt(squares) + slack) + rounding(left.width) * squares
    errors = rate * square_errors * numpy.exp(-rate * (squares - square_errors).clip(0))
    values = numpy.exp(-rate * squares)
    faint = values < sqrt(SMALLEST)
    errors[faint] += sqrt(SMALLEST)
    values[faint] = 0
    return Estimate(values, float(numpy.linalg.norm(errors)))
