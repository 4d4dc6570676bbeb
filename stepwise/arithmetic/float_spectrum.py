"""The eigenvalues and eigenvectors of a symmetric floating-point matrix, with error bounds."""

from __future__ import annotations

from functools import cached_property

import numpy

from stepwise.arithmetic.ball import Ball
from stepwise.arithmetic.float_matrix import (
    EPSILON,
    Array,
    FloatMatrix,
    in_one_thread,
    middle_and_radius,
    rounding,
)
from stepwise.arithmetic.matrix import Matrix
from stepwise.arithmetic.real import Real
from stepwise.errors import InputError


def nearly_singular() -> InputError:
    return InputError(
        "The within-class scatter is too close to singular for floating point. "
        "Bring the features to a similar scale, or add a ridge."
    )


class Spectrum:
    def __init__(self, matrix: FloatMatrix) -> None:
        symmetric = (matrix.array + matrix.array.T) / 2
        with in_one_thread():
            values, vectors = numpy.linalg.eigh(symmetric)
        self._values, vectors = values[::-1], numpy.ascontiguousarray(vectors[:, ::-1])
        residuals = numpy.linalg.norm(symmetric @ vectors - vectors * self._values, axis=0)
        self._disturbances = matrix.error + EPSILON * matrix.norm + residuals
        # Weyl's inequality: no eigenvalue moves further than the matrix does.
        self._error = 2 * (matrix.error + float(numpy.linalg.norm(residuals)))
        self._basis = Basis(vectors, numpy.full(matrix.height, rounding(matrix.height)))

    @cached_property
    def values(self) -> tuple[Real, ...]:
        """Largest first."""
        return tuple(Ball.around(float(value), self._error) for value in self._values)

    def vector(self, index: int) -> Matrix:
        """A unit eigenvector. Eigenvalues within the error of each other count as one."""
        gaps = abs(self._values - self._values[index]) - self._error
        apart = gaps > self._error
        # Davis-Kahan: the vector leans towards another by at most its disturbance over their gap.
        leanings = self._disturbances[index] / numpy.where(apart, gaps, numpy.inf)
        leanings[index] = leanings.max() ** 2
        return Eigenvector(self._basis, index, 1.0, leanings)

    def power(self, exponent: float, rank: int) -> FloatMatrix:
        """Raise the `rank` largest eigenvalues to a power of zero or less, and drop the others."""
        kept, vectors = self._values[:rank], self._basis.vectors[:, :rank]
        if kept[-1] <= 4 * self._error:
            raise nearly_singular()
        # Dropping eigenvalues adds the error of the subspace that is kept.
        slope = (abs(exponent) if rank == len(self._values) else 4) * float(
            kept[-1] - self._error
        ) ** (exponent - 1)
        return FloatMatrix(vectors * kept**exponent @ vectors.T, slope * self._error)


class Balance:
    """A positive definite matrix S as DSD, where the diagonal D evens out the features' units.

    Different units make S ill-conditioned, but not DSD. D holds powers of two, which are exact.
    """

    def __init__(self, matrix: Matrix) -> None:
        self._scales = numpy.exp2(-numpy.round(numpy.log2(matrix.in_floats.array.diagonal()) / 2))
        self._spectrum = self._on_both_sides(matrix).spectrum

    def _on_both_sides(self, matrix: Matrix) -> FloatMatrix:
        floats, scales = matrix.in_floats, self._scales
        passed_on = 0.0 if matrix.is_exact else floats.error * float(scales.max()) ** 2
        return FloatMatrix(floats.array * numpy.outer(scales, scales), passed_on)

    def inverse(self) -> Matrix:
        return self._on_both_sides(self._spectrum.power(-1, len(self._scales)))

    def whiten(self, other: Matrix) -> tuple[Matrix, Matrix]:
        """W with WᵀSW = I, and Wᵀ·other·W."""
        root = self._spectrum.power(-0.5, len(self._scales))
        whitening = FloatMatrix(root.array * self._scales[:, None], root.error * self._scales.max())
        return whitening, root @ self._on_both_sides(other) @ root


class Basis:
    """The images of all the eigenvectors under one linear map, and the error of each."""

    def __init__(self, vectors: Array, errors: Array) -> None:
        self.vectors = vectors
        self.errors = errors
        self.lengths = numpy.linalg.norm(vectors, axis=0)
        self._images: dict[int, tuple[FloatMatrix, Basis]] = {}

    def image(self, left: FloatMatrix) -> Basis:
        if id(left) not in self._images:
            per_length = left.error + rounding(left.width) * left.norm
            errors = per_length * self.lengths + left.stretch * self.errors
            self._images[id(left)] = left, Basis(left.array @ self.vectors, errors)
        return self._images[id(left)][1]


class Eigenvector(FloatMatrix):
    """A multiple of one vector of a basis, which knows towards which others it may lean.

    It leans most towards those with a similar eigenvalue, which the data stretches no more than
    itself. A single bound for all directions would lose every digit of the smaller components.
    """

    def __init__(self, basis: Basis, index: int, scale: float, leanings: Array) -> None:
        self._basis, self._index, self._scale, self._leanings = basis, index, scale, leanings
        error = float(basis.errors[index] + numpy.linalg.norm(basis.lengths * leanings))
        super().__init__(basis.vectors[:, [index]] * scale, error * abs(scale))

    def multiplied_by(self, left: FloatMatrix) -> FloatMatrix:
        return Eigenvector(self._basis.image(left), self._index, self._scale, self._leanings)

    def _scaled(self, factor: Real) -> Matrix:
        middle, radius = middle_and_radius(factor)
        if not radius < abs(middle):
            return super()._scaled(factor)
        leanings = self._leanings * (1 + radius / abs(middle))
        leanings[self._index] += radius / abs(middle)
        return Eigenvector(self._basis, self._index, self._scale * middle, leanings)
