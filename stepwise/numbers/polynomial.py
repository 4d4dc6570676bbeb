"""Polynomials in one unknown, with exact coefficients."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations_with_replacement, dropwhile, zip_longest
from operator import not_

from flint import arb_poly

from stepwise.numbers.real import ZERO, Real, dot


def monomials(unknowns: int) -> list[tuple[int, ...]]:
    """Return the terms of a quadric by the indices of their unknowns: x₁², x₁x₂, …, x₁, …, 1."""
    indices = range(unknowns)
    return [each for degree in (2, 1, 0) for each in combinations_with_replacement(indices, degree)]


class Polynomial:
    __slots__ = ("coefficients",)

    def __init__(self, coefficients: Iterable[Real]) -> None:
        """The coefficients run from the highest power down. Zero has none."""
        self.coefficients = tuple(dropwhile(not_, coefficients))

    @property
    def degree(self) -> int:
        return len(self.coefficients) - 1

    def monic(self) -> Polynomial:
        return self * self.coefficients[0].reciprocal()

    def derivative(self) -> Polynomial:
        return Polynomial(c * (self.degree - i) for i, c in enumerate(self.coefficients[:-1]))

    def shifted(self, offset: Real) -> Polynomial:
        """p(x + offset)."""
        coefficients = list(self.coefficients)
        for end in range(self.degree, 0, -1):
            for i in range(end):
                coefficients[i + 1] += coefficients[i] * offset
        return Polynomial(coefficients)

    def gcd(self, other: Polynomial) -> Polynomial:
        if not other:
            return self.monic()
        divisor = other.monic()
        return divisor.gcd(self % divisor)

    def enclose(self, bits: int) -> arb_poly:
        return arb_poly([c.enclose(bits) for c in reversed(self.coefficients)])

    def __call__(self, x: Real) -> Real:
        value: Real = ZERO
        for coefficient in self.coefficients:
            value = value * x + coefficient
        return value

    def __add__(self, other: Polynomial) -> Polynomial:
        pairs = zip_longest(self.coefficients[::-1], other.coefficients[::-1], fillvalue=ZERO)
        return Polynomial([left + right for left, right in pairs][::-1])

    def __neg__(self) -> Polynomial:
        return Polynomial(-c for c in self.coefficients)

    def __sub__(self, other: Polynomial) -> Polynomial:
        return self + -other

    def __mul__(self, other: Polynomial | Real) -> Polynomial:
        if isinstance(other, Real):
            return Polynomial(c * other for c in self.coefficients)
        padding = (ZERO,) * other.degree
        padded, width = padding + self.coefficients + padding, len(other.coefficients)
        return Polynomial(
            dot(padded[i : i + width], other.coefficients[::-1])
            for i in range(self.degree + width if self and other else 0)
        )

    def __divmod__(self, divisor: Polynomial) -> tuple[Polynomial, Polynomial]:
        rest, quotient = list(self.coefficients), []
        inverse = divisor.coefficients[0].reciprocal()
        while len(rest) > divisor.degree:
            quotient.append(rest.pop(0) * inverse)
            for i, coefficient in enumerate(divisor.coefficients[1:]):
                rest[i] -= quotient[-1] * coefficient
        return Polynomial(quotient), Polynomial(rest)

    def __floordiv__(self, divisor: Polynomial) -> Polynomial:
        return divmod(self, divisor)[0]

    def __mod__(self, divisor: Polynomial) -> Polynomial:
        return divmod(self, divisor)[1]

    def __bool__(self) -> bool:
        return bool(self.coefficients)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and self.coefficients == other.coefficients

    def __hash__(self) -> int:
        return hash(self.coefficients)

    def __repr__(self) -> str:
        return f"Polynomial({list(self.coefficients)})"
