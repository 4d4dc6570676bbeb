"""Finds each class's discriminant function among a work's formulas in the features."""

from collections.abc import Iterator

from stepwise.checking.identifying.mentions import Found, Pin
from stepwise.checking.identifying.quadrics import Coefficients, Quadrics, quadric_keys
from stepwise.checking.identifying.script import Script
from stepwise.checking.identifying.slots import is_multiple
from stepwise.checking.working.chains import Chain
from stepwise.core.registry import RESULTS
from stepwise.syntax.trees.intervals import ZERO
from stepwise.syntax.trees.nodes import Node, spelling


def discriminants_in(script: Script) -> Iterator[Found]:
    for key in quadric_keys(script, are_equations=False):
        quadrics, last = Quadrics(script, key), None
        for chain in quadrics.chains:
            entries = quadrics.coefficients(chain.form) or _constant(chain, last, quadrics)
            if last := _function(entries, chain, last, quadrics) if entries else None:
                yield last


def _function(
    entries: Coefficients, chain: Chain, before: Found | None, quadrics: Quadrics
) -> Found | None:
    """Return a formula that is named after a class, as g₂(x) is, or goes on a list of answers."""
    keys, classes = quadrics.script.names.keys(chain), quadrics.script.right.problem.classes
    if before and before.pin is Pin.KEY and chain.statement.is_listed and not chain.sides[1:]:
        return quadrics.found(entries, chain, Pin.KEY, (before.item or 0) + 1)
    name = chain.sides[0].node
    item = _class_of(name, classes)
    if quadrics.key in keys:
        return quadrics.found(entries, chain, Pin.KEY, item or 0)
    if (
        item is None
        or not chain.heads
        or name.kind == "power"
        or quadrics.is_feature(spelling(name))
    ):
        return None
    if keys or spelling(name).startswith(RESULTS[quadrics.key].symbol):
        return quadrics.found(entries, chain, Pin.SYMBOL, item)
    linear = quadrics.linear  # which every convention keeps, up to a factor
    fitting = [x.item for x in quadrics.slots if is_multiple(entries[linear], x.values[linear])]
    return quadrics.found(
        entries, chain, Pin.WORDS, item if item in fitting else [*fitting, item][0]
    )


def _constant(chain: Chain, before: Found | None, quadrics: Quadrics) -> Coefficients:
    """Return the linear function of a class at the origin, which stands beside the others."""
    if not chain.is_number:
        return ()
    item = _class_of(chain.sides[0].node, quadrics.script.right.problem.classes)
    slots = quadrics.slots if item is None else quadrics.slots[item : item + 1]
    if all(any(slot.values[quadrics.linear]) for slot in slots):
        return ()
    is_listed = chain.statement.is_listed and not chain.sides[1:]
    for other in filter(None, (quadrics.after(chain), before.chain if before else None)):
        is_one_list = is_listed or (other.statement.is_listed and not other.sides[1:])
        is_alike = is_one_list or other.pattern == chain.pattern != ""
        entries = quadrics.coefficients(other.form) if is_alike else ()
        if entries and not any(x.middle for x in entries[: quadrics.linear.start]):
            return (*[ZERO] * (len(entries) - 1), chain.entries[0])
    return ()


def _class_of(name: Node, classes: tuple[str, ...]) -> int | None:
    """Return the class whose label or number is the subscript of a name."""
    label = (name.parts[0] if name.parts else name).subscript
    numbers = [str(at) for at in range(1, len(classes) + 1)]
    return next((each.index(label) for each in (classes, numbers) if label in each), None)
