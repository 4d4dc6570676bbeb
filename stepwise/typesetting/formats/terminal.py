"""The filters of the text format."""

import re
from collections.abc import Iterator
from functools import lru_cache

from stepwise.typesetting.formats.tables import Column, fit_table
from stepwise.typesetting.formulas.boxes import Box, beside, box, columns, stacked
from stepwise.typesetting.formulas.breaking import Breaker
from stepwise.typesetting.formulas.drawing import draw
from stepwise.typesetting.markers import unquote
from stepwise.typesetting.markup import NEVER_FIRST, NEVER_LAST, split_prose

_BREAKER = Breaker(lambda run: draw(run).width)
_COLUMN_GAP = 3
_UNLIMITED = 10**6


@lru_cache(maxsize=1024)
def prose(text: str, width: int, lead: str = "") -> str:
    """Wrap the text, indented to stand beside `lead`."""
    body = _paragraph(text, width - columns(lead))
    return _written(beside([box(lead), body]))


def line(text: str) -> str:
    """Write prose on a single line."""
    return " ".join(prose(text, _UNLIMITED).split())


def display(formulas: list[str], width: int) -> str:
    stacks = []
    for stack in _BREAKER.displays(formulas, width):
        head = draw(stack[0].head)
        head = head.padded(right=1) if head.width else head
        first, *rest = (draw(link.body) for link in stack)
        lines = [beside([head, first]), *(body.padded(left=head.width) for body in rest)]
        stacks.append(stacked(lines, airy=True))
    return _written(stacked(stacks, airy=True))


def table(rows: list[list[str]], width: int) -> str:
    tables = fit_table(rows, lambda cell: _paragraph(cell, _UNLIMITED).width, width, _COLUMN_GAP)
    return "\n\n".join(map(_table, tables))


def _table(parts: list[Column]) -> str:
    def cell(column: Column, index: int) -> Box:
        width = int(column.width)
        drawn = _paragraph(column.cells[index], width if column.is_wrapped else _UNLIMITED)
        return drawn.aligned(width, right=column.is_numeric).padded(right=_COLUMN_GAP)

    header, *body = (
        beside(cell(column, index) for column in parts) for index in range(len(parts[0].cells))
    )
    rule = box("─" * (header.width - _COLUMN_GAP))
    return _written(stacked([header, rule, stacked(body, airy=True)]))


def _written(drawn: Box) -> str:
    return "\n".join(row.rstrip() for row in drawn.lines)


def _paragraph(text: str, width: int) -> Box:
    lines: list[Box] = []
    for gap, word in _words(text, width):
        if lines and lines[-1].width + gap + word.width <= width:
            lines[-1] = beside([lines[-1], word.padded(left=gap)])
        else:
            lines.append(word)
    return stacked(lines, airy=True)._replace(baseline=lines[0].baseline if lines else 0)


def _words(text: str, width: int) -> list[tuple[int, Box]]:
    """Return the unbreakable words, each with the width of the space before it."""
    words: list[tuple[int, Box]] = []
    for gap, piece in _pieces(text, width):
        last = words[-1][1] if words else None
        if last and not gap and _are_inseparable(last, piece) and last.width + piece.width <= width:
            words[-1] = (words[-1][0], beside([last, piece]))
        else:
            words.append((gap, piece))
    return words


def _are_inseparable(left: Box, right: Box) -> bool:
    """Whether no line may break between the two. Chinese may, except beside punctuation."""
    before, after = left.lines[left.baseline][-1:], right.lines[right.baseline][:1]
    if before in NEVER_LAST or after in NEVER_FIRST:
        return True
    return columns(before) < 2 and columns(after) < 2


def _pieces(text: str, width: int) -> Iterator[tuple[int, Box]]:
    """Boxes, with the space before each."""
    gap = 0
    for index, part in enumerate(split_prose(text)):
        if index % 2:
            # Leave room for the punctuation that follows.
            for run in _BREAKER.inline(part, width - 2):
                yield gap, draw(run)
                gap = 1
            gap = 0
            continue
        for word in re.findall(r" +|[^ ]+", unquote(part)):
            if word[0] == " ":
                gap = len(word)
                continue
            for piece in [word] if columns(word) <= min(len(word), width) else word:
                yield gap, box(piece)
                gap = 0
