"""Formulas in one or two parameters, such as σ²(1 + √2ρ) and (a + √(a² + 4))/2.

One is a sum of radicals, as a `Surd` is, whose multiples are SymPy's rational functions. Throughout
its region, each radicand is positive and no denominator is zero. That is proved as it is formed.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from math import gcd, prod
from operator import add, call, mul
from typing import TYPE_CHECKING, Any

from flint import arb

from stepwise.core.errors import InputError
from stepwise.numbers.ground_types import from_domain, to_domain
from stepwise.numbers.real import (
    NO_RADICAL,
    ONE,
    ZERO,
    Exactness,
    Radical,
    Rational,
    Real,
    content,
    square_root,
    total,
)
from stepwise.numbers.surd import from_terms, holds_root, outermost_root

if TYPE_CHECKING:
    from stepwise.numbers.parameters.regions import Region

Point = Mapping[str, Real]  # a value for each parameter
Parts = dict[Radical, Any]  # the multiple of each radical, as one of SymPy's `FracElement`s

# SymPy cancels after every operation, and a derivation and its cases repeat few operands.
_times, _plus, _constant = (lru_cache(4096)(each) for each in (mul, add, call))


class Parametric(Real):
    """Its `==` and its truth speak of the formula. Its sign and its order are proved."""

    __slots__ = ("parts", "region")
    exactness = Exactness.PARAMETRIC

    def __init__(self, region: Region, parts: Parts) -> None:
        self.region, self.parts = region, parts

    @property
    def radicals(self) -> Collection[Radical]:
        return self.parts.keys()

    def enclose(self, bits: int) -> arb:
        raise InputError(
            "This needs numbers, and the problem has a parameter. Give it a value, as in "
            '--assume "%(name)s = 1/2".',
            name=self.region.names[0],
        )

    @staticmethod
    def _sum_of_products(pairs: Sequence[tuple[Real, Real]]) -> Real:
        region = region_of(factor for pair in pairs for factor in pair)
        sums: Parts = {}
        for left, right in pairs:
            for (whole, nested), multiple in parts_of(left, region).items():
                for (other_whole, other_nested), other in parts_of(right, region).items():
                    shared = gcd(whole, other_whole)
                    radical = whole * other_whole // shared**2, nested ^ other_nested
                    parts = {radical: _times(_times(multiple, other), shared)}
                    if squared := nested & other_nested:
                        parts = parts_of(prod(squared, start=from_parts(region, parts)), region)
                    for each, part in parts.items():
                        sums[each] = _plus(sums[each], part) if each in sums else part
                        region.spend(len(sums[each].numer) + len(sums[each].denom))
        return from_parts(region, sums)

    def sign(self) -> int:
        return self.region.sign_of(self)

    def reaches(self, other: Real) -> bool:
        gap = self - other
        return gap.region.is_nonnegative(gap) if isinstance(gap, Parametric) else gap >= 0

    def __bool__(self) -> bool:
        # Nested roots can hide a zero, as in √(2 + √a)·√(2 - √a) - √(4 - a).
        is_plain = len(self.parts) == 1 or not any(map(_has_roots, self._radicands))
        return is_plain or bool(self.at(self.region.sample)) or self.sign() != 0

    @property
    def _radicands(self) -> set[Real]:
        return {radicand for _, nested in self.parts for radicand in nested}

    def conjugate(self) -> Real:
        """Return the value with the other sign for its outermost root."""
        root = outermost_root([self])
        parts = {each: -x if holds_root(each, root) else x for each, x in self.parts.items()}
        return Parametric(self.region, parts)

    def reciprocal(self) -> Real:
        if not self.sign():
            raise ZeroDivisionError("division by zero")
        if NO_RADICAL in self.parts and len(self.parts) == 1:
            return Parametric(self.region, {NO_RADICAL: 1 / self.parts[NO_RADICAL]})
        other = self if len(self.parts) == 1 else self.conjugate()
        if norm := self * other:
            return other * norm.reciprocal()
        return (self + other).reciprocal()  # the conjugate is zero, and adding it removes the root

    def at(self, point: Point) -> Real:
        """Return its value where the parameters have these values."""
        values = [point[name] for name in self.region.names]

        def polynomial(terms: Any) -> Real:
            if all(type(value) is Rational for value in values):
                fractions = (to_domain(value.terms.get(NO_RADICAL, 0)) for value in values)
                return Rational(from_domain(terms(*fractions)))
            return total(
                prod(map(Real.__pow__, values, powers), start=Rational(from_domain(multiple)))
                for powers, multiple in terms.terms()
            )

        def term(radical: Radical, multiple: Any) -> Real:
            roots = (value_at(each, point).sqrt() for each in (Rational(radical[0]), *radical[1]))
            return prod(roots, start=polynomial(multiple.numer) / polynomial(multiple.denom))

        return total(term(*each) for each in self.parts.items())

    def __hash__(self) -> int:
        return hash(frozenset(self.parts.items()))

    def __repr__(self) -> str:
        """The value in SymPy's notation."""

        def term(radical: Radical, multiple: Any) -> str:
            whole, nested = radical
            roots = sorted(f"sqrt({each})" for each in (whole, *nested) if each != 1)
            return "*".join([f"({multiple})"] * (multiple != 1) + roots) if roots else str(multiple)

        return " + ".join(term(*each) for each in self.parts.items()).replace("+ -", "- ")


def value_at(value: Real, point: Point) -> Real:
    return value.at(point) if isinstance(value, Parametric) else value


def region_of(values: Iterable[Real]) -> Region:
    return next(value.region for value in values if isinstance(value, Parametric))


def parts_of(value: Real, region: Region) -> Parts:
    if isinstance(value, Parametric):
        return value.parts
    if not value.is_exact:
        raise InputError("A parameter cannot be combined with a number that has no exact form.")
    return {
        each: _constant(region.field, to_domain(fraction)) for each, fraction in value.terms.items()
    }


def from_parts(region: Region, parts: Parts) -> Real:
    """Return the sum, as a plain number if no parameter is left in it."""
    parts = {radical: multiple for radical, multiple in parts.items() if multiple}
    has_parameter = any(
        not (multiple.numer.is_ground and multiple.denom.is_ground)
        or any(isinstance(radicand, Parametric) for radicand in nested)
        for (_, nested), multiple in parts.items()
    )
    if has_parameter:
        return Parametric(region, parts)
    return from_terms({each: from_domain(x.numer.LC / x.denom.LC) for each, x in parts.items()})


def from_polynomial(region: Region, polynomial: Any) -> Real:
    return from_parts(region, {NO_RADICAL: region.field(polynomial)})


def _has_roots(value: Real) -> bool:
    return set(value.radicals) != {NO_RADICAL}


def common_factor(values: Sequence[Real]) -> Real:
    """Return the factor that divides the values into multiples of radicals with no fractions."""
    region = region_of(values)
    multiples = [each for value in values for each in parts_of(value, region).values()]
    above = reduce(lambda a, b: a.gcd(b), (each.numer for each in multiples)).monic()
    below = reduce(lambda a, b: a.lcm(b), (each.denom for each in multiples)).monic()
    shared = region.field(above) / region.field(below)
    rest = [each / shared for each in multiples]
    numbers = (Rational(from_domain(c / x.denom.LC)) for x in rest for c in x.numer.coeffs())
    return from_parts(region, {NO_RADICAL: shared}) * content(numbers)


@square_root.register
def _root_of_parametric(value: Parametric) -> Real:
    if (sign := value.sign()) < 0:
        raise ValueError("square root of a negative number")
    if not sign:
        return ZERO
    if not _has_roots(value):
        return _root_of_fraction(value.region, value.parts[NO_RADICAL])
    if (denested := _denested(value)) is not None:
        return denested
    scale = abs(common_factor([value]))
    radicand = value / scale
    if not isinstance(radicand, Parametric):
        return scale.sqrt() * radicand.sqrt()
    return scale.sqrt() * Parametric(
        value.region, {(1, frozenset([radicand])): value.region.field.one}
    )


def _root_of_fraction(region: Region, fraction: Any) -> Real:
    """Take each irreducible factor's root alone, so that equal values have one form."""
    constant, factors = (fraction.numer * fraction.denom).factor_list()
    root = abs(from_polynomial(region, fraction.denom)).reciprocal()
    root *= abs(Rational(from_domain(constant))).sqrt()
    for polynomial, power in factors:
        size = abs(from_polynomial(region, polynomial))
        radical = Parametric(region, {(1, frozenset([size])): region.field.one})
        root *= size ** (power // 2) * radical ** (power % 2)
    return root


def _denested(value: Parametric) -> Real | None:
    """Return √(a + b) as √((a + d)/2) ± √((a − d)/2), if d = √(a² − b²) needs no new root."""
    if len(value.parts) != 2 or NO_RADICAL not in value.parts:
        return None
    other = value.conjugate()
    norm, region = value * other, value.region
    if _has_roots(norm) or not norm or not _is_square(parts_of(norm, region)[NO_RADICAL]):
        return None
    free, gap = (value + other) / 2, norm.sqrt()
    return ((free + gap) / 2).sqrt() + ((free - gap) / 2).sqrt() * (ONE if value > free else -ONE)


def _is_square(fraction: Any) -> bool:
    constant, factors = (fraction.numer * fraction.denom).factor_list()
    number = Rational(from_domain(constant))
    is_even = all(power % 2 == 0 for _, power in factors)
    return is_even and number > 0 and isinstance(number.sqrt(), Rational)
