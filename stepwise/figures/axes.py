"""Samples of two features, with their mean, their principal axes and their projections."""

from typing import NamedTuple

import numpy

from stepwise.core.errors import Message
from stepwise.figures import style
from stepwise.figures.cloud import NOWHERE, Cloud, feet
from stepwise.figures.subject import Floats, Subject, heading, offsets, point, points
from stepwise.numbers import Matrix
from stepwise.typesetting.pictures import Picture
from stepwise.typesetting.pictures.chart import Chart
from stepwise.typesetting.pictures.layout import Key, with_legend


class Plane(NamedTuple):
    """The points relative to their mean, standardized if the problem is."""

    cloud: Cloud
    mean: Matrix
    pivot: Floats  # where the scores are zero


def plane_of(subject: Subject) -> Plane:
    samples = _points_to_project(subject, "projection", "data")
    mean = samples.average_row()
    new = NOWHERE
    if subject.problem.new is not None:
        new = offsets(_points_to_project(subject, "new_projection", "new"), mean)
    pivot = numpy.zeros(2)
    if not subject.problem.centers:
        pivot = offsets(mean.T * 0, mean)[0]
    return Plane(Cloud(subject, offsets(samples, mean), new), mean, pivot)


def _points_to_project(subject: Subject, scores: str, raw: str) -> Matrix:
    is_scaled = subject.problem["standardize"]
    rows: Matrix = subject.log[scores].inputs["samples"] if is_scaled else subject[raw]
    return rows


def reach_of(rows: Floats) -> float:
    """Return an arrow length that suits a plot of these points."""
    return 0.24 * float(numpy.ptp(rows, axis=0).max())


def principal_axes(subject: Subject) -> Picture:
    cloud, mean, pivot = plane_of(subject)
    first = subject["kept"][0]
    directions = [heading(vector) for vector in subject["eigenvectors"]]
    held = numpy.vstack(
        [cloud.every_point, feet(cloud.every_point, pivot, directions[first]), pivot]
    )
    tips = [pivot + reach_of(held) * direction for direction in directions]
    axes = subject.feature_axes(mean, held)
    chart = Chart.around([*points(held), *points(tips)], axes, style.WHOLE, shrink=True)

    for index, direction in enumerate(directions):
        chart.line(
            point(pivot), point(direction), style.AXIS if index == first else style.SECOND_AXIS
        )
    cloud.project(chart, pivot, directions[first])
    cloud.draw(chart)
    for number, tip in enumerate(tips, 1):
        chart.arrow(point(pivot), point(tip), style.ARROW, subject.prose(f"$@e_{number}$"))
    chart.marks([(0, 0)], style.MEAN)
    cloud.name(chart)

    keys: list[Key] = [*cloud.keys(), (style.MEAN, subject.say(Message("mean")))]
    if cloud.is_dropped:
        text = Message("projection on $@e_%(number)s$", number=first + 1)
        keys.append((style.FOOT, subject.say(text)))
    panel = with_legend(chart.panel(), keys)
    return subject.picture(panel, "axes", cloud=cloud, mean=mean, first=first)
