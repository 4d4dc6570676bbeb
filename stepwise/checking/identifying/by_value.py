"""Matches written values with the slots of the solution, the best evidence first."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from stepwise.checking.comparing.freedoms import VECTORS
from stepwise.checking.identifying.eigensystems import RAW, Eigensystems
from stepwise.checking.identifying.mentions import Found, Mention, Pin, groups_in
from stepwise.checking.identifying.slots import Layer, Slot, is_multiple, misses
from stepwise.checking.identifying.working_values import STATED
from stepwise.checking.working.chains import Certainty, Chain, flat, shape_of
from stepwise.checking.working.systems import orthonormal
from stepwise.core.registry import QUANTITIES
from stepwise.syntax.trees.intervals import Interval
from stepwise.syntax.trees.nodes import Node

# Evidence is counted in digits that agree. So many do not agree by chance.
SELF_EVIDENT, STRONG = 3.0, 6.0
# What a name or a word adds, what the paragraph's topic adds, and what a wrong entry costs.
HINT, TOPIC, MISS = 3.0, 1.5, 2.0
_UNHINTED_DRIFT = 0.001
_MOST_READINGS = 4
_MANY = 4
_ANY_EIGENVECTOR = Slot(RAW, ())

Hints = Callable[[Chain], Collection[str]]


class Match(NamedTuple):
    evidence: float
    mention: Mention
    slot: Slot
    wrong: Sequence[int] = ()
    expected: Sequence[float] = ()
    pin: Pin = Pin.VALUE
    is_evident: bool = True  # or else it only explains the value, and makes no claim

    @property
    def found(self) -> Found:
        slot, mention = self.slot, self.mention
        if slot.key in VECTORS:
            return Found(slot.key, mention, self.pin, label=mention.label)
        return Found(slot.key, mention, self.pin, slot.item, slot.positions)


def digits(entry: Interval) -> float:
    """Return how much it says that this number agrees with another."""
    size = abs(entry.middle)
    if size in (0, 1):
        return 0.5
    if size % 1 == 0:
        return 1 if size < 10 else 2 if size < 100 else 3
    return 3 if (size * 10 % 1 > 1e-9 and size * 4 % 1) or size > 10 else 1.5


class Matcher:
    def __init__(self, layers: Sequence[Layer], systems: Eigensystems, hints: Hints) -> None:
        self._layers, self._systems, self._hints = layers, systems, cache(hints)
        self._shapes = sorted({shape for layer in layers for shape in layer.by_shape})

    def matches(self, chains: Sequence[Chain], open_: Collection[Chain]) -> Iterator[Match]:
        """Yield matches of the open chains, no two of which use the same entry."""
        groups = (group for group in groups_in(chains) if any(c in open_ for c in group.owners))
        found = [match for group in groups for match in self._of_group(group)]
        for chain in open_:
            found += (m for m in self._of_chain(chain) if m.slot.is_working or not chain.is_system)
        found = [match for match in found if not _is_one_of_many(match, chains)]
        plain = {m.mention.owners[0]: m for m in found if _is_plain(m)}
        found = [match for match in found if not _is_otherwise_explained(match, plain)]
        return _disjoint(sorted(found, key=_rank), open_)

    def _of_group(self, group: Mention) -> Iterator[Match]:
        """Yield the matches of each stretch of a list's or a table's rows, and of its columns."""
        height, width = group.shape
        for length in (rows for rows, each in self._shapes if each == width and 1 < rows <= height):
            for start in range(0, (height - length + 1) * width, width):
                stretch = group.part(slice(start, start + length * width), width)
                yield from self._of_array(stretch, may_differ=length == height)
        if width > 1 and group.owners[0].is_number:
            yield from (match for match in self._of_lines(group) if match.slot.key == RAW)
        elif width > 1 and height > 2:
            for column in group.columns():
                yield from (m for m in self._of_array(column) if m.slot.key not in VECTORS)

    def _of_chain(self, chain: Chain) -> Iterator[Match]:
        # The number that a false link ends in is right only by chance, unless words say so.
        is_false = chain.slip and chain.slip.kind == "link" and chain.certainty is Certainty.CERTAIN
        is_chance = is_false and chain.is_number and not self._hints(chain)
        for cells in chain.values[: 0 if is_chance else _MOST_READINGS]:
            mention = Mention.of(chain, cells)
            if not mention.entries[1:]:
                yield from self._of_number(mention)
                continue
            yield from self._of_array(mention)
            if diagonal := mention.diagonal():
                yield from (match for match in self._of_array(diagonal) if match.slot.item is None)
            elif mention.width > 1 and not chain.is_system:
                yield from self._of_lines(mention)
        if chain.slip and chain.slip.kind == "link":
            yield from self._through_earlier_side(chain)

    def _through_earlier_side(self, chain: Chain) -> Iterator[Match]:
        """Yield the slots that the chain begins with, although it ends with something else."""
        written = Mention.of(chain, chain.cells)
        if not chain.earlier or shape_of(chain.earlier[0]) != written.shape:
            return
        earlier = Mention.of(chain, chain.earlier[0])
        for match in (
            self._of_number(earlier) if chain.is_number else self._of_array(earlier, False)
        ):
            is_unspoken = match.slot.key == RAW and self._bonus(earlier, match.slot) < HINT
            if match.is_evident and not match.wrong and not is_unspoken:  # Av lies along one too
                expected = match.slot.expected(written.entries)
                wrong = misses(written.entries, expected)
                yield Match(match.evidence - MISS, written, match.slot, wrong, expected, Pin.SYMBOL)

    def _of_lines(self, mention: Mention) -> Iterator[Match]:
        """Yield the matches of a matrix whose columns or rows are items, as in P or Y."""
        for lines in (mention.columns(), mention.rows()):
            each = (list(self._of_array(line, is_line=True)) for line in lines)
            matches = [max(found, key=lambda match: match.evidence) for found in each if found]
            exact = [match for match in matches if not match.wrong]
            keys = {RAW if match.slot.key in VECTORS else match.slot.key for match in exact}
            if len(keys) != 1 or len(exact) < len(lines) - 1:
                continue
            # The words around the matrix count once, and not for each line.
            evidence = (
                sum(m.evidence for m in exact) - HINT * (len(exact) - 1) * exact[0].is_evident
            )
            if keys == {RAW}:
                yield from self._of_basis(mention, exact, len(lines), evidence)
            elif all(_is_line_of_result(match.slot) for match in exact):
                matches = [m for m in matches if m.slot.key in keys and not m.slot.is_working]
                if len(matches) == len(lines):
                    yield from (match._replace(evidence=evidence) for match in matches)

    def _of_basis(
        self, mention: Mention, exact: Sequence[Match], count: int, evidence: float
    ) -> Iterator[Match]:
        families = [tuple(self._systems.items_of_vector(m.mention.entries)) for m in exact]
        is_basis = all(families.count(family) <= len(family) for family in families)
        is_basis &= len(orthonormal(match.mention.middles for match in exact)) == len(exact)
        if is_basis and (len(exact) == count or evidence >= STRONG):
            pin = Pin.VALUE if len(exact) == count else Pin.WORDS
            is_evident = evidence >= SELF_EVIDENT
            yield Match(evidence, mention, _ANY_EIGENVECTOR, pin=pin, is_evident=is_evident)

    def _bonus(self, mention: Mention, slot: Slot) -> float:
        """Return the evidence of the names and words around a value."""
        first, last = mention.owners[0], mention.owners[-1]
        if slot.is_working:
            is_stated = slot.key in STATED and bool(first.heads)
            return HINT * (
                is_stated and first.heads[0] == Node("name", QUANTITIES[slot.key].symbol)
            )
        keys = VECTORS if slot.key in VECTORS else (slot.key,)
        hints = (*self._hints(first), *self._hints(last))
        if ranks := [hints.index(key) for key in keys if key in hints]:
            return HINT + 0.5 / (1 + min(ranks))
        return TOPIC * any(key in first.statement.topics for key in keys)

    def _of_number(self, mention: Mention) -> Iterator[Match]:
        entry, chain = mention.entries[0], mention.owners[0]
        hints = chain.statement.hints
        is_spoken_for = bool(hints) and QUANTITIES[hints[0]].shape == "number"
        is_percentage = chain.is_percentage
        # A round result of a formula that holds has as many digits as the formula gives.
        unrounded = flat(chain.earlier[0])[:1] if chain.earlier and chain.is_verified else []
        weight = max(map(digits, (entry, *unrounded)))
        for slot in (slot for layer in self._layers for slot in layer.like([entry], 1)):
            bonus, (value,) = self._bonus(mention, slot), slot.expected([entry])
            if is_spoken_for and not bonus and slot.key not in hints:
                continue
            is_share = not slot.is_working and QUANTITIES[slot.key].law == "shares"
            if is_percentage and not (slot.is_working or is_share):
                continue
            if is_share and entry.middle > 1 and not (is_percentage or entry.is_rounded):
                continue  # a whole number is no percentage unless it says so
            if _is_length(chain) and not (slot.is_working or bonus):
                continue
            if misses([entry], [value]) if bonus else misses([entry], [value], _UNHINTED_DRIFT):
                continue
            gap = 0 if entry.middle == value else abs(entry.middle - value) / (entry.size or 1)
            # One entry of something larger is less likely to be meant than a whole number is.
            is_entry = bool(slot.positions) and slot.item is not None
            evidence = weight + bonus - 0.4 * is_entry - min(10 * gap, 0.3)
            is_meant = chain.is_asserted or entry.middle % 1 > 0
            is_telling = weight + bonus >= SELF_EVIDENT and not (is_entry and _is_setting(chain))
            yield Match(evidence, mention, slot, is_evident=is_meant and is_telling)

    def _of_array(
        self, mention: Mention, may_differ: bool = True, is_line: bool = False
    ) -> Iterator[Match]:
        """Yield the slots of its shape. Unless it `may_differ`, it is part of a longer list."""
        entries, weights = mention.entries, list(map(digits, mention.entries))
        is_one_chain = is_line or mention.owners[0] is mention.owners[-1]
        may_be_vector = may_differ and (is_one_chain or all(c.heads for c in mention.chains))
        if may_be_vector and mention.width == 1 and self._systems.items_of_vector(entries):
            # Its longest entry only sets the length, unless that is a unit's.
            free = max(weights) * (not is_one_chain or max(weights) < SELF_EVIDENT)
            evidence = sum(weights) - free + self._bonus(mention, _ANY_EIGENVECTOR)
            is_evident = is_one_chain and evidence >= SELF_EVIDENT
            yield Match(evidence, mention, _ANY_EIGENVECTOR, is_evident=is_evident)
        most_wrong = max(1, len(entries) // 4) + (mention.width == mention.shape[0])
        are_lengths = all(map(_is_length, mention.owners))
        alike = (layer.agreeing(entries, mention.width, most_wrong) for layer in self._layers)
        for slot, expected, wrong in (each for found in alike for each in found):
            is_free = slot.has_free_length
            if is_free and not may_be_vector:
                continue
            agreeing = [weight for at, weight in enumerate(weights) if at not in wrong]
            agreed = sum(agreeing) - max(agreeing, default=0) * is_free
            match, bonus = Match(agreed, mention, slot, wrong, expected), self._bonus(mention, slot)
            is_unspoken = not (bonus or slot.is_working)
            if is_unspoken and (are_lengths or slot.values in self._layers[0].samples):
                continue  # the data and lengths show nothing, though a result may equal them
            if wrong and slot.item is None and QUANTITIES[slot.key].sizes == "cp":
                continue  # among so many books' forms, one is always near
            if wrong and slot.key in STATED and misses(entries, expected, _UNHINTED_DRIFT) != wrong:
                continue  # a copy of the data has no rounding to drift by
            if wrong:
                yield from _with_one_slip(match, bonus, may_differ, is_one_chain)
            elif slot.is_working or slot.key not in VECTORS:
                is_evident = agreed + bonus >= SELF_EVIDENT + 0.5 * (not is_one_chain)
                yield match._replace(evidence=agreed + bonus, is_evident=is_evident)


def _is_length(chain: Chain) -> bool:
    return chain.is_number and chain.sides[0].node.kind == "bars"


def _is_setting(chain: Chain) -> bool:
    """Return whether a word is set to 0 or 1, as in axis=0."""
    return not chain.heads and not chain.earlier and abs(chain.entries[0].middle) in (0, 1)


def _is_line_of_result(slot: Slot) -> bool:
    return not slot.is_working and QUANTITIES[slot.key].shape not in ("matrix", "matrices")


def _with_one_slip(
    match: Match, bonus: float, may_differ: bool, is_one_chain: bool
) -> Iterator[Match]:
    """Yield a match that has wrong entries, if they are few and the rest says enough."""
    agreed, (height, width), is_working = match.evidence, match.mention.shape, match.slot.is_working
    size = height * width
    # A symmetric matrix has most of its entries twice.
    places = {frozenset(divmod(at, width)) if height == width else at for at in match.wrong}
    least = 1 if bonus and may_differ else SELF_EVIDENT - 0.5 * is_working
    if size == 2 and not (bonus or is_working) and match.slot.positions:
        return  # one number agrees with some part of a result by chance
    if len(places) > max(1, size // 5) or agreed < least:
        return
    is_spoken = bonus >= HINT and all(chain.is_asserted for chain in match.mention.chains)
    is_whole = may_differ and (is_one_chain or size > 2 or is_spoken)
    if is_whole or agreed >= STRONG or (is_working and size > 3):
        pin = Pin.SYMBOL if agreed >= STRONG and may_differ else Pin.WORDS
        yield match._replace(evidence=agreed + min(bonus, TOPIC) - MISS + 0.1 * may_differ, pin=pin)


def _is_one_of_many(match: Match, chains: Sequence[Chain]) -> bool:
    """Return whether a vector stands among many of its multiples, as points on an axis do."""
    mention = match.mention
    if match.slot is not _ANY_EIGENVECTOR or mention.width > 1 or mention.chains[1:]:
        return False
    at = bisect_left(chains, mention.owners[0].place, key=attrgetter("place"))
    near = chains[max(at - _MANY + 1, 0) : at + _MANY]
    alike = (x.entries for x in near if len(x.entries) == len(mention.entries))
    return len({x[0].middle for x in alike if is_multiple(x, mention.middles)}) >= _MANY


def _is_plain(match: Match) -> bool:
    is_sure = match.evidence >= HINT + SELF_EVIDENT - 1
    return is_sure and not match.wrong and not match.mention.chains[1:]


def _is_otherwise_explained(match: Match, plain: dict[Chain, Match]) -> bool:
    """Return whether the entry that is off is plainly something else, and only stands nearby."""
    others = (plain.get(match.mention.owners[at]) for at in match.wrong)
    return any(other and other.slot.key != match.slot.key for other in others)


def _rank(match: Match) -> tuple[bool, float, bool, int]:
    is_stray = not match.is_evident and not match.mention.entries[1:]
    return is_stray, -match.evidence, match.slot.is_working, match.mention.owners[0].place


def _disjoint(ranked: Sequence[Match], open_: Collection[Chain]) -> Iterator[Match]:
    used: dict[Chain, Match] = {}
    explained: set[Chain] = set()
    places: set[tuple[Chain, str, int | None, tuple[int, ...]]] = set()
    for match in ranked:
        chains, slot = match.mention.chains, match.slot
        place = chains[0], slot.key, slot.item, slot.positions
        if place in places or not (match.is_evident or explained.isdisjoint(chains)):
            continue
        if all(chain in open_ and _may_share(used.get(chain), match) for chain in chains):
            places.add(place)
            if not chains[1:]:
                explained.add(chains[0])
            if match.is_evident or len(chains) == 1 < len(match.mention.entries):
                used.update(dict.fromkeys(chains, match))
            yield match


def _may_share(earlier: Match | None, match: Match) -> bool:
    """Return whether a chain may serve both matches, as a matrix does for each of its columns."""
    if earlier is None:
        return True
    first, second, key = earlier.mention, match.mention, match.slot.key
    if len(first.entries) == len(second.entries) == len(second.owners[0].entries) == 1:
        # A number may be two things at once, as the dropped eigenvalue is the error.
        is_whole = not match.slot.is_working and QUANTITIES[key].shape == "number"
        return is_whole and key != earlier.slot.key and key in second.owners[0].statement.hints
    are_parts = all(len(m.entries) < sum(len(c.entries) for c in m.chains) for m in (first, second))
    is_alike = earlier.slot.key == key and first.shape == second.shape
    return are_parts and is_alike and first[:2] != second[:2]
