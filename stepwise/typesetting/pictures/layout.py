"""Put panels together: side by side, one under another, and with a legend."""

from collections.abc import Iterable, Sequence

from stepwise.typesetting.pictures import lettering
from stepwise.typesetting.pictures.geometry import along
from stepwise.typesetting.pictures.scene import (
    Label,
    Marker,
    Marks,
    Panel,
    Path,
    Pen,
    Point,
    Raster,
    Shape,
)

Key = tuple[Marker | Pen, str]

_LEGEND_SIZE = 9
_LEGEND_ROW = 14
_LEGEND_GAP = 6
_LONGEST_ENTRY = 300
_LEAST_PIXELS = 192


def beside(panels: Sequence[Panel], gap: float = 0) -> Panel:
    height = max(panel.size[1] for panel in panels)
    shapes: list[Shape] = []
    left = 0.0
    for panel in panels:
        shapes += (_moved(shape, (left, (height - panel.size[1]) / 2)) for shape in panel.shapes)
        left += panel.size[0] + gap
    return Panel((left - gap, height), shapes)


def stacked(panels: Sequence[Panel], gap: float = 0, *, centered: bool = True) -> Panel:
    width = max(panel.size[0] for panel in panels)
    shapes: list[Shape] = []
    top = 0.0
    for panel in panels:
        left = (width - panel.size[0]) / 2 if centered else 0
        shapes += (_moved(shape, (left, top)) for shape in panel.shapes)
        top += panel.size[1] + gap
    return Panel((width, top - gap), shapes)


def with_legend(panel: Panel, keys: Iterable[Key]) -> Panel:
    rows: list[list[Panel]] = []
    for entry in map(_entry, dict.fromkeys(keys)):
        if rows and beside([*rows[-1], entry], _LEGEND_GAP).size[0] <= max(panel.size[0], 330):
            rows[-1].append(entry)
        else:
            rows.append([entry])
    return stacked([panel, *(beside(row, _LEGEND_GAP) for row in rows)])


def tile(rows: Sequence[bytes], aspect: float, side: float, text: str, pen: Pen) -> Panel:
    """A framed image, `aspect` times as wide as high, that fits a square. The text is below it."""
    width, height = side * min(aspect, 1), side / max(aspect, 1)
    # Viewers blur an image that they enlarge, so each pixel is repeated here.
    times = max(1, _LEAST_PIXELS // max(len(rows), len(rows[0])))
    wide = (bytes(level for level in row for _ in range(times)) for row in rows)
    room = max(width, 0.8 * side) + 2
    left, right = (room - width) / 2, (room + width) / 2
    shapes: list[Shape] = [
        Raster((left, 1), (width, height), [row for row in wide for _ in range(times)]),
        Path([(left, 1), (right, 1), (right, height + 1), (left, height + 1), (left, 1)], pen),
        lettering.fitted(Label((room / 2, height + 10), text, size=9), room),
    ]
    return Panel((room, height + 18), shapes)


def _entry(key: Key) -> Panel:
    sample, middle = key[0], _LEGEND_ROW / 2
    text = lettering.shortened(key[1], _LONGEST_ENTRY, _LEGEND_SIZE)
    shape: Shape
    if isinstance(sample, Pen):
        shape, indent = Path([(2, middle), (18, middle)], sample), 22
    else:
        shape, indent = Marks([(7, middle)], sample), 15
    label = Label((indent, middle), text, "start", _LEGEND_SIZE)
    return Panel((lettering.extent(label).right + 1, _LEGEND_ROW), [shape, label])


def _moved(shape: Shape, step: Point) -> Shape:
    if isinstance(shape, Label):
        return shape._replace(at=along(shape.at, step, 1))
    if isinstance(shape, Raster):
        return shape._replace(corner=along(shape.corner, step, 1))
    return shape._replace(points=[along(point, step, 1) for point in shape.points])
