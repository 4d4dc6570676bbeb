"""Factoring a polynomial, and the real roots of each factor."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from flint import arb, ctx, fmpq, fmpq_poly
from sympy.polys.domains import QQ
from sympy.polys.factortools import dup_factor_list

from stepwise.core.errors import InputError
from stepwise.numbers.ball import Ball, Refinable
from stepwise.numbers.ground_types import from_domain, to_domain
from stepwise.numbers.polynomial import Polynomial
from stepwise.numbers.real import (
    FIRST_BITS,
    LAST_BITS,
    NO_RADICAL,
    ONE,
    ZERO,
    Rational,
    Real,
    total,
)
from stepwise.numbers.surd import conjugate, outermost_root

# Factoring over square roots goes through a rational polynomial whose degree doubles with each.
MOST_NORM_DEGREE = 256
SHIFTS_TO_TRY = 12


class Factor:
    """A monic irreducible factor, and how often it divides the polynomial."""

    def __init__(self, polynomial: Polynomial, multiplicity: int) -> None:
        self.polynomial = polynomial
        self.multiplicity = multiplicity

    @property
    def degree(self) -> int:
        return self.polynomial.degree

    @property
    def discriminant(self) -> Real:
        _, linear, constant = self.polynomial.coefficients
        return linear * linear - constant * 4

    @cached_property
    def roots(self) -> tuple[Real, ...]:
        """The real roots, largest first."""
        minus_sum = self.polynomial.coefficients[1]
        if self.degree == 1:
            return (-minus_sum,)
        if self.degree == 2:
            if (discriminant := self.discriminant) < 0:
                return ()
            gap = discriminant.sqrt()
            return ((gap - minus_sum) / 2, (-gap - minus_sum) / 2)
        [(minimal, _)] = _rational_factors(_norm(self.polynomial))
        candidates = _real_roots(minimal, self)
        if minimal.degree > self.degree:
            candidates = _roots_among(candidates, self.polynomial, minimal)
        return tuple(reversed(candidates))


class Root(Ball):
    """A root of degree three or more: number `index`, from the smallest, of `minimal`."""

    __slots__ = ("factor", "index", "minimal")

    def __init__(
        self, factor: Factor, minimal: list[int], index: int, isolate: Refinable[list[arb]]
    ) -> None:
        super().__init__(lambda bits: isolate(bits)[index])
        self.factor = factor
        self.minimal = minimal
        self.index = index

    def __repr__(self) -> str:
        """The value in SymPy's notation."""
        terms = [f"{c}*x**{power}" for power, c in enumerate(self.minimal) if c]
        polynomial = " + ".join(reversed(terms)).replace("+ -", "- ").removesuffix("*x**0")
        return f"CRootOf({polynomial}, {self.index})"


def _real_roots(minimal: Polynomial, factor: Factor) -> list[Root]:
    whole = fmpq_poly(_fractions(minimal)[::-1]).numer()

    def isolate(bits: int) -> list[arb]:
        with ctx.workprec(bits):
            roots = [root.real for root, _ in whole.complex_roots() if root.imag.is_zero()]
        return sorted(roots, key=arb.mid)

    balls = Refinable(isolate)
    count = len(balls(FIRST_BITS))  # the precision that is asked for next anyway
    return [Root(factor, whole.coeffs(), index, balls) for index in range(count)]


def _roots_among(candidates: list[Root], factor: Polynomial, minimal: Polynomial) -> list[Root]:
    """Return the roots of `minimal` that solve `factor`, refining until the others are excluded."""
    bits = FIRST_BITS
    while True:
        with ctx.workprec(bits):
            own = factor.enclose(bits)
            rest = minimal.enclose(bits) // own
            left = [root for root in candidates if 0 in own(root.enclose(bits))]
            if all(0 not in rest(root.enclose(bits)) for root in left):
                return left
        bits *= 2


def factorize(polynomial: Polynomial, field: Iterable[Real] = ()) -> list[Factor]:
    """Return the irreducible factors over the square roots in the coefficients and in `field`.

    A quadratic with square roots is left whole, since the quadratic formula solves it.
    """
    generators = [v for v in (*polynomial.coefficients, *field) if not isinstance(v, Rational)]
    if all(isinstance(c, Rational) for c in polynomial.coefficients):
        pieces = _rational_factors(polynomial)
    else:
        pieces = list(_square_free_parts(polynomial))
    return [
        Factor(factor, multiplicity)
        for piece, multiplicity in pieces
        for factor in (_split(piece, generators) if generators and piece.degree > 2 else [piece])
    ]


def _fractions(polynomial: Polynomial) -> list[fmpq]:
    return [c.terms.get(NO_RADICAL, ZERO.fraction) for c in polynomial.coefficients]


def _rational_factors(polynomial: Polynomial) -> list[tuple[Polynomial, int]]:
    _, factors = dup_factor_list(list(map(to_domain, _fractions(polynomial))), QQ)
    return [(Polynomial(Rational(from_domain(c / f[0])) for c in f), power) for f, power in factors]


def _has_distinct_roots(polynomial: Polynomial) -> bool:
    """Whether Euclid's algorithm on balls proves the roots distinct. On surds it is far slower."""
    with ctx.workprec(LAST_BITS):
        larger = polynomial.enclose(LAST_BITS)
        smaller = larger.derivative()
        while smaller.length() and 0 not in smaller[smaller.degree()]:
            if not smaller.degree():
                return True
            larger, smaller = smaller, larger % smaller
    return False


def _square_free_parts(polynomial: Polynomial) -> Iterator[tuple[Polynomial, int]]:
    if _has_distinct_roots(polynomial):
        yield polynomial.monic(), 1
        return
    repeated = polynomial.gcd(polynomial.derivative())
    distinct, multiplicity = polynomial.monic() // repeated, 1
    while distinct.degree > 0:
        shared = distinct.gcd(repeated)
        if shared.degree < distinct.degree:
            yield distinct // shared, multiplicity
        distinct, repeated, multiplicity = shared, repeated // shared, multiplicity + 1


def _norm(polynomial: Polynomial) -> Polynomial:
    """Return the product of the polynomial and all its conjugates, which is rational."""
    while (root := outermost_root(polynomial.coefficients)) != 1:
        if 2 * polynomial.degree > MOST_NORM_DEGREE:
            raise _too_many_roots()
        polynomial *= Polynomial(conjugate(c, root) for c in polynomial.coefficients)
    return polynomial


def _split(polynomial: Polynomial, generators: list[Real]) -> list[Polynomial]:
    """Factor by Trager's method: shift until the norm is square-free, and factor the norm.

    SymPy's `factor_list(extension=True)` takes several times as long.
    """
    radicals = {radical for value in generators for radical in value.terms} - {NO_RADICAL}
    if any(nested for _, nested in radicals):
        raise _too_many_roots()
    roots = [Rational(whole).sqrt() for whole, _ in sorted(radicals)]
    for attempt in range(1, SHIFTS_TO_TRY):
        offset = total(root * (ONE * attempt + i) for i, root in enumerate(roots))
        shifted = polynomial.shifted(offset)
        factors = _rational_factors(_norm(shifted))
        if len(factors) == 1 and factors[0][1] == 1:
            return [polynomial]
        if all(multiplicity == 1 for _, multiplicity in factors):
            return [shifted.gcd(factor % shifted).shifted(-offset) for factor, _ in factors]
    raise _too_many_roots()


def _too_many_roots() -> InputError:
    return InputError(
        "The matrix holds too many different or nested square roots to be solved exactly. "
        "Write some of them as decimals."
    )
