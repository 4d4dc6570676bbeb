"""Square roots as people write them: 1/√2 and (7 + 3√5)/12."""

from collections import defaultdict
from functools import lru_cache, reduce
from math import prod

from flint import fmpq, fmpz

from stepwise.numbers import ONE, Real
from stepwise.numbers.real import NO_RADICAL, Radical
from stepwise.numbers.surd import from_terms
from stepwise.writing.printing.terms import digit_count, fraction, is_sum, join_terms


def closed_form(value: Real) -> str:
    multiples: dict[frozenset[Real], dict[Radical, fmpq]] = defaultdict(dict)
    for (whole, nested), multiple in value.terms.items():
        multiples[nested][whole, NO_RADICAL[1]] = multiple
    return join_terms(
        _nested(from_terms(multiples[nested]), nested) if nested else _flat(multiples[nested])
        for nested in sorted(multiples, key=len)
    )


def _flat(terms: dict[Radical, fmpq]) -> str:
    """With no nested root."""
    if len(terms) == 1:
        [((whole, _), multiple)] = terms.items()
        if whole > 1 and multiple.q % whole == 0:
            return fraction(str(multiple.p), _times_root(str(multiple.q // whole), str(whole)))
    return fraction(*_over_one_denominator(terms))


def _nested(multiple: Real, radicands: frozenset[Real]) -> str:
    """With the root above or below the line, whichever is shorter."""
    radicand, root = _under_one_root(radicands)
    above, below = _over_one_denominator(multiple.terms)
    forms = [fraction(_times_root(above, root), below)]
    if not any(nested for _, nested in radicand.terms):
        above, below = _over_one_denominator((multiple * radicand).terms)
        forms.insert(0, fraction(above, _times_root(below, root)))
    return min(forms, key=digit_count)


@lru_cache(maxsize=16)
def _under_one_root(radicands: frozenset[Real]) -> tuple[Real, str]:
    radicand = prod(radicands, start=ONE)
    return radicand, closed_form(radicand)


def _over_one_denominator(terms: dict[Radical, fmpq]) -> tuple[str, str]:
    below = reduce(fmpz.lcm, [multiple.q for multiple in terms.values()])
    parts = sorted([(whole, str((multiple * below).p)) for (whole, _), multiple in terms.items()])
    above = [
        _times_root(multiple, str(whole)) if whole > 1 else multiple for whole, multiple in parts
    ]
    return join_terms(above), str(below)


def _times_root(multiple: str, radicand: str) -> str:
    if multiple in ("1", "-1"):
        multiple = multiple[:-1]
    return (
        rf"({multiple})\sqrt{{{radicand}}}"
        if is_sum(multiple)
        else rf"{multiple}\sqrt{{{radicand}}}"
    )
