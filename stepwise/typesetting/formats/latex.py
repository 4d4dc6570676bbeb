"""The filters of the LaTeX format. Widths are in ems."""

import re
from functools import lru_cache
from math import inf

from stepwise.typesetting.formats.tables import Column, fit_table
from stepwise.typesetting.formats.tex_text import escape_prose, escape_user_text
from stepwise.typesetting.formulas.breaking import IN_EMS, Line, inline_on_page
from stepwise.typesetting.formulas.nodes import Run, spell
from stepwise.typesetting.formulas.parser import parse_run
from stepwise.typesetting.formulas.tex_width import text_width
from stepwise.typesetting.formulas.tex_width import width as formula_width
from stepwise.typesetting.markers import unquote
from stepwise.typesetting.markup import map_prose, split_prose

_COLUMN_GAP = 1.2
_SOURCE_WIDTH = 90
_MATRIX = re.compile(r"(\\begin\S+) (.*?) (?=\\end\{)")
_ROW_END = "\\\\\n"
_REPEATED_HEAD_AND_ROWS = (
    r"(?ms)^\\end(?:first)?head\n.*?^\\endlastfoot\n(?P<rows>.*?)(?=^\\end\{longtable\})"
)


@lru_cache(maxsize=1024)
def prose(text: str, width: float) -> str:
    return map_prose(text, escape_prose, lambda formula: _inline(formula, width))


@lru_cache(maxsize=1024)
def _inline(formula: str, width: float) -> str:
    return " ".join(f"${_tex(piece)}$" for piece in inline_on_page(formula, width))


def display(formulas: list[str], width: float) -> list[tuple[str, list[Line]]]:
    """Return the lines of a display in groups, each with the name of its amsmath environment."""
    groups: list[tuple[str, list[Line]]] = []
    for stack in IN_EMS.compact_displays(formulas, width):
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
    """Write a line of a display. If it is long, each matrix row gets its own line of source."""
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

    A repeated header is misaligned until TeX's second run, and a footer is lost inside a box.
    """

    def whole(table: re.Match[str]) -> str:
        if table["rows"].count(_ROW_END) > most_rows:
            return table[0]
        rows = table["rows"].replace(_ROW_END, "\\\\*\n")
        return f"{rows}\\bottomrule\n"

    return re.sub(_REPEATED_HEAD_AND_ROWS, whole, source)


def prose_width(text: str) -> float:
    parts = split_prose(text)
    formulas = (formula_width(parse_run(formula), False) for formula in parts[1::2])
    return text_width(unquote("".join(parts[::2]))) + sum(formulas)


def _tex(run: Run) -> str:
    return unquote(spell(run), lambda text: rf"\text{{{escape_user_text(text)}}}")
