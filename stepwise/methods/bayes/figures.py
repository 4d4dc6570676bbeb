"""The densities of Gaussian classes, and the boundary between them."""

from collections.abc import Iterator
from itertools import combinations, groupby, pairwise

import numpy

from stepwise.core.errors import Message
from stepwise.figures import style
from stepwise.figures.cloud import NOWHERE, Cloud
from stepwise.figures.kinds import Kind, has_classes
from stepwise.figures.subject import Floats, Subject, axis_from, floats, offsets, points
from stepwise.numbers import Matrix
from stepwise.typesetting import quote
from stepwise.typesetting.pictures import Picture
from stepwise.typesetting.pictures.chart import Chart
from stepwise.typesetting.pictures.layout import Key, with_legend
from stepwise.typesetting.pictures.scene import Pen
from stepwise.typesetting.pictures.ticks import Axis

_DISTANCES = (1, 2)  # Mahalanobis', at which the ellipses are drawn
_STEPS = 240


class _Classes:
    """The classes in floats, measured from the average of their means."""

    def __init__(self, subject: Subject) -> None:
        inputs = subject.log["boundary"].inputs
        means = Matrix.stack(inputs["means"])
        self.origin = means.average_row()
        self.means = offsets(means, self.origin)
        self.inverses = numpy.array([floats(inverse) for inverse in inputs["inverses"]])
        priors = numpy.array([float(prior) for prior in inputs["priors"]])
        self.constants = numpy.log(priors) + numpy.linalg.slogdet(self.inverses)[1] / 2

    def scores(self, places: Floats) -> Floats:
        """Return the discriminants, with a row for each class."""
        gaps = places[None] - self.means[:, None]
        squares = numpy.einsum("cpi,cij,cpj->cp", gaps, self.inverses, gaps)
        scores: Floats = self.constants[:, None] - squares / 2
        return scores

    def ellipse(self, index: int, distance: float) -> Floats:
        angles = numpy.linspace(0, 2 * numpy.pi, _STEPS // 2)
        circle = numpy.column_stack([numpy.cos(angles), numpy.sin(angles)])
        root = numpy.linalg.cholesky(numpy.linalg.inv(self.inverses[index]))
        outline: Floats = self.means[index] + distance * circle @ root.T
        return outline


def _densities(subject: Subject) -> Picture:
    classes = _Classes(subject)
    return (_in_a_plane if classes.means.shape[1] == 2 else _on_a_line)(subject, classes)


def _in_a_plane(subject: Subject, classes: _Classes) -> Picture:
    problem, count = subject.problem, len(classes.means)
    rows = (problem.data, problem.new)
    cloud = Cloud(subject, *(NOWHERE if x is None else offsets(x, classes.origin) for x in rows))
    outlines = [[classes.ellipse(index, each) for each in _DISTANCES] for index in range(count)]
    held = numpy.vstack([cloud.every_point, *(own[-1] for own in outlines)])
    axes = subject.feature_axes(classes.origin, held)
    spans = numpy.ptp(held, axis=0)
    chart = Chart.around(points(held), axes, style.WHOLE, equal=max(spans) < 4 * min(spans))
    for index, own in enumerate(outlines):
        for outline, width in zip(own, (0.9, 0.5), strict=True):
            chart.path(points(outline), Pen(style.class_color(index), width))
    for pair in combinations(range(count), 2):
        for piece in _border(classes, pair, numpy.array(chart.ranges)):
            chart.path(points(piece), style.BOUNDARY)
    cloud.draw(chart)
    chart.marks(points(classes.means), style.MEAN)
    for number, mean in enumerate(points(classes.means), 1):
        chart.label(mean, subject.prose(f"$@m_{{{number}}}$"))
    cloud.name(chart)
    keys: list[Key] = [
        *cloud.keys(),
        (style.MEAN, subject.say(Message("class mean"))),
        (style.BOUNDARY, subject.say(Message("boundary"))),
    ]
    return subject.picture(with_legend(chart.panel(), keys), "densities", cloud=cloud)


def _border(classes: _Classes, pair: tuple[int, ...], ranges: Floats) -> Iterator[Floats]:
    """Yield the pieces of the curve, inside the frame, on which these two classes lead."""
    first, second = pair
    middle, half = ranges.mean(axis=1), numpy.ptp(ranges, axis=1) / 2

    def gap(places: Floats) -> Floats:
        scores = classes.scores(middle + half * places)
        difference: Floats = scores[first] - scores[second]
        return difference

    quadratic = (classes.inverses[second] - classes.inverses[first]) * numpy.outer(half, half) / 2
    linear = (gap(numpy.eye(2)) - gap(-numpy.eye(2))) / 2
    for branch in _conic(quadratic, linear, float(gap(numpy.zeros((1, 2)))[0])):
        places = middle + half * branch
        scores = classes.scores(places)
        leads = numpy.maximum(scores[first], scores[second]) >= scores.max(axis=0)
        is_drawn = leads & (abs(branch) <= 1).all(axis=1)
        for holds, run in groupby(range(len(branch)), key=is_drawn.__getitem__):
            if holds and len(indices := list(run)) > 1:
                yield places[indices]


def _conic(quadratic: Floats, linear: Floats, constant: float) -> Iterator[Floats]:
    """Yield arcs that cover the zeros of xᵀ·quadratic·x + linearᵀ·x + constant near the origin.

    On the principal axes it is a·s² + b·s + rest(t) = 0, which is solved for s along t.
    """
    values, axes = numpy.linalg.eigh(quadratic)
    order = numpy.argsort(-abs(values))
    if abs(values).max() <= 1e-9 * abs(linear).max():
        normal = linear / (numpy.linalg.norm(linear) or 1)
        foot = -constant * linear / (linear @ linear or 1)
        along = numpy.outer(numpy.linspace(-1.5, 1.5, 2 * _STEPS), (-normal[1], normal[0]))
        yield from [foot + along] * bool(linear.any())
        return
    (a, other), axes = values[order], axes[:, order]
    b, slope = linear @ axes
    discriminant = numpy.polynomial.Polynomial(
        [b * b - 4 * a * constant, -4 * a * slope, -4 * a * other]
    )
    roots = map(complex, discriminant.roots().tolist())
    turns = [t.real for t in roots if not t.imag and abs(t) < 1.5]
    for start, end in pairwise(sorted([-1.5, 1.5, *turns])):
        if discriminant((start + end) / 2) >= 0:
            # The steps shorten towards the ends, where the curve may turn.
            t = start + (end - start) * (1 - numpy.cos(numpy.linspace(0, numpy.pi, _STEPS))) / 2
            root = numpy.sqrt(numpy.maximum(discriminant(t), 0))
            for side in (1, -1):
                yield numpy.column_stack([(side * root - b) / (2 * a), t]) @ axes.T


def _on_a_line(subject: Subject, classes: _Classes) -> Picture:
    reach = 3.2 / numpy.sqrt(classes.inverses[:, 0])
    places = numpy.linspace(
        (classes.means - reach).min(), (classes.means + reach).max(), 2 * _STEPS
    )
    scores = classes.scores(places[:, None])
    heights = numpy.exp(scores) / numpy.sqrt(2 * numpy.pi)
    name = quote(subject.problem.feature_names[0]) if subject.problem.feature_names else "$x$"
    axes = axis_from(name, classes.origin[0, 0], places), Axis("$P_i \\, p_i(x)$")
    corners = [(places[0], 0), (places[-1], float(heights.max()))]
    chart = Chart.around(corners, axes, style.WHOLE, equal=False)
    for index, curve in enumerate(heights):
        chart.path(points(numpy.column_stack([places, curve])), Pen(style.class_color(index), 1))
        peak = float(classes.means[index, 0]), float(curve.max())
        chart.label(peak, quote(subject.problem.classes[index]), up=True)
    for at in numpy.flatnonzero(numpy.diff(scores.argmax(axis=0))):
        chart.line((float(places[at : at + 2].mean()), 0), (0, 1), style.BOUNDARY)
    keys: list[Key] = [(style.BOUNDARY, subject.say(Message("boundary")))]
    return subject.picture(with_legend(chart.panel(), keys), "densities", cloud=None)


DENSITIES = Kind(
    _densities,
    Message("bayes with one or two features, and 2 to %(most)s classes", most=style.MOST_CLASSES),
    requires="boundary",
    shows="class_means class_covariance covariance boundary new_class",
    suits=lambda subject: (
        subject.log["boundary"].rule != "stated"
        and subject.problem.feature_count <= 2
        and has_classes(subject)
    ),
)
