"""What a matrix of order 2 does to the unit circle and to its own eigenvectors."""

import numpy

from stepwise.core.errors import Message
from stepwise.core.quantities import QUANTITIES
from stepwise.figures import style
from stepwise.figures.subject import Floats, Subject, floats, heading, point, points
from stepwise.typesetting.pictures import Picture
from stepwise.typesetting.pictures.chart import Chart
from stepwise.typesetting.pictures.layout import beside
from stepwise.typesetting.pictures.scene import Panel, Pen, tint
from stepwise.typesetting.pictures.ticks import Axis

_MOST_STRETCH_ON_ONE_SCALE = 4


def matrix_key(subject: Subject) -> str | None:
    """The key of the matrix whose eigenvectors the problem finds, if it is of order 2."""
    if subject.problem.method not in ("eigen", "pca", "klt") or "gram" in subject.log:
        return None
    keys: tuple[str, ...] = ("matrix", "correlation", "autocorrelation", "covariance")
    if subject.problem.matrix == "within":
        keys = ("within_scatter",)
    key = next(key for key in keys if key in subject.log)
    return key if subject[key].shape == (2, 2) else None


def eigenvectors(subject: Subject) -> Picture:
    key = matrix_key(subject)
    assert key is not None
    matrix, symbol = floats(subject[key]), "@" + QUANTITIES[key].token
    directions = [heading(vector) for vector in subject["eigenvectors"]]
    stretch = float(numpy.linalg.norm(matrix, 2)) or 1
    is_shared = 1 / _MOST_STRETCH_ON_ONE_SCALE <= stretch <= _MOST_STRETCH_ON_ONE_SCALE
    radii = (max(stretch, 1),) * 2 if is_shared else (1, stretch)

    before = Message("The unit circle")
    after = Message("Its image under $%(matrix)s$", matrix=symbol)
    panel = beside(
        [
            _plane(subject, numpy.eye(2), directions, radii[0], before, "$@e_{0}$"),
            _plane(subject, matrix, directions, radii[1], after, "$@lambda_{0} @e_{0}$"),
        ]
    )
    return subject.picture(panel, "eigenvectors", symbol=symbol, is_shared=is_shared)


def _plane(
    subject: Subject,
    matrix: Floats,
    directions: list[Floats],
    radius: float,
    title: Message,
    label: str,
) -> Panel:
    corners = [(-1.1 * radius, -1.1 * radius), (1.1 * radius, 1.1 * radius)]
    chart = Chart.around(corners, (Axis("$x_1$"), Axis("$x_2$")), style.HALF, subject.say(title))
    angles = numpy.linspace(0, 2 * numpy.pi, 121)
    circle = numpy.column_stack([numpy.cos(angles), numpy.sin(angles)])
    chart.path(points(circle @ matrix.T), Pen(style.BLUE, 0.9), tint(style.BLUE, 0.08))
    for direction in directions:
        chart.line((0, 0), point(direction), style.SECOND_AXIS)
    for number, direction in enumerate(directions, 1):
        chart.arrow(
            (0, 0), point(matrix @ direction), style.ARROW, subject.prose(label.format(number))
        )
    return chart.panel()
