"""Reads answers that are labelled with the question's letters, as in "(c) 16, 4"."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from operator import attrgetter
from pathlib import Path
from string import ascii_lowercase

from stepwise.classroom.marking.exercise import Exercise
from stepwise.classroom.marking.roster import ANSWERS, set_around
from stepwise.core.work import Work
from stepwise.reading.files import read_text
from stepwise.reading.names import Scope
from stepwise.reading.works.lines import Line, content_of, is_value
from stepwise.reading.works.reader import work_of

_LETTERED = r"(?is)\(?([a-z])[).]\s*[:=]?\s*(.*\d.*)"


def with_lettered_answers(work: Work, exercise: Exercise, problem_file: Path) -> Work:
    """Return the work with its lettered lines read, where each is the only answer to its part."""
    if not work.unreadable:
        return work
    found = list(_lettered_lines(work, _parts(problem_file)))
    answers = Counter(key for key, _ in found) + Counter(claim.key for claim in work.claims)
    # A bare value beside another answer to the same part may be working, so it stays unread.
    lines = {line.number: line for key, line in found if answers[key] == 1}
    if not lines:
        return work
    more = work_of(lines.values(), work.name, Scope.of(exercise.problem, exercise.checker.keys))
    unread = (each for each in work.unreadable if each.line not in lines)
    return Work(
        work.name,
        tuple(sorted([*work.claims, *more.claims], key=attrgetter("line"))),
        tuple(sorted([*unread, *more.unreadable], key=attrgetter("line"))),
    )


def _parts(problem_file: Path) -> dict[str, str]:
    """Return each letter's step from the set's blank sheet, since the weights may have changed."""
    home = set_around(problem_file.parent)
    for sheet in (home / ANSWERS).glob(f"{problem_file.stem}[-.]*txt") if home else ():
        with read_text(sheet) as text:
            return dict(zip(ascii_lowercase, re.findall(r"(?m)^(\w+) =", text), strict=False))
    return {}


def _lettered_lines(work: Work, parts: Mapping[str, str]) -> Iterator[tuple[str, Line]]:
    unread = {each.line: content_of(each.text) for each in work.unreadable}
    for number, text, *_ in work.unreadable:
        lettered = re.fullmatch(_LETTERED, unread[number])
        continues = number + 1 in unread and is_value(unread[number + 1])
        key = lettered and parts.get(lettered[1].lower())
        if lettered and key and is_value(lettered[2]) and not continues:
            yield key, Line(number, text, f"{key} = {lettered[2]}")
