"""Spell a formula's tree in MathML Core, which browsers set themselves."""

from functools import lru_cache
from html import escape
from string import ascii_letters, digits
from unicodedata import lookup, name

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
    spell,
)
from stepwise.typesetting.markers import WRONG

_GLYPHS = {"-": "−", r"\cdot": "⋅", r"\sum": "∑", r"\perp": "⟂", r"\lVert": "‖", r"\rVert": "‖"}
_SPACES = {r"\,": 0.17, "\\ ": 0.28, r"\quad": 1, r"\qquad": 2}
# The space on each side of an operator, in ems. A browser's own depends on where a line breaks.
_SPACING = {"relation": (0.28, 0.28), "sum": (0.22, 0.22), "product": (0.22, 0.22)}
_SPACING |= {"comma": (0, 0.17), "dots": (0.08, 0.08)}
_ACCENTS = {r"\hat": "ˆ", r"\bar": "¯", r"\tilde": "˜"}
_WITH_LIMITS = (r"\sum", r"\max", r"\min")
_OPERANDS = frozenset(("number", "letter", "function", "fraction", "root"))
_THIN = '<mspace width="0.17em"/>'
_BOLD = {
    ord(x): lookup("MATHEMATICAL BOLD " + name(x).removeprefix("LATIN ").replace(" LETTER", ""))
    for x in ascii_letters + digits
}


def formula(run: Run, is_display: bool) -> str:
    display = ' display="block"' if is_display else ""
    return f"<math{display}>{_spelled_run(run)}</math>"


def _spelled_run(run: Run, is_script: bool = False) -> str:
    """Operators in a script get no space around them."""
    parts: list[str] = []
    before: Node = NOTHING
    for node in run:
        kinds = {before.kind, node.kind}
        if "function" in kinds and (kinds <= _OPERANDS or before.kind == "group"):
            parts.append(_THIN)
        parts.append(_spelled(node, is_script))
        before = node
    return "".join(parts)


def _row(run: Run, is_script: bool) -> str:
    if len(run) == 1:
        return _spelled(run[0], is_script)
    return f"<mrow>{_spelled_run(run, is_script)}</mrow>"


@lru_cache(maxsize=4096)
def _spelled(node: Node, is_script: bool) -> str:
    """Return one element."""
    match node:
        case Atom():
            return _atom(node, is_script)
        case Text():
            return f"<mtext>{escape(node.text).replace(' ', chr(0xA0))}</mtext>"
        case Fraction():
            above, below = _row(node.numerator, is_script), _row(node.denominator, is_script)
            return f"<mfrac>{above}{below}</mfrac>"
        case Root():
            return f"<msqrt>{_spelled_run(node.body, is_script)}</msqrt>"
        case Styled():
            return _styled(node, is_script)
        case Scripted():
            return _scripted(node, is_script)
        case Group():
            inside = _spelled_run(node.body, is_script)
            return _bracketed(node.opener, inside, node.closer, is_tall(node.tex))
        case Matrix():
            return _bracketed(node.opener, _table(node.rows, node.bars), node.closer)
        case Cases():
            table = _table(
                [[row] for row in node.rows], style="text-align: left;justify-items: start"
            )
            return _bracketed("{", table, ".")
        case Arrow():
            labels = _table([[label] for label in node.labels], style="padding-block: 0")
            return f"<mover>{_operator('⟶', *_SPACING['relation'])}{labels}</mover>"
    raise ValueError(f"Cannot typeset {node.tex}")


def _atom(node: Atom, is_script: bool) -> str:
    glyph = _GLYPHS.get(node.tex) or escape(node.glyph)
    match node.kind:
        case "number":
            return f"<mn>{glyph}</mn>"
        case "letter":
            return (
                _upright(glyph) if glyph.isupper() and not glyph.isascii() else f"<mi>{glyph}</mi>"
            )
        case "function":
            return _operator(glyph) if node.tex in _WITH_LIMITS else f"<mi>{glyph}</mi>"
        case "space":
            return f'<mspace width="{_SPACES[node.tex]}em"/>'
    if node is NOTHING:
        return "<mrow></mrow>"
    if node.glyph == "′":
        return "<msup><mrow></mrow><mi>′</mi></msup>"
    spacing = _SPACING.get("relation" if glyph == ":" else node.kind, ())
    return _operator(glyph, *() if is_script else spacing)


def _upright(letter: str) -> str:
    return f'<mi mathvariant="normal">{letter}</mi>'


def _operator(glyph: str, left: float = 0, right: float = 0, grows: bool = False) -> str:
    stretch = 'stretchy="true" symmetric="true"' if grows else 'stretchy="false"'
    return f'<mo lspace="{left}em" rspace="{right}em" {stretch}>{glyph}</mo>'


def _styled(node: Styled, is_script: bool) -> str:
    body = _row(node.body, is_script)
    if node.command in _ACCENTS:
        return f'<mover accent="true">{body}{_operator(_ACCENTS[node.command])}</mover>'
    if node.command == WRONG:
        line = '<mo stretchy="true">\u0332</mo>'
        return f'<munder accentunder="true" class="wrong-entry">{body}{line}</munder>'
    if not node.command or not all(isinstance(each, Atom) for each in node.body):
        return body
    letters = "".join(each.glyph for each in node.body if isinstance(each, Atom))
    return _upright(escape(letters.translate(_BOLD if node.command == r"\mathbf" else {})))


def _scripted(node: Scripted, is_script: bool) -> str:
    base = Group("(", (node.base,), ")") if node.base.kind == "fraction" else node.base
    lower = node.lower and _row(node.lower, True)
    upper = node.upper and (_upright("𝖳") if spell(node.upper) == "T" else _row(node.upper, True))
    if base.tex == "'" and not upper:
        base, upper = NOTHING, "<mi>′</mi>"
    tags = ("under", "over") if base.tex in _WITH_LIMITS else ("sub", "sup")
    tag = "m" + "".join(tag for tag, script in zip(tags, (lower, upper), strict=True) if script)
    return f"<{tag}>{_spelled(base, is_script)}{lower or ''}{upper or ''}</{tag}>"


def _bracketed(opener: str, inside: str, closer: str, grows: bool = True) -> str:
    left, right = (
        "" if each == "." else _operator(_GLYPHS.get(each, each), grows=grows)
        for each in (opener, closer)
    )
    return f"<mrow>{left}{inside}{right}</mrow>"


def _table(rows: list[list[Run]], bars: tuple[int, ...] = (), style: str = "") -> str:
    styles = ("border-left: 0.05em solid" if at in bars else style for at in range(len(rows[0])))
    tags = [f'<mtd style="{each}">' if each else "<mtd>" for each in styles]
    cells = (zip(tags, row, strict=True) for row in rows)
    lines = ("".join(f"{tag}{_spelled_run(cell)}</mtd>" for tag, cell in row) for row in cells)
    return f"<mtable><mtr>{'</mtr><mtr>'.join(lines)}</mtr></mtable>"
