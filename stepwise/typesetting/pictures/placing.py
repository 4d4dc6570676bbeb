"""Find each label a place near its point, inside the frame and clear of the other labels."""

from collections.abc import Iterator, Sequence
from math import cos, pi, sin
from typing import NamedTuple

from stepwise.typesetting.pictures.geometry import Box
from stepwise.typesetting.pictures.lettering import extent
from stepwise.typesetting.pictures.scene import WHITE, Label, Marks, Path, Point, Shape

_DIRECTIONS = [(cos(turn * pi / 8), sin(turn * pi / 8)) for turn in range(16)]
_GAPS = (4.5, 8, 13)
_COST_OF_MARK, _COST_OF_LINE = 30, 14


class LabelRequest(NamedTuple):
    label: Label  # standing on the point that it names
    toward: Point  # the side that it prefers


def placed(
    requests: Sequence[LabelRequest], frame: Box, shapes: Sequence[Shape]
) -> Iterator[Shape]:
    """Yield the labels at their best places, in order. One that finds no room is left out."""
    marks = [
        Box(*point, *point).grown(shape.marker.radius)
        for shape in shapes
        if isinstance(shape, Marks)
        for point in shape.points
    ]
    lines = [
        (start, end, shape.pen.width)
        for shape in shapes
        if isinstance(shape, Path) and shape.pen
        for start, end in zip(shape.points, shape.points[1:], strict=False)
    ]
    taken: list[Box] = []
    for request in requests:
        reach = extent(request.label)
        reach = reach.grown(reach.right - reach.left + 2 * _GAPS[-1])
        near = [mark for mark in marks if mark.meets(reach)]
        choices = []
        for cost, label in _candidates(request):
            box = extent(label)
            if all(map(frame.grown(-1).holds, box.corners)) and not any(map(box.meets, taken)):
                hidden = sum(map(box.meets, near))
                crossed = sum(weight for start, end, weight in lines if box.part_of(start, end))
                cost += _COST_OF_MARK * hidden + _COST_OF_LINE * crossed
                choices.append((cost, hidden, label))
        if choices:
            _, hidden, label = min(choices)
            taken.append(extent(label).grown(1))
            if hidden > 1:
                yield Path(extent(label).corners, None, WHITE)
            yield label


def _candidates(request: LabelRequest) -> Iterator[tuple[float, Label]]:
    (x, y), box = request.label.at, extent(request.label)
    for gap in _GAPS:
        for across, down in _DIRECTIONS:
            to_edge = 1 / max(abs(across), abs(down))
            at = (
                x + across * (gap + to_edge * (box.right - x) * 0.85),
                y + down * (gap + to_edge * (box.bottom - y) * 0.75),
            )
            agreement = across * request.toward[0] + down * request.toward[1]
            yield gap - 2 * agreement, request.label._replace(at=at)
