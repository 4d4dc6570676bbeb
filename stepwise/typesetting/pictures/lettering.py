"""A label's prose and formulas as styled pieces of text, and the room that they take."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from stepwise.typesetting.formulas.boxes import columns
from stepwise.typesetting.formulas.drawing import draw
from stepwise.typesetting.formulas.nodes import Atom, Fraction, Group, Node, Run, Scripted, Styled
from stepwise.typesetting.formulas.parser import parse_run
from stepwise.typesetting.formulas.tex_width import text_width
from stepwise.typesetting.markers import quote, unquote
from stepwise.typesetting.markup import map_prose, split_prose
from stepwise.typesetting.pictures.geometry import Box
from stepwise.typesetting.pictures.scene import Label

SCRIPT_SCALE = 0.72
SMALLEST = 7
_ALLOWANCE = 1.06  # for a viewer whose font is wider than TeX's
_SUBSCRIPT_DROP, _SUPERSCRIPT_DROP = 0.22, -0.38
_FONT_COMMANDS = ("", r"\mathrm", r"\mathbf")


class Style(NamedTuple):
    is_italic: bool = False
    is_bold: bool = False
    drop: float = 0  # below the baseline, in ems


class Span(NamedTuple):
    text: str
    style: Style


@lru_cache(maxsize=1024)
def spans(prose: str) -> list[Span]:
    pieces: list[Span] = []
    for index, part in enumerate(split_prose(prose)):
        if index % 2:
            pieces += _run(parse_run(part), Style(is_italic=True))
        elif part:
            pieces.append(Span(unquote(part), Style()))
    alike = groupby(pieces, lambda piece: piece.style)
    return [Span("".join(piece.text for piece in group), style) for style, group in alike]


def plain(prose: str) -> str:
    """Return the prose as plain text, for a screen reader."""
    return map_prose(prose, unquote, _in_a_line)


def has_wide(text: str) -> bool:
    return columns(text) > len(text)


def width(prose: str, size: float) -> float:
    ems = (text_width(text) * (SCRIPT_SCALE if style.drop else 1) for text, style in spans(prose))
    return _ALLOWANCE * size * sum(ems)


def extent(label: Label) -> Box:
    (x, y), length, half = label.at, width(label.text, label.size), 0.6 * label.size
    before = length * {"start": 0, "middle": 0.5, "end": 1}[label.anchor]
    if label.is_turned:
        return Box(x - half, y + before - length, x + half, y + before)
    return Box(x - before, y - half, x - before + length, y + half)


def shortened(prose: str, room: float, size: float) -> str:
    """Return the prose, with its middle cut out if it is too wide."""
    text = plain(prose)
    kept = min(len(text) // 2, int(2 * room / size))
    while width(prose, size) > room and kept > 0:
        prose = quote(f"{text[:kept]}…{text[-kept:]}")
        kept -= 1
    return prose


def fitted(label: Label, room: float) -> Label:
    """Make a label fit by setting it smaller, and by shortening it if that is not enough."""
    text = shortened(label.text, room, SMALLEST)
    return label._replace(text=text, size=min(label.size, room / (width(text, 1) or 1)))


def _in_a_line(formula: str) -> str:
    run = parse_run(formula)
    lines = draw(run).lines
    return lines[0] if len(lines) == 1 else "".join(piece.text for piece in _run(run, Style()))


def _run(run: Run, style: Style) -> Iterator[Span]:
    for node in run:
        yield from _node(node, style)


def _node(node: Node, style: Style) -> Iterator[Span]:
    upright = style._replace(is_italic=False)
    if isinstance(node, Scripted):
        yield from _node(node.base, style)
        yield from _run(node.lower, style._replace(drop=style.drop + _SUBSCRIPT_DROP))
        yield from _run(node.upper, style._replace(drop=style.drop + _SUPERSCRIPT_DROP))
    elif isinstance(node, Group):
        yield Span(node.opener.strip("."), upright)
        yield from _run(node.body, style)
        yield Span(node.closer.strip("."), upright)
    elif isinstance(node, Fraction):
        yield from _run(node.numerator, style)
        yield Span("/", upright)
        yield from _run(node.denominator, style)
    elif isinstance(node, Styled) and node.command in _FONT_COMMANDS:
        is_italic = style.is_italic and not node.command
        is_bold = style.is_bold or node.command == r"\mathbf"
        yield from _run(node.body, Style(is_italic, is_bold, style.drop))
    elif isinstance(node, Atom):
        glyph = node.glyph.replace("-", "−")
        is_spaced = node.kind in ("relation", "sum") and not style.drop
        yield Span(
            f" {glyph} " if is_spaced else glyph, style if node.kind == "letter" else upright
        )
    else:
        yield Span("".join(draw((node,)).lines), style if node.kind == "letter" else upright)
