"""The filters of the Markdown format, whose mathematics must survive a Markdown parser."""

import re
from functools import lru_cache
from itertools import groupby

from stepwise.typesetting.formats.tables import numeric_columns
from stepwise.typesetting.formulas.breaking import IN_EMS, Line
from stepwise.typesetting.formulas.glyphs import SYMBOLS
from stepwise.typesetting.formulas.nodes import (
    NOTHING,
    Matrix,
    Node,
    Run,
    Scripted,
    Text,
    spell,
    trim,
)
from stepwise.typesetting.markers import unquote
from stepwise.typesetting.markup import split_prose

_LINE_WIDTH = 42
# Jupyter reads \[ and \( as mathematics, and finds a dollar sign in spite of its backslash.
_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", "[": "&#91;", "]": "&#93;", "\\": "&#92;"}
    | {"$": "<span>&#36;</span>"}
    | {character: "\\" + character for character in "`*_#|~^{}@"}
)
# No escape for these works inside \text in all of GitHub, MathJax, KaTeX and pandoc.
_FULL_WIDTH = {ord(character): ord(character) + 0xFEE0 for character in "\\{}$&#%_^~<>*`|[]"}
_RESPELLINGS = {
    r"\,": "\\ ",
    r"\%": r"\text{％}",
    "<": r"\lt",
    ">": r"\gt",
    "_": " _ ",
    "|": r"\vert ",
    "](": "] (",
}
_TRAPS = r"\{[c|]+\}|\\[,%]|[<>|]|(?<![A-Za-z0-9])_|\]\("


@lru_cache(maxsize=1024)
def prose(text: str) -> str:
    parts: list[tuple[bool, str]] = []
    for index, part in enumerate(split_prose(text)):
        parts += _inline(part) if index % 2 else [(False, _plain(part))]
    written = ""
    follows_formula = False
    for is_formula, part in parts:
        if part:
            neighbour = written[-1:] if is_formula else part[0] if follows_formula else ""
            # Beside a word, Chinese text or another formula, a dollar sign is not mathematics.
            if neighbour.isalnum() or neighbour == "$" or not neighbour.isascii():
                written += " "
            written += part
            follows_formula = is_formula
    # Text that opens like a list item or a rule must not become one.
    return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[-+](?:[- ]|$)))", r"\1\\", written.strip())


def display(formulas: list[str]) -> list[list[Line]]:
    return [stack for formula in formulas for stack in _stacks(formula)]


@lru_cache(maxsize=1024)
def _stacks(formula: str) -> list[list[Line]]:
    return IN_EMS.displays([formula], _LINE_WIDTH)


def math(run: Run) -> str:
    return _respelled(run).replace(r" \\ ", " \\\\\n")


def alignments(rows: list[list[str]]) -> list[str]:
    return ["---:" if is_numeric else ":---" for is_numeric in numeric_columns(rows)]


def _plain(text: str) -> str:
    return unquote(text).translate(_ESCAPES).replace("--", r"-\-")


def _respelled(run: Run) -> str:
    tex = re.sub(_TRAPS, lambda trap: _RESPELLINGS.get(trap[0], trap[0]), spell(run))
    tex = tex.replace("  ", " ")
    return unquote(tex, lambda text: rf"\text{{{text.translate(_FULL_WIDTH)}}}").strip()


def _as_prose(node: Node) -> str | None:
    """Return the text of a node that cannot be written inside a formula, or else None."""
    if isinstance(node, Text) and node.text != node.text.translate(_FULL_WIDTH):
        return _plain(node.tex)
    return "%" if node.tex == r"\%" else None


def _on_one_row(node: Node) -> Node:
    """Turn a column into a transposed row. Inline, GitHub needs \\cr, which pandoc lacks."""
    if not isinstance(node, Matrix) or node.opener + node.closer != "[]":
        return node
    if len(node.rows) == 1 or len(node.rows[0]) > 1:
        return node
    return Scripted(Matrix("[", [[cell for (cell,) in node.rows]], "]"), (), (SYMBOLS["T"],))


@lru_cache(maxsize=1024)
def _inline(formula: str) -> list[tuple[bool, str]]:
    """Return the pieces of an inline formula, each with whether it is mathematics or plain text."""
    parts = []
    for piece in IN_EMS.inline(formula, _LINE_WIDTH):
        for text, nodes in groupby(map(_on_one_row, piece), _as_prose):
            run = tuple(nodes)
            if text is not None:
                parts.append((False, text * len(run)))
            elif run := trim(run):
                if parts and not parts[-1][0] and run[0].kind in ("sum", "relation"):
                    run = (NOTHING, *run)
                parts.append((True, "$" + _respelled(run).replace(r" \\ ", r" \cr ") + "$"))
    return parts
