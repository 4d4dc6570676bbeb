"""Finds the equations of boundaries among a work's equations in the features."""

from collections.abc import Iterator, Sequence

from stepwise.checking.identifying.mentions import Found, Mention, Pin
from stepwise.checking.identifying.script import Script
from stepwise.checking.identifying.slots import Slot, misses
from stepwise.checking.working.chains import Chain
from stepwise.core.registry import RESULTS
from stepwise.numbers.polynomial import monomials
from stepwise.syntax.trees.intervals import ZERO, Interval, Terms

_LETTERS = "xyz"


def boundaries_in(script: Script) -> Iterator[Found]:
    for key in (
        key for key in script.right.computed if key in RESULTS and RESULTS[key].is_equation
    ):
        slots = [
            Slot(key, tuple(item.floats), 1, at) for at, item in enumerate(script.right.items(key))
        ]
        for chain in (each for each in script.chains if not each.statement.is_comment):
            if chain.zero and (entries := _coefficients(chain.zero, script)):
                yield from _nearest(chain, entries, slots, script)


def _coefficients(zero: Terms, script: Script) -> tuple[Interval, ...]:
    """Return those of a quadric, if its unknowns are the features: x₁, x₂, or else x, y."""
    count = script.right.problem.feature_count
    for names in ([f"x{at + 1}" for at in range(count)], _LETTERS[:count]):
        if len(names) == count and zero.unknowns <= set(names) and 0 < zero.degree <= 2:
            terms = (tuple(sorted(names[at] for at in each)) for each in monomials(count))
            return tuple(zero.coefficients.get(term, ZERO) for term in terms)
    return ()


def _nearest(
    chain: Chain, entries: Sequence[Interval], slots: Sequence[Slot], script: Script
) -> Iterator[Found]:
    """Yield the equation as the boundary that it is most like, if anything says that it is one."""
    wrong, slot = min(
        ((misses(entries, s.expected(entries)), s) for s in slots), key=lambda x: len(x[0])
    )
    is_named = slot.key in script.names.keys(chain)
    is_spoken = slot.key in (*chain.statement.hints, *chain.statement.topics[:1])
    terms = sum(bool(entry.middle) for entry in entries)
    if is_named or is_spoken or (not wrong and terms > 1) or len(wrong) == 1 < terms - 1:
        pin = Pin.SYMBOL if is_named or len(wrong) <= 1 < terms - 1 else Pin.WORDS
        yield Found(slot.key, Mention(tuple(entries), (chain,) * len(entries)), pin, slot.item)
