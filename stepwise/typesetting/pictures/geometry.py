"""Rectangles, and cutting lines and polygons to size."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from stepwise.typesetting.pictures.scene import Point


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def corners(self) -> list[Point]:
        left, top, right, bottom = self
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def part_of(self, start: Point, end: Point) -> tuple[Point, Point] | None:
        """Return the part of a segment that lies inside the box, or None."""
        step = (end[0] - start[0], end[1] - start[1])
        first, last = 0.0, 1.0
        for axis, low, high in ((0, self.left, self.right), (1, self.top, self.bottom)):
            if step[axis]:
                enters, leaves = sorted((edge - start[axis]) / step[axis] for edge in (low, high))
                first, last = max(first, enters), min(last, leaves)
            elif not low <= start[axis] <= high:
                return None
        return (along(start, step, first), along(start, step, last)) if first <= last else None


def along(start: Point, direction: Point, times: float) -> Point:
    return start[0] + times * direction[0], start[1] + times * direction[1]


def unit(direction: Point) -> Point:
    length = hypot(*direction)
    return direction[0] / length, direction[1] / length


def cut(polygon: Sequence[Point], normal: Point, limit: float) -> list[Point]:
    """The part of a convex polygon where normal·point ≤ limit."""
    excess = [normal[0] * x + normal[1] * y - limit for x, y in polygon]
    kept = []
    for index, point in enumerate(polygon):
        before, was, now = polygon[index - 1], excess[index - 1], excess[index]
        if (was > 0) != (now > 0):
            step = (point[0] - before[0], point[1] - before[1])
            kept.append(along(before, step, was / (was - now)))
        if now <= 0:
            kept.append(point)
    return kept
