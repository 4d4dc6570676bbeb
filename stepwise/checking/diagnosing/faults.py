"""The entries of a wrong result that are at fault, and those that only rounding has moved."""

from collections.abc import Iterator, Sequence
from math import hypot
from typing import NamedTuple

from stepwise.checking.comparing.freedoms import ANY_LENGTH, SIGNED, VECTORS, aligned
from stepwise.checking.identifying.mentions import Mention
from stepwise.checking.working.chains import Chain, flat
from stepwise.core.registry import is_basis
from stepwise.core.work import Claim, Comparison, Finding
from stepwise.syntax.trees.intervals import Interval

DRIFT = 0.01  # of the largest entry
MOST_UNITS = 30  # of its radius, by which hidden rounding may have moved a value


class Fault(NamedTuple):
    entry: Interval
    right: float  # what the work's earlier lines call for
    chain: Chain
    place: int  # among the chain's entries


def faults_of(finding: Finding, mention: Mention) -> list[Fault]:
    """Return each wrong entry, in the order of the work."""
    faults = (each for each, is_wrong in compared_entries(finding, mention) if is_wrong)
    return sorted(faults, key=lambda fault: fault.chain.place)


def compared_entries(finding: Finding, mention: Mention) -> Iterator[tuple[Fault, bool]]:
    """Yield each written entry beside what the earlier lines call for, and whether it is wrong."""
    assert finding.claim
    for item in finding.against_own or finding.against_right:
        for at, place in _places(item, finding.claim).items():
            entry, chain = mention.entries[place], mention.owners[place]
            yield (
                Fault(entry, float(item.expected[at]), chain, _own(mention, place)),
                at in item.wrong,
            )


def _places(item: Comparison, claim: Claim) -> dict[int, int]:
    """Return where a claim has each entry of an item, which it may hold as a row or a column."""
    if claim.positions:
        return {at: place for place, at in enumerate(claim.positions)}
    entries, width = [entry.value for entry in claim.entries], len(claim.rows[0])
    every = range(len(entries))
    rows = [every[start : start + width] for start in every[::width]]
    columns = [every[start::width] for start in range(width)]
    singles = [every[at : at + 1] for at in every]
    own = [each[item.number] for each in (rows, columns, singles) if item.number < len(each)]
    written = {at: entry.value for at, entry in enumerate(item.written) if entry}
    for order in (
        every,
        [at for column in columns for at in column],
        *own,
        *rows,
        *columns,
        *singles,
    ):
        if [entries[place] for place in order] == list(written.values()):
            return dict(zip(written, order, strict=True))
    return {at: entries.index(entry) for at, entry in written.items() if entry in entries}


def _own(mention: Mention, place: int) -> int:
    """Return the position of a mention's entry among those of the chain that writes it."""
    chain, entry = mention.owners[place], mention.entries[place]
    entries, start = chain.entries, mention.owners.index(chain)
    is_in_order = list(mention.entries[start : start + len(entries)]) == entries
    return place - start if is_in_order or entry not in entries else entries.index(entry)


def without_drift(finding: Finding) -> Finding:
    """Unmark the entries that only rounding has moved, where others are far off."""

    def narrowed(item: Comparison) -> Comparison:
        expected = list(map(float, item.expected))
        slack = DRIFT * max(map(abs, expected))
        near = {
            at
            for at, entry in enumerate(item.written)
            if entry and entry.is_rounded
            if abs(float(entry.value) - expected[at]) <= entry.unit + slack
        }
        return item._replace(wrong=tuple(at for at in item.wrong if at not in near) or item.wrong)

    return finding._replace(
        against_own=tuple(map(narrowed, finding.against_own)),
        against_right=tuple(map(narrowed, finding.against_right)),
    )


def may_be_rounding(finding: Finding, faults: Sequence[Fault]) -> bool:
    """Return whether decimals are so near that rounding on scrap paper may explain them."""
    if finding.causes or not all(fault.entry.is_rounded for fault in faults):
        return False
    chain = faults[0].chain
    drift = DRIFT * max(abs(float(x)) for item in finding.against_own for x in item.expected)
    formula = flat(chain.earlier[0]) if chain.earlier and chain.is_verified else []
    inherited = max((entry.radius for entry in formula), default=0)

    def reach(entry: Interval) -> float:
        hidden = min(drift / 2, MOST_UNITS * entry.radius)
        return min(max(hidden, inherited + entry.radius), 5 * drift)

    return all(abs(fault.entry.middle - fault.right) <= reach(fault.entry) for fault in faults)


def restates(finding: Finding, earlier: Finding) -> bool:
    """Return whether its wrong entries are only those of an earlier line, written again."""
    if finding.key != earlier.key and not {finding.key, earlier.key} <= set(VECTORS):
        return False
    key = finding.key if finding.key == earlier.key else VECTORS[0]
    before = {item.number: item for item in earlier.against_own}
    return bool(finding.against_own) and all(
        item.number in before and _repeats(item, before[item.number], key or "")
        for item in finding.against_own
        if item.wrong
    )


def completes(finding: Finding, earlier: Finding) -> bool:
    """Return whether a vector in the plane is an earlier one, turned by a right angle."""
    items = (*earlier.against_own, *finding.against_own)
    is_axis = finding.key in VECTORS or is_basis(finding.key or "")
    vectors = [[float(x.value) for x in item.written if x] for item in items]
    if finding.key != earlier.key or not is_axis or list(map(len, vectors)) != [2, 2]:
        return False
    (a, b), (c, d) = vectors
    if finding.key == VECTORS[0] and (length := hypot(c, d)):
        c, d = (x * hypot(a, b) / length for x in (c, d))
    is_turned = any(hypot(c + sign * b, d - sign * a) <= DRIFT * hypot(a, b) for sign in (1, -1))
    return is_turned and items[0].number != items[1].number


def _repeats(item: Comparison, earlier: Comparison, key: str) -> bool:
    if len(earlier.written) != len(item.written):
        return False
    if not all(earlier.written[at] for at in item.wrong):
        return False
    pairs = [(a, b) for a, b in zip(earlier.written, item.written, strict=True) if a and b]
    old, new = [float(a.value) for a, _ in pairs], [float(b.value) for _, b in pairs]
    if key in SIGNED or (key in ANY_LENGTH and any(old[:1])):
        old = aligned(key, old, new)
    slack = DRIFT * hypot(*new) / 4
    return all(
        abs(x - y) <= slack + (a.unit + b.unit) * (a.is_rounded or b.is_rounded) / 2
        for x, y, (a, b) in zip(old, new, pairs, strict=True)
    )
