"""The eigenvalues and eigenvectors of a symmetric floating-point matrix, with error bounds."""

from __future__ import annotations

from functools import cached_property

import numpy

from stepwise.arithmetic.ball import Ball
from stepwise.arithmetic.float_matrix import Array, FloatMatrix, middle_and_radius, rounding
from stepwise.arithmetic.matrix import Matrix
from stepwise.arithmetic.real import Real
from stepwise.errors import InputError


class Spectrum:
    def __init__(self, matrix: FloatMatrix) -> None:
        values, vectors = numpy.linalg.eigh(matrix.array)
        self._values, vectors = values[::-1], numpy.ascontiguousarray(vectors[:, ::-1])
        residual = float(numpy.linalg.norm(matrix.array @ vectors - vectors * self._values))
        # Weyl's inequality: no eigenvalue moves further than the matrix does.
        self._error = 2 * matrix.error + 2 * residual
        self._basis = Basis(FloatMatrix(vectors, rounding(matrix.height) * matrix.height**0.5))

    @cached_property
    def values(self) -> tuple[Real, ...]:
        """Largest first."""
        return tuple(Ball.around(float(value), self._error) for value in self._values)

    def vector(self, index: int) -> Matrix:
        """A unit eigenvector. Eigenvalues within the error of each other count as one."""
        gaps = abs(self._values - self._values[index]) - self._error
        apart = gaps > self._error
        # Davis-Kahan: the vector leans towards another one by at most the error over their gap.
        leanings = numpy.where(apart, self._error / numpy.where(apart, gaps, 1), 0)
        leanings[index] = leanings.max() ** 2
        return Eigenvector(self._basis, index, 1.0, leanings)

    def power(self, exponent: float, rank: int) -> FloatMatrix:
        """Raise the `rank` largest eigenvalues to a power of zero or less, and drop the others."""
        kept, vectors = self._values[:rank], self._basis.vectors.array[:, :rank]
        if kept[-1] <= 4 * self._error:
            raise InputError(
                "The within-class scatter is too close to singular for floating point. "
                "Bring the features to a similar scale, or add a ridge."
            )
        slope = 4 * float(kept[-1] - self._error) ** (exponent - 1)
        return FloatMatrix(vectors * kept**exponent @ vectors.T, slope * self._error)


class Basis:
    """The images of all the eigenvectors under one linear map."""

    def __init__(self, vectors: FloatMatrix) -> None:
        self.vectors = vectors
        self.lengths = numpy.linalg.norm(vectors.array, axis=0)
        self._images: dict[int, tuple[FloatMatrix, Basis]] = {}

    def image(self, left: FloatMatrix) -> Basis:
        if id(left) not in self._images:
            self._images[id(left)] = left, Basis(self.vectors.multiplied_by(left))
        return self._images[id(left)][1]


class Eigenvector(FloatMatrix):
    """A multiple of one vector of a basis, which knows towards which others it may lean.

    It leans most towards those with a similar eigenvalue, which the data stretches no more than
    itself. A single bound for all directions would lose every digit of the smaller components.
    """

    def __init__(self, basis: Basis, index: int, scale: float, leanings: Array) -> None:
        self._basis, self._index, self._scale, self._leanings = basis, index, scale, leanings
        error = basis.vectors.error + float(numpy.linalg.norm(basis.lengths * leanings))
        super().__init__(basis.vectors.array[:, [index]] * scale, error * abs(scale))

    def multiplied_by(self, left: FloatMatrix) -> FloatMatrix:
        return Eigenvector(self._basis.image(left), self._index, self._scale, self._leanings)

    def _scaled(self, factor: Real) -> Matrix:
        middle, radius = middle_and_radius(factor)
        if not radius < abs(middle):
            return super()._scaled(factor)
        leanings = self._leanings * (1 + radius / abs(middle))
        leanings[self._index] += radius / abs(middle)
        return Eigenvector(self._basis, self._index, self._scale * middle, leanings)
