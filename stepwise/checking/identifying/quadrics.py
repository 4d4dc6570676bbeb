"""Finds the discriminant functions and the boundaries among a work's formulas in the features."""

import re
from collections.abc import Iterator, Sequence
from math import dist, isclose

from stepwise.checking.identifying.mentions import Found, Mention, Pin
from stepwise.checking.identifying.script import Script
from stepwise.checking.identifying.slots import Slot, is_multiple, misses
from stepwise.checking.working.chains import Chain, flat
from stepwise.checking.working.equations import ZERO_SIDE
from stepwise.core.registry import RESULTS
from stepwise.numbers.polynomial import monomials
from stepwise.syntax.names import meanings
from stepwise.syntax.trees.intervals import ONE, ZERO, Interval, Terms
from stepwise.syntax.trees.nodes import Node, names_in, spelling

_ALPHABETS = ("xyz", "uvw", "y", "r")
_LETTER = re.compile(r"[a-z]\d*")
_ORDERS = ("<", ">", "≤", "≥")
_FILLERS = ("the", "is", "are", "at", "lies", "point", "points", "为", "為", "是")
_TELLING_TERMS = 3  # besides the one that sets the scale
_NEAR = 3  # rows

Coefficients = tuple[Interval, ...]


def quadrics_in(script: Script) -> Iterator[Found]:
    keys = [key for key in script.right.computed if key in RESULTS and RESULTS[key].is_quadric]
    equation = next((key for key in keys if RESULTS[key].is_equation), "")
    function = next((key for key in keys if key != equation), "")
    if not keys:
        return
    reader = _Reader(script)
    for chain in (each for each in script.chains if not each.statement.is_comment):
        found = reader.as_function(chain, function) if function else None
        if found := found or (reader.as_boundary(chain, equation) if equation else None):
            reader.found.append(found)
    yield from reader.found
    if equation and script.right.problem.feature_count == 1:
        yield from reader.by_points(equation)


class _Reader:
    def __init__(self, script: Script) -> None:
        self.found: list[Found] = []
        self._script, self._count = script, script.right.problem.feature_count
        self._slots: dict[str, list[Slot]] = {}

    def as_function(self, chain: Chain, key: str) -> Found | None:
        """Return a formula that is named after a class, as g₂(x) = … and d₂ = … are."""
        names, last = self._script.names, self.found[-1] if self.found else None
        goes_on = last and chain.statement.is_listed and last.chain.place == chain.place - 1
        is_listed = last and goes_on and last.pin is Pin.KEY and not chain.sides[1:]
        entries = self._coefficients(chain.form) or self._as_constant(chain)
        if not entries:
            return None
        if last and is_listed and last.key == key:
            return _found(key, entries, chain, Pin.KEY, (last.item or 0) + 1)
        if key in names.keys(chain):
            return _found(key, entries, chain, Pin.KEY, self._class_of(chain.sides[0].node) or 0)
        named = self._class_of(chain.heads[0]) if chain.heads else None
        if named is None or self._is_feature(spelling(chain.heads[0])):
            return None
        linear = slice(-1 - self._count, -1)  # which no book's convention changes
        slots = self._slots_of(key)
        fitting = [x.item for x in slots if is_multiple(entries[linear], x.values[linear])]
        is_usual = bool(names.keys(chain)) or spelling(chain.heads[0])[0] == RESULTS[key].symbol
        item = named if named in fitting or not fitting or is_usual else fitting[0]
        return _found(key, entries, chain, Pin.SYMBOL if is_usual else Pin.WORDS, item)

    def _as_constant(self, chain: Chain) -> Coefficients:
        """Return the linear function of a class at the origin, which stands above the others."""
        following = self._script.chains[chain.place + 1 : chain.place + 2]
        if not (chain.is_number and chain.heads and following and following[0].heads):
            return ()
        other = self._coefficients(following[0].form)
        is_linear = bool(other) and not any(x.middle for x in other[: -1 - self._count])
        is_alike = is_linear and following[0].pattern == chain.pattern
        return (*[ZERO] * (len(other) - 1), chain.entries[0]) if is_alike else ()

    def _class_of(self, head: Node) -> int | None:
        """Return the class whose label or number is the subscript of a name."""
        label = (head.parts[0] if head.parts else head).subscript
        classes = self._script.right.problem.classes
        numbers = [str(at) for at in range(1, len(classes) + 1)]
        return next((each.index(label) for each in (classes, numbers) if label in each), None)

    def as_boundary(self, chain: Chain, key: str) -> Found | None:
        """Return an equation, a rule or a log-odds as the boundary that it is most like."""
        script, statement = self._script, chain.statement
        is_named = key in script.names.keys(chain)
        is_spoken = is_named or key in (*statement.hints, *statement.topics[:1])
        if chain.sides[1:] and chain.sides[-1] is not statement.sides[-1]:
            return None  # a value at one point, which is then compared
        names = (name for side in chain.sides[-2:] for name in names_in(side.node))
        is_evaluated = chain.heads and chain.sides[2:] and chain.sides[-1].node != ZERO_SIDE
        is_plain = all(map(self._is_feature, names)) and not is_evaluated
        entries = self._coefficients(chain.zero) if is_plain else ()
        is_equation = bool(entries)
        if not (entries := entries or self._coefficients(self._implied(chain, is_spoken))):
            return None
        slot = min(self._slots_of(key), key=lambda each: _unlikeness(entries, each))
        wrong = misses(entries, slot.expected(entries))
        terms = [at for at, entry in enumerate(entries) if entry.middle]
        agreeing = len(set(terms).difference(wrong)) - 1
        goes_on = is_equation and not statement.lead and self._follows_a_boundary(chain)
        needed = _TELLING_TERMS - is_equation - (not wrong or goes_on)
        if is_named or (len(wrong) <= 1 and agreeing >= needed):
            pin = Pin.SYMBOL
        elif is_equation and (is_spoken or len(terms) > 2):
            pin = Pin.WORDS
        elif terms[1:] and (is_equation or is_spoken or len(terms) > 2):
            pin = Pin.VALUE
        else:
            return None
        return _found(key, entries, chain, pin, slot.item)

    def _implied(self, chain: Chain, is_spoken: bool) -> Terms | None:
        """Return what is zero on the border of a rule such as x + y > 3, or of x₂ = 1."""
        others = self._script.chains[chain.place + 1 : chain.place + 2]
        bound = next((each for each in others if each.statement is chain.statement), None)
        if chain.form and bound:
            is_rule = bound.is_number and bound.sides[0].relation in _ORDERS
            return chain.form + -Terms.of(bound.entries[0]) if is_rule else None
        if chain.is_number and chain.heads and is_spoken and self._count > 1:
            return Terms({(spelling(chain.heads[0]),): ONE, (): -chain.entries[0]})
        return chain.form if chain.heads or chain.sides[1:] else None

    def by_points(self, key: str) -> Iterator[Found]:
        """Yield the boundaries of one feature that are given by their points: x = 3.85 or -3.18."""
        slots = self._slots_of(key)
        are_apart = len(slots) > 1 and not any(slot.values[0] for slot in slots)
        for run in self._runs_of_points(key):
            is_named = key in self._named_by_lead(run[0]) or (
                self._follows_a_boundary(run[0]) and run[0].entries[0].is_rounded
            )
            for chains in ([chain] for chain in run) if are_apart else [run]:
                signs = (chain.values[: 1 + chain.has_both_signs] for chain in chains)
                points = [flat(cells)[0] for each in signs for cells in each]
                fits = [
                    (misses(entries, slot.expected(entries)), slot, entries)
                    for slot in slots
                    if (entries := _with_roots(points, slot.values))
                ]
                if not fits:
                    continue
                wrong, slot, entries = min(fits, key=lambda fit: len(fit[0]))
                is_sure = not wrong or (is_named and len(slots) == 1 and _is_point(chains[0]))
                if is_sure or key in chains[0].statement.hints:
                    mention = Mention(entries, (chains[0], chains[0], chains[-1]))
                    yield Found(key, mention, Pin.SYMBOL if is_sure else Pin.VALUE, slot.item)

    def _runs_of_points(self, key: str) -> list[list[Chain]]:
        new = self._script.right.problem.new
        stated = set(map(float, new.entries())) if new else set()
        runs: list[list[Chain]] = []
        for chain in self._script.valued:
            if not (chain.is_number and chain.heads) or self._script.names.keys(chain):
                continue
            statement, number = chain.statement, chain.entries[0]
            if runs and statement.is_listed and runs[-1][-1].place == chain.place - 1:
                runs[-1] += [chain] * (chain.heads[0].text == runs[-1][-1].heads[0].text)
            elif key in statement.hints or (number.middle not in stated and number.is_rounded):
                runs += [[chain]] * (not statement.is_doubted)
        return runs

    def _follows_a_boundary(self, chain: Chain) -> bool:
        equations = (each.chain for each in self.found if RESULTS[each.key].is_equation)
        rows = (chain.statement.row - each.statement.row for each in equations)
        return any(0 <= distance <= _NEAR for distance in rows)

    def _named_by_lead(self, chain: Chain) -> list[str]:
        """Return what the words before a value are the name of, as in "boundary: x = 1"."""
        words = [word for word in chain.statement.lead if word.casefold() not in _FILLERS]
        return [meaning[0].key for meaning in meanings("".join(words), self._script.scope)]

    def _slots_of(self, key: str) -> list[Slot]:
        if key not in self._slots:
            items = enumerate(self._script.right.items(key))
            self._slots[key] = [Slot(key, tuple(item.floats), 1, at) for at, item in items]
        return self._slots[key]

    def _is_feature(self, name: str) -> bool:
        return bool(self._coefficients(Terms({(name,): ONE})))

    def _coefficients(self, form: Terms | None) -> Coefficients:
        """Return those of a quadric, if its unknowns are the features: x₁, x₂, or else x, y."""
        terms: dict[tuple[str, ...], Interval] = {}
        for factors, coefficient in form.coefficients.items() if form else ():
            term = tuple(sorted(_LETTER.findall("".join(factors).lower())))  # xy is x times y
            terms[term] = terms.get(term, ZERO) + coefficient
        unknowns, count = {name for term in terms for name in term}, self._count
        numbered = ([f"{letter}{at + 1}" for at in range(count)] for letter in "xr")
        for names in (*numbered, *(list(letters[:count]) for letters in _ALPHABETS)):
            if len(names) == count and unknowns and unknowns <= set(names):
                order = [tuple(sorted(names[at] for at in each)) for each in monomials(count)]
                return tuple(terms.get(x, ZERO) for x in order) if terms.keys() <= {*order} else ()
        return ()


def _found(key: str, entries: Coefficients, chain: Chain, pin: Pin, item: int | None) -> Found:
    return Found(key, Mention(entries, (chain,) * len(entries)), pin, item)


def _is_point(chain: Chain) -> bool:
    return chain.heads[0] == Node("name", "x")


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
