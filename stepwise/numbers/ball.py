"""Numbers with no closed form, known through balls that certainly contain them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from flint import arb

from stepwise.numbers.real import FIRST_BITS, LAST_BITS, Exactness, Real, square_root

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
    """A number that is computed only when its digits or sign are needed, to just that precision."""

    __slots__ = ("_enclose", "exactness", "most_bits")
    most_bits: int

    def __init__(
        self,
        enclose: Callable[[int], arb],
        exactness: Exactness = Exactness.ENCLOSED,
        most_bits: int = LAST_BITS,
    ) -> None:
        self._enclose = Refinable(enclose)
        self.exactness = exactness
        self.most_bits = most_bits

    @staticmethod
    def around(middle: float, radius: float) -> Ball:
        ball = arb(middle, radius)
        return Ball(lambda bits: ball, Exactness.FLOAT, FIRST_BITS)

    def enclose(self, bits: int) -> arb:
        return self._enclose(bits)

    @staticmethod
    def _sum_of_products(pairs: Sequence[tuple[Real, Real]]) -> Real:
        return Ball(
            lambda bits: sum(left.enclose(bits) * right.enclose(bits) for left, right in pairs),
            max(factor.exactness for pair in pairs for factor in pair),
            min(factor.most_bits for pair in pairs for factor in pair),
        )

    def reciprocal(self) -> Real:
        return Ball(lambda bits: 1 / self.enclose(bits), self.exactness, self.most_bits)

    def __repr__(self) -> str:
        return f"≈{float(self)!r}"


@square_root.register
def _root_of_ball(value: Ball) -> Real:
    return Ball(
        lambda bits: value.enclose(bits).nonnegative_part().sqrt(), value.exactness, value.most_bits
    )
