"""Tells the totals and averages of a table from its entries. A line is a row or a column."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from math import fsum, isclose
from typing import Any, NamedTuple

from stepwise.reading.cells import is_number, number_of
from stepwise.reading.tables.shapes import meaning

Line = Sequence[object]

_LONGEST_RUN = 20
_STATISTICS: dict[str | None, Callable[[list[float]], float]] = {
    "sum": fsum,
    "count": len,
    "mean": lambda column: fsum(column) / len(column),
    "max": max,
    "min": min,
}


class Suspect(NamedTuple):
    """A line whose name suggests a summary."""

    word: str  # empty for a line that lacks a name where the others have one
    needs_proof: bool  # whether it stands where any word may, as a feature's name or a label does


@lru_cache(maxsize=1024)  # a column of labels repeats its words
def statistic_named(word: str, sections: tuple[str, ...] = ("certain", "ambiguous")) -> str | None:
    word = re.sub(r" ?[(（].*[)）]", "", word[:100]).rstrip(".:：")
    return next(filter(None, (meaning(section, word) for section in sections)), None)


def find_summaries(lines: Sequence[Line], suspects: dict[int, Suspect]) -> dict[int, bool]:
    """Return the lines that are summaries, as True, and those that may be, as False."""
    if not suspects:
        return {at: False for at in (0, len(lines) - 1) if _is_plain_total(lines, at)}
    found: dict[int, bool] = {}
    uses = Counter(word for word, _ in suspects.values() if word)
    certain = {word for word in uses if statistic_named(word, ("certain",))}
    plain = {at: line for at, line in enumerate(lines) if at not in suspects}
    closing, start = max(plain, default=0), 0
    for at, (word, needs_proof) in sorted(suspects.items()):
        line, named = lines[at], [statistic_named(word)] if word else ["sum", "mean"]
        named += ["count"] * (named == ["sum"] and len(line) == 1)  # as under a list of IDs
        is_total, is_label = named[0] in ("sum", "mean"), uses[word] > 1
        groups = [lines[start:at], [] if is_label else [*plain.values()]]  # subtotals are local
        if needs_proof and word and not is_label:  # as the marks that follow a student's age
            before = [each for place, each in plain.items() if place < at][-_LONGEST_RUN:]
            groups += (before[first:] for first in range(len(before)))
        if (is_total or not needs_proof) and _holds(named, line, groups, rounded=True):
            # A student called Max may well have the best marks.
            found[at] = is_total or len(uses) > 1 if word else _holds(named, line, groups, False)
        elif not word and found.get(at - 1):
            found[at] = True
        elif word and not needs_proof and not is_label:
            has_gaps = is_total and not (line and all(map(is_number, line)))
            is_beside = bool(found or (certain and named == ["other"]))
            if word in certain or (at > closing and (has_gaps or is_beside)):
                found[at] = True
            elif is_total and 2 * sum(v > max(c) for v, _, c in _beside(line, groups[1])) > len(
                line
            ):
                found[at] = False  # perhaps the total of a longer table
        start = at + 1 if is_label or at in found else start
    return found


def _holds(named: Sequence[str | None], line: Line, groups: list[Any], rounded: bool) -> bool:
    """Return whether the line is a `named` statistic of a group. A total need not fit all cells."""
    for name, group in ((name, group) for name in named for group in groups if len(group) > 1):
        hits = [
            isclose(value, _STATISTICS[name](column), abs_tol=0.501 * unit if rounded else 0)
            for value, unit, column in (_beside(line, group) if name in _STATISTICS else ())
        ]
        if hits and sum(hits) >= len(hits) * (0.6 if named == ["sum"] else 1):
            return True
    return False


def _is_plain_total(lines: Sequence[Line], at: int) -> bool:
    """Return whether the line is the exact sum of enough positive others to rule out chance."""
    if len(lines) < 4:
        return False
    some = lines[1 : 3 if len(lines) < _LONGEST_RUN else _LONGEST_RUN // 2]
    large = (v for v, _, c in _beside(lines[at], some) if v > fsum(c) > 0)
    if len(list(islice(large, 2))) < 2:
        return False
    others = lines[:at] if at else lines[1:]
    return all(isclose(v, fsum(map(abs, c))) for v, _, c in _beside(lines[at], others))


def _beside(line: Line, group: Sequence[Line]) -> Iterator[tuple[float, float, list[float]]]:
    """Yield each number of the line, the unit of its last digit, and the group's numbers there."""
    for at, cell in enumerate(line):
        column = [float(number_of(each[at]).value) for each in group if is_number(each[at])]
        if column and is_number(cell):
            number = number_of(cell)
            yield float(number.value), number.unit if number.integer is None else 1, column
