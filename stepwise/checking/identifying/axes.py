"""Brings a work's own numbering of the axes into line with the solution's."""

from collections.abc import Sequence

from stepwise.checking.comparing.freedoms import VECTORS
from stepwise.checking.identifying.eigensystems import RAW, Eigensystems
from stepwise.checking.identifying.eigenvalues import numbered_values
from stepwise.checking.identifying.eigenvectors import Eigenvectors
from stepwise.checking.identifying.mentions import Found, Pin
from stepwise.checking.identifying.script import Script
from stepwise.core.registry import RESULTS


def with_axes(found: Sequence[Found], systems: Eigensystems, script: Script) -> list[Found]:
    """Return the values with an item for each eigenvalue, eigenvector, share and the like."""
    found = sorted(found, key=lambda each: each.chain.place)
    values = numbered_values([each for each in found if each.key == "eigenvalues"], systems)
    vectors = Eigenvectors(systems, values, script.needs_units)
    items = {each.label: each.item for each in values if each.label}
    others = [
        each._replace(item=items[each.label])
        if each.label in items and _has_one_per_axis(each.key, script)
        else each
        for each in found
        if each.key not in ("eigenvalues", *VECTORS)
    ]
    return [*others, *values, *vectors.numbered([each for each in found if each.key in VECTORS])]


def _has_one_per_axis(key: str, script: Script) -> bool:
    quantity = RESULTS[key]
    is_list = quantity.shape == "numbers" and quantity.sizes != "p"
    return is_list and "eigenvalues" in script.replayer.leading_to(key)


def is_unnumbered(found: Found, others: Sequence[Found]) -> bool:
    """Return whether its name leaves its item open, as where several values are all called λ."""
    mention = found.mention
    if found.pin is Pin.VALUE or any(chain.statement.multiplicity > 1 for chain in mention.owners):
        return True
    is_single = mention.width == 1 and (found.key in VECTORS or not mention.entries[1:])
    alike = (each for each in others if each is not found and each.key == found.key)
    return is_single and not found.label and any(not each.label for each in alike)


def along_direction(found: list[Found], script: Script) -> list[Found]:
    """Take the first eigenvector for w too, where a work has no other w or no eigenvalue yet."""
    if not script.right.is_worked("direction") or not script.right.is_worked(RAW):
        return found
    places = (each.chain.place for each in found if each.key == "eigenvalues")
    start = min(places, default=len(script.chains))
    has_direction = any(each.key == "direction" for each in found)
    result = []
    for each in found:
        is_early = each.chain.place < start
        is_whole = each.mention.entries == tuple(each.chain.entries)
        is_first = each.key in VECTORS and (not each.item or (is_early and is_whole))
        if is_first and (is_early or not has_direction):
            result.append(each._replace(key="direction", item=None))
        if not is_first or each.chain.place > start:
            result.append(each)
    return list({(e.key, e.item, e.positions, *e.mention[:2]): e for e in result}.values())
