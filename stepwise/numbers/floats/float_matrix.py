"""Large matrices: estimated in floating point, and recomputed where that is not enough."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from math import hypot
from typing import Self

import numpy
from flint import arb, arb_mat

from stepwise.core import limits
from stepwise.numbers.ball import Ball
from stepwise.numbers.decimals import UNSEEN, to_float
from stepwise.numbers.floats import equilibration
from stepwise.numbers.floats.estimate import Array, Estimate, Mask, middle_and_radius, quietly
from stepwise.numbers.floats.spectrum import Spectrum
from stepwise.numbers.matrices.ball_matrix import BallMatrix
from stepwise.numbers.matrices.matrix import Matrix
from stepwise.numbers.real import FIRST_BITS, FLOAT_ACCURACY, LAST_BITS, Exactness, Real

MOST_EXACT_POWER = 22  # of ten, in a float

# Whether the rank is proved to be at most this number: of the matrix, or of its centered rows.
RankProof = Callable[[int, bool], bool]


def affordable_bits(order: int) -> int:
    """The precision up to which a matrix of this order is refined."""
    bits = LAST_BITS
    while bits > FIRST_BITS and order * bits > limits.REFINING_EFFORT:
        bits //= 2
    return bits


class FloatMatrix(Matrix):
    """A matrix that is enclosed first by `estimate`, and then by `precise` up to `most_bits`.

    `precise` is the same matrix worked without floats: in fractions if it can be, else in balls.
    """

    exactness = Exactness.FLOAT

    def __init__(
        self,
        estimate: Estimate,
        precise: Callable[[], Matrix],
        most_bits: int,
        rank_proof: RankProof = lambda rank, centered: False,
    ) -> None:
        self.estimate = estimate
        self.shape = (estimate.height, estimate.width)
        self.most_bits = min(most_bits, affordable_bits(min(self.shape)))
        # A matrix that is too large to refine lets go of its operands.
        self._precise = precise if self.most_bits > FIRST_BITS else None
        self._rank_proof = _with_shape(rank_proof, *self.shape)

    @cached_property
    def precise(self) -> Matrix:
        assert self._precise is not None
        return self._precise()

    def _derived(
        self, estimate: Estimate, operation: Callable[..., Matrix], *others: FloatMatrix
    ) -> FloatMatrix:
        operands = (self, *others)
        bits = min(operand.most_bits for operand in operands)
        return FloatMatrix(estimate, lambda: operation(*(each.precise for each in operands)), bits)

    def with_entries(self, estimate: Estimate, enclose: Callable[[int], arb_mat]) -> FloatMatrix:
        """Return another matrix, which can be refined by `enclose` as far as this one can."""
        shape = (estimate.height, estimate.width)
        return FloatMatrix(estimate, lambda: BallMatrix(shape, enclose), self.most_bits)

    def with_rank_proof(self, proof: RankProof) -> FloatMatrix:
        self._rank_proof = _with_shape(proof, *self.shape)
        return self

    def has_rank_at_most(self, rank: int) -> bool:
        """Whether the bound is proved, by how the matrix was made or by exact arithmetic."""
        if self._rank_proof(rank, False):
            return True
        return self._precise is not None and self.precise.is_exact and self.precise.rank() <= rank

    def enclose(self, bits: int) -> arb_mat:
        if (bits := min(bits, self.most_bits)) > FIRST_BITS:
            return self.precise.enclose(bits)
        return self._first_enclosure

    @cached_property
    def _first_enclosure(self) -> arb_mat:
        middles, radii = (part.ravel().tolist() for part in self.estimate.entries())
        return arb_mat(*self.shape, list(map(arb, middles, radii)))

    def _number(self, first: arb, precise: Callable[[], Real]) -> Real:
        return Ball(
            lambda bits: (
                precise().enclose(bits) if min(bits, self.most_bits) > FIRST_BITS else first
            ),
            Exactness.FLOAT,
            self.most_bits,
        )

    def __getitem__(self, position: tuple[int, int]) -> Real:
        return self._number(self.estimate.ball(*position), lambda: self.precise[position])

    def sum_of_squares(self) -> Real:
        return self._number(self.estimate.sum_of_squares(), lambda: self.precise.sum_of_squares())

    def take_rows(self, indices: Sequence[int]) -> Matrix:
        return self._derived(self.estimate.take_rows(list(indices)), lambda m: m.take_rows(indices))

    @classmethod
    def _stack(cls, vectors: Sequence[Self]) -> Matrix:
        stacked = equilibration.stack([vector.estimate for vector in vectors])
        return vectors[0]._derived(stacked, lambda *rows: Matrix.stack(rows), *vectors[1:])

    def _transposed(self) -> Matrix:
        proof = self._rank_proof
        transposed = self._derived(self.estimate.transposed(), lambda matrix: matrix.T)
        return transposed.with_rank_proof(lambda rank, _: proof(rank, False))

    def _plus(self, other: Self) -> Matrix:
        return self._derived(self.estimate.plus(other.estimate), Matrix.__add__, other)

    def _times(self, other: Self) -> Matrix:
        estimate = equilibration.product(self.estimate, other.estimate)
        estimate.with_zeros(self.estimate.zero_rows, other.estimate.zero_columns)
        left, right = self._rank_proof, other._rank_proof
        return self._derived(estimate, Matrix.__matmul__, other).with_rank_proof(
            lambda rank, centered: left(rank, centered) or right(rank, False)
        )

    def _scaled(self, factor: Real) -> Matrix:
        own = self.estimate
        estimate = own.scaled(factor).with_zeros(own.zero_rows, own.zero_columns)
        bits = min(self.most_bits, factor.most_bits)
        return FloatMatrix(
            estimate, lambda: self.precise * _precise_number(factor), bits, self._rank_proof
        )

    def scale_columns(self, factors: Sequence[Real]) -> Matrix:
        return FloatMatrix(
            self.estimate.scale_columns(factors),
            lambda: self.precise.scale_columns(list(map(_precise_number, factors))).in_balls(),
            min(self.most_bits, *(factor.most_bits for factor in factors)),
        )

    def average_row(self) -> Matrix:
        return self._average_row

    @cached_property
    def _average_row(self) -> Matrix:
        return self._derived(self.estimate.average_row(), Matrix.average_row)

    def minus_from_rows(self, vector: Matrix) -> Matrix:
        row, proof = vector.in_floats, self._rank_proof
        estimate = self.estimate.minus_from_rows(row.estimate)
        rest = self._derived(estimate, Matrix.minus_from_rows, row)
        is_centering = vector is vars(self).get("_average_row")
        return rest.with_rank_proof(lambda rank, _: is_centering and proof(rank, True))

    def each_to_power(self, exponent: int) -> Matrix:
        estimate = self.estimate.each_to_power(exponent)
        return self._derived(estimate, lambda matrix: matrix.each_to_power(exponent))

    def is_zero(self) -> bool:
        return self.estimate.norm <= self.estimate.error and self.has_rank_at_most(0)

    @quietly
    def to_array(self) -> Array:
        """Return the entries, rounded to the last place that their error bound supports, or NaN."""
        values, radii = (part.ravel() for part in self.estimate.entries())
        sizes = abs(values)
        places = numpy.floor(-numpy.log10(2 * radii))
        floats = numpy.where(radii > 0, numpy.round(values * 10.0**places) / 10.0**places, values)
        inexact_scale = numpy.isfinite(places) & ((places < 0) | (places > MOST_EXACT_POWER))
        for at in numpy.flatnonzero(inexact_scale).tolist():
            floats[at] = round(float(values[at]), int(places[at]))
        is_known = (sizes > 20 * radii) | (radii == 0)
        if self.most_bits == FIRST_BITS:
            floats[~is_known & ~(sizes + radii < UNSEEN)] = numpy.nan
        else:
            is_known &= radii * 2**FLOAT_ACCURACY <= numpy.maximum(sizes, numpy.median(sizes))
            for at in numpy.flatnonzero(~is_known).tolist():
                floats[at] = to_float(self[divmod(at, self.width)])
        return floats.reshape(self.shape)

    @property
    def in_floats(self) -> FloatMatrix:
        return self

    @cached_property
    def spectrum(self) -> Spectrum:
        return Spectrum(self)


def _with_shape(proof: RankProof, height: int, width: int) -> RankProof:
    return lambda rank, centered: rank >= min(height - centered, width) or proof(rank, centered)


def _precise_number(value: Real) -> Real:
    return value if value.exactness is Exactness.RATIONAL else Ball(value.enclose)


def round_to_floats(matrix: Matrix) -> FloatMatrix:
    def precise() -> Matrix:
        is_rational = matrix.exactness is Exactness.RATIONAL
        return matrix if is_rational else BallMatrix(matrix.shape, matrix.enclose)

    if matrix.exactness is Exactness.FLOAT:
        entries = matrix.entries()
        middles, radii = numpy.array(list(map(middle_and_radius, entries))).T
        estimate = Estimate(middles.reshape(matrix.shape), hypot(*radii))
        return FloatMatrix(estimate, precise, min(entry.most_bits for entry in entries))

    @cache
    def rank(centered: bool) -> int:
        return (matrix.minus_from_rows(matrix.average_row()) if centered else matrix).rank()

    return FloatMatrix(
        _rounded(matrix),
        precise,
        LAST_BITS,
        lambda most, centered: matrix.is_exact and rank(centered) <= most,
    )


def _rounded(matrix: Matrix) -> Estimate:
    try:
        array = matrix.to_array()
    except OverflowError:
        return Estimate.unknown(*matrix.shape)
    if matrix.exactness is not Exactness.RATIONAL:
        return Estimate(array, 0.0)
    return Estimate(array, 0.0).with_zeros(
        _zero_rows(array, matrix.take_rows), _zero_rows(array.T, lambda at: matrix.T.take_rows(at))
    )


def _zero_rows(array: Array, exact_rows: Callable[[list[int]], Matrix]) -> Mask:
    """Mark the rows that are exactly zero. A zero float may be an underflow, so check it."""
    mask = numpy.asarray(~array.any(axis=1))
    return mask & bool(mask.any() and exact_rows(numpy.flatnonzero(mask).tolist()).is_zero())
