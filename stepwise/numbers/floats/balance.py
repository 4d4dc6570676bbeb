"""Inverting and whitening a large positive definite matrix, whatever the features' units."""

from math import prod

import numpy

from stepwise.numbers.floats.equilibration import Equilibrated, rescaled
from stepwise.numbers.floats.estimate import Estimate, quietly
from stepwise.numbers.floats.float_matrix import FloatMatrix
from stepwise.numbers.matrices.matrix import Matrix
from stepwise.numbers.real import ONE, Rational, Real


class Balance:
    """A positive definite matrix S as DSD, where the diagonal D evens out the features' units.

    Different units make S ill-conditioned, but not DSD. D holds powers of two, which are exact.
    """

    @quietly
    def __init__(self, matrix: Matrix) -> None:
        exponents = [-_exponent(entry) // 2 for entry in matrix.diagonal()]
        self._factors = [Rational(2) ** exponent for exponent in exponents]
        self._scales, self._order = numpy.ldexp(1.0, exponents), matrix.height
        self._spectrum = self._balanced(matrix).spectrum

    def _with_estimate(self, estimate: Estimate, matrix: FloatMatrix, right: bool) -> FloatMatrix:
        """D·matrix, or with `right` D·matrix·D."""

        def precise() -> Matrix:
            half = matrix.precise.T.scale_columns(self._factors).in_balls().T
            return half.scale_columns(self._factors).in_balls() if right else half

        return FloatMatrix(estimate, precise, matrix.most_bits).with_rank_proof(
            lambda rank, _: matrix.has_rank_at_most(rank)
        )

    def _balanced(self, matrix: Matrix) -> FloatMatrix:
        floats, scales = matrix.in_floats, self._scales
        return self._with_estimate(rescaled(scales, floats.estimate, scales), floats, True)

    def inverse(self) -> Matrix:
        core, scales = self._spectrum.power(-1, self._order), self._scales
        return self._with_estimate(Equilibrated(scales, core.estimate, scales), core, True)

    def determinant(self) -> Real:
        return prod(self._spectrum.values, start=ONE) / prod(self._factors, start=ONE) ** 2

    def whiten(self, other: Matrix) -> tuple[Matrix, Matrix]:
        """W with WᵀSW = I, and Wᵀ·other·W."""
        root = self._spectrum.power(-0.5, self._order)
        estimate = Equilibrated(self._scales, root.estimate, numpy.ones(self._order))
        return self._with_estimate(estimate, root, False), root @ self._balanced(other) @ root


def _exponent(value: Real) -> int:
    mantissa, power = next(value.enclosures()).mid().man_exp()
    return int(mantissa.bit_length() + power)
