"""The samples and the new points on a chart, by class, with their keys for the legend."""

from collections.abc import Iterator

import numpy

from stepwise.core.errors import Message
from stepwise.figures import style
from stepwise.figures.subject import Floats, Indices, Subject, point, points
from stepwise.typesetting import quote
from stepwise.typesetting.pictures.chart import Chart
from stepwise.typesetting.pictures.layout import Key
from stepwise.typesetting.pictures.scene import GREY

_MOST_DRAWN = 2000
_MOST_NEW = 500
_OUTLIERS = 100
_MOST_NAMED = 10
_MOST_PROJECTED = 60

NOWHERE: Floats = numpy.empty((0, 2))


class Cloud:
    """The points of a chart. `samples` and `new` have one row of two coordinates per point."""

    def __init__(self, subject: Subject, samples: Floats, new: Floats = NOWHERE) -> None:
        self._subject = subject
        self.samples, self.new = samples, new[:_MOST_NEW]
        self.classes = class_indices(subject, len(samples))
        self.drawn = _selection(samples, self.classes)
        self._radius = style.radius_among(len(samples))
        self._stacks = self._coincident()
        self.is_crowded = len(samples) > style.FEW
        self.is_dropped = 0 < len(samples) + len(new) <= _MOST_PROJECTED

    @property
    def every_point(self) -> Floats:
        return numpy.vstack([self.samples, self.new])

    def draw(self, chart: Chart) -> None:
        self._by_class(chart, self.samples, self._radius)
        shared = [stack[0] for stack in self._stacks if len(stack) > 1]
        chart.marks(points(self.samples[shared]), style.ring(self._radius))
        chart.marks(points(self.new), style.NEW)

    def name(self, chart: Chart) -> None:
        """Label the points. Call this last, so that other labels get the best places."""
        problem = self._subject.problem
        if len(self.new) <= _MOST_NAMED:
            for index, row in enumerate(self.new):
                text = quote(problem.new_names[index]) if problem.new_names else f"${index + 1}'$"
                chart.label(point(row), text, 9)
        if len(self.samples) <= _MOST_NAMED:
            names = problem.sample_names or range(1, len(self.samples) + 1)
            for stack in self._stacks:
                text = quote(", ".join(str(names[index]) for index in stack))
                chart.label(point(self.samples[stack[0]]), text, 8, GREY)

    def project(self, chart: Chart, through: Floats, direction: Floats) -> None:
        """Draw the perpendicular from each point to a line, if the points are few."""
        if self.is_dropped:
            ends = points(feet(self.every_point, through, direction))
            for segment in zip(points(self.every_point), ends, strict=True):
                chart.path(segment, style.DROP)
            chart.marks(ends, style.FOOT)

    def shadow(self, chart: Chart, through: Floats, direction: Floats) -> None:
        """Draw the samples' projections on a line, with the markers of their classes."""
        self._by_class(chart, feet(self.samples, through, direction), 0.75 * self._radius)

    def keys(self) -> Iterator[Key]:
        say = self._subject.say
        if tells_classes(self._subject):
            for index, name in enumerate(
                self._subject.problem.classes if len(self.samples) else ()
            ):
                text = (
                    say(Message("class %(name)s", name=name)) if name.isdecimal() else quote(name)
                )
                yield style.class_marker(index, 2.8), text
        else:
            yield style.class_marker(0, 2.8), say(Message("sample"))
        if any(len(stack) > 1 for stack in self._stacks):
            yield style.ring(2.1), say(Message("coincident samples"))
        if len(self.new):
            yield style.NEW, say(Message("new point"))

    def _by_class(self, chart: Chart, rows: Floats, radius: float) -> None:
        for index in numpy.unique(self.classes[self.drawn]):
            members = self.drawn[self.classes[self.drawn] == index]
            chart.marks(points(rows[members]), style.class_marker(index, radius))

    def _coincident(self) -> list[list[int]]:
        """Group the drawn samples that coincide, up to rounding errors."""
        stacks: dict[tuple[float, ...], list[int]] = {}
        if len(self.samples):
            grain = 1e-10 * numpy.ptp(self.samples, axis=0)
            cells = numpy.round((self.samples - self.samples[0]) / numpy.where(grain, grain, 1))
            for index in self.drawn:
                stacks.setdefault(tuple(cells[index]), []).append(index)
        return list(stacks.values())


def tells_classes(subject: Subject) -> bool:
    return 0 < len(subject.problem.classes) <= style.MOST_CLASSES


def class_indices(subject: Subject, count: int) -> Indices:
    indices = numpy.zeros(count, numpy.intp)
    if tells_classes(subject):
        for index, members in enumerate(subject.problem.members.values()):
            indices[members] = index
    return indices


def feet(rows: Floats, through: Floats, direction: Floats) -> Floats:
    """Return the projections of the points on a line."""
    return through + numpy.outer((rows - through) @ direction, direction)


def _selection(samples: Floats, classes: Indices) -> Indices:
    """Return the samples to draw: all, or else the outliers, one per class and a random rest."""
    if len(samples) <= _MOST_DRAWN:
        return numpy.arange(len(samples))
    rank = numpy.random.default_rng(0).random(len(samples))
    spread = samples.std(axis=0)
    reach = abs(samples - samples.mean(axis=0)) / numpy.where(spread, spread, 1)
    rank[numpy.argsort(reach.max(axis=1))[-_OUTLIERS:]] = -1
    rank[numpy.unique(classes, return_index=True)[1]] = -1
    return numpy.sort(numpy.argsort(rank)[:_MOST_DRAWN])
