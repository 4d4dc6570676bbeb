"""PCA beside LDA, on the same labelled samples."""

from dataclasses import replace

import numpy

from stepwise.core.errors import Message
from stepwise.core.method import Method
from stepwise.core.problem import Problem
from stepwise.figures import style
from stepwise.figures.axes import plane_of, reach_of
from stepwise.figures.cloud import feet
from stepwise.figures.kinds import Kind, has_classes
from stepwise.figures.scores import plot_scores
from stepwise.figures.subject import Floats, Subject, heading, point, points
from stepwise.methods import lda, pca
from stepwise.numbers import Matrix, Real, total
from stepwise.typesetting.pictures import Picture
from stepwise.typesetting.pictures.chart import Chart
from stepwise.typesetting.pictures.layout import beside, stacked, with_legend
from stepwise.typesetting.pictures.scene import Panel


def _comparison(subject: Subject) -> Picture:
    sides = [_side(subject, pca.METHOD), _side(subject, lda.METHOD)]
    titles = [subject.say(Message("PCA")), subject.say(Message("LDA"))]
    is_plane = subject["data"].width == 2
    count = 1 if is_plane else min(2, *(len(side["kept"]) for side in sides))
    size = (style.HALF[0], 46) if is_plane else style.HALF
    plots = [
        plot_scores(side, count, size, "" if is_plane else title, is_bare=True)
        for side, title in zip(sides, titles, strict=True)
    ]
    panel = beside([plot.panel for plot in plots])
    if is_plane:
        directions = [heading(side["eigenvectors"][0]) for side in sides]
        planes = [_plane(sides[i], directions[i], directions, titles[i]) for i in range(2)]
        panel = stacked([beside(planes), panel])
    keys = (key for plot in plots for key in plot.keys)
    return subject.picture(
        with_legend(panel, keys),
        "comparison",
        cloud=plots[0].cloud,
        is_plane=is_plane,
        count=count,
        shares=[_share_between(side) for side in sides],
    )


def _side(subject: Subject, method: Method) -> Subject:
    """The problem's own method keeps its conventions, and the other takes its defaults."""
    own = subject.problem
    if method == own.method:
        log = {key: step for key, step in subject.log.items() if not key.startswith("new")}
        return Subject(replace(own, new=None), log)
    shared = (
        "data",
        "labels",
        "feature_names",
        "sample_names",
        "digits",
        "number_form",
        "lang",
        "symbols",
    )
    fields = {name: getattr(own, name) for name in shared}
    return Subject.solved(Problem(method, {"sign": own["sign"]}, **fields))


def _plane(side: Subject, direction: Floats, both: list[Floats], title: str) -> Panel:
    """The frame makes room for both directions, so that the two sides share a scale."""
    cloud, mean, _ = plane_of(side)
    center, reach = numpy.zeros(2), 1.3 * reach_of(cloud.samples)
    ends = (feet(cloud.samples, center, each) for each in both)
    held = numpy.vstack([cloud.samples, *ends, *(reach * each for each in both)])
    chart = Chart.around(points(held), side.feature_axes(mean, held), style.HALF, title)
    chart.line((0, 0), point(direction), style.AXIS)
    cloud.project(chart, center, direction)
    cloud.draw(chart)
    chart.arrow((0, 0), point(reach * direction), style.ARROW, side.prose("$@e_1$"))
    return chart.panel()


def _share_between(side: Subject) -> Real:
    """How much of the first component's scatter lies between the class means."""
    samples: Matrix = side.log["projection"].inputs["samples"]
    centered, axis = samples.minus_from_rows(samples.average_row()), side["eigenvectors"][0]
    between = total(
        centered.take_rows(members).average_row().dot(axis) ** 2 * len(members)
        for members in side.problem.members.values()
    )
    share: Real = between / (centered @ axis).sum_of_squares()
    return share


COMPARISON = Kind(
    _comparison,
    Message(
        "pca or lda on samples of two or more features, in 2 to %(most)s classes",
        most=style.MOST_CLASSES,
    ),
    requires="data eigenvectors kept projection",
    shows="eigenvectors projection",
    suits=lambda subject: (
        subject["data"].width > 1 and has_classes(subject) and not subject.problem.given
    ),
)
