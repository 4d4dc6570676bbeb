"""The places at which a formula may be cut, and how the part after a cut opens its line."""

from collections.abc import Callable
from itertools import pairwise

from stepwise.typesetting.formulas.glyphs import QQUAD, QUAD, THIN_SPACE, TIMES
from stepwise.typesetting.formulas.nodes import NOTHING, Node, Run, trim

FACTORS = frozenset(("number", "letter", "function", "fraction", "root", "group", "matrix"))
BRACKETED = ("group", "matrix")
_OPERATORS = ("sum", "product", "slash")


def at_relation(before: Node, after: Node) -> bool:
    return after.kind == "relation"


def at_pause(before: Node, after: Node) -> bool:
    is_pause = before.kind == "comma" or before is QUAD or before.tex == "\\ "
    return is_pause and after.kind != "space"


def at_gap(before: Node, after: Node) -> bool:
    return before in (QUAD, QQUAD) and after.kind != "space"


def at_term(before: Node, after: Node) -> bool:
    return after.kind == "sum"


def at_bracket(before: Node, after: Node) -> bool:
    return after.kind in _OPERATORS or (before.kind in BRACKETED and after.kind in BRACKETED)


def at_factor(before: Node, after: Node) -> bool:
    # A bracket after a letter or a function may be an argument, and no factor.
    is_argument = before.kind == "function" or (before.kind, after.kind) == ("letter", "group")
    return before.kind in FACTORS and after.kind in FACTORS and not is_argument


def split(run: Run, *places: Callable[[Node, Node], bool]) -> list[Run]:
    """Cut at these places, but never between a leading operator and its operand."""
    cuts = [0]
    before: Node = NOTHING
    for index, node in enumerate(run):
        if before is not NOTHING and before.kind not in (*_OPERATORS, "relation", "sign"):
            neighbour = before if before.kind != "space" else _last_visible(run[:index])
            if any(place(before, node) or place(neighbour, node) for place in places):
                cuts.append(index)
        before = node
    return [run[start:stop] for start, stop in pairwise([*cuts, len(run)])]


def _last_visible(run: Run) -> Node:
    return (NOTHING, *trim(run))[-1]


def continuing(before: Run, part: Run) -> Run:
    """Return `part` as it is written at the start of a line, with any × made explicit."""
    if part[0].kind == "product":
        return (NOTHING, TIMES, *part[1:])
    if part[0].kind in _OPERATORS:
        return (NOTHING, *part)
    is_listed = before[-1].kind == "space" and before[-1] is not THIN_SPACE
    if not is_listed and at_factor(_last_visible(before), part[0]):
        return (NOTHING, TIMES, *part)
    return part
