"""Spell formulas in the LaTeX from which pandoc makes Word's own equations."""

import re
from collections.abc import Iterator
from html import escape

from stepwise.typesetting.breaking import Breaker, Line
from stepwise.typesetting.markers import QUOTED, ROUNDED, unquote
from stepwise.typesetting.nodes import Run, spell
from stepwise.typesetting.tex_width import width

# In ems. The page has 41, but Word sets the fractions in a matrix at full size.
LINE_WIDTH = 37

_BREAKER = Breaker(width)
# A page cannot break inside an equation.
_MOST_ROWS = 12


def inlines(formula: str, room: float) -> list[str]:
    return [_tex(piece) for piece in _BREAKER.inline(formula, 0.88 * room) if piece]


def displays(formulas: list[str]) -> Iterator[str]:
    for stack in _BREAKER.displays(formulas, LINE_WIDTH):
        if len(stack) == 1:
            yield _tex(stack[0].head + stack[0].body)
            continue
        for lines in _parts(stack):
            rows = (f"{_tex(head)} & {_tex(body)}" for head, body in lines)
            yield r"\begin{aligned}" + r" \\ ".join(rows) + r"\end{aligned}"


def with_user_text(xml: str) -> str:
    """Text in formulas stays quoted until pandoc is done, so that no character needs LaTeX."""
    return unquote(xml, escape)


def _parts(stack: list[Line]) -> list[list[Line]]:
    parts: list[list[Line]] = [[]]
    rows = 0
    for line in stack:
        height = 1 + max(node.tex.count(r"\\") for node in line.head + line.body)
        if rows and rows + height > _MOST_ROWS:
            parts.append([])
            rows = 0
        parts[-1].append(line)
        rows += height
    return parts


def _tex(run: Run) -> str:
    return re.sub(QUOTED, r"\\text{\g<0>}", spell(run).replace(ROUNDED, ""))
