"""The filters of the LaTeX format. Widths are in ems."""

import re
from functools import lru_cache
from math import inf

from stepwise.typesetting.formats.tables import Column, fit_table
from stepwise.typesetting.formats.tex_text import escape_prose, escape_user_text
from stepwise.typesetting.formulas.breaking import Breaker, Line
from stepwise.typesetting.formulas.nodes import Run, spell
from stepwise.typesetting.formulas.parser import parse
from stepwise.typesetting.formulas.statements import joined
from stepwise.typesetting.formulas.tex_width import text_width
from stepwise.typesetting.formulas.tex_width import width as formula_width
from stepwise.typesetting.markers import unquote
from stepwise.typesetting.markup import split_prose

_BREAKER = Breaker(formula_width)
_COLUMN_GAP = 1.2
_SOURCE_WIDTH = 90
_MATRIX = re.compile(r"(\\begin\S+) (.*?) (?=\\end\{)")
_ROW_END = "\\\\\n"
_REPEATED_HEAD_AND_ROWS = (
    r"(?ms)^\\end(?:first)?head\n.*?^\\endlastfoot\n(?P<rows>.*?)(?=^\\end\{longtable\})"
)


@lru_cache(maxsize=1024)
def prose(text: str, width: float) -> str:
    parts = split_prose(text)
    parts[::2] = map(escape_prose, parts[::2])
    parts[1::2] = [_inline(formula, width) for formula in parts[1::2]]
    return "".join(parts)


@lru_cache(maxsize=1024)
def _inline(formula: str, width: float) -> str:
    # Lists and remarks are indented, and punctuation may follow.
    pieces = _BREAKER.inline(formula, 0.88 * width)
    return " ".join(f"${_tex(piece)}$" for piece in pieces if piece)


def display(formulas: list[str], width: float) -> list[tuple[str, list[Line]]]:
    """The lines of a display, in groups that each name their amsmath environment."""
    groups: list[tuple[str, list[Line]]] = []
    for stack in _BREAKER.displays(formulas, width):
        if len(stack) > 1:
            groups.append(("align*", stack))
            continue
        line = Line((), stack[0].head + stack[0].body)
        if groups and groups[-1][0] != "align*":
            groups[-1] = ("gather*", [*groups[-1][1], line])
        else:
            groups.append(("equation*", [line]))
    return groups


def math(run: Run) -> str:
    """A line of a display. In the source of a long one, matrices stand a row a line."""
    tex = _tex(run)
    return tex if len(tex) <= _SOURCE_WIDTH else _MATRIX.sub(_matrix_source, tex)


def _matrix_source(matrix: re.Match[str]) -> str:
    if "&" not in matrix[2] or r"\\" not in matrix[2]:
        return matrix[0]
    rows = matrix[2].replace(r" \\ ", " \\\\\n    ")
    return f"{matrix[1]}\n    {rows}\n  "


def table(rows: list[list[str]], width: float) -> list[list[Column]]:
    return fit_table(rows, prose_width, width - _COLUMN_GAP, _COLUMN_GAP)


def whole_tables(source: str, most_rows: float = inf) -> str:
    """Set pandoc's tables in one piece.

    A head that repeats is out of line until TeX's second run, and in a box the foot is lost.
    """

    def whole(table: re.Match[str]) -> str:
        if table["rows"].count(_ROW_END) > most_rows:
            return table[0]
        rows = table["rows"].replace(_ROW_END, "\\\\*\n")
        return f"{rows}\\bottomrule\n"

    return re.sub(_REPEATED_HEAD_AND_ROWS, whole, source)


def prose_width(text: str) -> float:
    parts = split_prose(text)
    formulas = (formula_width(joined(parse(formula)), False) for formula in parts[1::2])
    return text_width(unquote("".join(parts[::2]))) + sum(formulas)


def _tex(run: Run) -> str:
    return unquote(spell(run), lambda text: rf"\text{{{escape_user_text(text)}}}")
