"""NumPy matrices that carry a bound on their own error."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial
from math import copysign, hypot, isfinite, sqrt
from typing import TYPE_CHECKING, Self, cast

import numpy
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from stepwise.arithmetic.ball import Ball
from stepwise.arithmetic.matrix import Matrix
from stepwise.arithmetic.real import Exactness, Real
from stepwise.errors import InputError

if TYPE_CHECKING:
    from stepwise.arithmetic.float_spectrum import Spectrum

Array = NDArray[numpy.float64]

EPSILON = float(numpy.finfo(float).eps)
LONG_EPSILON = float(numpy.finfo(numpy.longdouble).eps)
# Between these sizes a square neither overflows nor is lost.
SMALLEST, LARGEST = 1e-140, 1e140
LARGEST_MEASURED_ORDER = 1000

# An eigensolver's threads keep waiting for each other, which on a busy machine costs tenfold.
in_one_thread = partial(ThreadpoolController().limit, limits=1, user_api="blas")


def rounding(terms: int) -> float:
    """The relative error of a sum of products. Its roundings add up like a random walk."""
    return (sqrt(terms) + 1) * EPSILON


def out_of_range() -> InputError:
    return InputError(
        "The numbers are too large or too small for floating point. Rescale the data."
    )


def middle_and_radius(value: Real) -> tuple[float, float]:
    middle = float(value)
    radius = float(next(value.enclosures()).rad()) if value.exactness is Exactness.FLOAT else 0.0
    return middle, radius + EPSILON * abs(middle)


class FloatMatrix(Matrix):
    """`error` bounds the Frobenius norm of the difference from the true matrix."""

    exactness = Exactness.FLOAT

    def __init__(self, array: Array, error: float) -> None:
        """`error` is what the operands passed on. The rounding of the entries is added here."""
        self.array = array
        self.shape = (array.shape[0], array.shape[1])
        with numpy.errstate(all="ignore"):
            self.norm = float(numpy.linalg.norm(array))
        self.error = error + EPSILON * self.norm
        if not (isfinite(self.error) and self.norm < LARGEST):
            raise out_of_range()
        if self.norm < SMALLEST and array.any():
            raise out_of_range()

    def __getitem__(self, position: tuple[int, int]) -> Real:
        return Ball.around(float(self.array[position]), self.error)

    def take_rows(self, indices: Sequence[int]) -> Matrix:
        return FloatMatrix(self.array[list(indices)], self.error)

    @classmethod
    def _convert(cls, matrix: Matrix) -> Self:
        return matrix if isinstance(matrix, cls) else cast(Self, matrix.in_floats)

    @classmethod
    def _stack(cls, vectors: Sequence[Self]) -> Matrix:
        rows = numpy.array([vector.array[:, 0] for vector in vectors])
        return cls(rows, hypot(*(vector.error for vector in vectors)))

    def _transposed(self) -> Matrix:
        return FloatMatrix(self.array.T, self.error)

    def _plus(self, other: Self) -> Matrix:
        return FloatMatrix(self.array + other.array, self.error + other.error)

    def _times(self, other: Self) -> Matrix:
        return other.multiplied_by(self)

    @cached_property
    def stretch(self) -> float:
        """The most by which the true matrix can lengthen a vector."""
        if not 1 < min(self.shape) <= LARGEST_MEASURED_ORDER:
            return self.norm + self.error
        wide = self.array if self.height < self.width else self.array.T
        with in_one_thread():
            return sqrt(numpy.linalg.eigvalsh(wide @ wide.T)[-1]) + self.error

    def multiplied_by(self, left: FloatMatrix) -> FloatMatrix:
        passed_on = left.error * self.stretch + left.stretch * self.error
        rounded = rounding(left.width) * left.norm * self.norm
        return FloatMatrix(left.array @ self.array, passed_on + rounded)

    def _scaled(self, factor: Real) -> Matrix:
        return self.scale_columns([factor])

    def scale_columns(self, factors: Sequence[Real]) -> Matrix:
        middles, radii = numpy.array([middle_and_radius(factor) for factor in factors]).T
        passed_on = self.error * float((abs(middles) + radii).max())
        return FloatMatrix(self.array * middles, passed_on + self.norm * float(radii.max()))

    def average_row(self) -> Matrix:
        mean = self.array.mean(axis=0, dtype=numpy.longdouble).astype(float)
        rounded = rounding(self.height) * LONG_EPSILON / EPSILON * self.norm
        return FloatMatrix(mean[:, None], (self.error + rounded) / sqrt(self.height))

    def minus_from_rows(self, vector: Matrix) -> Matrix:
        row = vector.in_floats
        return FloatMatrix(self.array - row.array.T, self.error + sqrt(self.height) * row.error)

    def each_to_power(self, exponent: int) -> Matrix:
        with numpy.errstate(all="ignore"):
            slope = exponent * (abs(self.array).max() + self.error) ** (exponent - 1)
            return FloatMatrix(self.array**exponent, float(slope) * self.error)

    def sum_of_squares(self) -> Real:
        norm = Ball.around(self.norm, self.error + rounding(self.array.size) * self.norm)
        return norm * norm

    def to_unit_length(self, length: Real) -> Matrix:
        if 4 * self.error < self.norm or not self.norm:
            return self / length
        # However little is known of the direction, two unit vectors are at most 2 apart.
        return FloatMatrix(self.array / copysign(self.norm, float(length)), 2.0)

    def is_zero(self) -> bool:
        return self.norm <= self.error

    def to_array(self) -> Array:
        return self.array.copy()

    @cached_property
    def spectrum(self) -> Spectrum:
        from stepwise.arithmetic.float_spectrum import Spectrum

        return Spectrum(self)


def round_to_floats(matrix: Matrix) -> FloatMatrix:
    if isinstance(matrix, FloatMatrix):
        return matrix
    inexact = matrix.entries() if matrix.exactness is Exactness.FLOAT else []
    try:
        return FloatMatrix(matrix.to_array(), hypot(*(middle_and_radius(e)[1] for e in inexact)))
    except OverflowError:
        raise out_of_range() from None


def gaussian(left: FloatMatrix, right: FloatMatrix, gamma: Real) -> FloatMatrix:
    """exp(−gamma‖x − y‖²) for each row x of `left` and y of `right`, both freshly rounded."""
    squares = numpy.array([((right.array - row) ** 2).sum(axis=1) for row in left.array])
    lengths = [numpy.linalg.norm(points.array, axis=1) for points in (left, right)]
    slack = EPSILON * numpy.add.outer(*lengths)
    square_errors = slack * (2 * numpy.sqrt(squares) + slack) + rounding(left.width) * squares
    rate = float(gamma)
    with numpy.errstate(all="ignore"):
        errors = rate * square_errors * numpy.exp(-rate * (squares - square_errors).clip(0))
        values = numpy.exp(-rate * squares)
    faint = values < sqrt(SMALLEST)
    errors[faint] += sqrt(SMALLEST)
    values[faint] = 0
    return FloatMatrix(values, float(numpy.linalg.norm(errors)))
