"""A framed plot. It takes the data's coordinates, with y upward, and gives shapes on the page."""

from collections.abc import Iterable, Iterator
from math import dist

from stepwise.typesetting.pictures import lettering
from stepwise.typesetting.pictures.geometry import Box, along, unit
from stepwise.typesetting.pictures.placing import LabelRequest, placed
from stepwise.typesetting.pictures.scene import (
    GREY,
    INK,
    Color,
    Label,
    Marker,
    Marks,
    Panel,
    Path,
    Pen,
    Point,
    Shape,
)
from stepwise.typesetting.pictures.ticks import TICK_SIZE, Axis, graduated

Range = tuple[float, float]

_LEFT, _RIGHT, _BELOW = 55, 17, 33
_FRAME_PEN = Pen(GREY, 0.5)
_PADDING = 17
_SHORTEST_SIDE = 140
_HEAD_LENGTH, _HEAD_HALF_WIDTH = 7, 2.4


class Chart:
    def __init__(
        self, axes: tuple[Axis, Axis], ranges: tuple[Range, Range], size: Point, title: str = ""
    ) -> None:
        self.ranges = ranges
        self._axes = axes
        self._title = title
        top = 20 if title else 7
        self.frame = Box(_LEFT, top, _LEFT + size[0], top + size[1])
        self._shapes: list[Shape] = []
        self._requests: list[LabelRequest] = []

    @classmethod
    def around(
        cls,
        points: Iterable[Point],
        axes: tuple[Axis, Axis],
        size: Point,
        title: str = "",
        *,
        equal: bool = True,
        shrink: bool = False,
    ) -> "Chart":
        """Return a chart that holds the points. With `shrink`, it may be smaller than `size`."""
        bounds = [(min(values), max(values)) for values in zip(*points, strict=True)]
        spans = [high - low for low, high in bounds]
        steps = [span / (side - 2 * _PADDING) for span, side in zip(spans, size, strict=True)]
        steps = [step if step and not equal else max(steps) or 0.01 for step in steps]
        if shrink:
            width, height = (
                min(side, max(span / step + 2 * _PADDING, least))
                for span, step, side, least in zip(
                    spans, steps, size, (1.5 * _SHORTEST_SIDE, _SHORTEST_SIDE), strict=True
                )
            )
            size = width, height
        across, up = (
            ((low + high - step * side) / 2, (low + high + step * side) / 2)
            for (low, high), step, side in zip(bounds, steps, size, strict=True)
        )
        return cls(axes, (across, up), size, title)

    @property
    def corners(self) -> list[Point]:
        (left, right), (low, high) = self.ranges
        return Box(left, high, right, low).corners

    def on_page(self, point: Point) -> Point:
        (left, right), (low, high), frame = *self.ranges, self.frame
        return (
            frame.left + (point[0] - left) / (right - left) * (frame.right - frame.left),
            frame.bottom - (point[1] - low) / (high - low) * (frame.bottom - frame.top),
        )

    def marks(self, points: Iterable[Point], marker: Marker) -> None:
        if spots := list(map(self.on_page, points)):
            self._shapes.append(Marks(spots, marker))

    def path(self, points: Iterable[Point], pen: Pen | None, fill: Color | None = None) -> None:
        self._shapes.append(Path(list(map(self.on_page, points)), pen, fill))

    def line(self, through: Point, direction: Point, pen: Pen) -> None:
        """Draw an infinite line, clipped to the frame."""
        start, heading = self.on_page(through), self._heading(direction)
        reach = sum(dist(start, corner) for corner in self.frame.corners)
        if part := self.frame.part_of(along(start, heading, -reach), along(start, heading, reach)):
            self._shapes.append(Path(part, pen))

    def arrow(self, start: Point, end: Point, pen: Pen, text: str) -> None:
        tail, tip = self.on_page(start), self.on_page(end)
        heading = (0.0, -1.0)
        if (length := dist(tail, tip)) > 1:
            heading = unit((tip[0] - tail[0], tip[1] - tail[1]))
            scale = min(1, length / _HEAD_LENGTH)
            neck, normal = along(tip, heading, -_HEAD_LENGTH * scale), (-heading[1], heading[0])
            barbs = [along(neck, normal, side * _HEAD_HALF_WIDTH * scale) for side in (-1, 1)]
            self._shapes += [Path([tail, neck], pen), Path([tip, *barbs], None, pen.color)]
        self._requests.append(LabelRequest(Label(tip, text, size=11, color=pen.color), heading))

    def label(
        self, point: Point, text: str, size: float = 10, color: Color = INK, up: bool = False
    ) -> None:
        """Label a point, preferably at its upper right or, with `up`, above it."""
        label = Label(
            self.on_page(point), lettering.shortened(text, 64, size), "middle", size, color
        )
        self._requests.append(LabelRequest(label, (0, -2) if up else (0.7, -0.7)))

    def panel(self) -> Panel:
        frame = self.frame
        border = Path([*frame.corners, frame.corners[0]], _FRAME_PEN)
        labels = placed(self._requests, frame, self._shapes)
        shapes = [*self._shapes, border, *self._x_axis(), *self._y_axis(), *labels]
        if self._title:
            title = Label(((frame.left + frame.right) / 2, frame.top - 10), self._title)
            shapes.append(lettering.fitted(title, frame.right - frame.left))
        return Panel((frame.right + _RIGHT, frame.bottom + _BELOW), shapes)

    def _heading(self, direction: Point) -> Point:
        (left, right), (low, high), frame = *self.ranges, self.frame
        across, up = unit(direction)
        stretch = (frame.bottom - frame.top) / (frame.right - frame.left)
        return unit((across, -up * stretch * (right - left) / (high - low)))

    def _x_axis(self) -> Iterator[Shape]:
        left, _, right, bottom = self.frame
        axis = graduated(self._axes[0], *self.ranges[0], right - left)
        for value, text in axis.ticks or ():
            x, _ = self.on_page((value, 0))
            yield Path([(x, bottom), (x, bottom + 3)], _FRAME_PEN)
            yield Label((x, bottom + 10), text, size=TICK_SIZE)
        yield lettering.fitted(Label(((left + right) / 2, bottom + 24), axis.title), right - left)

    def _y_axis(self) -> Iterator[Shape]:
        left, top, _, bottom = self.frame
        axis = graduated(self._axes[1], *self.ranges[1], bottom - top)
        widest = 0.0
        for value, text in axis.ticks or ():
            _, y = self.on_page((0, value))
            widest = max(widest, lettering.width(text, TICK_SIZE))
            yield Path([(left - 3, y), (left, y)], _FRAME_PEN)
            yield Label((left - 5, y), text, "end", TICK_SIZE)
        if axis.title:
            at = (left - widest - 13, (top + bottom) / 2)
            yield lettering.fitted(Label(at, axis.title, is_turned=True), bottom - top)
