"""Numbers that carry their rounding, and polynomials in unknowns with such coefficients."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.work import Written
from stepwise.numbers import UNBOUNDED, Rational, Real
from stepwise.syntax import literals
from stepwise.syntax.literals import Number

NOISE = 1e-11  # the share of a value that floating point may lose
_DIGITS = 14


class NoValueError(ArithmeticError):
    """An expression has no value, or none within the limits."""


class Interval:
    """`exact` computes the number itself, if it is a literal or free of decimals."""

    __slots__ = ("exact", "is_rounded", "middle", "radius", "size")

    def __init__(
        self,
        middle: float,
        radius: float = 0.0,
        exact: Callable[[], Number] | None = None,
        is_rounded: bool = False,
        size: float = 0.0,
    ) -> None:
        self.middle, self.radius, self.exact, self.is_rounded = middle, radius, exact, is_rounded
        self.size = size or abs(middle)  # of its largest term, which sets the noise

    def __add__(self, other: Interval) -> Interval:
        middle, radius = self.middle + other.middle, self.radius + other.radius
        return self._result(operator.add, other, middle, radius, self.size + other.size)

    def __mul__(self, other: Interval) -> Interval:
        radius = (abs(self.middle) + self.radius) * other.radius + abs(other.middle) * self.radius
        middle = self.middle * other.middle
        return self._result(operator.mul, other, middle, radius, self.size * other.size)

    def __truediv__(self, other: Interval) -> Interval:
        if (least := abs(other.middle) - other.radius / 2) <= NOISE * other.size:
            raise NoValueError
        middle = self.middle / other.middle
        radius = (self.radius + abs(middle) * other.radius) / least
        size = self.size * other.size / other.middle**2
        return self._result(operator.truediv, other, middle, radius, size)

    def __neg__(self) -> Interval:
        return self._changed(literals.negated, -self.middle, self.radius)

    def __sub__(self, other: Interval) -> Interval:
        return self + -other

    def percent(self) -> Interval:
        return self._changed(literals.as_percent, self.middle / 100, self.radius / 100)

    def root(self) -> Interval:
        if self.middle + self.radius + NOISE * self.size < 0:
            raise NoValueError
        root = math.sqrt(max(self.middle, 0))
        radius = max(
            root - math.sqrt(max(self.middle - self.radius, 0)),
            math.sqrt(max(self.middle + self.radius, 0)) - root,
        )
        if self.is_rounded:
            return Interval(root, radius, None, True)
        return self._changed(literals.square_root, root, radius)

    def logarithm(self) -> Interval:
        middle, radius = math.log(self.middle), abs(self.radius / (self.middle - self.radius))
        exact = None if self.is_rounded else self.exact
        closed_form = exact and (lambda: literals.natural_logarithm(exact()))
        size = abs(middle) + self.size / self.middle
        return Interval(middle, radius, closed_form, self.is_rounded, size)

    def _changed(
        self, change: Callable[[Number], Number], middle: float, radius: float
    ) -> Interval:
        exact = self.exact
        size = self.size * abs(middle / self.middle) if self.middle else self.size
        return Interval(middle, radius, exact and (lambda: change(exact())), self.is_rounded, size)

    def _result(
        self,
        operation: Callable[[Real, Real], Real],
        other: Interval,
        middle: float,
        radius: float,
        size: float,
    ) -> Interval:
        left, right = self.exact, other.exact
        is_rounded = self.is_rounded or other.is_rounded
        if is_rounded or not left or not right:
            return Interval(middle, radius, None, is_rounded, size)

        def exact() -> Number:
            return literals.combined(operation, left(), right())

        return Interval(middle, radius, exact, size=size)

    def gap(self, other: Interval) -> float:
        """Return the distance between the intervals, which is not positive where they meet."""
        if self.middle == other.middle:
            return 0.0
        noise = NOISE * (self.size + other.size)
        return abs(self.middle - other.middle) - self.radius - other.radius - noise

    @property
    def may_be_zero(self) -> bool:
        return abs(self.middle) <= self.radius + NOISE * self.size

    def written(self, is_rough: bool = False) -> Written:
        """Return what the number claims. After ≈, which `is_rough`, an integer is rounded too."""
        if math.isinf(self.middle):
            return Written(UNBOUNDED)
        try:
            number = self.exact and self.exact()
        except (InputError, RecursionError):
            number = None  # too long to keep exactly
        if number is None:
            value = Rational(*Fraction(f"{self.middle:.{_DIGITS}g}").as_integer_ratio())
            return Written(value, "computed", max(self.radius, NOISE * self.size))
        if number.form == "exact":
            return Written(number.value)
        return Written(number.value, "decimal" if is_rough else number.form, number.unit)

    def __repr__(self) -> str:
        return f"{self.middle:g}±{self.radius:g}"


@lru_cache(maxsize=8192)
def literal(digits: str, is_exact: bool = False) -> Interval:
    """Return a written number. A decimal may be rounded or cut, unless it is known to be exact."""
    if digits == "∞":
        return Interval(math.inf, size=1)
    try:
        number = literals.literal(digits)
    except InputError:
        raise NoValueError from None
    if number is None or math.isinf(middle := float(digits)):
        raise NoValueError
    radius = 0 if is_exact else number.uncertainty
    return Interval(middle, radius, lambda: number, number.has_decimals)


ZERO, ONE = literal("0"), literal("1")
Monomial = tuple[str, ...]  # its unknowns in order, each as often as its power


class Terms:
    """A polynomial in one or more unknowns."""

    __slots__ = ("coefficients",)

    def __init__(self, coefficients: dict[Monomial, Interval]) -> None:
        self.coefficients = coefficients

    @staticmethod
    def of(scalar: Scalar) -> Terms:
        return scalar if isinstance(scalar, Terms) else Terms({(): scalar})

    def __neg__(self) -> Terms:
        return Terms({monomial: -each for monomial, each in self.coefficients.items()})

    def __add__(self, other: Terms) -> Terms:
        sums = dict(self.coefficients)
        for monomial, each in other.coefficients.items():
            sums[monomial] = sums[monomial] + each if monomial in sums else each
        return Terms._within_limits(sums)

    def __mul__(self, other: Terms) -> Terms:
        sums: dict[Monomial, Interval] = {}
        for left, a in self.coefficients.items():
            for right, b in other.coefficients.items():
                monomial = tuple(sorted(left + right))
                sums[monomial] = sums[monomial] + a * b if monomial in sums else a * b
        return Terms._within_limits(sums)

    @staticmethod
    def _within_limits(coefficients: dict[Monomial, Interval]) -> Terms:
        if len(coefficients) > limits.WRITTEN_TERMS:
            raise NoValueError
        return Terms(coefficients)

    @property
    def unknowns(self) -> set[str]:
        return {name for monomial in self.coefficients for name in monomial}

    @property
    def degree(self) -> int:
        is_there = (m for m, c in self.coefficients.items() if abs(c.middle) > NOISE * c.size)
        return max(map(len, is_there), default=0)

    def descending(self) -> list[Interval]:
        """Return the coefficients of a polynomial in one unknown, the highest power first."""
        by_power = {len(monomial): each for monomial, each in self.coefficients.items()}
        return [by_power.get(power, ZERO) for power in range(self.degree, -1, -1)]

    def __repr__(self) -> str:
        return " + ".join(f"{c}{''.join(m)}" for m, c in self.coefficients.items())


Scalar = Interval | Terms


def plus(left: Scalar, right: Scalar) -> Scalar:
    if isinstance(left, Interval) and isinstance(right, Interval):
        return left + right
    return Terms.of(left) + Terms.of(right)


def times(left: Scalar, right: Scalar) -> Scalar:
    if left is ONE or right is ONE:  # so that 1 · 2.5 is still the decimal as it was written
        return right if left is ONE else left
    if isinstance(left, Interval) and isinstance(right, Interval):
        return left * right
    return Terms.of(left) * Terms.of(right)
