"""One pass over a work's values: by their names, by value, as known mistakes, and by words."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from stepwise.checking.comparing.freedoms import VECTORS
from stepwise.checking.identifying.axes import along_direction, is_unnumbered, with_axes
from stepwise.checking.identifying.boundaries import boundaries_in
from stepwise.checking.identifying.by_name import Proposal
from stepwise.checking.identifying.by_value import SELF_EVIDENT, Match, Matcher
from stepwise.checking.identifying.by_words import Vacancies
from stepwise.checking.identifying.claims import merged
from stepwise.checking.identifying.discriminants import discriminants_in
from stepwise.checking.identifying.eigensystems import Eigensystems
from stepwise.checking.identifying.mentions import Found, Pin
from stepwise.checking.identifying.polynomials import POLYNOMIAL, polynomials_in
from stepwise.checking.identifying.script import Script
from stepwise.checking.identifying.slots import Layer, Slot, misses
from stepwise.checking.identifying.working_values import STATED, along
from stepwise.checking.working.chains import Certainty, Chain
from stepwise.core.registry import RESULTS
from stepwise.core.work import Slip

_MOST_VECTORS = 20
_OWN_DRIFT = 0.005
_CUMULATIVE = re.compile(
    r"(?i)(?:cumulative|累[计計积積]).*(?:率|比|proportion|share|ratio|percent)"
)
_SPECTRAL = (*VECTORS, "eigenvalues")


class Layers(NamedTuple):
    """What a value is held against."""

    right: Sequence[Layer]
    mistaken: Callable[[str], list[Layer]]  # a step's values after each mistake in it
    own: Sequence[Layer] = ()  # what the work's own errors lead to


class Round:
    def __init__(
        self,
        script: Script,
        named: Mapping[Chain, Proposal],
        layers: Layers,
        refuted: Collection[tuple[Chain, str]],
    ) -> None:
        self._script, self._named, self._layers, self._refuted = script, named, layers, refuted
        self._all_layers = [*layers.right, *layers.own]
        self._systems = Eigensystems([script.right, *(layer.run for layer in layers.own)])
        self._found: list[Found] = []
        self._open = dict.fromkeys(script.valued)
        self._doubtful: dict[Chain, Proposal] = {}  # named, but perhaps something else
        self.along: list[tuple[str, float]] = []  # the working of its own vectors, by step

    def identified(self) -> list[Found]:
        script = self._script
        self._take(*polynomials_in(script), *discriminants_in(script))
        self._take(*boundaries_in(script, {each.chain for each in self._found}))
        for chain, proposal in self._named.items():
            if self._is_settled(proposal):
                self._take(*proposal.found, *self._also_said(proposal.first))
            elif any((chain, key) not in self._refuted for key in self._keys_of(proposal)):
                self._doubtful[chain] = proposal
        for chain in script.names.errors if script.is_answer_list else ():
            if chain not in self._named:
                self._open.pop(chain, None)
        if self._open:
            self._match_values()
            self._mark_own_working()
            self._note_false_totals()
            self._take(*self._mistaken())
            vacancies = Vacancies(script, self._all_layers, self._systems, self._found)
            self._take(*vacancies.filled_from(self._open, self._refuted))
        found = self._found
        if not script.is_answer_list:
            found = along_direction(with_axes(found, self._systems, script), script)
        elif any(is_unnumbered(each, found) for each in found if each.key in _SPECTRAL):
            found = with_axes(found, self._systems, script)
        worked = filter(script.can_judge, found)
        kept = [each for each in worked if (each.chain, each.key) not in self._refuted]
        return merged(kept, script.right, script.is_answer_list)

    def _take(self, *found: Found) -> None:
        self._found += found
        for chain in (chain for each in found for chain in each.mention.owners):
            self._open.pop(chain, None)

    def _is_settled(self, proposal: Proposal) -> bool:
        """Return whether a name is to be taken at its word, with no look at other meanings."""
        first = proposal.first
        if self._script.is_answer_list:
            return proposal.holds and (first.chain, first.key) not in self._refuted
        is_weak = first.pin <= Pin.WORDS and first.chain.is_number
        return proposal.holds and not first.positions and not is_weak

    def _also_said(self, found: Found) -> Iterator[Found]:
        """Yield what else words call a named number, as in "the error is σ₂ = 3"."""
        script = self._script
        for key in found.chain.statement.hints[:1] if found.chain.is_number else ():
            other = Found(key, found.mention, Pin.VALUE)
            if key != found.key and RESULTS[key].shape == "number" and script.fit(other).holds:
                yield other

    def _keys_of(self, proposal: Proposal) -> Sequence[str]:
        """Return what a name may be. In a write-up, a vector's name does not settle its length."""
        key, first = proposal.first.key, proposal.first
        is_vector = key in VECTORS and first.label and not self._script.is_answer_list
        return VECTORS if is_vector else [key]

    def _is_refuted(self, match: Match) -> bool:
        return any((chain, match.slot.key) in self._refuted for chain in match.mention.chains)

    def _match_values(self) -> None:
        script, doubtful = self._script, self._doubtful
        answers = (p for p in doubtful.values() if script.is_answer_list or p.first.pin is Pin.KEY)
        listed = {chain: proposal.first.chain for proposal in answers for chain in proposal.chains}
        matcher = Matcher(self._all_layers, self._systems, script.hints)
        matches = list(matcher.matches(script.valued, self._open))
        given = self._given_elsewhere(matches)
        for match in matches:
            if self._is_refuted(match) and not match.slot.is_working:
                continue
            chain = match.mention.owners[0]
            named = doubtful.get(chain) or doubtful.get(listed.get(chain, chain))
            if named and not self._overrules(match, named.first, given):
                chain.is_explained |= match.is_evident and not match.wrong
            else:
                self._accept(match, named.first if named else None)
        for chain, proposal in doubtful.items():
            if chain in self._open:
                self._take(*proposal.found)

    def _given_elsewhere(self, matches: Sequence[Match]) -> set[str]:
        """Return the results that the work has apart from the values that are named as others."""
        plain = (m for m in matches if m.is_evident and not m.wrong and not m.slot.is_working)
        keys = {match.mention.owners[0]: match.slot.key for match in plain}
        unnamed = (key for chain, key in keys.items() if chain not in self._doubtful)
        return {key for key in unnamed if not RESULTS[key].class_names} | {
            proposal.first.key
            for chain, proposal in self._named.items()
            if proposal.holds or (chain not in keys and proposal.first.pin > Pin.WORDS)
        }

    def _accept(self, match: Match, named: Found | None) -> None:
        chains = match.mention.chains
        for chain in chains if match.is_evident or not chains[1:] else ():
            chain.step = match.slot.key
            is_telling = match.is_evident or bool(match.mention.entries[1:])
            chain.is_explained = is_telling and not chain.siblings and match.pin is not Pin.WORDS
            is_unspoken = chain.is_number and not chain.heads and not chain.statement.hints
            if match.is_evident or is_unspoken:
                self._open.pop(chain, None)
                self._doubtful.pop(chain, None)
        if match.wrong:
            self._note_near_miss(match)
        if match.is_evident and not match.slot.is_working:
            found = match.found
            if match.wrong and named and named.key == found.key:
                found = found._replace(pin=max(found.pin, named.pin))
            self._found.append(found)

    def _overrules(self, match: Match, named: Found, given: Collection[str]) -> bool:
        """Return whether a value is rather what it matches than what it is called."""
        slot, script = match.slot, self._script
        if named.pin is Pin.KEY or not match.is_evident:
            return False
        if named.key in _SPECTRAL and slot.key in _SPECTRAL and not slot.is_working:
            return False
        if script.is_answer_list:
            return not match.wrong and _answer_may_be(slot, named, script)
        is_sample = RESULTS[named.key].shape == "samples" and bool(named.positions[1:])
        if (named.positions and not is_sample) or named.pin is Pin.WORDS:
            return True
        if slot.is_working:
            return False
        if slot.key == named.key:
            # y₁ may be the scores of the first class, or those along the first axis.
            return RESULTS[slot.key].shape == "scores"
        if match.wrong or slot.key in given:
            return False
        size = len(named.mention.entries)
        is_directed = named.key in (*VECTORS, "direction")
        return is_directed or size <= 2 or 2 * script.fit(named).wrong_count > size

    def _note_near_miss(self, match: Match) -> None:
        """Note an entry of working that is not the solution's, where all the others are."""
        mention = match.mention
        chain = mention.owners[match.wrong[0]]
        if chain.is_system and (chain.is_verified or chain.sides[0].relation == "→"):
            return
        chain.is_explained, chain.siblings = False, mention
        if not match.slot.is_working or chain.unknown:
            return
        start = mention.owners.index(chain)
        own = {at - start: match.expected[at] for at in match.wrong if mention.owners[at] is chain}
        slip = Slip("value", chain.line, chain.worked_sides, tuple(own), tuple(own.values()))
        is_copy = match.slot.key in STATED and not mention.chains[1:] and len(mention.entries) > 3
        is_sure = (match.pin is Pin.SYMBOL or is_copy) and not self._layers.own
        chain.note(slip, Certainty.LIKELY if is_sure else Certainty.SUSPECT)

    def _mark_own_working(self) -> None:
        """Recognize the norms and products of the work's own vectors."""
        right = self._script.right
        vectors = (each.mention for each in self._found if each.key in (*VECTORS, "direction"))
        whole = [each.middles for each in vectors if each.shape == (right.problem.order, 1)]
        self.along = [pair for vector in whole[:_MOST_VECTORS] for pair in along(vector, right)]
        for chain in (chain for chain in self._open if chain.is_number and not chain.is_explained):
            for step, value in self.along:
                if not misses(chain.entries, [value], _OWN_DRIFT):
                    chain.step, chain.is_explained = step, True

    def _note_false_totals(self) -> None:
        """Note a cumulative share that is worked out, and is none of the running totals."""
        totals = self._layers.right[0].working_numbers.get("variance_ratio", ())
        worked = [c for c in self._open if c.is_number and c.earlier and not c.is_explained]
        for chain in (
            c for c in worked if totals and _CUMULATIVE.search("".join(c.statement.lead))
        ):
            if all(misses(chain.entries, [total]) for total in totals):
                chain.note(Slip("value", chain.line, chain.worked_sides), Certainty.LIKELY)
                chain.step = "variance_ratio"
                del self._open[chain]

    def _mistaken(self) -> Iterator[Found]:
        """Yield the values that a known mistake gives for a result which the work lacks."""
        script = self._script

        def hints(chain: Chain) -> list[str]:
            keys = script.hints(chain)
            return [*keys, *(f"new_{key}" for key in keys if f"new_{key}" in script.scope.keys)]

        unknown = {c: None for c in self._open if c.is_asserted and not c.is_explained}
        spoken = {key for chain in unknown for key in (*hints(chain), *chain.statement.topics)}
        lacking = spoken - {each.key for each in self._found} - {*VECTORS, POLYNOMIAL}
        if layers := [layer for key in sorted(lacking) for layer in self._layers.mistaken(key)]:
            for match in Matcher(layers, Eigensystems([]), hints).matches(script.valued, unknown):
                is_number = not match.mention.entries[1:]  # which many a mistake gives by chance
                is_whole = not match.slot.positions or match.slot.item is None
                is_plain = not match.wrong and match.evidence > SELF_EVIDENT + 1 + is_number
                if is_whole and is_plain and not self._is_refuted(match):
                    yield match._replace(pin=Pin.WORDS).found


def _answer_may_be(slot: Slot, named: Found, script: Script) -> bool:
    """Return whether a right value may be meant by an answer, whose name says something else."""
    if named.pin is Pin.WORDS or not script.fit(named).items:
        return True
    if slot.is_working or slot.key in VECTORS:
        return False
    if slot.key == named.key:  # scores may come class by class, unless they are of a named one
        is_reordered = RESULTS[slot.key].shape == "scores" and len(slot.positions) > 1
        return is_reordered and not named.positions
    return slot.key in script.names.keys(named.chain)
