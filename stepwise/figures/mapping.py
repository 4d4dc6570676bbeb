"""What a matrix of order 2 does to the unit circle and to its own eigenvectors."""

import numpy

from stepwise.core.errors import Message
from stepwise.figures import style
from stepwise.figures.subject import Floats, Subject, floats, heading, point, points
from stepwise.numbers import Matrix
from stepwise.typesetting.pictures import Picture
from stepwise.typesetting.pictures.chart import Chart
from stepwise.typesetting.pictures.layout import beside
from stepwise.typesetting.pictures.scene import Panel, Pen, tint
from stepwise.typesetting.pictures.ticks import Axis

_MOST_STRETCH_ON_ONE_SCALE = 4


def _matrix(subject: Subject) -> Matrix | None:
    """Return the matrix whose eigenvalues the problem finds."""
    return subject.log["characteristic_polynomial"].inputs.get("matrix")


def has_order_two(subject: Subject) -> bool:
    matrix = _matrix(subject)
    return matrix is not None and matrix.shape == (2, 2) and not subject.problem.pairs_samples


def eigenvectors(subject: Subject) -> Picture:
    exact = _matrix(subject)
    assert exact is not None
    matrix, symbol = floats(exact), subject.narrator.symbol(exact)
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
