"""Assigning new points to classes. An exact tie is `None`."""

from collections.abc import Sequence
from itertools import starmap
from typing import NamedTuple

from stepwise.arithmetic import ONE, Matrix, Real, dot
from stepwise.arithmetic.proximity import maybe_nearest
from stepwise.rules.classes import Matrices
from stepwise.rules.eigenvectors import Vectors, inner_product
from stepwise.steps import Worked, rule

Classes = Sequence[str | None]

NEIGHBORS_SHOWN = 6


class Contest(NamedTuple):
    """One point's squared distance to each candidate, and who is nearest."""

    distances: Sequence[Real]
    nearest: Sequence[int]
    tie_broken: bool = False


class Neighbor(NamedTuple):
    sample: int
    squared_distance: Real


class Neighbors(NamedTuple):
    nearest: Sequence[Neighbor]
    winner: str | None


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

    contests = [contest(points.row(i)) for i in range(points.height)]
    return Worked(
        tuple(_winner(c.nearest, classes) for c in contests),
        contests=contests,
        spreads=spreads,
        projected_means=lambda: [Matrix.column_of(a.dot(m) for a in axes) for m in means],
    )


@rule
def nearest_neighbor(
    scores: Vectors, new_scores: Vectors, labels: Sequence[str]
) -> Worked[Classes]:
    def neighbors(point: int, candidates: list[int]) -> Neighbors:
        def distance(sample: int) -> Real:
            offsets = [
                old[sample, 0] - new[point, 0] for old, new in zip(scores, new_scores, strict=True)
            ]
            return dot(offsets, offsets)

        distances = list(map(distance, candidates))
        nearest = _smallest(distances)
        order = sorted(
            range(len(candidates)), key=lambda i: (i not in nearest, float(distances[i]))
        )
        return Neighbors(
            [Neighbor(candidates[i], distances[i]) for i in order[:NEIGHBORS_SHOWN]],
            _winner([candidates[i] for i in nearest], labels),
        )

    found = list(starmap(neighbors, enumerate(maybe_nearest(scores, new_scores, NEIGHBORS_SHOWN))))
    return Worked(tuple(each.winner for each in found), neighbors=[each.nearest for each in found])
