"""Finds the equations of boundaries among a work's equations in the features."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import dist, isclose

from stepwise.checking.identifying.mentions import Found, Mention, Pin
from stepwise.checking.identifying.script import Script
from stepwise.checking.identifying.slots import Slot, misses
from stepwise.checking.replay.run import Run
from stepwise.checking.working.chains import Certainty, Chain
from stepwise.checking.working.equations import ZERO_SIDE
from stepwise.core.registry import RESULTS
from stepwise.core.work import Slip
from stepwise.numbers import Matrix
from stepwise.numbers.polynomial import monomials
from stepwise.syntax.names import meanings
from stepwise.syntax.trees.intervals import ZERO, Interval, Terms, literal
from stepwise.syntax.trees.nodes import spelling

_TELLING_TERMS = 4
_LETTERS = "xyz"
_FILLERS = ("the", "is", "are", "at", "lies", "point", "points", "为", "為", "是")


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
        if script.right.problem.feature_count == 1:
            yield from _by_points(slots, script)


def note_false_quadrics(script: Script, quadrics: Callable[[Run], Iterable[Matrix]]) -> None:
    """Note each function of the features that is one of the solution's but for one coefficient.

    The constants are left aside, since books drop the terms that all classes share.
    """
    forms = ((chain, chain.form) for chain in script.chains if not chain.statement.is_comment)
    written = [(c, x[:-1]) for c, form in forms if form and (x := _coefficients(form, script))]
    known = [list(map(float, x.entries()))[:-1] for x in quadrics(script.right)] if written else []
    for chain, entries in written if known else ():
        wrong = min((misses(entries, values) for values in known), key=len)
        agreeing = sum(bool(x.middle) for at, x in enumerate(entries) if at not in wrong)
        if len(wrong) == 1 and agreeing >= _TELLING_TERMS and chain.sides[-1].node != ZERO_SIDE:
            chain.note(Slip("equation", chain.sides[0].line, chain.sides), Certainty.LIKELY)


def _by_points(slots: Sequence[Slot], script: Script) -> Iterator[Found]:
    """Yield the boundaries of one feature that are given by their points: x = 3.85 or x = -3.18."""
    runs: list[list[Chain]] = []
    for chain in filter(_is_point, script.valued):
        if runs and chain.statement.is_listed and runs[-1][-1].place == chain.place - 1:
            runs[-1].append(chain)
        elif slots[0].key in chain.statement.hints and not chain.statement.is_doubted:
            runs.append([chain])
    for run in runs:
        is_named = slots[0].key in _named_by_lead(run[0], script)
        are_apart = len(slots) > 1 and not any(slot.values[0] for slot in slots)
        for chains in ([chain] for chain in run) if are_apart else [run]:
            points = [chain.entries[0] for chain in chains]
            fits = [
                (misses(entries, slot.expected(entries)), slot, entries)
                for slot in slots
                if (entries := _with_roots(points, slot.values))
            ]
            if not fits:
                continue
            wrong, slot, entries = min(fits, key=lambda fit: len(fit[0]))
            if not wrong or (is_named and len(slots) == 1):
                mention = Mention(entries, (chains[0], chains[0], chains[-1]))
                yield Found(slot.key, mention, Pin.SYMBOL, slot.item)


def _is_point(chain: Chain) -> bool:
    return chain.is_number and [spelling(head) for head in chain.heads] == ["x"]


def _named_by_lead(chain: Chain, script: Script) -> list[str]:
    """Return what the words before a value are the name of, as in "decision boundary: x = 1"."""
    words = [word for word in chain.statement.lead if word.casefold() not in _FILLERS]
    return [meaning[0].key for meaning in meanings("".join(words), script.scope)]


def _with_roots(points: Sequence[Interval], right: Sequence[float]) -> tuple[Interval, ...]:
    """Return the equation that has these roots, if the right one has as many."""
    a, b, c = right
    is_double = isclose(b * b, 4 * a * c)
    if not a:
        return (ZERO, literal("1"), -points[0]) if b and len(points) == 1 else ()
    if len(points) != (1 if is_double else 2):
        return ()
    return literal("1"), -(points[0] + points[-1]), points[0] * points[-1]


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
    slot = min(slots, key=lambda each: _unlikeness(entries, each))
    wrong = misses(entries, slot.expected(entries))
    is_named = slot.key in script.names.keys(chain)
    is_spoken = slot.key in (*chain.statement.hints, *chain.statement.topics[:1])
    terms = sum(bool(entry.middle) for entry in entries)
    if is_named or is_spoken or (not wrong and terms > 1) or len(wrong) == 1 < terms - 1:
        pin = Pin.SYMBOL if is_named or len(wrong) <= 1 < terms - 1 else Pin.WORDS
        yield Found(slot.key, Mention(tuple(entries), (chain,) * len(entries)), pin, slot.item)


def _unlikeness(entries: Sequence[Interval], slot: Slot) -> tuple[int, float]:
    """Return how many entries miss, and by how far: a narrow class has boundaries much alike."""
    expected = slot.expected(entries)
    return len(misses(entries, expected)), dist([entry.middle for entry in entries], expected)
