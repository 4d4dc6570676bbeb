"""Which eigenvector a vector is meant to be, and whether it is meant to have unit length."""

from collections.abc import Iterator, Sequence
from math import hypot
from operator import mul

from stepwise.checking.identifying.eigensystems import RAW, UNIT, Eigensystems, is_unit
from stepwise.checking.identifying.mentions import Found, Mention, Pin
from stepwise.checking.working.systems import orthonormal
from stepwise.syntax.trees.intervals import NOISE

_PARALLEL = 0.9995
_LOOK_BACK = 8
_SAME_LENGTH = 0.02


def _cosine(first: Sequence[float], second: Sequence[float]) -> float:
    return abs(sum(map(mul, first, second))) / (hypot(*first) * hypot(*second) or 1)


def _is_outer_product(matrix: Mention) -> bool:
    """Return whether it is symmetric and singular, as a projection is and a basis is not."""
    rows = [row.middles for row in matrix.rows()]
    return matrix.middles == matrix.transposed().middles and len(orthonormal(rows)) < len(rows)


class Eigenvectors:
    def __init__(
        self, systems: Eigensystems, eigenvalues: Sequence[Found], needs_units: bool
    ) -> None:
        self._systems, self._eigenvalues, self._needs_units = systems, eigenvalues, needs_units
        self._spectrum = systems.values[-1] if systems.values else []
        self._by_label = {each.label: each.item for each in eigenvalues if each.label}
        self._taken: dict[str, dict[int, list[float]]] = {RAW: {}, UNIT: {}}
        self._last_place = -1  # of the last row that has vectors

    def numbered(self, found: Sequence[Found]) -> list[Found]:
        """Return each single vector with its item and its kind."""
        singles = [single for each in found for single in self._singles(each)]
        result: list[Found] = []
        for each, following in zip(singles, [*singles[1:], None], strict=False):
            columns = (other for other in result[-_LOOK_BACK:] if other.chain is each.chain)
            item = self._item(each, {c.item for c in columns if c.mention != each.mention})
            for key, pin in list(self._kinds(each, item)):
                result.append(each._replace(key=key, item=item, pin=pin))
                self._taken[key][item] = each.mention.middles
            if not following or following.chain.statement.row != each.chain.statement.row:
                self._last_place = each.chain.place
        return result

    def _singles(self, found: Found) -> list[Found]:
        """Return a matrix's columns or its rows, whichever has more eigenvectors."""
        mention, systems = found.mention, self._systems
        if mention.width == 1:
            return [found]

        def right_count(lines: Sequence[Mention]) -> int:
            return sum(bool(systems.items_of_vector(line.entries)) for line in lines)

        def likeness(lines: Sequence[Mention]) -> float:
            return sum(max(_cosine(v, line.middles) for v in systems.vectors) for line in lines)

        if found.pin < Pin.KEY and _is_outer_product(mention):
            return []
        size = len(systems.vectors[0]) if systems.vectors else 0
        layouts = (mention.columns(), mention.rows())
        fitting = (lines for lines in layouts if len(lines[0].entries) == size)
        lines = max(fitting, key=lambda each: (right_count(each), likeness(each)), default=[])
        pin = found.pin if 2 * right_count(lines) >= len(lines) else min(found.pin, Pin.WORDS)
        single = found._replace(item=None, label="", pin=pin)
        return [single._replace(mention=line) for line in lines if any(line.middles)]

    def _current_eigenvalue(self, found: Found) -> Found | None:
        """Return the one eigenvalue that the work has turned to since its last vector."""
        place = found.chain.place
        before = [e for e in self._eigenvalues if self._last_place < e.chain.place < place][-3:]
        if not before or not before[-1].chain.is_number:
            return None
        last = before[-1]

        def is_apart(other: Found) -> bool:
            if other.chain is last.chain:
                return other.mention.middles == last.mention.middles
            is_above = other.chain.statement.row < last.chain.statement.row - 1
            return is_above or other.chain.place < last.chain.place - 1

        earlier = (e for e in self._eigenvalues if e.chain.statement.row < last.chain.statement.row)
        is_alone = sum(e.chain.statement.row == last.chain.statement.row for e in before) == 1
        is_heading = is_alone and not last.label and any(e.item == last.item for e in earlier)
        return last if is_heading or all(map(is_apart, before)) else None

    def _item(self, found: Found, siblings: set[int | None]) -> int:
        """Return the item. `siblings` are those of the other columns of its matrix."""
        vector, current = found.mention.middles, self._current_eigenvalue(found)
        named = self._by_label.get(found.label)
        said = [item for item in (current.item if current else None, named) if item is not None]
        taken = siblings.union(self._taken[UNIT if is_unit(found.mention.entries) else RAW])
        same = [
            item
            for kind in self._taken.values()
            for item, earlier in kind.items()
            if item not in siblings and _cosine(earlier, vector) > _PARALLEL
        ]
        family = self._systems.items_of_vector(found.mention.entries)
        if not family:
            return same[0] if same else self._item_of_wrong(found, said, taken, siblings)
        is_beside = current and current.chain.statement.row == found.chain.statement.row
        if (named is not None or is_beside) and self._is_mispaired(found, family, said):
            return said[0]
        free = [item for item in family if item not in taken]
        preferred = (*same, *(item for item in free if item == named), *free, named)
        return next((item for item in preferred if item is not None and item in family), family[-1])

    def _is_mispaired(self, found: Found, family: list[int], said: list[int]) -> bool:
        """Return whether it is an eigenvector, but of another eigenvalue than the work says."""
        spectrum = self._spectrum
        is_meant = found.pin > Pin.VALUE or RAW in found.chain.statement.hints
        if not said or not is_meant or len(self._systems.vectors) != len(spectrum):
            return False
        values = {spectrum[item] for item in said if item < len(spectrum)}
        return spectrum[family[0]] not in values and set(said).isdisjoint(family)

    def _item_of_wrong(
        self, found: Found, said: list[int], taken: set[int | None], siblings: set[int | None]
    ) -> int:
        known, spectrum = self._systems.vectors, self._spectrum
        lacking = [item for item in range(len(known)) if item not in taken]
        own = [int(found.label)] if found.label and not self._by_label else []
        choices = (
            said or own or lacking or [i for i in range(len(known)) if i not in siblings] or [0]
        )
        if said and said[0] in taken and said[0] < min(len(known), len(spectrum)):
            repeated = [
                i for i in lacking if i < len(spectrum) and spectrum[i] == spectrum[said[0]]
            ]
            choices = repeated[:1] or choices
        vector = found.mention.middles
        return max(choices, key=lambda i: _cosine(known[i], vector) if i < len(known) else 0)

    def _kinds(self, found: Found, item: int) -> Iterator[tuple[str, Pin]]:
        """Yield whether it is an eigenvector of any length, of unit length, or both."""
        vector, raw = found.mention.middles, self._taken[RAW].get(item)
        if is_unit(found.mention.entries):
            if raw is None:
                yield RAW, found.pin
            yield UNIT, found.pin
            return
        statement, is_short = found.chain.statement, all(abs(x) < 1 - NOISE for x in vector)
        is_rescaled = raw and abs(hypot(*raw) / (hypot(*vector) or 1) - 1) > _SAME_LENGTH
        speaks_of_units = UNIT in (statement.hints or statement.topics)[:1]
        is_attempt = (found.says_unit and self._needs_units) or (
            is_rescaled and (is_short or speaks_of_units or found.says_unit)
        )
        if is_attempt:
            yield UNIT, found.pin if is_short else min(found.pin, Pin.WORDS)
        elif UNIT in statement.hints[:1] and self._needs_units:
            yield UNIT, Pin.VALUE
        if raw is None or not is_attempt:
            yield RAW, found.pin
