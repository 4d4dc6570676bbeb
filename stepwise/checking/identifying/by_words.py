"""The values that match nothing, where words say what they are and the work lacks that result."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from stepwise.checking.comparing.freedoms import VECTORS
from stepwise.checking.identifying.eigensystems import Eigensystems
from stepwise.checking.identifying.mentions import Found, Mention, Pin, groups_in
from stepwise.checking.identifying.script import Script
from stepwise.checking.identifying.slots import Layer, Slot
from stepwise.checking.working.chains import Chain
from stepwise.core.registry import RESULTS
from stepwise.syntax.names import cues_in


class Vacancies:
    """The results, and the entries of results, that a work has not been found to give."""

    def __init__(
        self, script: Script, layers: Sequence[Layer], systems: Eigensystems, found: Sequence[Found]
    ) -> None:
        self._script, self._layers, self._systems = script, layers, systems
        self._filled = {(each.key, each.item or 0) for each in found if not each.positions}
        for each in found:
            if RESULTS[each.key].shape == "numbers" and each.key != "eigenvalues":
                items = each.positions or range(len(each.mention.entries))
                self._filled.update((each.key, item) for item in items)
        self._entries = {(each.key, each.item or 0, at) for each in found for at in each.positions}

    def filled_from(
        self, chains: Collection[Chain], refuted: Collection[tuple[Chain, str]]
    ) -> Iterator[Found]:
        """Yield a result for some of the chains: lists first, and then the last value said."""
        groups = groups_in([c for c in chains if c.is_asserted or c.statement.is_listed])
        singles = [Mention.of(chain, chain.cells) for chain in chains if not chain.unknown]
        free = set(chains)
        for mention in (*sorted(groups, key=lambda group: -len(group.entries)), *singles[::-1]):
            if not free.issuperset(mention.owners) or not _may_be_result(mention):
                continue
            chain = mention.owners[0]
            keys = (key for key in self._spoken_of(mention) if (chain, key) not in refuted)
            if found := next(filter(None, (self._placed(mention, key) for key in keys)), None):
                free.difference_update(mention.owners)
                self._filled.add((found.key, found.item or 0))
                yield found

    def _spoken_of(self, mention: Mention) -> Sequence[str]:
        script, chain = self._script, mention.owners[0]
        statement, right = chain.statement, script.right
        if mention.entries[1:]:
            return script.hints(chain) or statement.topics[:2]
        # A sentence has many numbers, so the words must be its own, or it must be worked out.
        topics = () if statement.lead else statement.topics
        nearby = (statement.hints or topics)[:2] if chain.earlier else ()
        return [
            *script.names.keys(chain),
            *cues_in(" ".join(statement.lead), script.scope)[::-1],
            *(key for key in nearby if key in right.computed and right.has_at_most(1, key)),
        ]

    def _placed(self, mention: Mention, key: str) -> Found | None:
        if key in VECTORS:
            found = Found(key, mention, Pin.WORDS, label=mention.label)
            return found if self._may_be_vectors(mention) else None
        if key == "eigenvalues":
            mention = mention.diagonal() or mention
            fits = mention.width == 1 and len(mention.entries) <= self._script.right.problem.order
            return Found(key, mention, Pin.WORDS) if fits else None

        if mention.owners[0].is_percentage and RESULTS[key].law not in ("shares", "probabilities"):
            return None

        def distance(slot: Slot) -> float:
            pairs = zip(mention.entries, slot.expected(mention.entries), strict=True)
            return sum(abs(entry.middle - value) for entry, value in pairs)

        slots = (slot for layer in self._layers for slot in layer.by_shape.get(mention.shape, ()))
        vacant = [slot for slot in slots if slot.key == key and self._is_vacant(slot)]
        if not vacant:
            return None
        nearest = min(vacant, key=distance)
        return Found(key, mention, Pin.WORDS, nearest.item, nearest.positions)

    def _may_be_vectors(self, mention: Mention) -> bool:
        order = self._script.right.problem.order
        if mention.chains[1:] or mention.shape not in ((order, 1), (order, order)):
            return False
        if mention.width == 1 or mention.owners[0].heads:
            return True
        lines = (*mention.rows(), *mention.columns())
        return any(self._systems.items_of_vector(line.entries) for line in lines)

    def _is_vacant(self, slot: Slot) -> bool:
        key, is_scores = slot.key, RESULTS[slot.key].shape == "scores"
        if not self._script.is_expected(key) or RESULTS[key].sizes == "cp":
            return False  # for which words do not say the class and the point
        if slot.is_working or any((key, slot.item, at) in self._entries for at in slot.positions):
            return False
        if is_scores and (slot.item or 0) >= len(self._script.right.values[key]):
            return False  # along an axis that is not kept
        if slot.item is None:
            count = len(self._script.right.values[key])  # any more are the zeros of a larger matrix
            # Words alone do not say that a number is the rest of a list.
            items = slot.positions if slot.positions[1:] else range(count)
            return max(slot.positions) < count and not any(
                (key, at) in self._filled for at in items
            )
        # Words alone do not say which entry or row is meant, except for one class's scores.
        is_part = bool(slot.positions) and slot.width == 1 and not (is_scores and slot.values[1:])
        return not is_part and (key, slot.item) not in self._filled


def _may_be_result(mention: Mention) -> bool:
    first, *others = chains = mention.chains
    if first.is_system:
        return False
    if not others:
        is_formula = first.sides[1:] and not first.heads and not first.statement.lead
        return first.is_asserted and not first.step and not (is_formula and mention.width > 1)
    if 2 * sum(chain.is_explained for chain in chains) >= len(chains):
        return False
    if all(b.statement.is_listed and b.place == a.place + 1 for a, b in pairwise(chains)):
        return True
    is_column = len({chain.statement.row for chain in chains}) == len(chains)
    is_family = len({chain.pattern for chain in chains}) == 1 and bool(first.sides[1:])
    return (is_column or is_family or mention.width > 1) and all(c.is_asserted for c in chains)
