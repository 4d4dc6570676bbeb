"""How wide TeX will set things, in ems. The estimates err on the wide side."""

from functools import lru_cache

from stepwise.typesetting.formulas.boxes import columns
from stepwise.typesetting.formulas.nodes import (
    Arrow,
    Cases,
    Fraction,
    Group,
    Matrix,
    Node,
    Root,
    Run,
    Scripted,
    Styled,
    Text,
    is_tall,
)

_SCRIPT_SCALE = 0.8
_COLUMN_GAP = 1.0


def text_width(text: str) -> float:
    return sum(map(_character_width, text))


@lru_cache(maxsize=1024)
def _character_width(character: str) -> float:
    if character in " .,:;!'()[]fijlrt-":
        return 0.39
    if character.isascii() and character.isalnum() and character not in "mwMW":
        return 0.78 if character.isupper() else 0.53
    return 0.7 if character.islower() and character not in "mw" else min(columns(character), 1.05)


def width(run: Run, is_display: bool = True) -> float:
    total = 0.0
    for node in run:
        total += (node.ems or _measured(node))[is_display]
    return total


def _measured(node: Node) -> tuple[float, float]:
    inline = _width(node, False)
    grows = node.kind != "matrix" and r"\frac" in node.tex
    node.ems = inline, _width(node, True) if grows else inline
    return node.ems


def _width(node: Node, is_display: bool) -> float:
    if isinstance(node, Scripted):
        scripts = max(width(node.lower, False), width(node.upper, False))
        brackets = 1.8 if node.kind == "fraction" else 0.05
        return width((node.base,), is_display) + _SCRIPT_SCALE * scripts + brackets
    if isinstance(node, Fraction):
        widest = max(width(node.numerator, False), width(node.denominator, False))
        return widest * (1 if is_display else _SCRIPT_SCALE) + 0.24
    if isinstance(node, Matrix):
        by_column = zip(*node.rows, strict=True)
        cells = sum([max([width(cell, False) for cell in column]) for column in by_column])
        padding = _COLUMN_GAP if "{array}" in node.tex else 0
        return cells + _COLUMN_GAP * (len(node.rows[0]) - 1) + padding + 1.6
    if isinstance(node, Group):
        return width(node.body, is_display) + (1.9 if is_tall(node.tex) else 0.9)
    if isinstance(node, Root):
        return width(node.body, is_display) + (1.05 if len(node.body) > 1 else 0.85)
    if isinstance(node, Styled):
        return 1.1 * width(node.body, is_display)
    if isinstance(node, Arrow):
        return _SCRIPT_SCALE * max(width(label, False) for label in node.labels) + 1.6
    if isinstance(node, Cases):
        return max(width(row, False) for row in node.rows) + 2.3
    assert isinstance(node, Text)
    return text_width(node.text)
