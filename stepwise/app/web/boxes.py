"""The page's answer boxes, one per step: their shapes, and what is in them as a work."""

import re
from collections.abc import Mapping, Sequence
from operator import attrgetter

from stepwise.classroom.marking.exercise import Exercise
from stepwise.classroom.marking.marks import marks_for
from stepwise.core import limits
from stepwise.core.errors import Message
from stepwise.core.quantities import LISTS
from stepwise.core.registry import RESULTS
from stepwise.core.work import FINE, Finding
from stepwise.numbers import Matrix
from stepwise.reading.works.reader import read_answers
from stepwise.reading.works.text import too_long
from stepwise.syntax.names import Scope, spelled, targets_of

_NO_VALUE = Message("There is no value here. Write one such as 2/5, (1, 2) or [1 2; 3 4].")
_GAP = Message("An entry is missing, or is not one number.")
_NAME = re.compile(r"(?m)(?:^|(?<=[,;，；]))\s*+((?:\\|[^\W\d])[^=≈:,;\n+*/]{0,40}?)\s*(?=[=≈:])")
_MOST_CELLS, _LONGEST_SIDE = 48, 10


def grid_shapes(exercise: Exercise, key: str) -> dict[int, tuple[int, int]]:
    """Return the rows and columns of each item of the answer, or nothing if it takes no grid."""
    quantity = RESULTS[key]
    reveals_count = "component_count" in exercise.asked and quantity.sizes[:1] in ("a", "k")
    if _is_equation(key) or key not in exercise.values or exercise.cases or reveals_count:
        return {}
    value, shapes = exercise.values[key], {}
    indices = range(len(value)) if quantity.shape == "numbers" else exercise.needed_items(key)
    for index in indices if quantity.shape != "labels" else ():
        item = value[index] if quantity.shape in LISTS else value
        shapes[index] = item.shape if isinstance(item, Matrix) else (1, 1)
        is_turned = quantity.shape == "samples" and exercise.problem.samples == "columns"
        if is_turned or quantity.shape == "scores":
            shapes[index] = shapes[index][::-1]
    sides = [side for shape in shapes.values() for side in shape]
    is_small = sum(rows * columns for rows, columns in shapes.values()) <= _MOST_CELLS
    return shapes if is_small and max(sides, default=0) <= _LONGEST_SIDE else {}


def checked_boxes(boxes: Mapping[str, str], exercise: Exercise) -> list[Finding]:
    """Return the findings, box by box. The line of each is the number of its box, from 1."""
    if sum(map(len, boxes.values())) > limits.WORK_BYTES:
        raise too_long()
    keys, problem = exercise.checker.keys, exercise.problem
    scope = Scope.of(problem, keys)
    filled = {at: box for at, box in enumerate(boxes.items(), start=1) if box[1].strip()}
    whole = {at: box for at, box in filled.items() if "?" not in box[1]}
    answers = {at: _named(key, text.strip(), scope) for at, (key, text) in whole.items()}

    def checked(texts: Mapping[int, str]) -> list[Finding]:
        return list(exercise.checker.check(read_answers(texts.items(), "work", keys, problem)))

    findings = checked(answers)
    # What is wrong as the box's result may be right under its own name, as a step on the way.
    for at in sorted({finding.line for finding in findings if finding.verdict == "wrong"}):
        text = whole[at][1].strip()
        if text != answers[at] and any(targets_of(x, scope) for x in _NAME.findall(text)):
            again = checked(answers | {at: text})
            if {each.verdict for each in again if each.line == at} == {"correct"}:
                answers[at], findings = text, again
    for at in filled.keys() - {finding.line for finding in findings}:
        key, text = filled[at]
        reason = _GAP if at not in whole and re.search(r"\d", text) else _NO_VALUE
        findings.append(Finding(at, text, key, "unreadable", reason=reason))
    return sorted(findings, key=attrgetter("line"))


def is_incomplete(exercise: Exercise, key: str, findings: Sequence[Finding]) -> bool:
    """Return whether nothing in a box is at fault, and yet it does not answer its step in full."""
    if not findings or any(finding.verdict not in FINE for finding in findings):
        return False
    if key not in exercise.values:
        return False
    own = [finding for finding in findings if finding.key == key]
    return marks_for(exercise, {key: 1}, own)[key].earned != 1


def _is_equation(key: str) -> bool:
    return RESULTS[key].is_quadric or RESULTS[key].shape == "polynomial"


def _named(key: str, text: str, scope: Scope) -> str:
    """Return the text with the box's own name on its result, whatever the student calls that."""
    names = [found[1] for found in _NAME.finditer(text)]
    heads = (*names, *text.split("=")[:-1][:1])
    if any(target.key == key for name in heads for target in targets_of(name, scope)):
        return text
    if not names or _is_equation(key) or not _NAME.match(text):
        return f"{key} {'' if text[0] in '=≈:' else '= '}{text}"
    stem = _numbered(names[-1])[0]

    def renamed(found: re.Match[str]) -> str:
        own, number = _numbered(found[1])
        is_item = RESULTS[key].shape in LISTS
        return found[0].replace(found[1], f"{key} {number * is_item}") if own == stem else found[0]

    return _NAME.sub(renamed, text)


def _numbered(name: str) -> tuple[str, str]:
    text = spelled(name)
    stem = text.rstrip("0123456789")
    return stem, text.removeprefix(stem)
