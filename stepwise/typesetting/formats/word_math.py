"""Spell formulas in the LaTeX from which pandoc makes Word's own equations."""

import re
from collections.abc import Iterator
from html import escape

from stepwise.typesetting.formats.paged import ROWS_KEPT_TOGETHER, height
from stepwise.typesetting.formulas.breaking import Breaker, Line
from stepwise.typesetting.formulas.nodes import Run, spell
from stepwise.typesetting.formulas.tex_width import width
from stepwise.typesetting.markers import QUOTED, ROUNDED, unquote

# In ems. The page has 41, but Word and LibreOffice set formulas wider than TeX does.
LINE_WIDTH = 33

_BREAKER = Breaker(width)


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
    return unquote(xml, escape).replace("<m:t>", '<m:t xml:space="preserve">')


def _parts(stack: list[Line]) -> list[list[Line]]:
    """Word cannot break a page inside an equation, so a long chain becomes several."""
    parts: list[list[Line]] = [[]]
    rows = 0
    for line in stack:
        if rows and rows + height(line) > ROWS_KEPT_TOGETHER:
            parts.append([])
            rows = 0
        parts[-1].append(line)
        rows += height(line)
    return parts


def _tex(run: Run) -> str:
    return re.sub(QUOTED, r"\\text{\g<0>}", spell(run).replace(ROUNDED, ""))
