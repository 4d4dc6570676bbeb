"""A student's own formulas in LaTeX. They are written from the tree, so no typed text gets in."""

import re
from collections.abc import Iterable, Iterator

from stepwise.core.work import Excerpt
from stepwise.syntax.parameters import latex_of
from stepwise.syntax.trees.evaluation import plain_readings
from stepwise.syntax.trees.grids import Grid
from stepwise.syntax.trees.intervals import Terms
from stepwise.syntax.trees.nodes import Node, is_constant, numbers_in
from stepwise.typesetting import marked_wrong, quote
from stepwise.typesetting.formulas.glyphs import GREEK

MOST_NUMBERS, WIDEST = 80, 10  # that a page has room for
_LONGEST_DISPLAY = 40  # in characters, counting only the first row of a matrix

_SIGNS = {"±": r"\pm", "∓": r"\mp", "*": r"\cdot", "≈": r"\approx", "≠": r"\ne", "≤": r"\le"}
_SIGNS |= {"≥": r"\ge", "→": r"\to", "⇒": r"\Rightarrow", "←": r"\leftarrow", "~": r"\to"}
_SIGNS |= {"↔": r"\leftrightarrow", "∝": quote(" ∝ ")}
_ACCENTED = re.compile(r"(.+?)(bar|hat|tilde|plus)?")
_ARROWS = ("→", "⇒", "~")
_UNPRINTED = re.compile(r"\\(?:begin|end)\{\w+\}|\\\\.*?(?=\\end)|(?<=\\[a-z])[a-z]+|[\s{}^_]")
_DECIMAL = re.compile(r"\d+(?:\.\d+)?")


def fits_a_page(excerpt: Excerpt) -> bool:
    def widths(node: Node) -> Iterator[int]:
        yield len(node.parts) * (node.kind == "row")
        yield from (width for part in node.parts for width in widths(part))

    nodes = [side.node for side in excerpt.sides]
    is_narrow = max(width for node in nodes for width in widths(node)) <= WIDEST
    return is_narrow and sum(len(numbers_in(node)) for node in nodes) <= MOST_NUMBERS


def excerpt_latex(excerpt: Excerpt) -> str:
    """Return the chain, with the entries or terms that are at fault underlined."""
    pieces = []
    for at, side in enumerate(excerpt.sides):
        pieces += [_SIGNS.get(side.relation, side.relation)] * bool(at)
        is_at_fault = at == excerpt.side
        pieces.append(_marked(side.node, excerpt.entries) if is_at_fault else _latex(side.node))
    return " ".join(pieces)


def side_by_side(excerpts: Iterable[Excerpt]) -> list[str]:
    """Return displays of statements that follow each other, with as many in each as fit."""
    displays: list[str] = []
    for excerpt in excerpts:
        latex, joint = excerpt_latex(excerpt), r",\qquad "
        if (relation := excerpt.sides[0].relation) in _ARROWS:
            latex, joint = f"{_SIGNS[relation]} {latex}", " "
        if displays and len(_UNPRINTED.sub("", displays[-1] + latex)) <= _LONGEST_DISPLAY:
            displays[-1] += joint + latex
        else:
            displays.append(latex)
    return displays


def _marked(node: Node, entries: tuple[int, ...]) -> str:
    """`entries` are positions in the side's one matrix, or else powers of its unknown."""
    arrays = list(_outer_arrays(node))
    if len(arrays) == 1 and node.kind != "bars":
        cells = [cell for row in arrays[0].parts for cell in row.parts]
        if node.kind == "transposed":
            width = len(arrays[0].parts[0].parts)
            cells = [cell for start in range(width) for cell in cells[start::width]]
        parts = [cells[at] for at in entries if at < len(cells)]
    elif node.kind == "sum" and not is_constant(node):
        parts = [term for term in node.parts if _power_of(term) in entries]
    else:
        parts = []
    return _latex(node, tuple(map(id, parts))) if parts else marked_wrong(_latex(node))


def _power_of(term: Node) -> int | None:
    """Return the power of the unknown in a term, unless the term has several."""
    forms = [Terms.of(x) for x in plain_readings(term)[:1] if not isinstance(x, Grid)]
    return forms[0].degree if forms and len(forms[0].coefficients) == 1 else None


def _outer_arrays(node: Node) -> Iterator[Node]:
    if node.kind == "array":
        yield node
    else:
        yield from (array for part in node.parts for array in _outer_arrays(part))


def _latex(node: Node, marked: tuple[int, ...] = ()) -> str:
    if id(node) in marked:
        return marked_wrong(_latex(node))
    parts = [_latex(part, marked) for part in node.parts if part.kind != "row"]
    match node.kind:
        case "number":
            return _number(node.text)
        case "parameter":
            return latex_of(node.text)
        case "name":
            return _letters(node.text) + _subscript(node)
        case "sum" | "product":
            signs = (_SIGNS.get(sign, sign) for sign in node.text)
            terms = (f"{sign} {part}".strip() for sign, part in zip(signs, parts, strict=True))
            return " ".join(terms)
        case "fraction":
            return r"\frac{{{}}}{{{}}}".format(*parts)
        case "power":
            return "{{{}}}^{{{}}}".format(*parts)
        case "transposed":
            return f"{{{parts[0]}}}^T" if node.text == "T" else f"{parts[0]}'"
        case "root":
            return rf"\sqrt{{{parts[0]}}}"
        case "percent":
            return rf"{parts[0]} \%"
        case "call":
            return rf"\mathrm{{{node.text}}} {parts[0]}"
        case "bars" if node.parts[0].kind == "array" and node.parts[0].text != ",":
            return parts[0].replace("bmatrix}", "vmatrix}")
        case "bars" if node.text == "‖":
            return rf"\lVert {parts[0]} \rVert" + _subscript(node)
        case "conditional":
            return r"{}({} \,|\, {})".format(_letters(node.text), *parts)
        case "bars":
            return rf"\left| {parts[0]} \right|"
        case "group":
            return f"[{parts[0]}]" if node.text == "[" else f"({parts[0]})"
        case "array":
            return _array(node, [[_latex(x, marked) for x in row.parts] for row in node.parts])
    return rf"\sum {parts[0]}" if node.text == "∑" else r"\cdots"


def _subscript(node: Node) -> str:
    return f"_{{{_letters(node.subscript)}}}" if node.subscript else ""


def _number(text: str) -> str:
    if text == "∞":
        return r"\infty"
    digits = f"0{text}" if text.startswith(".") else text
    return digits if _DECIMAL.fullmatch(digits) else quote(digits)


def _array(node: Node, rows: list[list[str]]) -> str:
    if node.text == "," or len(set(map(len, rows))) > 1:
        return "({})".format("; ".join(map(", ".join, rows)))
    return r"\begin{{bmatrix}} {} \end{{bmatrix}}".format(r" \\ ".join(map(" & ".join, rows)))


def _letters(text: str) -> str:
    accented = _ACCENTED.fullmatch(text)
    stem, accent = accented.groups() if accented else (text, None)
    if stem in GREEK.values():
        letters = f"\\{stem}"
    elif re.fullmatch(r"[A-Za-z]{3,}", stem):
        letters = rf"\mathrm{{{stem}}}"
    else:
        letters = stem if re.fullmatch(r"[A-Za-z0-9,]+", stem) else rf"\text{{{quote(stem)}}}"
    if accent == "plus":
        return f"{{{letters}^{{+}}}}"
    return rf"\{accent}{{{letters}}}" if accent else letters
