"""Whether one link of a chain holds. It is false only if every reading of it is."""

from collections.abc import Sequence
from itertools import product
from math import inf
from typing import NamedTuple

from stepwise.syntax.trees.grids import Grid, Value, as_grid
from stepwise.syntax.trees.intervals import ONE, ZERO, Interval, Scalar, Terms

# Rounding inside a sum or a root, which the link does not show, may move it by these shares.
HIDDEN_ROUNDING = 0.002
NEAR_MISS = 0.02
MOST_RADII = 10
MOST_PAIRS = 256


class Link(NamedTuple):
    is_rough: bool = False  # its sign is ≈
    may_be_scaled: bool = False  # as a direction may be, or an equation
    may_be_negated: bool = False
    is_strict: bool = False  # nothing is taken to be rounded but the decimals that it shows


class Mismatch(NamedTuple):
    """It has no entries if the link holds."""

    entries: tuple[int, ...] = ()  # positions in the right side, or powers
    mended: tuple[float, ...] = ()  # the left side's values there
    is_near: bool = False  # whether rounding that the link does not show might explain it


def mismatch(lefts: Sequence[Value], rights: Sequence[Value], link: Link) -> Mismatch | None:
    """Return the least mismatch of any two readings, or None if the link cannot be checked."""
    least = None
    if len(lefts) * len(rights) > MOST_PAIRS:
        return None
    for left, right in product(lefts, rights):
        try:
            pairs = _pairs(left, right)
        except _EquationError:
            return None
        if pairs:
            found = _compared(pairs, link)
            if not found.entries:
                return found
            least = min(least or found, found, key=lambda each: len(each.entries))
    return least


class _EquationError(Exception):
    """The link is an equation to be solved, and claims no identity."""


Pairs = list[tuple[int, Interval, Interval]]


def _pairs(left: Value, right: Value) -> Pairs:
    """Return the numbers that must agree, each with its place. Unlike shapes have none."""
    if isinstance(left, Interval) and isinstance(right, Interval):
        return [(0, left, right)]
    if not isinstance(left, Grid) and not isinstance(right, Grid):
        left, right = Terms.of(left), Terms.of(right)
        is_identity = len(left.unknowns | right.unknowns) == 1 and left.degree == right.degree > 1
        if not is_identity:
            raise _EquationError
        return [(len(monomial), a, b) for monomial, a, b in _coefficients(left, right)]
    left, right = as_grid(left), as_grid(right)
    if left.shape != right.shape and left.shape != right.shape[::-1]:
        return []
    left = left if left.shape == right.shape else left.T
    if _unknowns(left) != _unknowns(right) or (left.is_vector and _unknowns(left)):
        raise _EquationError
    return [
        (at, a, b)
        for at, entries in enumerate(zip(left.entries, right.entries, strict=True))
        for _, a, b in _coefficients(*entries)
    ]


def _coefficients(left: Scalar, right: Scalar) -> list[tuple[tuple[str, ...], Interval, Interval]]:
    if isinstance(left, Interval) and isinstance(right, Interval):
        return [((), left, right)]
    ours, theirs = Terms.of(left).coefficients, Terms.of(right).coefficients
    return [(m, ours.get(m, ZERO), theirs.get(m, ZERO)) for m in sorted({*ours, *theirs})]


def _unknowns(grid: Grid) -> set[str]:
    return {name for entry in grid.entries if isinstance(entry, Terms) for name in entry.unknowns}


def _compared(pairs: Pairs, link: Link) -> Mismatch:
    found = _at_scale(pairs, link, ONE)
    scales = [-ONE] * link.may_be_negated
    _, a, b = max(pairs, key=lambda pair: abs(pair[1].middle))
    if link.may_be_scaled and pairs[1:] and not (a.may_be_zero or b.may_be_zero):
        scales.append(b / a)
    for scale in scales if found.entries else ():
        if len((other := _at_scale(pairs, link, scale)).entries) < len(found.entries):
            found = other if not other.entries or scale.middle == -1 else found
    return found


def _at_scale(pairs: Pairs, link: Link, scale: Interval) -> Mismatch:
    wrong: dict[int, float] = {}
    is_near = True
    finest = None
    for at, left, right in pairs:
        left = left if scale is ONE else left * scale
        if (gap := _gap(left, right)) <= 0:
            continue
        finest = _finest(pairs) if finest is None else finest
        if (gap := gap - _slack(left, right, link, finest)) > 0:
            wrong[at] = left.middle
            reach = left.size if link.is_rough else MOST_RADII * (left.radius + right.radius)
            is_near &= gap < min(reach, NEAR_MISS * max(left.size, right.size))
    return Mismatch(tuple(wrong), tuple(wrong.values()), is_near)


def _finest(pairs: Pairs) -> float:
    """Return how precise a whole number is: as the decimals or the fractions beside it are."""
    return min(
        (x.radius for _, _, x in pairs if x.radius or x.written().form == "exact"), default=inf
    )


def _gap(left: Interval, right: Interval) -> float:
    """Return the distance. A decimal may be an exact value cut short, but is never a unit more."""
    is_decimal = right.radius and not left.radius and right.exact
    is_larger = abs(right.middle) > abs(left.middle)
    if is_decimal and is_larger and right.written().form == "decimal":
        return left.gap(right) + right.radius / 2
    return left.gap(right)


def _slack(left: Interval, right: Interval, link: Link, finest: float) -> float:
    """Return the rounding that the intervals leave out: that of whole numbers, and hidden steps."""
    hidden = min(HIDDEN_ROUNDING * left.size, right.radius * max(left.size, 1))
    slack = min(hidden, right.radius) if link.is_strict else hidden
    for whole, other in ((left, right), (right, left)) if finest else ():
        if not whole.radius and whole.exact and (other.middle % 1 or link.is_rough):
            _, form, unit = whole.written()
            if form == "integer" and abs(whole.middle) >= 9.5 * unit:
                slack += unit / 2
            elif form == "integer" and link.is_rough:
                slack += min(unit / 2, MOST_RADII * finest)
    return slack
