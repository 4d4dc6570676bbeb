"""Rectangles of terminal text that line up on a baseline."""

from collections.abc import Iterable
from typing import NamedTuple
from unicodedata import category, east_asian_width


def columns(text: str) -> int:
    """The number of terminal cells that the text fills."""
    if text.isascii():
        return len(text)
    return sum(
        0 if category(c) in ("Mn", "Me", "Cf") else 2 if east_asian_width(c) in "WF" else 1
        for c in text
    )


class Box(NamedTuple):
    """Every line is `width` cells wide."""

    lines: list[str]
    width: int
    baseline: int

    def padded(self, left: int = 0, right: int = 0) -> "Box":
        lines = [" " * left + line + " " * right for line in self.lines]
        return Box(lines, self.width + left + right, self.baseline)

    def aligned(self, width: int, right: bool = False) -> "Box":
        spare = max(0, width - self.width)
        return self.padded(left=spare) if right else self.padded(right=spare)


def box(text: str) -> Box:
    return Box([text], columns(text), 0)


def beside(boxes: Iterable[Box]) -> Box:
    boxes = list(boxes)
    above = max((part.baseline for part in boxes), default=0)
    below = max((len(part.lines) - part.baseline for part in boxes), default=1)
    lines = [
        "".join(
            part.lines[index] if 0 <= (index := row + part.baseline) < len(part.lines)
            else " " * part.width
            for part in boxes
        )
        for row in range(-above, below)
    ]  # fmt: skip
    return Box(lines, sum(part.width for part in boxes), above)


def stacked(boxes: list[Box], *, airy: bool = False) -> Box:
    """Boxes one under another, flush left. `airy` leaves a line free around the tall ones."""
    width = max((part.width for part in boxes), default=0)
    lines: list[str] = []
    for index, part in enumerate(boxes):
        if airy and index and len(part.lines) + len(boxes[index - 1].lines) > 2:
            lines.append(" " * width)
        lines += part.aligned(width).lines
    return Box(lines or [""], width, len(lines) // 2)
