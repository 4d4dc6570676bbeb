"""Reads answers that are labelled with the question's letters, as in "(c) 16, 4"."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from string import ascii_lowercase

from stepwise.classroom.marking.exercise import Exercise
from stepwise.classroom.marking.roster import ANSWERS, set_around
from stepwise.core.work import Work
from stepwise.reading.files import read_text
from stepwise.reading.works.reader import read_work
from stepwise.syntax.names import Scope, targets_of
from stepwise.syntax.trees.nodes import spelling

_LETTERED = re.compile(
    r"(?i)\s*(?:\d{1,2} ?)?[(（]?([a-z])[)）.]\s*[:=]?\s*((?:sqrt|and|[^a-z=]|\\[a-z]+|\^T)*+)"
)


def with_lettered_answers(
    work: Work, exercise: Exercise, steps: Callable[[], Mapping[str, str]]
) -> Work:
    """Return the work with its lettered values named, where each is the only answer to its part."""
    found = {at: _LETTERED.fullmatch(line) for at, line in work.lines.items()}
    lettered = {at: each for at, each in found.items() if each and re.search(r"\d", each[2])}
    parts = steps() if lettered else {}
    counts = Counter(each[1].lower() for each in lettered.values())
    answered = _named_results(work, exercise) if parts else set()
    named = {
        at: f"{parts[letter]} = {re.sub(',? *(?:and|[和与與])', ',', each[2])}"
        for at, each in lettered.items()
        if (letter := each[1].lower()) in parts
        and counts[letter] == 1
        and parts[letter] not in answered
    }
    if not named:
        return work
    text = "\n".join({**work.lines, **named}.values())
    again = read_work(text, work.name, exercise.checker.keys, exercise.problem)
    return again._replace(lines=work.lines)


def _named_results(work: Work, exercise: Exercise) -> set[str]:
    """Return the results that the work gives by name. A bare value beside one may be working."""
    scope = Scope.of(exercise.problem, exercise.checker.keys)
    names = (spelling(each.sides[0].node) for each in work.statements if each.sides[1:])
    return {target.key for name in names for target in targets_of(name, scope)}


def parts_on_sheet(problem_file: Path) -> dict[str, str]:
    """Return each letter's step from the set's blank sheet, since the weights may have changed."""
    home = set_around(problem_file.parent)
    for sheet in (home / ANSWERS).glob(f"{problem_file.stem}[-.]*txt") if home else ():
        with read_text(sheet) as text:
            return dict(zip(ascii_lowercase, re.findall(r"(?m)^(\w+) =", text), strict=False))
    return {}
