"""The look of the figures. No meaning rests on color alone."""

from math import cos, pi, sin

from stepwise.typesetting.pictures.scene import (
    GREY,
    INK,
    PALE,
    WHITE,
    Color,
    Marker,
    Pen,
    Point,
    tint,
)

# From Okabe and Ito's palette for color-blind readers, with an indigo in place of the yellow.
BLUE, VERMILION = (0, 114, 178), (213, 94, 0)
_COLORS = (
    BLUE, VERMILION, (0, 158, 115), (204, 121, 167), (230, 159, 0), (86, 180, 233), (51, 34, 136),
)  # fmt: skip

WHOLE, HALF = (300, 210), (150, 150)  # the frame of a chart that stands alone, or beside another

FEW = 40  # samples, beyond which they crowd a chart

AXIS = Pen(INK, 0.6)
SECOND_AXIS = Pen(GREY, 0.5, (4, 2.5))
ARROW = Pen(INK, 1.3)
BOUNDARY = Pen(INK, 1, (5, 2.5))
DROP = Pen(PALE, 0.6)


def _around(*radii: float, turn: float = 0) -> tuple[Point, ...]:
    """Return a polygon's corners at equal angles, starting from the top."""
    angles = (2 * pi * (index / len(radii) + turn) for index in range(len(radii)))
    return tuple((r * sin(a), -r * cos(a)) for r, a in zip(radii, angles, strict=True))


def _cross(arm: float, turn: float) -> tuple[Point, ...]:
    quarter = ((-arm, -1.25), (arm, -1.25), (arm, -arm))
    angles = (2 * pi * (index / 4 + turn) for index in range(4))
    return tuple(
        (x * cos(a) - y * sin(a), x * sin(a) + y * cos(a)) for a in angles for x, y in quarter
    )


_TRIANGLE, _SQUARE = (1.3,) * 3, (1.25,) * 4
_SHAPES = (
    (),
    _around(*_TRIANGLE),
    _around(*_SQUARE, turn=1 / 8),
    _around(*_SQUARE),
    _around(*_TRIANGLE, turn=1 / 2),
    _cross(0.42, 0),
    _around(*_TRIANGLE, turn=1 / 4),
    _around(*(1.15,) * 5),
    ((-1, -1), (1, -1), (0.3, 0), (1, 1), (-1, 1), (-0.3, 0)),
    _around(*_TRIANGLE, turn=3 / 4),
)
MOST_CLASSES = 4 * len(_SHAPES)

MEAN = Marker(_cross(0.26, 1 / 8), 4.2, Pen(WHITE, 0.5), INK)
SMALL_MEAN = MEAN._replace(radius=2.6)
NEW = Marker(_around(*(1.3, 0.55) * 5), 4, Pen(INK, 0.8), WHITE)
FOOT = Marker((), 1.5, Pen(INK, 0.5), WHITE)


def class_color(index: int) -> Color:
    return _COLORS[index % len(_COLORS)]


def class_marker(index: int, radius: float) -> Marker:
    """Return a class's marker. A shape serves four classes: solid or open, dotted or not."""
    round_, shape = divmod(index, len(_SHAPES))
    color, is_open = class_color(index), (index + round_) % 2
    pip = (color if is_open else WHITE) if round_ >= 2 else None
    fill = tint(color, 0.12) if is_open else color
    return Marker(_SHAPES[shape], radius, Pen(color, 0.3 * radius), fill, pip)


def ring(radius: float) -> Marker:
    return Marker((), 1.35 * radius + 1.4, Pen(GREY, 0.5), None)


def radius_among(count: int) -> float:
    return 2.8 if count <= FEW else 2.1 if count <= 400 else 1.6
