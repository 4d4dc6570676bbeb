"""The eigenvalues and eigenvectors of a large symmetric matrix, to the precision that is needed."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from flint import arb, arb_mat, ctx

from stepwise.core.errors import InputError
from stepwise.numbers.ball import Ball
from stepwise.numbers.floats.estimate import Estimate
from stepwise.numbers.floats.estimated_spectrum import EstimatedSpectrum
from stepwise.numbers.floats.refined_spectrum import RefinedSpectrum
from stepwise.numbers.matrices.matrix import Matrix
from stepwise.numbers.real import FIRST_BITS, FLOAT_ACCURACY, ZERO, Exactness, Real

if TYPE_CHECKING:
    from stepwise.numbers.floats.float_matrix import FloatMatrix


class _Eigenvalues:
    """The eigenvalues as they are known at one precision."""

    def __init__(
        self, solved: EstimatedSpectrum | RefinedSpectrum, matrix: FloatMatrix, is_last: bool
    ) -> None:
        self.solved, self._matrix, self._is_last = solved, matrix, is_last
        self.balls = [arb(value, solved.error) for value in solved.values]

    def _within(self, center: arb, errors: int) -> range:
        values, reach = self.solved.values, self.solved.error * errors
        if not reach.is_finite():
            return range(len(values))
        start = bisect_left(values, True, key=lambda value: not value - center > reach)
        return range(start, bisect_right(values, False, key=lambda value: center - value > reach))

    @cached_property
    def null(self) -> Sequence[int]:
        """The indices of the eigenvalues that the matrix's rank proves to be zero."""
        small = self._within(arb(0), 3)
        is_proved = small and self._matrix.has_rank_at_most(len(self.balls) - len(small))
        return small if is_proved else ()

    def value(self, index: int) -> arb:
        return arb(0) if index in self.null else self.balls[index]

    def cluster(self, index: int) -> Sequence[int] | None:
        """The eigenvalues that share an eigenspace with this one, or None if that is not known.

        Those that still agree at the last precision, in their leading digits, count as one.
        """
        if index in self.null:
            return self.null
        near = self._within(self.solved.values[index], 2)
        agree = self._is_last and self.balls[index].rel_accuracy_bits() >= FLOAT_ACCURACY
        return near if len(near) == 1 or agree else None

    def power_error(self, exponent: float, rank: int) -> arb | None:
        """The error that `Spectrum.power` inherits, or None if it has no bound."""
        least, error = self.solved.values[rank - 1], self.solved.error
        if not least > 4 * error:
            return None
        # Dropping eigenvalues adds the error of the subspace that is kept.
        slope = abs(exponent) if rank == len(self.balls) else 4
        return slope * (least - error) ** (exponent - 1) * error


class Spectrum:
    def __init__(self, matrix: FloatMatrix) -> None:
        self._matrix, self._bits = matrix, matrix.most_bits
        if not matrix.estimate.is_known and self._bits == FIRST_BITS:
            raise InputError(
                "The numbers are too large or too small for floating point. Rescale the data."
            )
        self._estimated = EstimatedSpectrum(matrix.estimate)
        self._first = _Eigenvalues(self._estimated, matrix, self._bits == FIRST_BITS)
        self._refined: dict[int, tuple[RefinedSpectrum, _Eigenvalues]] = {}

    def _refine(self, bits: int) -> tuple[RefinedSpectrum, _Eigenvalues]:
        """Solve at this precision, starting from the last so that the vectors stay the same."""
        bits = min(max(1 << (bits - 1).bit_length(), 2 * FIRST_BITS), self._bits)
        if bits not in self._refined:
            if bits > 2 * FIRST_BITS:
                solved, earlier = self._refine(bits // 2)
                start = solved.vectors
            else:
                start, earlier = arb_mat(self._estimated.vectors.tolist()), self._first
            with ctx.workprec(bits):
                solved = RefinedSpectrum(self._matrix.enclose(bits), start)
                solved.align(start, earlier.null)
                self._refined[bits] = solved, _Eigenvalues(solved, self._matrix, bits == self._bits)
        return self._refined[bits]

    def _value(self, index: int, bits: int) -> arb:
        is_refined = min(bits, self._bits) > FIRST_BITS
        return (self._refine(bits)[1] if is_refined else self._first).value(index)

    @cached_property
    def values(self) -> tuple[Real, ...]:
        """Largest first."""
        return tuple(
            ZERO
            if index in self._first.null
            else Ball(partial(self._value, index), Exactness.FLOAT, self._bits)
            for index in range(self._matrix.height)
        )

    def _result(
        self, width: int, estimate: Estimate | None, enclose: Callable[[int], arb_mat | None]
    ) -> FloatMatrix:
        height = self._matrix.height

        def balls(bits: int) -> arb_mat:
            known = enclose(bits)
            return arb_mat([[arb("nan")] * width] * height) if known is None else known

        return self._matrix.with_entries(estimate or Estimate.unknown(height, width), balls)

    def vector(self, index: int) -> Matrix:
        """A unit eigenvector."""

        def enclose(bits: int) -> arb_mat | None:
            solved, level = self._refine(bits)
            cluster = level.cluster(index)
            return solved.vector(index, cluster) if cluster else None

        cluster = self._first.cluster(index)
        vector = self._result(
            1, self._estimated.vector(index, cluster) if cluster else None, enclose
        )
        if 0 not in self._first.value(index):
            vector.estimate.with_zeros(self._matrix.estimate.zero_rows, False)
        return vector

    def power(self, exponent: float, rank: int) -> FloatMatrix:
        """Raise the `rank` largest eigenvalues to a power of zero or less, and drop the others."""

        def enclose(bits: int) -> arb_mat | None:
            solved, level = self._refine(bits)
            error = level.power_error(exponent, rank)
            return None if error is None else solved.power(exponent, rank, error)

        if self.values[rank - 1].known_sign() != 1:
            raise nearly_singular()
        error = self._first.power_error(exponent, rank)
        estimate = None if error is None else self._estimated.power(exponent, rank, error)
        return self._result(self._matrix.height, estimate, enclose)


def nearly_singular() -> InputError:
    return InputError(
        "The within-class scatter is too close to singular for floating point. "
        "Bring the features to a similar scale, or add a ridge."
    )
