"""Checks the page's answer boxes, one per step, as a work."""

import re
from collections.abc import Mapping
from operator import attrgetter

from stepwise.classroom.marking.exercise import Exercise
from stepwise.core import limits
from stepwise.core.errors import Message
from stepwise.core.work import Finding
from stepwise.reading.works.reader import read_answers
from stepwise.reading.works.text import too_long
from stepwise.syntax.names import Scope, meanings

_NO_VALUE = Message("There is no value here. Write one such as 2/5, (1, 2) or [1 2; 3 4].")


def checked_boxes(boxes: Mapping[str, str], exercise: Exercise) -> list[Finding]:
    """Return the findings, box by box. The line of each is the number of its box, from 1."""
    if sum(map(len, boxes.values())) > limits.WORK_BYTES:
        raise too_long()
    keys, problem = exercise.checker.keys, exercise.problem
    scope = Scope.of(problem, keys)
    filled = {at: box for at, box in enumerate(boxes.items(), start=1) if box[1].strip()}
    answers = [(at, _named(key, text.strip(), scope)) for at, (key, text) in filled.items()]
    findings = list(exercise.checker.check(read_answers(answers, "work", keys, problem)))
    for at in filled.keys() - {finding.line for finding in findings}:
        findings.append(Finding(at, filled[at][1], filled[at][0], "unreadable", reason=_NO_VALUE))
    return sorted(findings, key=attrgetter("line"))


def _named(key: str, text: str, scope: Scope) -> str:
    name, *rest = re.split("[=≈:]", text, maxsplit=1)
    if rest and name and meanings(name, scope):
        return text
    return f"{key} {'' if rest and not name else '= '}{text}"
