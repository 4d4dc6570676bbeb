"""Matrices with no closed form, computed in bulk at whatever precision an entry is asked for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Self

from flint import arb_mat, ctx

from stepwise.numbers.ball import Ball, Refinable
from stepwise.numbers.matrices.matrix import Matrix
from stepwise.numbers.real import FIRST_BITS, Exactness, Real
from stepwise.numbers.roots import Root

if TYPE_CHECKING:
    from numpy.typing import NDArray


class BallMatrix(Matrix):
    exactness = Exactness.ENCLOSED

    def __init__(self, shape: tuple[int, int], enclose: Callable[[int], arb_mat]) -> None:
        self.shape = shape
        self._enclose = Refinable(enclose)

    def enclose(self, bits: int) -> arb_mat:
        return self._enclose(bits)

    def __getitem__(self, position: tuple[int, int]) -> Real:
        return Ball(lambda bits: self._enclose(bits)[position])

    def take_rows(self, indices: Sequence[int]) -> Matrix:
        return Matrix.of([self[i, j] for j in range(self.width)] for i in indices)

    @classmethod
    def _stack(cls, vectors: Sequence[Self]) -> Matrix:
        return cls(
            (len(vectors), vectors[0].height),
            lambda bits: arb_mat([vector.enclose(bits).entries() for vector in vectors]),
        )

    def _transposed(self) -> Matrix:
        return BallMatrix((self.width, self.height), lambda bits: self.enclose(bits).transpose())

    def _plus(self, other: Self) -> Matrix:
        return BallMatrix(self.shape, lambda bits: self.enclose(bits) + other.enclose(bits))

    def _times(self, other: Self) -> Matrix:
        shape = (self.height, other.width)
        return BallMatrix(shape, lambda bits: self.enclose(bits) * other.enclose(bits))

    def _scaled(self, factor: Real) -> Matrix:
        return BallMatrix(self.shape, lambda bits: self.enclose(bits) * factor.enclose(bits))

    def to_array(self) -> NDArray[Any]:
        import numpy

        with ctx.workprec(FIRST_BITS):
            balls = self.enclose(FIRST_BITS).entries()
        floats = (
            float(ball) if ball.rel_accuracy_bits() > 60 else float(self[divmod(at, self.width)])
            for at, ball in enumerate(balls)
        )
        return numpy.fromiter(floats, float).reshape(self.shape)

    def sum_of_squares(self) -> Real:
        return Ball(lambda bits: sum(entry * entry for entry in self.enclose(bits).entries()))


def evaluate_at(root: Root, polynomials: Matrix) -> Matrix:
    """Evaluate polynomials of lower degree than `root`'s at it. Each is a row of coefficients.

    Such a value is zero only if its polynomial is, so the precision can be raised until the
    cancellation, which is large at a high degree, is overcome.
    """

    def enclose(bits: int) -> arb_mat:
        working = bits
        while True:
            working *= 2
            with ctx.workprec(working):
                x = root.enclose(working)
                powers = arb_mat([[x**power] for power in reversed(range(polynomials.width))])
                values = polynomials.enclose(working) * powers
            if all(value.rel_accuracy_bits() >= bits for value in values.entries()):
                return values

    return BallMatrix((polynomials.height, 1), enclose)
