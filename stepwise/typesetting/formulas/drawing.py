"""Draw a formula with the characters of a terminal."""

from functools import lru_cache

from stepwise.typesetting.formulas.boxes import Box, beside, box, stacked
from stepwise.typesetting.formulas.glyphs import THIN_SPACE
from stepwise.typesetting.formulas.joints import FACTORS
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
    spell,
)
from stepwise.typesetting.markers import WRONG

# A bracket on one line, then the top, middle and bottom of a tall one.
_BRACKETS = {
    "(": "(⎛⎜⎝", ")": ")⎞⎟⎠", "[": "[⎡⎢⎣", "]": "]⎤⎥⎦", "|": "|│││", "{": "{⎧⎪⎩",
    r"\lVert": "‖‖‖‖", r"\rVert": "‖‖‖‖",
}  # fmt: skip
_LOWERED = dict(
    zip("0123456789+-=(),aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎,ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
_RAISED = dict(zip("0123456789+-()Tdijkmn", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵀᵈⁱʲᵏᵐⁿ", strict=True))
_ACCENTS = {r"\hat": "\u0302", r"\bar": "\u0304", r"\tilde": "\u0303"}
_SPACED = ("relation", "sum")


def draw(run: Run) -> Box:
    boxes: list[Box] = []
    before: Node = NOTHING
    space = 0
    for index, node in enumerate(run):
        if node.kind == "space":
            space += _drawn(node).width
            before = before if node is THIN_SPACE else NOTHING
        elif node is not NOTHING:
            after = next((later for later in run[index + 1 :] if later is not THIN_SPACE), NOTHING)
            drawn = _drawn(node)
            if isinstance(node, Fraction) and _needs_brackets(before, node, after):
                drawn = _bracketed("(", drawn, ")")
            if before is not NOTHING and not _has_own_space(before, node):
                space = max(space, _are_spaced(before, node))
            boxes.append(drawn.padded(left=space) if space else drawn)
            before, space = node, 0
    return beside(boxes).padded(right=space)


def _has_own_space(before: Node, after: Node) -> bool:
    return (isinstance(before, Text) and before.text.endswith(" ")) or (
        isinstance(after, Text) and after.text.startswith(" ")
    )


def _are_spaced(before: Node, after: Node) -> bool:
    kinds = (before.kind, after.kind)
    if after.kind in ("comma", "mark"):
        return False
    if before.kind in _SPACED or after.kind in _SPACED or before.kind == "comma":
        return True
    if before.kind == "sign":
        return False
    is_cross = r"\times" in (before.tex, after.tex)
    if is_cross or {"matrix", "cases", "dots", "bar"}.intersection(kinds):
        return True
    if before.kind not in (*FACTORS, "text") or after.kind not in (*FACTORS, "text"):
        return False
    if before.kind == "fraction":
        return isinstance(before, Fraction) and _is_coefficient(before, after)
    if before.kind == "root" or after.kind == "function" or _ends_in_plain_script(before):
        return after.kind != "group" or before.kind in ("root", "function")
    if kinds == ("letter", "letter"):
        return _drawn(before).width + _drawn(after).width > 2
    if after.kind in ("group", "fraction", "root"):
        return False
    return kinds != ("number", "letter")


def _ends_in_plain_script(node: Node) -> bool:
    return isinstance(node, Scripted) and not {"^", "_"}.isdisjoint(_scripts(node))


def _is_coefficient(fraction: Fraction, after: Node) -> bool:
    """Whether a space is enough to separate the fraction from what it scales, as in 1/n X."""
    if after.kind == "matrix":
        return True
    is_named_matrix = after.tex[0].isupper() and fraction.denominator[0].kind != "number"
    return spell(fraction.numerator) == "1" and (is_named_matrix or after.tex.startswith(r"\sum"))


def _needs_brackets(before: Node, fraction: Fraction, after: Node) -> bool:
    if before.kind in FACTORS or before.kind in ("product", "slash"):
        return True
    if before.kind in ("sum", "sign") and _drawn(fraction).lines[0].startswith("-"):
        return True
    if after.kind in FACTORS:
        return not _is_coefficient(fraction, after)
    return after.kind in ("product", "slash") or after.tex in (r"\%", "!")


@lru_cache(maxsize=4096)
def _drawn(node: Node) -> Box:
    if isinstance(node, Atom):
        return box(node.glyph)
    if isinstance(node, Text):
        return box(node.text)
    if isinstance(node, Fraction):
        return _fraction(node)
    if isinstance(node, Root):
        is_bare = len(node.body) == 1 and not isinstance(node.body[0], Fraction | Root)
        is_power = any(isinstance(part, Scripted) and part.upper for part in node.body)
        return beside([box("√"), _operand(node.body, is_bare and not is_power)])
    if isinstance(node, Scripted):
        base = _operand((node.base,), node.kind not in ("fraction", "root"))
        scripts = box(_scripts(node))
        return beside([base, scripts._replace(baseline=base.baseline if node.upper else 0)])
    if isinstance(node, Styled):
        body = draw(node.body)
        if node.command == WRONG:  # a terminal's underline would be lost in a file
            return beside([box("»"), body, box("«")])
        return body._replace(lines=[line + _ACCENTS.get(node.command, "") for line in body.lines])
    if isinstance(node, Group):
        return _bracketed(node.opener, draw(node.body), node.closer)
    if isinstance(node, Matrix):
        return _matrix(node)
    if isinstance(node, Cases):
        return _bracketed("{", stacked([draw(row) for row in node.rows]).padded(left=1), ".")
    assert isinstance(node, Arrow)
    labels = stacked([draw(label) for label in node.labels]).padded(1, 1)
    shaft = "─" * (labels.width - 1) + "→"
    return Box([*labels.lines, shaft], labels.width, len(labels.lines))


def _operand(run: Run, is_bare: bool) -> Box:
    return draw(run) if is_bare else _bracketed("(", draw(run), ")")


def _fraction(node: Fraction) -> Box:
    top, bottom = node.numerator, node.denominator
    is_tight = len(top) == 1 or " " not in draw(top).lines[0]
    has_slash = any(part.kind in ("fraction", "slash") for part in top)
    is_single = len(bottom) == 1 and bottom[0].kind != "fraction"
    return beside(
        [_operand(top, is_tight and not has_slash), box("/"), _operand(bottom, is_single)]
    )


def _scripts(node: Scripted) -> str:
    is_symbol = node.kind == "letter"
    return _script(node.lower, _LOWERED, "_", is_symbol) + _script(node.upper, _RAISED, "^", False)


def _script(run: Run, small: dict[str, str], mark: str, may_adjoin: bool) -> str:
    text = " ".join(draw(run).lines)
    tight = text.replace(" ", "")
    is_words = any(node.kind == "text" for node in run)
    if not is_words and all(character in small for character in tight):
        return "".join(small[character] for character in tight)
    if may_adjoin and not is_words and len(text) == 1:
        return text
    return f"{mark}{text}" if text.isalnum() and len(run) == 1 else f"{mark}({text})"


def _bracket(name: str, body: Box) -> Box:
    if name == ".":
        return box("")
    single, top, middle, bottom = tuple(_BRACKETS[name])
    height = len(body.lines)
    lines = [single] if height == 1 else [top, *[middle] * (height - 2), bottom]
    if name == "{" and height > 2:
        lines[(height - 1) // 2] = "⎨"
    return Box(lines, 1, body.baseline)


def _bracketed(opener: str, body: Box, closer: str) -> Box:
    return beside([_bracket(opener, body), body, _bracket(closer, body)])


def _matrix(node: Matrix) -> Box:
    cells = [[draw(cell) for cell in row] for row in node.rows]
    widths = [max(cell.width for cell in column) for column in zip(*cells, strict=True)]
    # Entries with spaces of their own need a wider gap to be told apart.
    gap = "   " if any(" " in cell.lines[0] for row in cells for cell in row) else "  "
    rows = []
    for row in cells:
        parts = []
        for index, (cell, width) in enumerate(zip(row, widths, strict=True)):
            parts.append(box(" │ " if index in node.bars else gap if index else ""))
            parts.append(cell.aligned(width, right=True))
        rows.append(beside(parts))
    return _bracketed(node.opener, stacked(rows), node.closer)
