"""Spell formulas in the LaTeX from which pandoc makes Word's own equations."""

import re
from collections.abc import Iterator
from html import escape

from stepwise.typesetting.formats.paged import ROWS_KEPT_TOGETHER, height
from stepwise.typesetting.formulas.breaking import IN_EMS, Line, inline_on_page
from stepwise.typesetting.formulas.nodes import Run, spell
from stepwise.typesetting.markers import QUOTED, ROUNDED, unquote

# In ems. The page has 41, but Word and LibreOffice set formulas wider than TeX does.
LINE_WIDTH = 33

_COLUMN = re.compile("(<m:mcJc [^>]*>)(<m:count [^>]*>)")
_STYLED_TEXT = re.compile('<m:nor />(?:<m:scr [^>]*>)?<m:sty m:val="(p|b|i|bi)" /></m:rPr>')
_FACES = {"p": "", "b": "<w:b/>", "i": "<w:i/>", "bi": "<w:b/><w:i/>"}


def inlines(formula: str, room: float) -> list[str]:
    return [_tex(piece) for piece in inline_on_page(formula, room)]


def displays(formulas: list[str]) -> Iterator[str]:
    for stack in IN_EMS.compact_displays(formulas, LINE_WIDTH):
        if len(stack) == 1:
            yield _tex(stack[0].head + stack[0].body)
            continue
        for lines in _parts(stack):
            rows = (f"{_tex(head)} & {_tex(body)}" for head, body in lines)
            yield r"\begin{aligned}" + r" \\ ".join(rows) + r"\end{aligned}"


def with_user_text(xml: str) -> str:
    """Put the user's text back. It stays quoted through pandoc, so it needs no LaTeX escapes."""
    return unquote(xml, escape).replace("<m:t>", '<m:t xml:space="preserve">')


def with_valid_equations(xml: str) -> str:
    """Mend the two ways in which pandoc's equations break the OOXML schema.

    A matrix column must give its count before its alignment. Text in an equation may not have a
    mathematical style, so it becomes bold or italic as ordinary text does.
    """
    return _STYLED_TEXT.sub(_text_properties, _COLUMN.sub(r"\2\1", xml))


def _text_properties(styled: re.Match[str]) -> str:
    face = _FACES[styled[1]]
    return "<m:nor/></m:rPr>" + (f"<w:rPr>{face}</w:rPr>" if face else "")


def _parts(stack: list[Line]) -> list[list[Line]]:
    """Split a long stack into several equations, since Word cannot break a page inside one."""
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
