"""Numbers with no closed form, known through balls that certainly contain them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

from flint import arb

from stepwise.arithmetic.real import FIRST_BITS, Exactness, Real

T = TypeVar("T")


class Refinable(Generic[T]):
    """A function of the precision that remembers its most precise answer."""

    __slots__ = ("_answer", "_bits", "_compute")

    def __init__(self, compute: Callable[[int], T]) -> None:
        self._compute = compute
        self._bits = 0

    def __call__(self, bits: int) -> T:
        if bits > self._bits:
            self._answer = self._compute(bits)
            self._bits = bits
        return self._answer


class Ball(Real):
    """Nothing is computed until digits or a sign are asked for, and then only to that precision."""

    __slots__ = ("_enclose", "exactness")

    def __init__(
        self, enclose: Callable[[int], arb], exactness: Exactness = Exactness.ENCLOSED
    ) -> None:
        self._enclose = Refinable(enclose)
        self.exactness = exactness

    @staticmethod
    def around(middle: float, radius: float) -> Ball:
        return _Fixed(arb(middle, radius))

    def enclose(self, bits: int) -> arb:
        return self._enclose(bits)

    def _last_bits(self, ball: arb) -> int:
        return FIRST_BITS if self.exactness is Exactness.FLOAT else super()._last_bits(ball)

    @staticmethod
    def _sum_of_products(pairs: Sequence[tuple[Real, Real]]) -> Real:
        return Ball(
            lambda bits: sum(left.enclose(bits) * right.enclose(bits) for left, right in pairs),
            max(factor.exactness for pair in pairs for factor in pair),
        )

    def reciprocal(self) -> Real:
        return Ball(lambda bits: 1 / self.enclose(bits), self.exactness)

    def sqrt(self) -> Real:
        return Ball(lambda bits: self.enclose(bits).nonnegative_part().sqrt(), self.exactness)

    def __repr__(self) -> str:
        return f"≈{float(self)!r}"


class _Fixed(Ball):
    """An entry of a floating-point matrix. There can be millions, so it holds only its ball."""

    __slots__ = ("_ball",)

    def __init__(self, ball: arb) -> None:
        self._ball = ball
        self.exactness = Exactness.FLOAT

    def enclose(self, bits: int) -> arb:
        return self._ball

    def enclosures(self) -> Iterator[arb]:
        yield self._ball
