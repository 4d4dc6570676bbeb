"""The scores on the first two kept components, or along the only one."""

from typing import NamedTuple

import numpy

from stepwise.core.errors import Message
from stepwise.figures import style
from stepwise.figures.cloud import NOWHERE, Cloud, class_indices
from stepwise.figures.subject import Floats, Subject, axis_from, floats, offsets, points
from stepwise.numbers import ONE, Matrix
from stepwise.typesetting.pictures import Picture
from stepwise.typesetting.pictures.chart import Chart
from stepwise.typesetting.pictures.layout import Key, beside, with_legend
from stepwise.typesetting.pictures.scene import Panel, Point
from stepwise.typesetting.pictures.ticks import Axis

_SCATTER_SEED = 1  # not the seed that chooses among samples, or only low ones would be drawn
_MOST_RULED = 10
_DISTANT = 1000  # times their spread


class Plot(NamedTuple):
    panel: Panel
    cloud: Cloud
    keys: list[Key]


def score_plot(subject: Subject) -> Picture:
    problem, count = subject.problem, min(2, len(subject["projection"]))
    data = problem.data
    shows_input = "kernel_matrix" in subject.log and data is not None and data.width == 2
    if shows_input:
        title = subject.say(Message("Scores"))
        panel, cloud, keys = plot_scores(subject, count, style.HALF, title)
        panel = beside([_input(subject), panel])
    else:
        panel, cloud, keys = plot_scores(subject, count, style.WHOLE)
    values = {"count": count, "shows_input": shows_input}
    values |= {"has_cut": _has_cut(subject), "has_shares": _has_shares(subject)}
    return subject.picture(with_legend(panel, keys), "scores", cloud=cloud, **values)


def plot_scores(
    subject: Subject, count: int, size: Point, title: str = "", *, is_bare: bool = False
) -> Plot:
    """A bare plot has no shares, no boundary and no names."""
    scores = Matrix.stack(subject["projection"][:count]).T
    samples, origin = floats(scores), Matrix.column_of([0] * count)
    # The exact mean is costly, above all where it is zero, and only distant scores need it.
    if (abs(samples).max(axis=0) > _DISTANT * numpy.ptp(samples, axis=0)).any():
        origin = scores.average_row()
        samples = offsets(scores, origin)
    new = NOWHERE[:, :count]
    if "new_projection" in subject.log:
        new = offsets(Matrix.stack(subject["new_projection"][:count]).T, origin)
    titles = (_title(subject, index, is_bare) for index in range(count))
    axes = list(map(axis_from, titles, origin.entries(), samples.T))
    keys: list[Key] = []
    if count == 2:
        cloud = Cloud(subject, samples, new)
        held = points(cloud.every_point)
        chart = Chart.around(held, (axes[0], axes[1]), size, title, shrink=not title)
    else:
        cloud, chart = _strip(subject, samples, new, axes[0], size, title)
        if not is_bare and _has_cut(subject):
            chart.line((_cut(subject, samples), 0), (0, 1), style.BOUNDARY)
            keys.append((style.BOUNDARY, subject.say(Message("boundary"))))
    cloud.draw(chart)
    if not is_bare:
        cloud.name(chart)
    return Plot(chart.panel(), cloud, [*cloud.keys(), *keys])


def _has_shares(subject: Subject) -> bool:
    return subject.log.keys() >= {"variance_ratio", "kept"}


def _has_cut(subject: Subject) -> bool:
    is_worked = "threshold" in subject.log and "threshold" not in subject.problem.given
    return is_worked and subject.problem.labels is not None


def _title(subject: Subject, index: int, is_bare: bool) -> str:
    title = subject.prose("$@y$" if len(subject["projection"]) == 1 else f"$@y_{index + 1}$")
    if is_bare or not _has_shares(subject):
        return title
    share = subject["variance_ratio"][subject["kept"][index]]
    return title if share == ONE else f"{title} (${subject.percent(share)}$)"


def _strip(
    subject: Subject, scores: Floats, new: Floats, axis: Axis, size: Point, title: str
) -> tuple[Cloud, Chart]:
    """A row for each class, from the top, and a last one for the new points."""
    rows = -class_indices(subject, len(scores))
    count = 1 - rows.min() + bool(len(new))
    heights = rows.astype(float)
    if len(scores) > style.FEW:
        heights += numpy.random.default_rng(_SCATTER_SEED).uniform(-0.3, 0.3, len(rows))
    new = numpy.column_stack([new, numpy.full(len(new), 1 - count)])
    cloud = Cloud(subject, numpy.column_stack([scores, heights]), new)
    low, high = cloud.every_point[:, 0].min(), cloud.every_point[:, 0].max()
    margin = 0.08 * (high - low) or 1
    ranges = (float(low - margin), float(high + margin)), (0.3 - count, 0.7)
    height = min(size[1], 22 + 24 * count)
    chart = Chart((axis, Axis("", ticks=())), ranges, (size[0], height), title)
    for row in range(count if count <= _MOST_RULED else 0):
        chart.line((0, -row), (1, 0), style.DROP)
    return cloud, chart


def _cut(subject: Subject, scores: Floats) -> float:
    """The threshold weighs the two means, on whatever scale they are projected."""
    means = [scores[members].mean() for members in subject.problem.members.values()]
    weights = subject.log["threshold"].inputs["weights"]
    return float(numpy.dot(list(map(float, weights)), means))


def _input(subject: Subject) -> Panel:
    data, new = subject["data"], subject.problem.new
    mean = data.average_row()
    cloud = Cloud(subject, offsets(data, mean), NOWHERE if new is None else offsets(new, mean))
    title = subject.say(Message("Samples"))
    chart = Chart.around(
        points(cloud.every_point), subject.feature_axes(mean, cloud.samples), style.HALF, title
    )
    cloud.draw(chart)
    cloud.name(chart)
    return chart.panel()
