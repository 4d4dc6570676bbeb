"""Square roots as people write them: 1/√2 and (7 + 3√5)/12."""

from collections import defaultdict
from functools import lru_cache, reduce
from math import prod

from flint import fmpq, fmpz

from stepwise.numbers import ONE, Real
from stepwise.numbers.real import NO_RADICAL, Radical
from stepwise.numbers.surd import from_terms
from stepwise.writing.printing.terms import Tex, fraction, integer, join_terms, square_root, times


def closed_form(value: Real) -> Tex:
    multiples: dict[frozenset[Real], dict[Radical, fmpq]] = defaultdict(dict)
    for (whole, nested), multiple in value.terms.items():
        multiples[nested][whole, NO_RADICAL[1]] = multiple
    return join_terms(
        _nested(from_terms(multiples[nested]), nested) if nested else _flat(multiples[nested])
        for nested in sorted(multiples, key=len)
    )


def _flat(terms: dict[Radical, fmpq]) -> Tex:
    """Write terms that have no nested root. A lone root goes below the line if it divides it."""
    if len(terms) == 1:
        [((whole, _), multiple)] = terms.items()
        if whole > 1 and multiple.q % whole == 0:
            return fraction(integer(int(multiple.p)), _times_root(int(multiple.q) // whole, whole))
    return fraction(*_over_one_denominator(terms))


def _nested(multiple: Real, radicands: frozenset[Real]) -> Tex:
    """Write a multiple of nested roots, with the root above or below the line, as is shorter."""
    radicand, root = _under_one_root(radicands)
    above, below = _over_one_denominator(multiple.terms)
    forms = [fraction(times(above, root, gap=""), below)]
    if not any(nested for _, nested in radicand.terms):
        above, below = _over_one_denominator((multiple * radicand).terms)
        forms.insert(0, fraction(above, times(below, root, gap="")))
    return min(forms, key=lambda form: form.digits)


@lru_cache(maxsize=16)
def _under_one_root(radicands: frozenset[Real]) -> tuple[Real, Tex]:
    radicand = prod(radicands, start=ONE)
    return radicand, square_root(closed_form(radicand))


def _over_one_denominator(terms: dict[Radical, fmpq]) -> tuple[Tex, Tex]:
    below = reduce(fmpz.lcm, [multiple.q for multiple in terms.values()])
    parts = sorted([(whole, int((multiple * below).p)) for (whole, _), multiple in terms.items()])
    above = join_terms([_times_root(multiple, whole) for whole, multiple in parts])
    return above, integer(int(below))


@lru_cache(maxsize=1024)
def _times_root(multiple: int, radicand: int) -> Tex:
    if radicand == 1:
        return integer(multiple)
    return times(integer(multiple), square_root(integer(radicand)), gap="")
