"""Whether a wrong value comes right once an earlier one is mended, which shows that it follows."""

from collections.abc import Iterable, Iterator, Sequence
from math import copysign, sqrt

from stepwise.checking.working.chains import Chain, cells_of, flat
from stepwise.syntax.trees.evaluation import Meanings, readings
from stepwise.syntax.trees.intervals import Interval, Terms, literal
from stepwise.syntax.trees.nodes import is_constant, is_plain_number

Mend = tuple[float, float]  # a wrong number, and what it should be
_CLOSE = 0.004
_MOST_MENDS = 60


def is_close(first: float, second: float, radius: float = 0.0) -> bool:
    return abs(first - second) <= radius + _CLOSE * abs(second) + 1e-9


class _Mended(Meanings):
    def __init__(self, mends: Sequence[Mend]) -> None:
        self._mends, self.is_used = mends, False

    def of_number(self, digits: str) -> Interval:
        number = literal(digits)
        reach = 1e-9 + (number.radius if number.radius < 0.02 * number.middle else 0)
        for wrong, right in reversed(self._mends):
            if abs(number.middle - abs(wrong)) <= reach:
                self.is_used = True
                return Interval(right * copysign(1, wrong), number.radius)
        return number


def _with_roots(mends: Iterable[Mend]) -> list[Mend]:
    """Add the roots, since a work often takes one without a word."""
    mends = [(wrong, right) for wrong, right in mends if wrong != right]
    return [*((sqrt(w), sqrt(r)) for w, r in mends if w > 1 and r > 0 and sqrt(w) % 1), *mends]


def mends_of(chain: Chain) -> list[Mend]:
    """Return a slip's wrong numbers with what they should be, and the same for its column's sum."""
    slip, entries = chain.slip, chain.entries
    if not slip or not slip.mended or chain.polynomial or not entries:
        return []
    earlier = flat(chain.earlier[0]) if chain.earlier else []
    if slip.shown[-1] is not chain.sides[chain.last] and len(earlier) == len(entries):
        return _differences(entries, earlier)
    pairs = zip(slip.entries, slip.mended, strict=False)
    mends = [(entries[at].middle, value) for at, value in pairs if at < len(entries)]
    if chain.siblings and mends:
        total = sum(chain.siblings.middles)
        mends.append((total, total + sum(right - wrong for wrong, right in mends)))
    return mends


def _differences(old: Sequence[Interval], new: Sequence[Interval]) -> list[Mend]:
    return [(a.middle, b.middle) for a, b in zip(old, new, strict=False) if a.gap(b) > 0]


def carried(mends: Sequence[Mend], chains: Iterable[Chain]) -> list[Mend]:
    """Return the mends, and those of the values that the chains compute from mended numbers."""
    known = _with_roots(mends)
    for chain in chains:
        if len(known) < _MOST_MENDS:
            known += _with_roots(_recomputed(chain, known))
    return known


def _recomputed(chain: Chain, mends: Sequence[Mend]) -> Iterator[Mend]:
    """Yield what changes when the chain's first formula that has a mended number is worked anew."""
    nodes = (side.node for side in chain.worked_sides if not is_plain_number(side.node))
    for formula in (node for node in nodes if chain.polynomial or is_constant(node)):
        meanings = _Mended(mends)
        values = list(readings(formula, meanings))[: 1 + chain.has_both_signs]
        if meanings.is_used:
            written = list(map(flat, chain.values)) or [chain.entries]
            for old, value in zip(written, values, strict=False):
                new = (
                    value.descending() if isinstance(value, Terms) else flat(cells_of(value) or ())
                )
                yield from _differences(old, new)
            return


def accounts_for(
    mends: Sequence[Mend], faults: Sequence[tuple[Interval, float]], by_ratio: bool
) -> bool:
    """Return whether each wrong entry is a mended number, or is off by the ratio of one."""
    signed = [(sign * wrong, sign * mended) for wrong, mended in mends for sign in (1, -1)]
    ratios = [x for a, b in mends if by_ratio and a and b for x in (a / b, b / a)]

    def is_mended(entry: Interval, right: float) -> bool:
        value, radius = entry.middle, entry.radius
        return any(
            is_close(value, wrong, radius) and is_close(mended, right, 2 * radius)
            for wrong, mended in signed
        ) or any(is_close(value * ratio, right, radius * (1 + abs(ratio))) for ratio in ratios)

    return bool(faults) and all(is_mended(*fault) for fault in faults)
