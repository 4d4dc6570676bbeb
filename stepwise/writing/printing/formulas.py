"""Formulas in parameters as people write them: σ²(1 - √2ρ), and (1 + ρ)/2."""

from collections.abc import Sequence
from math import gcd, prod
from typing import Any

from stepwise.numbers import ONE, Parametric, Rational, Real, content
from stepwise.numbers.ground_types import from_domain
from stepwise.numbers.parameters.parametric import (
    common_factor,
    from_parts,
    from_polynomial,
    parts_of,
    region_of,
    value_at,
)
from stepwise.numbers.parameters.regions import Assumption, Region
from stepwise.numbers.real import NO_RADICAL
from stepwise.numbers.surd import from_terms
from stepwise.syntax.parameters import latex_of
from stepwise.writing.printing.closed_forms import closed_form
from stepwise.writing.printing.terms import (
    EMPTY,
    Tex,
    bracketed,
    fraction,
    integer,
    join_terms,
    square_root,
    times,
)

_RELATIONS = {"<=": r"\le", ">=": r"\ge", "!=": r"\ne"}


def formula(value: Real) -> Tex:
    if not isinstance(value, Parametric):
        return closed_form(value)
    scale, (rest,) = shared_factor([value])
    [((whole, nested), multiple)] = parts_of(scale, value.region).items()
    product = _product(value.region, multiple, whole, nested, rest)
    is_sum = whole == 1 and not nested and rest in (1, -1) and multiple.denom == 1
    if is_sum and product.is_negative and product == f"-({join_terms(_terms(-value))})":
        return join_terms(_terms(value))  # a + b, and not -(-a - b)
    return product


def assumption_latex(assumption: Assumption) -> str:
    first, *others = map(formula, assumption.sides)
    links = zip(assumption.relations, others, strict=True)
    return " ".join([first, *(f"{_RELATIONS.get(sign, sign)} {side}" for sign, side in links)])


def shared_factor(values: Sequence[Real]) -> tuple[Real, list[Real]]:
    """Return the factor that the values share, with any roots in it, and what is left of each."""
    region = region_of(values)
    parts = [parts_of(value, region) for value in values]
    radicals = [radical for each in parts for radical in each]
    whole, nested = (
        gcd(*(x for x, _ in radicals)),
        frozenset.intersection(*(x for _, x in radicals)),
    )
    rests = [{(x // whole, own - nested): m for (x, own), m in each.items()} for each in parts]
    factor = parts_of(common_factor(values), region)[NO_RADICAL]
    if value_at(from_polynomial(region, factor.denom), region.sample) < 0:
        factor = -factor
    left = [from_parts(region, {r: m / factor for r, m in each.items()}) for each in rests]
    return from_parts(region, {(whole, nested): factor}), left


def _product(region: Region, multiple: Any, whole: int, nested: frozenset[Real], rest: Real) -> Tex:
    """Write multiple·√(whole·nested)·rest, with the root below the line if that clears it."""
    radicand = prod(nested, start=ONE * whole)
    below_root = _over_root(region, multiple, radicand, rest)
    if below_root:
        multiple, rest = below_root
    sign, above = _factors(region, multiple.numer)
    below_sign, below = _factors(region, multiple.denom)
    number = sign / below_sign
    if rest == -1:
        number, rest = -number, ONE
    if rest != 1:
        if _terms(rest)[0].is_negative and (above or all(t.is_negative for t in _terms(rest))):
            number, rest = -number, -rest
        if number < 0 and not above and not _terms(-rest)[0].is_negative:
            number, rest = -number, -rest
        above.append(join_terms(_terms(rest)))
    if radicand != 1:
        roots = below if below_root else above
        is_number = not isinstance(radicand, Parametric)
        roots.insert(0 if is_number else len(roots), square_root(_radicand(radicand)))
    assert isinstance(number, Rational)
    return fraction(_joined(number.numerator, above), _joined(number.denominator, below))


def _over_root(
    region: Region, multiple: Any, radicand: Real, rest: Real
) -> tuple[Any, Real] | None:
    """Return the multiple and the rest of the same value over the root, if they are shorter."""
    if radicand == 1:
        return None
    value = from_parts(region, {NO_RADICAL: multiple}) * rest
    product = value * radicand
    if len(repr(product).lstrip("-")) >= len(repr(value).lstrip("-")):
        return None
    factor = common_factor([product]) if isinstance(product, Parametric) else content([product])
    scale = parts_of(factor, region)[NO_RADICAL]
    return scale, from_parts(region, {r: m / scale for r, m in parts_of(product, region).items()})


def _radicand(value: Real) -> Tex:
    return join_terms(_terms(value)) if isinstance(value, Parametric) else closed_form(value)


def _joined(number: int, factors: Sequence[Tex]) -> Tex:
    if len(factors) == 1 and number == 1:
        return factors[0]
    pieces = [bracketed(each) if each.is_sum else each for each in factors]
    return times(integer(number), Tex(" ".join(pieces), pieces) if pieces else EMPTY)


def _factors(region: Region, polynomial: Any) -> tuple[Real, list[Tex]]:
    """Return a polynomial's number and its other factors. Simple sums stay multiplied out."""
    constant, factors = polynomial.factor_list()
    simple = [factor for factor, power in factors if power == 1 and len(factor) > 1]
    factors = [(factor, power) for factor, power in factors if factor not in simple]
    if len(product := prod(simple, start=polynomial.ring.one)) < sum(map(len, simple)):
        simple = [product]
    number, pieces = Rational(from_domain(constant)) * ONE, []
    for factor, power in sorted(
        [*factors, *((each, 1) for each in simple)], key=lambda x: len(x[0])
    ):
        value = from_parts(region, {NO_RADICAL: region.field(factor)})
        # Of a sum and its opposite, people write the one that is positive.
        is_turned = len(factor) > 1 and value_at(value, region.sample) < 0
        if is_turned and not _terms(-value)[0].is_negative:
            value, number = -value, number * (-1) ** power
        base = join_terms(_terms(value))
        pieces.append(
            Tex(f"{bracketed(base) if base.is_sum else base}^{{{power}}}", [base])
            if power > 1
            else base
        )
    return number, pieces


def _terms(value: Real) -> list[Tex]:
    """Return the terms of a sum that has no parameter below a line: the positive ones lead."""
    if not isinstance(value, Parametric):
        return [closed_form(from_terms({r: m})) for r, m in value.terms.items()]
    terms = []
    for (whole, nested), multiple in sorted(
        value.parts.items(), key=lambda x: (len(x[0][1]), x[0][0])
    ):
        roots = [square_root(_radicand(prod(nested, start=ONE * whole)))] if nested else []
        first = [square_root(integer(whole))] if whole > 1 and not nested else []
        for powers, coefficient in sorted(
            multiple.numer.terms(), key=lambda x: _rank(x[0], multiple)
        ):
            number = Rational(from_domain(coefficient / multiple.denom.LC))
            letters = [
                Tex(f"{latex_of(name)}^{{{power}}}")
                if power > 1
                else Tex(latex_of(name), (), "letter")
                for name, power in zip(value.region.names, powers, strict=True)
                if power
            ]
            terms.append(
                fraction(
                    _joined(number.numerator, [*first, *letters, *roots]),
                    integer(number.denominator),
                )
            )
    positive = next((term for term in terms if not term.is_negative), terms[0])
    return [positive, *(term for term in terms if term is not positive)]


def _rank(powers: tuple[int, ...], multiple: Any) -> tuple[int, ...]:
    """Order the terms as in 1 + ρ, and as in a² + 4a + 4."""
    is_rising = multiple.numer.coeff(1) == multiple.denom.LC or max(multiple.numer.degrees()) < 2
    return sum(powers) * (1 if is_rising else -1), *(-power for power in powers)
