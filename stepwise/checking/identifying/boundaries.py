"""Finds the boundaries between classes: as equations, rules, log-odds or points."""

from collections.abc import Collection, Iterator, Sequence
from math import dist, isclose

from stepwise.checking.identifying.mentions import Found, Mention, Pin
from stepwise.checking.identifying.quadrics import Coefficients, Quadrics, quadric_keys
from stepwise.checking.identifying.script import Script
from stepwise.checking.identifying.slots import Slot, misses
from stepwise.checking.working.chains import Chain, flat
from stepwise.checking.working.equations import ZERO_SIDE
from stepwise.checking.working.walk import ORDERS
from stepwise.syntax.names import meanings
from stepwise.syntax.trees.intervals import ONE, ZERO, Interval, Terms
from stepwise.syntax.trees.nodes import Node, names_in, spelling

_FILLERS = ("the", "is", "are", "at", "lies", "point", "points", "为", "為", "是")
_TELLING_TERMS = 3  # besides the one that sets the scale
_NEAR = 3  # rows


def boundaries_in(script: Script, taken: Collection[Chain]) -> Iterator[Found]:
    for key in quadric_keys(script, are_equations=True):
        quadrics = Quadrics(script, key)
        rows: set[int] = set()  # those on or just below a boundary
        for chain in (each for each in quadrics.chains if each not in taken):
            row = chain.statement.row
            if found := _boundary(chain, row in rows, quadrics):
                rows.update(range(row, row + _NEAR + 1))
                yield found
        if quadrics.order == 1:
            yield from _by_points(rows, quadrics)


def _boundary(chain: Chain, is_below_one: bool, quadrics: Quadrics) -> Found | None:
    """Return a formula as the boundary that it is most like, if it may be one."""
    statement, key = chain.statement, quadrics.key
    if chain.sides[1:] and chain.sides[-1] is not statement.sides[-1]:
        return None  # a value at one point, which is then compared
    is_named = key in quadrics.script.names.keys(chain)
    is_spoken = is_named or key in (*statement.hints, *statement.topics[:1])
    equation = _equation(chain, quadrics)
    entries = equation or quadrics.coefficients(_implied(chain, is_spoken, quadrics))
    if not entries:
        return None
    slot = min(quadrics.slots, key=lambda each: _unlikeness(entries, each))
    wrong = misses(entries, slot.expected(entries))
    terms = {at for at, entry in enumerate(entries) if entry.middle}
    is_rewritten = bool(equation) and is_below_one and not statement.lead
    has_digits = len(entries) - 1 not in wrong and bool(entries[-1].middle % 1)
    needed = _TELLING_TERMS - bool(equation) - (not wrong or is_rewritten or has_digits)
    if is_named or (len(wrong) <= 1 and len(terms.difference(wrong)) > needed):
        return quadrics.found(entries, chain, Pin.SYMBOL, slot.item)
    is_likely = is_spoken or len(terms) > 2
    if equation and is_likely:
        return quadrics.found(entries, chain, Pin.WORDS, slot.item)
    is_possible = len(terms) > 1 and (equation or is_likely)
    return quadrics.found(entries, chain, Pin.VALUE, slot.item) if is_possible else None


def _equation(chain: Chain, quadrics: Quadrics) -> Coefficients:
    names = (name for side in chain.sides[-2:] for name in names_in(side.node))
    is_evaluated = chain.heads and chain.sides[2:] and chain.sides[-1].node != ZERO_SIDE
    is_plain = chain.zero and not is_evaluated and all(map(quadrics.is_feature, names))
    return quadrics.coefficients(chain.zero) if is_plain else ()


def _implied(chain: Chain, is_spoken: bool, quadrics: Quadrics) -> Terms | None:
    """Return what is zero on the border of a rule such as x + y > 3, of x₂ = 1, or of h(x) = …"""
    bound = quadrics.after(chain)
    if chain.form and bound and bound.statement is chain.statement:
        is_rule = bound.is_number and bound.sides[0].relation in ORDERS
        return chain.form + -Terms.of(bound.entries[0]) if is_rule else None
    if chain.is_number and chain.heads and is_spoken and quadrics.order > 1:
        return Terms({(spelling(chain.heads[0]),): ONE, (): -chain.entries[0]})
    return chain.form if chain.sides[1:] else None


def _by_points(rows: Collection[int], quadrics: Quadrics) -> Iterator[Found]:
    """Yield the boundaries of one feature that are given by their points: x = 3.85 or x = -3.18."""
    key, slots = quadrics.key, quadrics.slots
    are_apart = len(slots) > 1 and not any(slot.values[0] for slot in slots)
    for run in _runs_of_points(quadrics.script, key):
        first = run[0]
        is_solution = first.statement.row in rows and first.entries[0].is_rounded
        is_said = is_solution or key in _named_by_lead(first, quadrics.script)
        is_named = is_said and len(slots) == 1 and first.heads[0] == Node("name", "x")
        for chains in ([chain] for chain in run) if are_apart else [run]:
            signs = (chain.values[: 1 + chain.has_both_signs] for chain in chains)
            points = [flat(cells)[0] for each in signs for cells in each]
            fits = [(x, slot) for slot in slots if (x := _with_roots(points, slot.values))]
            if not fits:
                continue
            entries, slot = min(fits, key=lambda fit: _unlikeness(*fit))
            is_sure = is_named or not misses(entries, slot.expected(entries))
            if is_sure or key in chains[0].statement.hints:
                mention = Mention(entries, (chains[0], chains[0], chains[-1]))
                yield Found(key, mention, Pin.SYMBOL if is_sure else Pin.VALUE, slot.item)


def _runs_of_points(script: Script, key: str) -> list[list[Chain]]:
    """Return the lists of numbers under one letter that is no result's, apart from new points."""
    new = script.right.problem.new
    stated = set(map(float, new.entries())) if new else set()
    runs: list[list[Chain]] = []
    for chain in script.valued:
        if not (chain.is_number and chain.heads) or script.names.keys(chain):
            continue
        statement, number = chain.statement, chain.entries[0]
        is_computed = number.is_rounded and number.middle not in stated
        if runs and statement.is_listed and runs[-1][-1].place == chain.place - 1:
            runs[-1] += [chain] * (chain.heads[0].text == runs[-1][-1].heads[0].text)
        elif (key in statement.hints or is_computed) and not statement.is_doubted:
            runs.append([chain])
    return runs


def _named_by_lead(chain: Chain, script: Script) -> list[str]:
    """Return what the words before a value are the name of, as in "decision boundary: x = 1"."""
    words = [word for word in chain.statement.lead if word.casefold() not in _FILLERS]
    return [meaning[0].key for meaning in meanings("".join(words), script.scope)]


def _with_roots(points: Sequence[Interval], right: Sequence[float]) -> Coefficients:
    """Return the equation that has these roots, if the right one has as many."""
    a, b, c = right
    is_double = isclose(b * b, 4 * a * c)
    if not a:
        return (ZERO, ONE, -points[0]) if b and len(points) == 1 else ()
    if len(points) != (1 if is_double else 2):
        return ()
    return ONE, -(points[0] + points[-1]), points[0] * points[-1]


def _unlikeness(entries: Coefficients, slot: Slot) -> tuple[int, float]:
    """Return how many entries miss, and by how far: a narrow class has boundaries much alike."""
    expected = slot.expected(entries)
    return len(misses(entries, expected)), dist([entry.middle for entry in entries], expected)
