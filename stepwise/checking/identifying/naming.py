"""What a value is according to its name, where that is one of a quantity's."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import takewhile

from stepwise.checking.comparing.freedoms import ANY_LENGTH, SIGNED, is_side
from stepwise.checking.identifying.mentions import Found, Mention, Pin
from stepwise.checking.working.chains import Chain, shape_of, transposed
from stepwise.core.errors import InputError
from stepwise.core.quantities import LISTS
from stepwise.core.registry import RESULTS, is_basis
from stepwise.syntax.names import Meaning, Scope, Target, meanings, second_meaning
from stepwise.syntax.numbering import Numbering
from stepwise.syntax.trees.nodes import Node, is_constant, spelling

_VERBS = ("is", "are", "equals", "be", "about", "approximately", "roughly", ",")
_CHINESE_VERBS = "分别为為是约等于"
_LONGEST_NAME = 5  # in words


class Names:
    def __init__(self, chains: Sequence[Chain], scope: Scope) -> None:
        self._chains, self._scope = chains, scope
        self.of: dict[Chain, tuple[str, tuple[Meaning, ...]]] = {}
        unknown = ""  # the work's own letter for λ
        for chain in chains:
            if chain.polynomial:
                unknown = "" if chain.unknown == "lambda" or chain.is_substituted else chain.unknown
            if (chain.entries or chain.form or chain.sides[1:]) and (
                named := self._name(chain, unknown)
            ):
                self.of[chain] = named
        targets = (t for _, found in self.of.values() for meaning in found for t in meaning)
        self._numbering = Numbering((*targets, *self._other_targets()), scope.classes)
        self.errors: dict[Chain, InputError] = {}

    def _other_targets(self) -> Iterator[Target]:
        """Yield the other names that show the numbering: a value's second one, and a lone m0."""
        for chain in self._chains:
            first = chain.sides[0].node
            yield from (m[0] for head in chain.heads[1:] for m in self._meanings(head))
            if not chain.sides[1:] and first.subscript == "0":
                yield from (m[0] for m in self._meanings(first) if RESULTS[m[0].key].class_names)

    def _meanings(self, name: Node) -> tuple[Meaning, ...]:
        return meanings(spelling(name), self._scope)

    def _name(self, chain: Chain, unknown: str) -> tuple[str, tuple[Meaning, ...]] | None:
        """Return the longest name that ends just before the value, with its meanings."""
        first = chain.sides[0]
        lead = list(
            chain.statement.lead[-_LONGEST_NAME:] if first is chain.statement.sides[0] else ()
        )
        while lead and (lead[-1] in _VERBS or not lead[-1].strip(_CHINESE_VERBS)):
            lead.pop()
        if chain.sides[1:] and not is_constant(first.node):
            if first.node.kind == "name" and first.node.text == unknown and chain.is_number:
                return "", meanings(f"lambda{first.node.subscript}", self._scope)
            if first.node.kind == "product" and first.node.parts[0].kind == "number":
                return None  # 2θ is no θ₂
            if self._is_coordinate(chain):
                return None
            tails = (lead[at:] for at in range(len(lead) + 1))
            head = spelling(first.node)
            names = ["".join([*tail, head]) for tail in tails if not (tail and tail[0].isdigit())]
        elif first.relation == "→" and not chain.is_number:
            return None
        else:
            names = ["".join(lead[at:]).rstrip(_CHINESE_VERBS) for at in range(len(lead))]
        named = ((name, meanings(name, self._scope)) for name in names)
        return next((each for each in named if each[1]), None)

    def _is_coordinate(self, chain: Chain) -> bool:
        """Return whether it is the y of "x = 2, y = 3", which is no score."""
        pair = self._chains[max(chain.place - 1, 0) : chain.place + 1]
        names = [spelling(each.sides[0].node) for each in pair if each.is_number]
        return chain.statement.is_listed and names in (["x", "y"], ["y", "z"])

    def keys(self, chain: Chain) -> list[str]:
        name, found = self.of.get(chain, ("", ()))
        other = second_meaning(name, self._scope) if name else None
        return [*(meaning[0].key for meaning in found), *filter(None, [other])]

    @cached_property
    def is_all_plain(self) -> bool:
        """Whether the work is only lines of name = value, and so uses our names as we do."""
        valued = [c for c in self._chains if c.values and not c.statement.is_comment]
        listed = {each for chain in valued if chain in self.of for each in self.listed_after(chain)}
        return all(self.is_plain(chain) or chain in listed for chain in valued)

    def is_plain(self, chain: Chain) -> bool:
        """Return whether the chain is a line of the form name = value, with nothing around it."""
        name = self.of.get(chain, ("", ()))[0]
        return bool(name) and (
            chain.statement.is_listed or name.startswith("".join(chain.statement.lead))
        )

    def listed_after(self, chain: Chain) -> list[Chain]:
        def continues(other: Chain) -> bool:
            is_bare = other.statement.is_listed and not other.sides[1:] and bool(other.values)
            is_aside = other.sides[0].node.kind == "group"
            return is_bare and not is_aside and shape_of(other.cells) == shape_of(chain.cells)

        following = (self._chains[at] for at in range(chain.place + 1, len(self._chains)))
        return list(takewhile(continues, following))

    def proposals(self, chain: Chain) -> Iterator[list[Found]]:
        """Yield each way to take the chain at its word. Their shapes are not yet checked."""
        name, found = self.of[chain]
        if found and (other := second_meaning(name, self._scope)):
            found = (*found, (found[0][0]._replace(key=other),))
        is_number = name == "Lambda" and chain.is_number
        is_wilks = is_number and not (chain.has_both_signs or self.listed_after(chain))
        for meaning in (each for each in found if RESULTS[each[0].key].shape != "labels"):
            if is_wilks and RESULTS[meaning[0].key].shape == "numbers":
                continue  # Wilks' Λ is no diagonal matrix
            try:
                yield from self._readings(chain, meaning, self._pin(chain, name, meaning[0].key))
            except InputError as error:
                self.errors[chain] = error

    def _pin(self, chain: Chain, name: str, key: str) -> Pin:
        is_letter = len(name) == 1 and chain.is_number and not self.is_all_plain
        is_equated = bool(chain.sides[1:]) or chain.sides[0].relation in ("=", "≈")
        # It may be part of another's name, as in "relative error" and "sum of deviations".
        before = "".join(chain.statement.lead).rpartition(name)[0] if name else ""
        words = (x for x in chain.statement.lead if x == "of" or (x.isascii() and x[len("then") :]))
        is_qualified = not chain.heads and any(map(before.endswith, words))
        if not name or is_letter or is_qualified or not is_equated:
            return Pin.WORDS
        is_key = name.rstrip("0123456789") == key.replace("_", "")
        return Pin.KEY if is_key or ("_" in key and name.startswith(key)) else Pin.SYMBOL

    def _readings(self, chain: Chain, meaning: Meaning, pin: Pin) -> Iterator[list[Found]]:
        listed, target = [chain, *self.listed_after(chain)], meaning[0]
        shape, wholes = RESULTS[target.key].shape, [Mention.of(c, c.cells) for c in listed]
        if meaning[1:]:  # as in λ₁, λ₂ = 2, 0.4
            signed = _by_sign(chain)
            parts = wholes if listed[1:] else signed if signed[1:] else wholes[0].rows()
            if len(parts) == len(meaning):
                yield [self._found(t, part, pin) for t, part in zip(meaning, parts, strict=True)]
            return
        has_two_values = shape == "numbers" and not target.is_part
        has_free_sign = target.key in SIGNED or target.key in ANY_LENGTH
        if chain.has_both_signs and not (has_two_values or has_free_sign):
            raise InputError("This step has one value, and ± gives two.")
        is_by_class = shape == "matrices" or RESULTS[target.key].sizes == "cp"
        if is_by_class and not target.is_part and (listed[1:] or wholes[0].width == 1):
            items = wholes if listed[1:] else wholes[0].rows()  # each may be one number
            yield [Found(target.key, item, pin, at) for at, item in enumerate(items)]
        elif shape == "numbers" and not target.is_part and chain.is_number:
            parts = [part for each in listed for part in _by_sign(each)]
            entries, owners = tuple(p.entries[0] for p in parts), tuple(p.owners[0] for p in parts)
            yield [Found(target.key, Mention(entries, owners), pin)]
            if chain.has_both_signs:
                return
        elif listed[1:] and wholes[0].width == 1 and shape != "number":
            yield [self._found(target, Mention.gathered(listed), pin)]
        for cells in chain.values:
            is_turned = target.transposed and len(cells[0]) > 1
            mention = Mention.of(chain, transposed(cells) if is_turned else cells)
            mention = (mention.diagonal() or mention) if shape == "numbers" else mention
            with suppress(LookupError):
                yield [self._found(each, mention, pin) for each in self._equated(chain, target)]

    def _equated(self, chain: Chain, target: Target) -> Iterable[Target]:
        """Return each item that the chain's names give one value, as λ₁ = λ₂ = 2 does."""
        others = (m[0] for head in chain.heads[1:] for m in self._meanings(head))
        if is_side(target.key):  # as in U = V, for a symmetric A
            sides = (x for x in others if is_basis(x.key) and x.transposed == target.transposed)
            return dict.fromkeys([target, *sides])
        parts = [other for other in others if other.key == target.key and other.is_part]
        return dict.fromkeys([target, *parts] if target.is_part or not parts else parts)

    def _samples_scored(self, target: Target, mention: Mention) -> tuple[int, ...]:
        """Return the samples of scores that are written class by class."""
        members, (height, width) = self._scope.members, mention.shape
        everyone = tuple(sample for each in members for sample in each)
        if not target.is_part:
            is_table = width > 1 and len(members) in (height, width)
            is_grouped = is_table or mention.owners[0].is_ragged
            return everyone if is_grouped and len(everyone) == height * width else ()
        is_shorter = width == 1 < height != len(everyone)
        classes = self._numbering.classes_for(target) if is_shorter else ()
        fitting = [members[index] for index in classes if len(members[index]) == height]
        return fitting[0] if len(fitting) == 1 else ()

    def _found(self, target: Target, mention: Mention, pin: Pin) -> Found:
        key, index = target.key, self._numbering.index(target)
        shape, label = RESULTS[key].shape, "" if index is None else str(index)
        if target.entry:
            return Found(key, mention, pin, None, target.entry)
        if target.of_class is not None:
            return Found(key, mention, pin, 0, self._scope.members[target.of_class])
        if key == "projection" and (samples := self._samples_scored(target, mention)):
            is_by_rows = mention.width == 1 or mention.shape[0] == len(self._scope.members)
            by_class = mention if is_by_rows else mention.transposed()
            return Found(key, by_class._replace(width=1), pin, 0, samples)
        if index is not None and len(mention.entries) == 1 and shape in ("vector", "scores"):
            return Found(key, mention, min(pin, Pin.WORDS), 0 if shape in LISTS else None, (index,))
        if shape == "samples" and index is not None:
            return Found(key, mention, pin, index)
        if key == "direction" and index and "raw_eigenvectors" in self._scope.keys:
            key = "raw_eigenvectors"
        return Found(key, mention, pin, index if RESULTS[key].shape in LISTS else None, label=label)


def _by_sign(chain: Chain) -> list[Mention]:
    """Return the chain's value, or both of those that ± gives."""
    return [Mention.of(chain, cells) for cells in chain.values[: 1 + chain.has_both_signs]]
