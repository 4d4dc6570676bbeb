"""What a matrix of order 2 does to the unit circle and to its own eigenvectors."""

from typing import NamedTuple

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
_AXES = ("$x_1$", "$x_2$")


def _matrix(subject: Subject) -> Matrix | None:
    """Return the matrix whose eigenvalues the problem finds."""
    return subject.log["characteristic_polynomial"].inputs.get("matrix")


def has_order_two(subject: Subject) -> bool:
    matrix = _matrix(subject)
    return matrix is not None and matrix.shape == (2, 2) and not subject.problem.pairs_samples


class Planes(NamedTuple):
    panel: Panel
    is_shared: bool  # whether both have one scale


def eigenvectors(subject: Subject) -> Picture:
    exact = _matrix(subject)
    assert exact is not None
    symbol = subject.narrator.symbol(exact)
    directions = [heading(vector) for vector in subject["eigenvectors"]]
    labels = ("$@e_{0}$", "$@lambda_{0} @e_{0}$")
    planes = circle_and_image(subject, floats(exact), symbol, (directions, directions), labels)
    return subject.picture(planes.panel, "eigenvectors", symbol=symbol, is_shared=planes.is_shared)


def circle_and_image(
    subject: Subject,
    matrix: Floats,
    symbol: str,
    lines: tuple[list[Floats], list[Floats]],
    labels: tuple[str, str],
    image_axes: tuple[str, str] = _AXES,
) -> Planes:
    """Draw the two side by side, each with its `lines`. The first lines' vectors are mapped too."""
    stretch = float(numpy.linalg.norm(matrix, 2)) or 1
    is_shared = 1 / _MOST_STRETCH_ON_ONE_SCALE <= stretch <= _MOST_STRETCH_ON_ONE_SCALE
    radii = (max(stretch, 1),) * 2 if is_shared else (1, stretch)
    titles = Message("The unit circle"), Message("Its image under $%(matrix)s$", matrix=symbol)
    angles = numpy.linspace(0, 2 * numpy.pi, 121)
    circle = numpy.column_stack([numpy.cos(angles), numpy.sin(angles)])

    def plane(side: int, mapping: Floats, names: tuple[str, str]) -> Panel:
        reach, (across, up) = 1.1 * radii[side], (Axis(subject.prose(name)) for name in names)
        corners = [(-reach, -reach), (reach, reach)]
        chart = Chart.around(corners, (across, up), style.HALF, subject.say(titles[side]))
        chart.path(points(circle @ mapping.T), Pen(style.BLUE, 0.9), tint(style.BLUE, 0.08))
        for direction in lines[side]:
            chart.line((0, 0), point(direction), style.SECOND_AXIS)
        for number, vector in enumerate(lines[0], 1):
            label = subject.prose(labels[side].format(number))
            chart.arrow((0, 0), point(mapping @ vector), style.ARROW, label)
        return chart.panel()

    return Planes(beside([plane(0, numpy.eye(2), _AXES), plane(1, matrix, image_axes)]), is_shared)
