"""The eigenvalues and eigenvectors of a symmetric estimate, with error bounds."""

from __future__ import annotations

from collections.abc import Sequence

import numpy
from flint import arb

from stepwise.numbers.floats.estimate import (
    EPSILON,
    Array,
    Estimate,
    in_one_thread,
    middle_and_radius,
    quietly,
    rounding,
)
from stepwise.numbers.real import Real


class EstimatedSpectrum:
    """Each true eigenvalue is within `error` of its item of `values`, which run largest first."""

    def __init__(self, matrix: Estimate) -> None:
        symmetric = (matrix.array + matrix.array.T) / 2
        with in_one_thread():
            values, vectors = numpy.linalg.eigh(symmetric)
        self._values, self.vectors = values[::-1], numpy.ascontiguousarray(vectors[:, ::-1])
        residuals = numpy.linalg.norm(
            symmetric @ self.vectors - self.vectors * self._values, axis=0
        )
        self._perturbations = matrix.error + EPSILON * matrix.norm + residuals
        # Weyl's inequality: no eigenvalue moves further than the matrix does.
        self._error = 2 * (matrix.error + float(numpy.linalg.norm(residuals)))
        self._basis = Basis(self.vectors, numpy.full(matrix.height, rounding(matrix.height)))
        self.values, self.error = list(map(arb, self._values.tolist())), arb(self._error)

    @quietly
    def vector(self, index: int, cluster: Sequence[int]) -> Estimate:
        """A unit eigenvector, where the eigenvalues of `cluster` count as one."""
        gaps = abs(self._values - self._values[index]) - self._error
        gaps[cluster] = numpy.inf
        # Davis-Kahan: the angle towards another vector is at most the perturbation over their gap.
        angles = self._perturbations[index] / gaps
        angles[index] = angles.max() ** 2
        return Eigenvector(self._basis, index, 1.0, angles)

    @quietly
    def power(self, exponent: float, rank: int, error: arb) -> Estimate:
        vectors = self.vectors[:, :rank]
        powers = vectors * self._values[:rank] ** exponent @ vectors.T
        return Estimate(powers, float(error.upper()))


class Basis:
    """The images of all the eigenvectors under one linear map, and the error of each."""

    @quietly
    def __init__(self, vectors: Array, errors: Array) -> None:
        self.vectors = vectors
        self.errors = errors
        self.lengths = numpy.linalg.norm(vectors, axis=0)
        self._images: dict[Estimate, Basis] = {}

    @quietly
    def image(self, left: Estimate) -> Basis:
        if left not in self._images:
            per_length = left.error + rounding(left.width) * left.norm
            errors = per_length * self.lengths + left.spectral_norm * self.errors
            self._images[left] = Basis(left.array @ self.vectors, errors)
        return self._images[left]


class Eigenvector(Estimate):
    """A multiple of one vector of a basis, with a bound on its error along each of the others.

    The error lies mostly along vectors with a similar eigenvalue, which the data magnifies no more
    than this one. One bound for all directions would lose every digit of the smaller components.
    """

    @quietly
    def __init__(self, basis: Basis, index: int, scale: float, angles: Array) -> None:
        self._basis, self._index, self._scale, self._angles = basis, index, scale, angles
        error = float(basis.errors[index] + numpy.linalg.norm(basis.lengths * angles))
        super().__init__(basis.vectors[:, [index]] * scale, error * abs(scale))

    def multiplied_by(self, left: Estimate) -> Estimate:
        return Eigenvector(self._basis.image(left), self._index, self._scale, self._angles)

    def scaled(self, factor: Real) -> Estimate:
        middle, radius = middle_and_radius(factor)
        if not radius < abs(middle):
            return super().scaled(factor)
        angles = self._angles * (1 + radius / abs(middle))
        angles[self._index] += radius / abs(middle)
        return Eigenvector(self._basis, self._index, self._scale * middle, angles)
