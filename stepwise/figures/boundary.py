"""Where LDA's classifier changes its answer, in a plane of two features."""

from dataclasses import replace

import numpy

from stepwise.core.errors import Message
from stepwise.figures import style
from stepwise.figures.axes import reach_of
from stepwise.figures.cloud import NOWHERE, Cloud, feet
from stepwise.figures.subject import Floats, Subject, floats, heading, offsets, point, points
from stepwise.numbers import Matrix
from stepwise.typesetting.pictures import Picture
from stepwise.typesetting.pictures.chart import Chart
from stepwise.typesetting.pictures.geometry import cut
from stepwise.typesetting.pictures.layout import Key, with_legend
from stepwise.typesetting.pictures.scene import GREY, Pen, Point, tint

_MOST_NAMED_MEANS = 10
_BORDER = Pen(GREY, 0.6)


def boundary(subject: Subject) -> Picture:
    problem, means = subject.problem, Matrix.stack(subject["class_means"])
    origin = means.average_row()
    samples, new = (
        NOWHERE if rows is None else offsets(rows, origin) for rows in (problem.data, problem.new)
    )
    cloud, centers = Cloud(subject, samples, new), offsets(means, origin)
    keys: list[Key] = [*cloud.keys(), (style.MEAN, subject.say(Message("class mean")))]
    if len(centers) == 2:
        chart = _two_classes(subject, cloud, centers, origin)
        keys.append((style.BOUNDARY, subject.say(Message("boundary"))))
    else:
        chart = _regions(subject, cloud, centers, origin)
    if len(centers) <= _MOST_NAMED_MEANS:
        chart.marks(points(centers), style.MEAN)
    else:
        keys[-1] = (style.SMALL_MEAN, keys[-1][1])
        chart.marks(points(centers), style.SMALL_MEAN)
    if len(centers) <= _MOST_NAMED_MEANS or not len(samples):
        for number, center in enumerate(points(centers), 1):
            chart.label(center, subject.prose(f"$@m_{{{number}}}$"))
    cloud.name(chart)
    kind = "boundary" if len(centers) == 2 else "regions"
    return subject.picture(
        with_legend(chart.panel(), keys),
        kind,
        cloud=cloud,
        is_turned=len(centers) == 2 and _is_turned(subject),
    )


def _is_turned(subject: Subject) -> bool:
    """Whether w points to the second class, as a given one may."""
    first, second = subject["class_means"]
    return "direction" in subject.problem.given and bool(
        subject["direction"].dot(first - second) < 0
    )


def _two_classes(subject: Subject, cloud: Cloud, centers: Floats, origin: Matrix) -> Chart:
    vector = subject["direction"]
    direction = heading(vector)
    distance = float((subject["threshold"] - vector.dot(origin)) / vector.sum_of_squares().sqrt())
    held = numpy.vstack([cloud.every_point, centers])
    # The line of projections runs beside the samples, where it hides none of them.
    aside = numpy.array([direction[1], -direction[0]])
    aside *= -1 if aside[1] - aside[0] / 8 > 0 else 1
    reach = reach_of(held)
    crossing = distance * direction + ((held @ aside).max() + 0.6 * reach) * aside
    tip = (
        crossing
        + max(((held - crossing) @ direction).max(), 0) * direction
        + 0.7 * reach * direction
    )
    extent = [*points(held), *points(feet(held, crossing, direction)), point(tip)]
    chart = Chart.around(extent, subject.feature_axes(origin, held), style.WHOLE, shrink=True)

    limit = float(crossing @ direction)
    for index, side in enumerate((1, -1) if _is_turned(subject) else (-1, 1)):
        region = cut(chart.corners, point(side * direction), side * limit)
        chart.path(region, None, tint(style.class_color(index), 0.06))
    chart.line(point(crossing), point(direction), style.AXIS)
    chart.line(point(crossing), point(aside), style.BOUNDARY)
    cloud.project(chart, crossing, direction)
    cloud.shadow(chart, crossing, direction)
    cloud.draw(chart)
    tail = tip - 0.55 * reach * direction
    chart.arrow(point(tail), point(tip), style.ARROW, subject.prose("$@w$"))
    return chart


def _regions(subject: Subject, cloud: Cloud, centers: Floats, origin: Matrix) -> Chart:
    held = numpy.vstack([cloud.every_point, centers])
    chart = Chart.around(points(held), subject.feature_axes(origin, held), style.WHOLE, equal=False)
    metrics = _metrics(subject, origin)
    for index in range(len(centers)):
        if region := _nearest_to(index, centers, metrics, chart.corners):
            chart.path(region, _BORDER, tint(style.class_color(index), 0.1))
    cloud.draw(chart)
    return chart


def _metrics(subject: Subject, origin: Matrix) -> list[Floats]:
    """Return the matrix of the classifier's squared distance, and the one that breaks its ties."""
    if "new_class" not in subject.log:
        subject = Subject.solved(replace(subject.problem, new=origin.T, find=("new_class",)))
    step = subject.log["new_class"]
    scaled = zip(step.inputs["axes"], step.working["spreads"], strict=True)
    first, *others = (axis.row_products() / spread for axis, spread in scaled)
    metrics = [sum(others, first), step.inputs["tie_break"]]
    return [
        floats(metric / max(map(abs, metric.entries())))
        for metric in metrics
        if metric is not None and not metric.is_zero()
    ]


def _nearest_to(
    index: int, centers: Floats, metrics: list[Floats], region: list[Point]
) -> list[Point]:
    """Return the part of `region` nearest to this class: none, if another ties everywhere."""
    for rival in numpy.delete(centers, index, axis=0):
        gap = rival - centers[index]
        normals = (m @ gap for m in metrics if (abs(m @ gap) > 1e-12 * abs(m) @ abs(gap)).any())
        if (normal := next(normals, None)) is None:
            return []
        region = cut(region, point(normal), float(normal @ (rival - gap / 2)))
    return region
