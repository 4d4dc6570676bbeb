"""Closed forms in square roots, such as (37 + √565)/2 and 1/√(1130 − 18√565)."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from math import gcd, prod

from flint import arb, fmpq, fmpz

from stepwise.numbers.real import (
    LAST_BITS,
    NO_RADICAL,
    ONE,
    ZERO,
    Exactness,
    Radical,
    Rational,
    Real,
    content,
    square_root,
)

# Square factors are sought among primes of this many bits. A larger one stays under the root,
# which is less tidy but never wrong, since no test for zero relies on the form alone.
SMALL_PRIME_BITS = 15
# FLINT also tests what is left for being prime, which takes seconds on a much longer number.
MOST_FACTORED_BITS = 1000


class Surd(Real):
    """A sum of rational multiples of radicals, at least one of them irrational."""

    __slots__ = ("_ball", "_bits", "_hash", "_terms")
    exactness = Exactness.RADICAL

    def __init__(self, terms: dict[Radical, fmpq]) -> None:
        self._terms = terms
        # A radicand is hashed and enclosed for every term that holds it, so both are remembered.
        self._hash = self._bits = 0

    @property
    def terms(self) -> dict[Radical, fmpq]:
        return self._terms

    def enclose(self, bits: int) -> arb:
        if bits > self._bits:
            ball = arb(0)
            for (whole, nested), fraction in self._terms.items():
                radicand = arb(whole)
                for factor in nested:
                    radicand *= factor.enclose(bits)
                ball += radicand.sqrt() * fraction
            self._ball, self._bits = ball, bits
        return self._ball

    def _ball_at(self, bits: int) -> arb:
        return self._ball if bits <= self._bits else super()._ball_at(bits)

    def _last_bits(self, ball: arb) -> int:
        radicands = {radicand for _, nested in self._terms for radicand in nested}
        heights = (f.height_bits() + whole.bit_length() for (whole, _), f in self._terms.items())
        return LAST_BITS + 4 * (sum(heights) + sum(map(height_in_bits, radicands)))

    def __bool__(self) -> bool:
        return len(self._terms) == 1 or self.sign() != 0

    @staticmethod
    def _sum_of_products(pairs: Sequence[tuple[Real, Real]]) -> Real:
        terms: dict[Radical, fmpq] = {}
        for left, right in pairs:
            for right_radical, right_fraction in right.terms.items():
                for left_radical, left_fraction in left.terms.items():
                    fraction = left_fraction * right_fraction
                    for radical, multiple in _multiply(left_radical, right_radical):
                        term = fraction if multiple is None else fraction * multiple
                        terms[radical] = terms[radical] + term if radical in terms else term
        return from_terms(terms)

    def __mul__(self, other: Real | int) -> Real:
        if other is ONE:
            return self
        if type(other) is Rational and (scale := other.fraction):
            return Surd({radical: fraction * scale for radical, fraction in self._terms.items()})
        return super().__mul__(other)

    def reciprocal(self) -> Real:
        if len(self._terms) == 1:
            return self * (self * self).reciprocal()
        root = outermost_root([self])
        other = conjugate(self, root)
        if norm := self * other:
            return other * norm.reciprocal()
        if not self:
            raise ZeroDivisionError("division by zero")
        # The conjugate equals zero, so adding it removes the root and keeps the value.
        return (self + other).reciprocal()

    def __hash__(self) -> int:
        if not self._hash:
            # Hashing one of flint's fractions goes through Python's, which is slow.
            parts = [(radical, int(f.p), int(f.q)) for radical, f in self._terms.items()]
            self._hash = hash(frozenset(parts))
        return self._hash

    def __repr__(self) -> str:
        """The value in SymPy's notation."""
        products = []
        for (whole, nested), fraction in self._terms.items():
            roots = [f"sqrt({r})" for r in (fmpz(whole), *nested) if r != 1]
            factors = roots if roots and abs(fraction.p) == 1 else [str(abs(fraction.p)), *roots]
            over = f"/{fraction.q}" if fraction.q != 1 else ""
            products.append(("- " if fraction < 0 else "+ ") + "*".join(factors) + over)
        text = " ".join(products)
        return text[2:] if text[0] == "+" else "-" + text[2:]


def from_terms(terms: dict[Radical, fmpq]) -> Real:
    terms = {radical: fraction for radical, fraction in terms.items() if fraction}
    if len(terms) > (NO_RADICAL in terms):
        return Surd(terms)
    return Rational(terms[NO_RADICAL]) if terms else ZERO


@square_root.register
def _root_of_rational(value: Rational) -> Real:
    fraction = value.fraction
    if fraction < 0:
        raise ValueError("square root of a negative number")
    if not fraction:
        return ZERO
    (above, top), (below, bottom) = _split_square(fraction.p), _split_square(fraction.q)
    return from_terms({(top * bottom, frozenset()): fmpq(above, below * bottom)})


@square_root.register
def _root_of_surd(value: Surd) -> Real:
    sign = value.sign()
    if sign < 0:
        raise ValueError("square root of a negative number")
    if sign == 0:
        return ZERO
    if (denested := _denest(value)) is not None:
        return denested
    scale = content([value])
    [((whole, _), outside)] = scale.sqrt().terms.items()
    return Surd({(1, frozenset([value / scale * whole])): outside})


def _split_square(number: fmpz) -> tuple[int, int]:
    """Return (a, b) with a²·b = number."""
    outside = inside = 1
    for factor, exponent in _smooth_factors(number):
        outside *= int(factor) ** (exponent // 2)
        inside *= int(factor) ** (exponent % 2)
    return outside, inside


def _smooth_factors(number: fmpz) -> list[tuple[fmpz, int]]:
    rest = fmpz(1)
    if number.bit_length() > MOST_FACTORED_BITS:
        rest, shared = number, fmpz.primorial_ui(2**SMALL_PRIME_BITS)
        while (shared := rest.gcd(shared * shared)) > 1:
            rest //= shared
    last = (rest.isqrt(), 2) if rest.is_square() else (rest, 1)
    return [*(number // rest).factor_smooth(SMALL_PRIME_BITS, proved=0), last]


@lru_cache(maxsize=4096)
def _multiply(left: Radical, right: Radical) -> tuple[tuple[Radical, fmpq | None], ...]:
    """Return the terms of the product, with None for a multiple of 1."""
    shared = gcd(left[0], right[0])
    whole = left[0] * right[0] // shared**2
    if fmpz(whole).is_square():
        shared, whole = shared * int(fmpz(whole).isqrt()), 1
    product = from_terms({(whole, left[1] ^ right[1]): fmpq(shared)})
    for radicand in left[1] & right[1]:
        product *= radicand
    return tuple((radical, None if f == 1 else f) for radical, f in product.terms.items())


def height_in_bits(value: Real) -> int:
    """Return the total length in bits of the numbers in an exact value."""
    bits = 0
    for (whole, nested), fraction in value.terms.items():
        bits += fraction.height_bits() + whole.bit_length()
        if nested:
            bits += sum(map(height_in_bits, nested))
    return bits


def depth(value: Real) -> int:
    """Return how deeply the square roots are nested."""
    return max(
        (1 + max(map(depth, nested)) if nested else whole > 1 for whole, nested in value.radicals),
        default=0,
    )


def outermost_root(values: Iterable[Real]) -> int | Real:
    """Return a radicand whose root can change sign independently of the other roots, or 1."""
    radicals = [radical for value in values for radical in value.radicals]
    if nested := [radicand for _, radicands in radicals for radicand in radicands]:
        return max(nested, key=depth)
    return _coprime_factor([whole for whole, _ in radicals])


def _coprime_factor(wholes: Collection[int]) -> int:
    """Return a factor of the largest number that divides each of the others or is coprime to it."""
    root = max(wholes, default=1)
    for whole in wholes:
        if (shared := gcd(root, whole)) > 1:
            root = shared
    return root


def independent_roots(values: Iterable[Real]) -> int:
    """Count the square roots that it takes to write the values: √2, √3 and √6 take two."""
    wholes: set[int] = set()
    radicands: set[Real] = set()
    pending = list(values)
    while pending:
        for whole, nested in pending.pop().terms:
            wholes.add(whole)
            pending += nested - radicands
            radicands |= nested
    count = len(radicands)
    while (root := _coprime_factor(wholes)) > 1:
        pivot = next(whole for whole in wholes if whole % root == 0)
        wholes = {w if w % root else w * pivot // gcd(w, pivot) ** 2 for w in wholes}
        count += 1
    return count


def holds_root(radical: Radical, root: int | Real) -> bool:
    return radical[0] % root == 0 if isinstance(root, int) else root in radical[1]


def conjugate(value: Real, root: int | Real) -> Real:
    """Return a − b√root, for value = a + b√root."""
    return from_terms({r: -f if holds_root(r, root) else f for r, f in value.terms.items()})


def _denest(value: Real) -> Real | None:
    """Return √value without nested roots, by √(a + b) = √((a + d)/2) ± √((a − d)/2), or None.

    Here b holds the outermost root and d = √(a² − b²). SymPy's `sqrtdenest` is ten times slower.
    """
    if isinstance(value, Rational):
        return value.sqrt() if value >= 0 else None
    root = outermost_root([value])
    if not isinstance(root, int):
        return None
    other = conjugate(value, root)
    gap = _denest(value * other)
    if gap is None:
        return None
    free = (value + other) / 2
    if not _has_fewer_roots(gap, value, root):
        return None
    larger, smaller = _denest((free + gap) / 2), _denest((free - gap) / 2)
    if larger is None or smaller is None:
        return None
    return larger + smaller * (ONE if value > free else -ONE)


def _has_fewer_roots(gap: Real, value: Real, root: int) -> bool:
    """Whether `gap` needs only the value's other roots, so that denesting makes progress."""
    available = prod(whole for whole, _ in value.terms)
    return all(available % whole == 0 and gcd(whole, root) == 1 for whole, _ in gap.terms)
