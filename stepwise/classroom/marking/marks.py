"""The marks that a work earns for each part of its exercise."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from stepwise.classroom.marking.exercise import Exercise
from stepwise.core.registry import RESULTS
from stepwise.core.work import FINE, UNJUDGED, Comparison, Finding
from stepwise.numbers import Matrix

_SHOWS_NOTHING = {"vague", "trivial"}
_REPEATS_A_SLIP = {"own-slip", "restated"}
_AFTER_A_FALSE_LINE = 0.5  # the share that a right result keeps


class Mark(NamedTuple):
    earned: float | None  # None if nothing is earned until a person decides
    out_of: float
    open: float = 0.0  # what a person may still award


def marks_for(
    exercise: Exercise, parts: Mapping[str, float], findings: Sequence[Finding]
) -> dict[str, Mark]:
    results: dict[str | None, list[Finding]] = {}
    for finding in findings:
        results.setdefault(finding.key if finding.kind == "result" else None, []).append(finding)
    shown = _implied(exercise, results)
    implied = set() if exercise.is_weighted else shown
    charged = _charged_parts(exercise, parts, findings)
    is_anywhere = any(f.verdict in UNJUDGED and f.key is None for f in findings)
    marks = {}
    for key, weight in parts.items():
        lines = results.get(key, [])
        judged = [line for line in lines if line.verdict not in UNJUDGED]
        share = _share(exercise, key, judged, key in charged) if judged else float(key in implied)
        is_open = len(judged) < len(lines) or (is_anywhere and not judged)
        is_open |= (
            not lines and key in shown - implied and _may_be_in_working(exercise, key, findings)
        )
        is_open &= all(line.verdict != "wrong" for line in judged)
        if share < 1 and (is_open or _is_put_right(judged)):
            marks[key] = Mark(share * weight or None, weight, (1 - share) * weight)
        else:
            marks[key] = Mark(share * weight, weight)
    return marks


def _may_be_in_working(exercise: Exercise, key: str, findings: Sequence[Finding]) -> bool:
    """Return whether some working leads to a later result, and may hold this one unnamed."""
    towards = (each.key for each in findings if each.is_working and each.key)
    return any(key in exercise.checker.shown_by(later) for later in towards)


def _is_put_right(lines: Sequence[Finding]) -> bool:
    """Return whether each wrong result is given again on a later line, correctly."""
    final = {line.item: line for line in sorted(lines, key=lambda line: line.line)}
    wrong = [line for line in lines if line.verdict == "wrong"]
    return bool(wrong) and all(
        last.verdict == "correct" and last.line > line.line and not last.notes
        for line in wrong
        for last in [final[line.item]]
    )


def _implied(exercise: Exercise, results: Mapping[str | None, Sequence[Finding]]) -> set[str]:
    """Return the steps that are left out, but that a later result shows to have been done."""
    written = frozenset(key for key in results if key)
    implied: set[str] = set()
    for key in written:
        for line in filter(_is_telling, results[key]):
            sources = exercise.checker.shown_by(key, written - {key})
            implied |= sources - {cause.key for cause in line.causes}
    return implied - written


def _is_telling(line: Finding) -> bool:
    """Return whether a result could not have been guessed."""
    has_earlier_cause = any(cause.key != line.key for cause in line.causes)
    is_worked = line.verdict in FINE or has_earlier_cause
    entries = line.claim.entries if line.claim else ()
    has_digits = sum(_digits_to_guess(abs(float(entry.value))) for entry in entries) >= 2
    return is_worked and has_digits and _SHOWS_NOTHING.isdisjoint(line.notes)


def _digits_to_guess(size: float) -> int:
    """Return how many digits of a number would have to be guessed, counting up to two."""
    if size in (0, 1):
        return 0
    return 1 if size < 10 and size.is_integer() else 2


def _charged_parts(
    exercise: Exercise, parts: Mapping[str, float], findings: Sequence[Finding]
) -> set[str]:
    """Return the parts that pay for an error on the way to them, which has no marks of its own."""
    charged: set[str] = set()
    for error in findings:
        if error.verdict != "wrong" or not error.key:
            continue
        if error.key in parts:
            if error.kind == "working":
                charged.add(error.key)
        elif not exercise.is_weighted:
            later = (key for key in parts if error.key in exercise.checker.shown_by(key))
            charged.add(next(later, ""))
    return charged


def _share(exercise: Exercise, key: str, lines: Sequence[Finding], is_charged: bool) -> float:
    """Return the fraction of the part's marks that its lines earn."""
    needed = exercise.needed_items(key)
    right: dict[int, bool] = {}
    for line in lines:
        for index, is_right in _item_verdicts(line, needed, is_charged).items():
            right[index] = right.get(index, True) and is_right
    # An item that was not asked for cannot make up for one that was.
    counted = {*needed, *(index for index in right if not right[index])}
    is_one_short = len(counted - right.keys()) == 1 < len(counted)
    if RESULTS[key].law == "probabilities" and is_one_short and all(right.values()):
        counted &= right.keys()  # they add up to 1, so the others fix the last
    earning = filter(right.get, counted)
    earned = sum(_written_share(exercise, key, index, lines) for index in earning)
    is_unpaid = is_charged and all(right.values())
    return earned / len(counted) * (_AFTER_A_FALSE_LINE if is_unpaid else 1)


def _item_verdicts(line: Finding, needed: Sequence[int], is_charged: bool) -> dict[int, bool]:
    """Return for each item on the line whether it earns its marks."""
    comparisons = (*line.against_right, *line.against_own)
    indices = {c.number for c in comparisons} or (needed if line.item is None else [line.item])
    if _SHOWS_NOTHING.intersection(line.notes):
        return dict.fromkeys(indices, False)
    if is_charged and "earlier-error" in line.notes:
        comparisons = line.against_right
    elif line.verdict != "wrong" and _REPEATS_A_SLIP.isdisjoint(line.notes):
        return dict.fromkeys(indices, True)
    fitting = {c.number for c in comparisons if not c.wrong}
    return {index: index in fitting and fitting < set(indices) for index in indices}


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
