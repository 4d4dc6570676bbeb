"""Factoring a polynomial, and the real roots of each factor."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from math import prod

from flint import acb_poly, arb, ctx, fmpq, fmpq_poly, fmpz, fmpz_poly, nmod, nmod_poly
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
from stepwise.numbers.surd import conjugate, independent_roots, outermost_root

# Factoring over square roots goes through a rational polynomial whose degree doubles with each.
MOST_NORM_DEGREE = 256
SHIFTS_TO_TRY = 12
_PRIMES_TO_TRY, _MOST_RADICAND_BITS = 30, 64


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
        balls = Refinable(partial(_real_roots, self.polynomial))
        count = len(balls(FIRST_BITS))  # the precision that is asked for next anyway
        return tuple(Root(self, rank, balls) for rank in reversed(range(count)))

    @cached_property
    def minimal(self) -> tuple[list[int], list[int]]:
        """The irreducible integer polynomial of its roots, and their places among that one's."""
        [(minimal, _)] = _rational_factors(_norm(self.polynomial))
        bits, places = FIRST_BITS, range(len(self.roots))
        found = list(places) if minimal.degree == self.degree else []
        while len(found) != len(places):
            own = [root.enclose(bits) for root in self.roots]
            every = enumerate(_real_roots(minimal, bits))
            found, bits = [at for at, ball in every if any(map(ball.overlaps, own))], 2 * bits
        return _whole(minimal).coeffs(), found


class Root(Ball):
    """A root of degree three or more: number `rank`, from the smallest, of its factor's."""

    __slots__ = ("factor", "rank")

    def __init__(self, factor: Factor, rank: int, isolate: Refinable[list[arb]]) -> None:
        super().__init__(lambda bits: isolate(bits)[rank])
        self.factor, self.rank = factor, rank

    @property
    def minimal(self) -> list[int]:
        return self.factor.minimal[0]

    @property
    def index(self) -> int:
        return self.factor.minimal[1][self.rank]

    def __repr__(self) -> str:
        """The value in SymPy's notation."""
        terms = [f"{c}*x**{power}" for power, c in enumerate(self.minimal) if c]
        polynomial = " + ".join(reversed(terms)).replace("+ -", "- ").removesuffix("*x**0")
        return f"CRootOf({polynomial}, {self.index})"


def _whole(polynomial: Polynomial) -> fmpz_poly:
    return fmpq_poly(_fractions(polynomial)[::-1]).numer()


def _real_roots(polynomial: Polynomial, bits: int) -> list[arb]:
    """Return a ball around each real root, in rising order. The roots must be distinct."""
    if all(isinstance(c, Rational) for c in polynomial.coefficients):
        with ctx.workprec(bits):
            roots = [root for root, _ in _whole(polynomial).complex_roots()]
        return sorted((root.real for root in roots if root.imag.is_zero()), key=arb.mid)
    working = bits
    while working := 2 * working:
        with ctx.workprec(working), suppress(ValueError):  # too few bits to tell the roots apart
            balls = acb_poly(polynomial.enclose(working))
            roots = balls.roots(tol=arb(2) ** -bits, maxprec=2 * working)
            near = [root for root in roots if 0 in root.imag]
            # The conjugate is a root too. If it can only be in the same ball, it is the same root.
            if all(sum(map(root.conjugate().overlaps, roots)) == 1 for root in near):
                break
    return sorted((root.real for root in near), key=arb.mid)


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
    is_within_limit = polynomial.degree << independent_roots(roots) <= MOST_NORM_DEGREE
    if is_within_limit and _is_irreducible_modulo(polynomial, [whole for whole, _ in radicals]):
        return [polynomial]
    for attempt in range(1, SHIFTS_TO_TRY):
        offset = total(root * (ONE * attempt + i) for i, root in enumerate(roots))
        shifted = polynomial.shifted(offset)
        factors = _rational_factors(_norm(shifted))
        if len(factors) == 1 and factors[0][1] == 1:
            return [polynomial]
        if all(multiplicity == 1 for _, multiplicity in factors):
            return [shifted.gcd(factor % shifted).shifted(-offset) for factor, _ in factors]
    raise _too_many_roots()


def _is_irreducible_modulo(polynomial: Polynomial, radicands: Sequence[int]) -> bool:
    """Return whether a monic polynomial stays whole modulo a prime where the roots exist.

    Its factors would survive there. So this proves that it has none, and far sooner than a norm.
    """
    if max(radicands).bit_length() > _MOST_RADICAND_BITS:
        return False
    bases = {whole: [int(base) for base, _ in fmpz(whole).factor()] for whole in radicands}
    if any(prod(each) != whole for whole, each in bases.items()):
        return False
    every = {base for each in bases.values() for base in each}
    primes = (n for n in range(10_001, 100_000, 2) if all(fmpz(b).jacobi(n) == 1 for b in every))
    for prime in islice((n for n in primes if fmpz(n).is_prime()), _PRIMES_TO_TRY):
        root_of = {base: nmod(base, prime).sqrt() for base in every}
        with suppress(ZeroDivisionError):
            images = [
                sum(
                    nmod(x.p, prime) / nmod(x.q, prime) * prod(root_of[b] for b in bases.get(n, ()))
                    for (n, _), x in coefficient.terms.items()
                )
                for coefficient in reversed(polynomial.coefficients)
            ]
            _, [(factor, _), *_] = nmod_poly(images, prime).factor()
            if factor.degree() == polynomial.degree:
                return True
    return False


def _too_many_roots() -> InputError:
    return InputError(
        "The matrix holds too many different or nested square roots to be solved exactly. "
        "Write some of them as decimals."
    )
