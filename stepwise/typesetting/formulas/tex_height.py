"""How tall TeX will set a formula, in ems. The estimates err on the tall side."""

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
)

LINE = 1.2
ARRAY_STRETCH, PLAIN_STRETCH = 1.35, 1.05  # as the slides set rows, with fractions and without
_SCRIPT_SCALE = 0.7


def height(run: Run, is_display: bool = True, stretch: float = ARRAY_STRETCH) -> float:
    return max((_height(node, is_display, stretch) for node in run), default=1.0)


def _height(node: Node, is_display: bool, stretch: float) -> float:
    if isinstance(node, Matrix):
        return sum(_row_height(row, stretch) for row in node.rows) + 0.3
    if isinstance(node, Cases):
        return sum(_row_height([row], stretch) for row in node.rows) + 0.3
    if isinstance(node, Fraction):
        both = height(node.numerator, False) + height(node.denominator, False)
        return both + 0.3 if is_display else _SCRIPT_SCALE * both
    if isinstance(node, Scripted):
        scripts = [height(script, False) for script in (node.lower, node.upper) if script]
        has_limits = is_display and node.kind == "function"
        added = sum(scripts) * (0.85 if has_limits else 0.15)
        return _height(node.base, is_display, stretch) + added
    if isinstance(node, Root):
        return height(node.body, is_display, stretch) + 0.2
    if isinstance(node, Group | Styled):
        return height(node.body, is_display, stretch) + 0.1
    if isinstance(node, Arrow):
        # The labels stand above the axis, and as much of a neighbour may hang below it.
        return 1 + 2 * _SCRIPT_SCALE * sum(height(label, False) for label in node.labels)
    return 1.5 if is_display and node.tex in (r"\sum", r"\vdots", r"\ddots") else 1.0


def _row_height(cells: list[Run], stretch: float) -> float:
    has_dots = any(node.kind == "dots" for cell in cells for node in cell)
    tallest = max(height(cell, False) for cell in cells)
    return max(LINE * stretch, tallest) + 0.5 * has_dots
