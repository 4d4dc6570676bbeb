"""The filters of the text format."""

import re
from collections.abc import Iterator

from stepwise.typesetting.boxes import Box, beside, box, columns, stacked
from stepwise.typesetting.breaking import Breaker
from stepwise.typesetting.drawing import draw
from stepwise.typesetting.markers import unquote
from stepwise.typesetting.markup import split_prose
from stepwise.typesetting.tables import Column, fit_table

_BREAKER = Breaker(lambda run: draw(run).width)
_CLOSING_PUNCTUATION = "，。、；：！？）」』"
_COLUMN_GAP = 3
_UNLIMITED = 10**6


def prose(text: str, width: int, lead: str = "") -> str:
    """Wrapped text, hanging beside `lead`."""
    body = _paragraph(text, width - columns(lead))
    return _written(beside([box(lead), body]))


def display(formulas: list[str], width: int) -> str:
    stacks = []
    for stack in _BREAKER.displays(formulas, width):
        head = draw(stack[0].head)
        head = head.padded(right=1) if head.width else head
        first, *rest = (draw(line.body) for line in stack)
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
    return "\n".join(line.rstrip() for line in drawn.lines)


def _paragraph(text: str, width: int) -> Box:
    lines: list[Box] = []
    for gap, word in _words(text, width):
        if lines and lines[-1].width + gap + word.width <= width:
            lines[-1] = beside([lines[-1], word.padded(left=gap)])
        else:
            lines.append(word)
    return stacked(lines, airy=True)._replace(baseline=lines[0].baseline if lines else 0)


def _words(text: str, width: int) -> list[tuple[int, Box]]:
    """What stays together on a line, each with the width of the space before it."""
    words: list[tuple[int, Box]] = []
    for gap, piece in _pieces(text, width):
        if gap is None and words and words[-1][1].width + piece.width <= width:
            words[-1] = (words[-1][0], beside([words[-1][1], piece]))
        else:
            words.append((gap or 0, piece))
    return words


def _pieces(text: str, width: int) -> Iterator[tuple[int | None, Box]]:
    """Boxes with the space before each, which is None where a line should not break."""
    gap: int | None = None
    for index, part in enumerate(split_prose(text)):
        if index % 2:
            # Leave room for the punctuation that follows.
            for run in _BREAKER.inline(part, width - 2):
                yield gap, draw(run)
                gap = 1
            gap = None
            continue
        for word in re.findall(r" +|[^ ]+", unquote(part)):
            if word[0] == " ":
                gap = len(word)
            elif columns(word) <= min(len(word), width):
                yield gap, box(word)
                gap = None
            else:
                for character in word:
                    may_break = columns(character) == 2 and character not in _CLOSING_PUNCTUATION
                    yield (gap or 0) if may_break else gap, box(character)
                    gap = None
