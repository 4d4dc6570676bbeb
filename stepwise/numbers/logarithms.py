"""Sums of an exact number and multiples of natural logarithms, such as -9/2 + ln 9."""

from __future__ import annotations

from collections.abc import Iterable
from math import prod

from flint import arb

from stepwise.numbers.ball import Ball
from stepwise.numbers.real import ONE, ZERO, Exactness, Rational, Real, as_real

Logarithms = tuple[tuple[Real, Real], ...]  # each multiple, with the number under the logarithm
_DOUBLED: dict[Real, int] = {Rational(twice, 2): twice for twice in (-2, -1, 1, 2)}
_SMALL_POWERS: dict[Real, int] = {Rational(power): power for power in range(-4, 5)}


class LogSum(Ball):
    """It computes as any enclosed number does, but keeps its closed form under + and scaling."""

    __slots__ = ("constant", "logarithms")

    def __init__(self, constant: Real, logarithms: Logarithms) -> None:
        def enclose(bits: int) -> arb:
            terms = (c.enclose(bits) * x.enclose(bits).log() for c, x in logarithms)
            return sum(terms, constant.enclose(bits))

        super().__init__(enclose)
        self.constant, self.logarithms = constant, logarithms

    def __add__(self, other: Real | int) -> Real:
        other = as_real(other)
        if isinstance(other, LogSum):
            return _log_sum(self.constant + other.constant, self.logarithms + other.logarithms)
        if other.is_exact:
            return LogSum(self.constant + other, self.logarithms)
        return super().__add__(other)

    def __mul__(self, other: Real | int) -> Real:
        if not (other := as_real(other)).is_exact:
            return super().__mul__(other)
        return _log_sum(self.constant * other, ((c * other, x) for c, x in self.logarithms))

    def __repr__(self) -> str:
        """The value in SymPy's notation."""
        terms = [repr(self.constant)] * bool(self.constant)
        for multiple, number in self.logarithms:
            factor = {"1": "", "-1": "-"}.get(repr(multiple), f"({multiple!r})*")
            terms.append(f"{factor}ln({number!r})")
        return " + ".join(terms).replace("+ -", "- ")


def logarithm(value: Real) -> Real:
    """Return the natural logarithm of a positive number."""
    if value.sign() <= 0:
        raise ValueError("logarithm of a number that is not positive")
    if value.is_exact:
        return _log_sum(ZERO, [(ONE, value)])
    return Ball(lambda bits: value.enclose(bits).log(), value.exactness, value.most_bits)


def exponential(value: Real) -> Real:
    """Return e to this power, exactly where that only undoes logarithms."""
    if value.is_exact and not value:
        return ONE
    if isinstance(value, LogSum) and not value.constant:
        doubled = [(_DOUBLED.get(c), x) for c, x in value.logarithms]
        if all(power for power, _ in doubled):
            return prod((x ** (power or 0) for power, x in doubled), start=ONE).sqrt()
    exactness = max(value.exactness, Exactness.ENCLOSED)
    return Ball(lambda bits: value.enclose(bits).exp(), exactness, value.most_bits)


def _log_sum(constant: Real, logarithms: Iterable[tuple[Real, Real]]) -> Real:
    """Return the sum, with the logarithms whose multiples have one size joined into one."""
    joined: dict[Real, Real] = {}
    for multiple, number in logarithms:
        if multiple:
            size = abs(multiple)
            joined[size] = joined.get(size, ONE) * (number if multiple > 0 else 1 / number)
    terms = tuple((c, x) if x > 1 else (-c, 1 / x) for c, x in joined.items() if x != 1)
    return LogSum(constant, terms) if terms and not _cancel(terms) else constant


def _cancel(terms: Logarithms) -> bool:
    """Return whether the terms add up to zero, as ln 4 − ½ ln 16 does."""
    unit = min(abs(multiple) for multiple, _ in terms)
    powers = [_SMALL_POWERS.get(multiple / unit) for multiple, _ in terms]
    if len(terms) < 2 or None in powers:
        return False
    pairs = zip(terms, powers, strict=True)
    return prod((x ** (power or 0) for (_, x), power in pairs), start=ONE) == 1
