"""The marks that a work earns at each step."""

from collections.abc import Sequence
from typing import NamedTuple

from stepwise.classroom.marking.exercise import Exercise
from stepwise.core.work import Comparison, Finding
from stepwise.numbers import Matrix

UNJUDGED = ("unreadable", "unchecked")


class Mark(NamedTuple):
    earned: float | None  # None if a person must decide
    out_of: float


def marks_for(exercise: Exercise, findings: Sequence[Finding]) -> dict[str, Mark]:
    """Return the mark of each weighted step or, without weights, of each step in the work."""
    # A number with no known name may be any step that seems to be missing.
    all_read = not any(f.key is None and any(map(str.isdigit, f.text)) for f in findings)
    marks = {}
    for key, weight in exercise.weights.items():
        lines = [finding for finding in findings if finding.key == key]
        if lines or exercise.is_weighted:
            share = _share(exercise, key, lines, all_read)
            marks[key] = Mark(None if share is None else share * weight, weight)
    return marks


def _share(exercise: Exercise, key: str, lines: Sequence[Finding], all_read: bool) -> float | None:
    """Return the fraction of the step's marks that is earned, or None if a person must decide."""
    if any(line.verdict in UNJUDGED for line in lines):
        return None
    needed = exercise.needed_items(key)
    right: dict[int, bool] = {}
    for line in lines:
        for index, is_right in _item_verdicts(line, needed).items():
            right[index] = right.get(index, True) and is_right
    if not exercise.is_weighted:
        return sum(right.values()) / len(right)

    written = {index: _written_share(exercise, key, index, lines) for index in right}
    if not all_read and any(written.get(index, 0) < 1 for index in needed):
        return None
    # An item that was not asked for cannot make up for one that was.
    counted = {*needed, *(index for index in right if not right[index])}
    return sum(written[index] for index in counted if right.get(index)) / len(counted)


def _item_verdicts(line: Finding, needed: Sequence[int]) -> dict[int, bool]:
    """Return for each item on the line whether it is correct or follows from an earlier error."""
    comparisons = (*line.against_right, *line.against_own)
    index = line.claim.number if line.claim else None
    indices = {c.number for c in comparisons} or (needed if index is None else [index])
    fitting = {c.number for c in comparisons if not c.wrong}
    if line.verdict == "wrong" and fitting < set(indices):
        return {index: index in fitting for index in indices}
    return dict.fromkeys(indices, line.verdict != "wrong")


def _written_share(exercise: Exercise, key: str, index: int, lines: Sequence[Finding]) -> float:
    """Return the fraction of an item's entries that the work gives."""
    parts: list[Comparison] = [c for line in lines for c in line.against_right if c.number == index]
    if not parts or any(all(part.written) for part in parts):
        return 1
    height, width = parts[0].shape
    given = {divmod(at, width) for part in parts for at, entry in enumerate(part.written) if entry}
    value = exercise.values[key]
    value = value if isinstance(value, Matrix) else value[index]
    if height == width and value.is_symmetric():
        given |= {(j, i) for i, j in given}
    return len(given) / (height * width)
