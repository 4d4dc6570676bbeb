"""What a picture is made of. Lengths are in points, from the top left corner."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Point = tuple[float, float]
Color = tuple[int, int, int]

INK: Color = (34, 34, 34)
GREY: Color = (112, 112, 112)
PALE: Color = (184, 184, 184)
WHITE: Color = (255, 255, 255)


class Pen(NamedTuple):
    color: Color = INK
    width: float = 0.6
    dash: tuple[float, float] | None = None


class Path(NamedTuple):
    """Straight lines through the points. A path with a fill is closed."""

    points: Sequence[Point]
    pen: Pen | None
    fill: Color | None = None


class Marker(NamedTuple):
    """`corners` outline a shape of radius about 1. With none, it is a circle."""

    corners: tuple[Point, ...]
    radius: float
    pen: Pen
    fill: Color | None
    pip: Color | None = None  # a dot in the middle

    @property
    def outline(self) -> list[Point]:
        return [(x * self.radius, y * self.radius) for x, y in self.corners]


class Marks(NamedTuple):
    points: Sequence[Point]
    marker: Marker


class Label(NamedTuple):
    """One line of markup prose. `at` lies halfway up its letters."""

    at: Point
    text: str
    anchor: Literal["start", "middle", "end"] = "middle"
    size: float = 10
    color: Color = INK
    is_turned: bool = False  # reads upward

    @property
    def baseline(self) -> Point:
        (x, y), drop = self.at, 0.3 * self.size
        return (x + drop, y) if self.is_turned else (x, y + drop)


class Raster(NamedTuple):
    """Rows of grey levels from the top, with 0 for black."""

    corner: Point
    size: Point
    rows: Sequence[bytes]


Shape = Path | Marks | Label | Raster


class Panel(NamedTuple):
    """Shapes in the order of drawing."""

    size: Point
    shapes: Sequence[Shape]


class Picture(NamedTuple):
    """`size` is the width and height at which the lettering suits a printed page."""

    size: Point
    shapes: Sequence[Shape]
    caption: str  # markup prose
    alt: str  # plain text
    number: int | None = 0  # 0 takes its place in the document, and None has no number


def tint(color: Color, strength: float) -> Color:
    red, green, blue = (round(255 - strength * (255 - level)) for level in color)
    return red, green, blue
