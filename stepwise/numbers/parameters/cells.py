"""Cuts the line or the plane into cells on which some polynomials each keep one sign.

This is a cylindrical decomposition. A continuous value can change its sign only where one of its
polynomials is zero, so its sign at one point of a cell is its sign on the whole cell.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, count, pairwise
from typing import Any, NamedTuple

from stepwise.numbers.decimals import rounded
from stepwise.numbers.ground_types import from_domain, to_domain
from stepwise.numbers.polynomial import Polynomial
from stepwise.numbers.real import ONE, Rational, Real
from stepwise.numbers.roots import factorize

# Points lie so far along a cell, in fractions with these denominators. They are odd on purpose:
# the checker compares formulas at such a point, where different ones must not agree by chance.
_PLACES = ((Rational(37, 100), 101), (Rational(61, 100), 103))


class Cell(NamedTuple):
    """An open interval of one parameter, where None is no end, or else a single value."""

    low: Real | None
    high: Real | None
    inside: Real

    @property
    def is_point(self) -> bool:
        return self.low is self.inside


def irreducibles(polynomial: Any) -> set[Any]:
    return {factor for factor, _ in polynomial.factor_list()[1]}


def slices(
    polynomials: Collection[Any], axis: int, ring: Any
) -> Iterator[tuple[Cell, list[list[Cell]]]]:
    """Yield each cell of the parameter `axis`, with the cells over it: one for each axis."""
    along = _line(_projection(polynomials, axis), axis)
    if ring.ngens == 1:
        yield from ((cell, [[cell]]) for cell in along)
        return
    other = 1 - axis
    # Over an irrational value, the curves cross or turn only at the heights that these cells mark.
    marked = _line(_projection(polynomials, other), other)
    mixed = [each for each in polynomials if min(each.degrees()) > 0]
    for cell in along:
        across = marked
        if mixed and isinstance(cell.inside, Rational):
            fixed = (each.subs(axis, to_domain(cell.inside.fraction)) for each in polynomials)
            across = _line(list(fixed), other)
        yield cell, [[cell, each][:: 1 - 2 * axis] for each in across]


def _projection(polynomials: Collection[Any], axis: int) -> list[Any]:
    """Return polynomials in one parameter, between whose roots no curves cross, turn or escape."""
    projected = [each for each in polynomials if sum(each.degrees()) == each.degree(axis)]
    if not any(min(each.degrees()) > 0 and len(each.degrees()) > 1 for each in polynomials):
        return projected
    ring, other = next(iter(polynomials)).ring, 1 - axis
    # SymPy eliminates a ring's first generator.
    turned = ring.clone(symbols=(ring.symbols[other], ring.symbols[axis]))
    curves = [each.set_ring(turned) for each in polynomials if each.degree(other) > 0]
    pairs = [*combinations(curves, 2), *((each, each.diff(turned.gens[0])) for each in curves)]
    leading = (each.coeff_wrt(0, each.degree(0)).set_ring(ring) for each in curves)
    resultants = (first.resultant(second).set_ring(ring) for first, second in pairs)
    return [*projected, *leading, *resultants]


def _line(polynomials: Sequence[Any], axis: int) -> list[Cell]:
    factors = {factor.monic() for each in polynomials if each for factor in irreducibles(each)}
    roots = sorted(root for each in factors for root in _roots(each, axis))
    cells = []
    for low, high in pairwise([None, *roots, None]):
        cells += [Cell(low, low, low)] if low is not None else []
        cells.append(Cell(low, high, _between(low, high, axis)))
    return cells


def _roots(polynomial: Any, axis: int) -> Sequence[Real]:
    by_power = {powers[axis]: Rational(from_domain(c)) for powers, c in polynomial.terms()}
    descending = (by_power.get(power, ONE * 0) for power in range(max(by_power), -1, -1))
    [factor] = factorize(Polynomial(descending))
    return factor.roots


def _between(low: Real | None, high: Real | None, axis: int) -> Real:
    share, denominator = _PLACES[axis]
    if low is None:
        low = ONE * 0 if high is None else high - 4
    high = low + 4 if high is None else high
    place = low + (high - low) * share
    for scale in (denominator * 16**power for power in count()):
        if low < (near := Rational(int(rounded(place * scale, 0)), scale)) < high:
            break
    return near
