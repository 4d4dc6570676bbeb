"""Assigning new points to classes. An exact tie is `None`."""

from collections.abc import Sequence
from itertools import starmap
from typing import NamedTuple

from stepwise.arithmetic import ONE, Matrix, Real, dot
from stepwise.arithmetic.proximity import maybe_nearest
from stepwise.rules.classes import Matrices
from stepwise.rules.eigenvectors import Vectors, inner_product
from stepwise.steps import OnDemand, Worked, rule

Classes = Sequence[str | None]

POINTS_SHOWN = 20
NEIGHBORS_SHOWN = 6


class Contest(NamedTuple):
    """One point's squared distance to each candidate, and who is nearest."""

    distances: Sequence[Real]
    nearest: Sequence[int]
    tie_broken: bool = False


class Neighbor(NamedTuple):
    sample: int
    squared_distance: Real


def _smallest(distances: Sequence[Real]) -> list[int]:
    least = min(distances)
    return [index for index, distance in enumerate(distances) if distance == least]


def _winner(nearest: Sequence[int], labels: Sequence[str]) -> str | None:
    names = {labels[index] for index in nearest}
    return names.pop() if len(names) == 1 else None


@rule
def side_of_threshold(
    points: Matrix,
    direction: Matrix,
    threshold: Real,
    classes: Sequence[str],
    tie_break: Matrix | None,
) -> Worked[Classes]:
    """`tie_break` holds each point's margin along a second direction."""
    values = (points @ direction).entries()
    sides = [(value - threshold).sign() for value in values]
    final = [side or (tie_break[i, 0].sign() if tie_break else 0) for i, side in enumerate(sides)]
    names = {1: classes[0], -1: classes[1], 0: None}
    return Worked(tuple(names[side] for side in final), values=values, sides=sides)


@rule
def nearest_mean(
    points: Matrix,
    means: Matrices,
    axes: Vectors,
    within: Matrix | None,
    classes: Sequence[str],
    tie_break: Matrix | None,
) -> Worked[Classes]:
    """Each axis is scaled to wᵀ·within·w = 1. `tie_break` is a second metric, for a tie."""
    spreads = [inner_product(axis, axis, within) if within else ONE for axis in axes]
    weights = [spread.reciprocal() for spread in spreads]

    def contest(point: Matrix) -> Contest:
        offsets = [point - mean for mean in means]
        distances = [dot([axis.dot(o) ** 2 for axis in axes], weights) for o in offsets]
        nearest = _smallest(distances)
        if len(nearest) == 1 or tie_break is None:
            return Contest(distances, nearest)
        second = _smallest([inner_product(offsets[i], offsets[i], tie_break) for i in nearest])
        return Contest(distances, [nearest[i] for i in second], len(second) < len(nearest))

    contests = OnDemand(points.height, lambda index: contest(points.row(index)))
    balls = Matrix.column_of(spreads).in_balls().entries()
    scaled = [axis / spread.sqrt() for axis, spread in zip(axes, balls, strict=True)]
    centers = Matrix.stack(means)
    rivals = maybe_nearest([centers @ a for a in scaled], [points @ a for a in scaled], 1)
    close = {index: contests[index] for index, few in enumerate(rivals) if len(few) > 1}
    return Worked(
        tuple(
            _winner(close[i].nearest if i in close else few, classes)
            for i, few in enumerate(rivals)
        ),
        contests=lambda: contests[:POINTS_SHOWN],
        tie_broken=any(each.tie_broken for each in close.values()),
        spreads=spreads,
        projected_means=lambda: [Matrix.column_of(a.dot(m) for a in axes) for m in means],
    )


@rule
def nearest_neighbor(
    scores: Vectors, new_scores: Vectors, labels: Sequence[str]
) -> Worked[Classes]:
    def distance(point: int, sample: int) -> Real:
        pairs = zip(scores, new_scores, strict=True)
        offsets = [known[sample, 0] - new[point, 0] for known, new in pairs]
        return dot(offsets, offsets)

    def winner(point: int, rivals: list[int]) -> str | None:
        if _winner(rivals, labels) is None:
            rivals = [rivals[i] for i in _smallest([distance(point, rival) for rival in rivals])]
        return _winner(rivals, labels)

    def ranking(point: int, rivals: list[int]) -> list[Neighbor]:
        distances = [distance(point, rival) for rival in rivals]
        nearest = _smallest(distances)
        order = sorted(range(len(rivals)), key=lambda i: (i not in nearest, float(distances[i])))
        return [Neighbor(rivals[i], distances[i]) for i in order[:NEIGHBORS_SHOWN]]

    def rankings() -> list[list[Neighbor]]:
        shown = [new.take_rows(range(new.height)[:POINTS_SHOWN]) for new in new_scores]
        return list(starmap(ranking, enumerate(maybe_nearest(scores, shown, NEIGHBORS_SHOWN))))

    winners = starmap(winner, enumerate(maybe_nearest(scores, new_scores, 1)))
    return Worked(tuple(winners), neighbors=rankings)
