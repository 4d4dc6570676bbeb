"""Read a formula, written in our subset of LaTeX, into statements."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from stepwise.typesetting.formulas.glyphs import BAR, SIGNS, SYMBOLS, number
from stepwise.typesetting.formulas.nodes import (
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
    trim,
)
from stepwise.typesetting.formulas.statements import Statement, joined, split_statements
from stepwise.typesetting.markers import QUOTE_START, QUOTED, ROUNDED, WRONG, unquote

# The commonest small structures are single tokens, so that each is built once and then looked up.
_TOKEN = re.compile(
    rf"{ROUNDED}?[0-9]+(?:\.[0-9]+)?|{ROUNDED}\?"
    r"|\\(?:frac\{[0-9]+\}\{[0-9]+\}|frac[0-9]{2}|sqrt\{[0-9]+\}"
    r"|begin\{array\}\{[clr|]+\}|(?:begin|end)\{[a-z]+\}|text\{[^{}]*\}|mathrm\{[A-Za-z]{2,}\}"
    r"|(?:left|right)(?:[][()|.]|\\[lr]Vert)|[A-Za-z]+|.)"
    rf"|{QUOTED}|\S"
)
# A derivation repeats its matrices and fractions, so these too are read whole and looked up.
# The commonest single characters come first only because that is quicker.
_BRACED = r"\{(?:[^{}]++|\{[^{}]*+\})*+\}"
_WHOLE_OR_TOKEN = re.compile(
    r"\s*+([-+=&^_{}()A-Za-z]|\\begin\{bmatrix\}(?:[^\\]++|\\(?!begin|end))*+\\end\{bmatrix\}"
    rf"|\\frac{_BRACED}{_BRACED}|\\sqrt{_BRACED}|{_TOKEN.pattern})"
)
_CLOSERS = {
    "(": (")", "]"),
    "[": ("]", ")"),
    r"\lVert": (r"\rVert",),
    **dict.fromkeys(
        (r"\left(", r"\left[", r"\left|", r"\left.", r"\left\lVert"),
        (r"\right)", r"\right]", r"\right|", r"\right.", r"\right\rVert"),
    ),
}
_MATRIX_BRACKETS = {"bmatrix": ("[", "]"), "vmatrix": ("|", "|"), "array": (".", ".")}
_STYLES = (r"\mathrm", r"\mathbf", r"\hat", r"\bar", r"\tilde", WRONG)
_BEFORE_A_SIGN = frozenset(("sum", "sign", "product", "slash", "relation", "comma", "function"))
_END = "the end"


@lru_cache(maxsize=64)
def parse(formula: str) -> list[Statement]:
    tokens = _WHOLE_OR_TOKEN.findall(formula.replace(ROUNDED + "-", "-" + ROUNDED))
    try:
        run, _ = _run(iter([*tokens, _END]), (_END,))
    except ValueError as error:
        raise ValueError(f"{error} in the formula {unquote(formula)}") from None
    return split_statements(run)


def parse_run(formula: str) -> Run:
    """Return the formula as one run of nodes, with its statements joined."""
    return joined(parse(formula))


def _run(tokens: Iterator[str], stops: tuple[str, ...]) -> tuple[Run, str]:
    """Return the nodes up to one of `stops`, and the stop that was met."""
    nodes: list[Node] = []
    for token in tokens:
        if token in stops:
            break
        if token in SIGNS:
            nodes.append(SIGNS[token] if _awaits_operand(nodes) else SYMBOLS[token])
        elif token == "^" or token == "_":
            base = nodes.pop() if nodes else Styled("", ())
            nodes.append(_scripted(base, token, _argument(tokens)))
        elif token == "|" and BAR in nodes:
            start = nodes.index(BAR)
            nodes[start:] = [Group("|", tuple(nodes[start + 1 :]), "|")]
        else:
            nodes.append(SYMBOLS.get(token) or _leaf(token) or _structure(token, tokens))
    return tuple(nodes), token


def _awaits_operand(nodes: list[Node]) -> bool:
    for node in reversed(nodes):
        if node.kind != "space":
            is_phrase = isinstance(node, Text) and node.text.endswith(" ")
            return node.kind in _BEFORE_A_SIGN or node is BAR or is_phrase
    return True


def _argument(tokens: Iterator[str]) -> Run:
    token = next(tokens)
    if token == "{":
        return _run(tokens, ("}",))[0]
    return (SYMBOLS.get(token) or _leaf(token) or _structure(token, tokens),)


@lru_cache(maxsize=256)
def _scripted(base: Node, mark: str, script: Run) -> Node:
    lower: Run = ()
    upper: Run = ()
    if isinstance(base, Scripted):
        if base.lower if mark == "_" else base.upper:
            base = Group("(", (base,), ")")
        else:
            lower, upper, base = base.lower, base.upper, base.base
    return Scripted(base, script, upper) if mark == "_" else Scripted(base, lower, script)


@lru_cache(maxsize=512)
def _leaf(token: str) -> Node | None:
    """Return the node of a token that is complete in itself, or None if it is not."""
    if token.lstrip(ROUNDED)[:1].isdecimal() or token == ROUNDED + "?":
        return number(token)
    if token[0] == QUOTE_START:
        return Text(unquote(token))
    if (first := _TOKEN.match(token)) and first.end() < len(token):
        return _structure(first[0], iter([*_WHOLE_OR_TOKEN.findall(token, first.end()), _END]))
    command, _, rest = token.partition("{")
    inside = rest[:-1]
    if command == r"\text" and rest:
        words = inside.replace(r"\%", "%")
        return None if "\\" in words else Text(unquote(words))
    if command == r"\mathrm" and rest:
        return Atom("function", token, inside, 0.6 * len(inside))
    if command == r"\sqrt" and rest:
        return Root((number(inside),))
    if command.startswith(r"\frac") and token[5:] and not token[5].isalpha():
        numerator, denominator = inside.split("}{") if rest else list(token[5:])
        return Fraction((number(numerator),), (number(denominator),))
    return None


def _structure(token: str, tokens: Iterator[str]) -> Node:
    if token in _CLOSERS:
        body, closer = _run(tokens, _CLOSERS[token])
        opener, closer = token.removeprefix(r"\left"), closer.removeprefix(r"\right")
        if len(body) == 1 and isinstance(array := body[0], Matrix) and array.opener == ".":
            return Matrix(opener, array.rows, closer, array.bars)
        return Group(opener, body, closer)
    if token == r"\frac":
        return Fraction(_argument(tokens), _argument(tokens))
    if token == r"\sqrt":
        return Root(_argument(tokens))
    if token in _STYLES:
        return Styled(token, _argument(tokens))
    if token == "{":
        body, _ = _run(tokens, ("}",))
        return body[0] if len(body) == 1 else Styled("", body)
    if token == r"\xrightarrow":
        return _arrow(_argument(tokens))
    if token.startswith(r"\begin{"):
        name, _, columns = token.removeprefix(r"\begin{").partition("}")
        if name == "cases":
            rows = _rows(tokens, name, (r"\\",))
            return Cases([joined(split_statements(cell)) for (cell,) in rows])
        if name in _MATRIX_BRACKETS:
            return _matrix(tokens, name, columns.strip("{}"))
    raise ValueError(f"Cannot typeset {token}")


def _arrow(label: Run) -> Arrow:
    commas = [index for index, node in enumerate(label) if node.kind == "comma"]
    spans = zip([-1, *commas], [*commas, len(label)], strict=True)
    return Arrow([trim(label[start + 1 : stop]) for start, stop in spans])


def _matrix(tokens: Iterator[str], name: str, columns: str) -> Matrix:
    rows = _rows(tokens, name, ("&", r"\\"))
    if len({len(row) for row in rows}) != 1:
        raise ValueError("Cannot typeset an empty or ragged matrix")
    bars = tuple(accumulate(map(len, columns.split("|")[:-1])))
    opener, closer = _MATRIX_BRACKETS[name]
    return Matrix(opener, rows, closer, bars)


def _rows(tokens: Iterator[str], name: str, separators: tuple[str, ...]) -> list[list[Run]]:
    end = rf"\end{{{name}}}"
    stops = (*separators, end)
    rows: list[list[Run]] = [[]]
    while True:
        cell, stop = _run(tokens, stops)
        rows[-1].append(cell)
        if stop == end:
            return rows[:-1] if rows[-1] == [()] else rows
        if stop != "&":
            rows.append([])
