"""The tree of a written expression. It keeps the notation, and evaluates nothing."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

Kind = Literal[
    "number",  # text: its digits
    "parameter",  # text: its name; subscript: its value in this check, or else a part defines it
    "name",  # text: its letters and accent, as in xbar; subscript: as it is spelled
    "sum",  # text: the sign of each part, and a space where the first has none
    "product",  # text: before each part, * or /, or a space where they only stand side by side
    "fraction",
    "power",
    "root",
    "transposed",  # text: T, or a prime, which may also just make a new name
    "percent",
    "call",  # text: the function
    "conditional",  # text: the P of P(ω₂ | x); its parts name the two events
    "bars",  # text: | or ‖; subscript: the kind of norm
    "group",  # text: the opening bracket
    "array",  # its parts are rows; text: the opening bracket
    "row",
    "opaque",  # what has no value here, such as a sum over i
]

IDENTITY = ("I", "E")
_ROW_NAME = re.compile(r"[rR]\d")
_MOST_REMEMBERED = 20_000


class Node(NamedTuple):
    kind: Kind
    text: str = ""
    parts: tuple["Node", ...] = ()
    subscript: str = ""


OPAQUE = Node("opaque")


@lru_cache(_MOST_REMEMBERED)
def names_in(node: Node) -> frozenset[str]:
    """Return the names that the value depends on. An opaque part counts as one."""
    if node.kind == "name":
        return frozenset([node.text + node.subscript])
    if node.kind in ("opaque", "conditional"):
        return frozenset("?")
    return frozenset().union(*map(names_in, node.parts))


def is_constant(node: Node) -> bool:
    return node.kind == "number" or not names_in(node)


def has_parameter(node: Node) -> bool:
    return node.kind == "parameter" or any(map(has_parameter, node.parts))


def is_plain_number(node: Node) -> bool:
    """Return whether it is one number, with at most a sign, a percent sign or brackets."""
    while node.kind in ("sum", "percent", "group") and len(node.parts) == 1:
        node = node.parts[0]
    return node.kind == "number"


def is_row_operation(node: Node) -> bool:
    return bool(names := names_in(node) - {"lambda"}) and all(map(_ROW_NAME.fullmatch, names))


def numbers_in(node: Node) -> list[Node]:
    """Return the written numbers, without exponents."""
    if node.kind == "number":
        return [node]
    parts = node.parts[:1] if node.kind == "power" else node.parts
    return [number for part in parts for number in numbers_in(part)]


@lru_cache(_MOST_REMEMBERED)
def spelling(node: Node) -> str:
    """Return the expression in one standard spelling, which is how it is looked up as a name."""
    parts = list(map(spelling, node.parts))
    match node.kind:
        case "sum" | "product":
            signs = node.text.replace("*", " ")
            return "".join(sign.strip() + part for sign, part in zip(signs, parts, strict=True))
        case "fraction":
            return "({})/({})".format(*parts)
        case "power":
            return "^".join(parts)
        case "transposed":
            return parts[0] + ("^T" if node.text == "T" else "'")
        case "call" if node.parts[0].kind == "group":
            return node.text + parts[0]
        case "call" | "root" | "percent":
            return f"{node.text or node.kind}({parts[0]})"
        case "bars":
            return f"{node.text}{parts[0]}{node.text}{node.subscript}"
        case "conditional":
            return "{}({}|{})".format(node.text, *parts)
        case "group" | "array":
            return f"({';'.join(parts)})"
        case "parameter":
            return node.text
        case "row":
            return ",".join(parts)
    return node.text + node.subscript
