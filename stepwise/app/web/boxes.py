"""Reads the page's answer boxes, one per step, as a work."""

from collections.abc import Iterator, Mapping

from stepwise.classroom.marking.exercise import Exercise
from stepwise.core import limits
from stepwise.core.work import Claim, Work, Written
from stepwise.reading.names import Scope
from stepwise.reading.works.equations import statements_of
from stepwise.reading.works.lines import RELATION, Line, content_of, lines_of, too_long
from stepwise.reading.works.reader import work_of


def read_boxes(boxes: Mapping[str, str], exercise: Exercise) -> tuple[Work, dict[int, str]]:
    """Return the work, and for each line number the key of the box that it came from."""
    if sum(map(len, boxes.values())) > limits.WORK_BYTES:
        raise too_long()
    scope = Scope.of(exercise.problem, exercise.checker.keys)
    found = [(key, line) for key, text in boxes.items() for line in _lines(key, text, scope)]
    lines = [line._replace(number=number) for number, (_, line) in enumerate(found, start=1)]
    work = work_of(lines, "work", scope)
    box_of = {number: key for number, (key, _) in enumerate(found, start=1)}
    return work._replace(claims=tuple(map(_with_copied_entries, work.claims))), box_of


def _lines(key: str, text: str, scope: Scope) -> Iterator[Line]:
    """Yield the box's lines if they name their steps, or else one line for the box's own step."""
    lines = list(lines_of(text))
    if any(each.targets for line in lines for each in statements_of(line.content, scope)):
        yield from lines
    elif value := "\n".join(map(content_of, text.splitlines())).strip():
        yield Line(1, text.strip(), f"{key}{'' if RELATION.match(value) else ' ='} {value}")


def _with_copied_entries(claim: Claim) -> Claim:
    """Return the claim with each entry copied, so that `id` tells equal entries apart."""
    return claim._replace(rows=tuple(tuple(Written(*each) for each in row) for row in claim.rows))
