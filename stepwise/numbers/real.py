"""Real numbers: what every kind can do, and the simplest kind, the fraction.

An operation on two kinds is carried out by the less exact one, so the rules are written once,
for `Real`, and a result is always as exact as its operands allow.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import IntEnum
from functools import reduce, singledispatch
from typing import Any

from flint import arb, ctx, fmpq

FIRST_BITS = 128
# An enclosed value that cannot be told from zero after this many bits have cancelled is zero.
LAST_BITS = 4096
# The bits of a floating-point result that are enough where no number of places is asked for.
FLOAT_ACCURACY = 24


class Exactness(IntEnum):
    RATIONAL = 0
    RADICAL = 1  # a closed form in square roots
    PARAMETRIC = 2  # a closed form in parameters
    ENCLOSED = 3  # no closed form, but as many digits as are asked for
    FLOAT = 4  # estimated in floating point, and refined only as far as its size allows


# A radical is the square root of a whole number, times any nested roots.
Radical = tuple[int, frozenset["Real"]]
NO_RADICAL: Radical = (1, frozenset())


class Real:
    __slots__ = ()
    exactness: Exactness

    @property
    def most_bits(self) -> int:
        """The precision past which refining the value stops."""
        return LAST_BITS

    @property
    def is_exact(self) -> bool:
        return self.exactness <= Exactness.PARAMETRIC

    @property
    def terms(self) -> dict[Radical, fmpq]:
        """The rational multiple of each radical in an exact number."""
        raise TypeError("only an exact number has terms")

    @property
    def radicals(self) -> Collection[Radical]:
        return self.terms.keys()

    def enclose(self, bits: int) -> arb:
        """Return a ball around the value. The caller has set flint's precision to `bits`."""
        raise NotImplementedError

    @staticmethod
    def _sum_of_products(pairs: Sequence[tuple[Real, Real]]) -> Real:
        raise NotImplementedError

    def reciprocal(self) -> Real:
        raise NotImplementedError

    def sqrt(self) -> Real:
        return square_root(self)

    def _last_bits(self, ball: arb) -> int:
        """Return the precision at which to stop refining `ball`, which grows with its size."""
        if self.exactness is Exactness.FLOAT:
            return self.most_bits
        if 0 in ball or not ball.is_finite():
            return LAST_BITS
        mantissa, power = ball.mid().man_exp()
        return LAST_BITS + max(int(mantissa.bit_length() + power), 0)

    def _ball_at(self, bits: int) -> arb:
        with ctx.workprec(bits):
            return self.enclose(bits)

    def enclosures(self) -> Iterator[arb]:
        """Yield balls around the value at doubling precision, up to the limit for its kind."""
        bits = FIRST_BITS
        while True:
            ball = self._ball_at(bits)
            yield ball
            if bits >= self._last_bits(ball):
                return
            bits *= 2

    def known_sign(self) -> int | None:
        """Return the sign, or None for a floating-point value that cannot be told from zero."""
        if self.is_exact:
            return self.sign()
        return self._enclosed_sign()

    def _enclosed_sign(self) -> int | None:
        for ball in self.enclosures():
            if ball.is_zero():
                return 0
            if ball > 0 or ball < 0:
                return 1 if ball > 0 else -1
        return None if self.exactness is Exactness.FLOAT else 0

    def sign(self) -> int:
        """Return -1, 0 or 1. An unknown sign gives 0, so use `known_sign` to claim equality."""
        return self._enclosed_sign() or 0

    def reaches(self, other: Real) -> bool:
        """Return whether it is known to be at least as large. Unlike >=, a tie is no case apart."""
        gap = self - other
        return (
            gap.reaches(ZERO)
            if other.exactness is Exactness.PARAMETRIC
            else gap.known_sign() in (0, 1)
        )

    def accurate_ball(self) -> arb:
        """Return the first enclosure that is tight enough for a float, or else the last."""
        wanted = FLOAT_ACCURACY if self.exactness is Exactness.FLOAT else 60
        for ball in self.enclosures():
            if ball.rel_accuracy_bits() > wanted:
                break
        return ball

    def __float__(self) -> float:
        ball = self.accurate_ball()
        return 0.0 if 0 in ball else float(ball)

    def __add__(self, other: Real | int) -> Real:
        if (other := as_real(other)).exactness > max(self.exactness, Exactness.RADICAL):
            return other + self
        return _combine(((self, ONE), (other, ONE)))

    def __sub__(self, other: Real | int) -> Real:
        return self + -other

    def __mul__(self, other: Real | int) -> Real:
        if (other := as_real(other)).exactness > max(self.exactness, Exactness.RADICAL):
            return other * self
        return _combine(((self, other),))

    def __truediv__(self, other: Real | int) -> Real:
        return self * as_real(other).reciprocal()

    def __radd__(self, other: int) -> Real:
        return self + other

    def __rsub__(self, other: int) -> Real:
        return Rational(other) - self

    def __rmul__(self, other: int) -> Real:
        return self * other

    def __rtruediv__(self, other: int) -> Real:
        return self.reciprocal() * other

    def __neg__(self) -> Real:
        return self * MINUS_ONE

    def __abs__(self) -> Real:
        return -self if self.sign() < 0 else self

    def __pow__(self, exponent: int) -> Real:
        if exponent < 0:
            return self.reciprocal() ** -exponent
        if exponent < 2:
            return self if exponent else ONE
        return (self * self) ** (exponent // 2) * self ** (exponent % 2)

    def __bool__(self) -> bool:
        return self.sign() != 0

    def _compare(self, other: Real | int) -> int:
        if self is other or self is UNBOUNDED or other is UNBOUNDED:
            return (self is UNBOUNDED) - (other is UNBOUNDED)
        return self.sign() if isinstance(other, int) and not other else (self - other).sign()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Real | int):
            return False
        return self is other or (
            self is not UNBOUNDED and other is not UNBOUNDED and not self - other
        )

    def __hash__(self) -> int:
        return id(self)

    def __lt__(self, other: Real | int) -> bool:
        return self._compare(other) < 0

    def __gt__(self, other: Real | int) -> bool:
        return self._compare(other) > 0

    def __le__(self, other: Real | int) -> bool:
        return not self > other

    def __ge__(self, other: Real | int) -> bool:
        return not self < other


class Rational(Real):
    __slots__ = ("_float", "fraction")
    exactness = Exactness.RATIONAL

    def __init__(self, numerator: Any, denominator: int = 1) -> None:
        """`numerator` is an int, or one of flint's whole numbers or fractions."""
        if type(numerator) is not fmpq:
            numerator = fmpq(numerator)
        self.fraction: fmpq = numerator if denominator == 1 else numerator / denominator
        self._float: float | None = None

    @property
    def numerator(self) -> int:
        return int(self.fraction.p)

    @property
    def denominator(self) -> int:
        return int(self.fraction.q)

    @property
    def terms(self) -> dict[Radical, fmpq]:
        return {NO_RADICAL: self.fraction} if self.fraction else {}

    def enclose(self, bits: int) -> arb:
        return arb(self.fraction)

    @staticmethod
    def _sum_of_products(pairs: Sequence[tuple[Any, Any]]) -> Real:
        result = ZERO.fraction
        for left, right in pairs:
            result += left.fraction * right.fraction
        return Rational(result)

    def __add__(self, other: Real | int) -> Real:
        if type(other) is Rational:
            return Rational(self.fraction + other.fraction)
        return super().__add__(other)

    def __mul__(self, other: Real | int) -> Real:
        if type(other) is Rational:
            return Rational(self.fraction * other.fraction)
        return Rational(self.fraction * other) if isinstance(other, int) else other * self

    def reciprocal(self) -> Real:
        return Rational(1 / self.fraction)

    def sign(self) -> int:
        return 1 if self.fraction > 0 else -1 if self.fraction else 0

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Rational | int):
            return bool(self.fraction == getattr(other, "fraction", other))
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(float(self))

    def __float__(self) -> float:
        # Cached, since the checker compares each number with many candidates as a float.
        if self._float is None:
            try:
                self._float = int(self.fraction.p) / int(self.fraction.q)
            except OverflowError:
                self._float = super().__float__()
        return self._float

    def __repr__(self) -> str:
        return str(self.fraction)


class _Unbounded(Real):
    """Infinity, the value of a ratio whose spread is zero. It can only be compared."""

    __slots__ = ()
    exactness = Exactness.RATIONAL

    @property
    def fraction(self) -> fmpq:
        raise OverflowError("infinity takes no part in arithmetic")

    def sign(self) -> int:
        return 1

    def __float__(self) -> float:
        return float("inf")

    def __repr__(self) -> str:
        return "oo"


UNBOUNDED = _Unbounded()
ZERO = Rational(0)
ONE = Rational(1)
MINUS_ONE = Rational(-1)


@singledispatch
def square_root(value: Real) -> Real:
    """Return √value. A fraction's root may be a `Surd`, so the later modules register the cases."""
    raise NotImplementedError


def as_real(value: Real | int) -> Real:
    return value if isinstance(value, Real) else Rational(value)


def _combine(pairs: Sequence[tuple[Real, Real]]) -> Real:
    least_exact: Real = ZERO
    for left, right in pairs:
        if left.exactness > least_exact.exactness:
            least_exact = left
        if right.exactness > least_exact.exactness:
            least_exact = right
    return least_exact._sum_of_products(pairs)


def dot(left: Iterable[Real], right: Iterable[Real]) -> Real:
    return _combine(list(zip(left, right, strict=True)))


def total(values: Iterable[Real]) -> Real:
    return _combine([(value, ONE) for value in values])


def confirmed(computed: Real, expected: Real) -> Real:
    """Return `expected` if the inexact `computed` agrees with it, and otherwise `computed`.

    This spares a ball that is truly zero from being refined to the last bit.
    """
    if computed.is_exact or 0 not in next((computed - expected).enclosures()):
        return computed
    return expected


def content(values: Iterable[Real]) -> Rational:
    """Return the positive fraction that divides exact values into coprime whole coefficients."""
    fractions = [fraction for value in values for fraction in value.terms.values()]
    return Rational(reduce(fmpq.gcd, fractions, ZERO.fraction) or 1)
