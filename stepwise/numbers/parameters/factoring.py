"""Factoring a polynomial whose coefficients have parameters."""

from itertools import permutations
from typing import Any

from sympy import Dummy
from sympy.polys.rings import PolyRing

from stepwise.numbers.parameters.parametric import (
    common_factor,
    from_parts,
    parts_of,
    region_of,
)
from stepwise.numbers.parameters.regions import ParameterError
from stepwise.numbers.polynomial import Polynomial
from stepwise.numbers.real import NO_RADICAL, ONE, Real, total
from stepwise.numbers.roots import Factor


def factorize_with_parameters(polynomial: Polynomial) -> list[Factor]:
    """Return factors of degree one or two, no two of which share a root."""
    factors = [Factor(each.monic(), power) for each, power in _factors(polynomial) if each.degree]
    if any(factor.degree > 2 for factor in factors):
        raise no_small_factors()
    roots = [root for factor in factors for root in factor.roots]
    if not any(first == second for first, second in permutations(roots, 2)):
        return factors
    powers = [factor.multiplicity for factor in factors for _ in factor.roots]
    distinct = [root for at, root in enumerate(roots) if root not in roots[:at]]
    return [
        Factor(
            Polynomial([ONE, -root]),
            sum(p for p, x in zip(powers, roots, strict=True) if x == root),
        )
        for root in distinct
    ]


def no_small_factors() -> ParameterError:
    return ParameterError(
        "With its parameters, the characteristic polynomial has a factor of degree three or more, "
        "so its roots have no formula that a person would write. Give a parameter a value."
    )


def _factors(polynomial: Polynomial) -> list[tuple[Polynomial, int]]:
    """Factor over the fractions, with each radical taken for one more letter."""
    region = region_of(polynomial.coefficients)
    below = parts_of(common_factor(polynomial.coefficients), region)[NO_RADICAL]
    rising = [parts_of(each, region) for each in reversed(polynomial.coefficients)]
    radicals = list(dict.fromkeys(r for parts in rising for r in parts if r != NO_RADICAL))
    own = region.field.ring
    ring = PolyRing([*own.symbols, *(Dummy() for _ in (*radicals, "the unknown"))], own.domain)
    *letters, unknown = ring.gens[own.ngens :]
    letter_of = dict(zip(radicals, letters, strict=True)) | {NO_RADICAL: ring.one}
    whole: Any = sum(
        (part / below).numer.set_ring(ring)
        / (part / below).denom.LC
        * letter_of[radical]
        * unknown**power
        for power, parts in enumerate(rising)
        for radical, part in parts.items()
    )
    roots = [from_parts(region, {radical: region.field.one}) for radical in radicals]

    def coefficient(factor: Any, power: int) -> Real:
        def term(powers: tuple[int, ...], multiple: Any) -> Real:
            value = from_parts(
                region, {NO_RADICAL: region.field(own({powers[: own.ngens]: multiple}))}
            )
            for root, exponent in zip(roots, powers[own.ngens :], strict=False):
                value *= root**exponent
            return value

        return total(term(*each) for each in factor.terms() if each[0][-1] == power)

    return [
        (Polynomial(coefficient(each, at) for at in range(each.degree(unknown), -1, -1)), power)
        for each, power in whole.factor_list()[1]
    ]
