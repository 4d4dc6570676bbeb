"""Spell a formula's tree in typst."""

from functools import lru_cache
from itertools import pairwise, zip_longest

from stepwise.typesetting.formulas.nodes import (
    NOTHING,
    Arrow,
    Atom,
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

_STRING_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n"})
_ATOMS = {
    NOTHING.tex: "zws", "-": "−", "/": r"\/", "|": r"\|", ",": r"\,", ";": r"\;", "'": "'",
    ".": r"\.", r"\sum": "sum", r"\cdot": "dot.op", r"\perp": "perp", r"\,": "thin",
    "\\ ": "space", r"\quad": "quad", r"\qquad": "wide",
}  # fmt: skip
_STYLES = {
    "": "{}", r"\mathrm": "upright({})", r"\mathbf": "upright(bold({}))", r"\hat": "hat({})",
    r"\bar": "macron({})", r"\tilde": "tilde({})",
    r"\underline": 'text(fill: #rgb("#b3261e"), underline({}))',
}  # fmt: skip
_BRACKETS = {r"\lVert": "‖", r"\rVert": "‖", ".": ""}


def string(text: str) -> str:
    """Return the text as a typst string literal."""
    return f'"{text.translate(_STRING_ESCAPES)}"'


def spell(run: Run) -> str:
    # Typst would print a space of the source that stands beside text.
    gaps = ("" if "text" in (one.kind, other.kind) else " " for one, other in pairwise(run))
    words = zip_longest(map(_spelled, run), gaps, fillvalue="")
    return "".join(word + gap for word, gap in words) or "zws"


@lru_cache(maxsize=4096)
def _spelled(node: Node) -> str:
    match node:
        case Atom(kind="function") if node.tex not in _ATOMS:
            limits = ", limits: #true" if node.glyph in ("max", "min") else ""
            return f"op({string(node.glyph)}{limits})"
        case Atom():
            return _ATOMS.get(node.tex, node.glyph)
        case Text():
            return f"#words({string(node.text)});"
        case Fraction():
            return f"frac({spell(node.numerator)}, {spell(node.denominator)})"
        case Root():
            return f"sqrt({spell(node.body)})"
        case Styled():
            return _STYLES[node.command].format(spell(node.body))
        case Scripted():
            return _scripted(node)
        case Group():
            return _group(node)
        case Matrix():
            return _matrix(node)
        case Cases():
            return f"cases({', '.join(map(spell, node.rows))}) thin"
        case Arrow():
            return f"labelled({', '.join(map(spell, node.labels))})"
    raise ValueError(f"Cannot typeset {node.tex}")


def _scripted(node: Scripted) -> str:
    base = Group("(", (node.base,), ")") if node.base.kind == "fraction" else node.base
    arguments = [_spelled(base)]
    if node.lower:
        arguments.append(f"b: {spell(node.lower)}")
    if node.upper:
        upper = spell(node.upper)
        arguments.append(f"t: {'sans(upright(T))' if upper == 'T' else upper}")
    return f"attach({', '.join(arguments)})"


def _bracket(tex: str) -> str:
    return _BRACKETS.get(tex, tex)


def _group(node: Group) -> str:
    opener, closer = (
        f"\\{glyph}" * len(glyph) for glyph in map(_bracket, (node.opener, node.closer))
    )
    inside = f"{opener} {spell(node.body)} {closer}"
    return f"lr({inside})" if is_tall(node.tex) else f"lr(size: #1em, {inside})"


def _matrix(node: Matrix) -> str:
    brackets = (_bracket(node.opener), _bracket(node.closer))
    arguments = f"delim: #({', '.join(string(glyph) if glyph else 'none' for glyph in brackets)}), "
    rows, bars = node.rows, node.bars
    if 0 in bars:
        # A block of columns may begin at a rule, which typst draws only between two columns.
        rows, bars = [[(), *row] for row in rows], tuple(bar + 1 for bar in bars)
    if bars:
        arguments += f"augment: #(vline: {bars}, stroke: 0.4pt), "
    return f"mat({arguments}{'; '.join(', '.join(map(spell, row)) for row in rows)})"
