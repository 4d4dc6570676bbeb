"""Assigning new points to classes. An exact tie is `None`."""

from collections.abc import Sequence
from typing import NamedTuple

from stepwise.arithmetic import ONE, Matrix, Real, dot
from stepwise.rules.classes import Matrices
from stepwise.rules.eigenvectors import Vectors, inner_product
from stepwise.steps import Worked, rule

Classes = Sequence[str | None]


class Contest(NamedTuple):
    """One point's squared distance to each candidate, and who is nearest."""

    distances: Sequence[Real]
    nearest: Sequence[int]
    tie_broken: bool = False


def _smallest(distances: Sequence[Real]) -> list[int]:
    least = min(distances)
    return [index for index, distance in enumerate(distances) if distance == least]


def _winner(contest: Contest, labels: Sequence[str]) -> str | None:
    names = {labels[index] for index in contest.nearest}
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
        tuple(_winner(c, classes) for c in contests),
        contests=contests,
        spreads=spreads,
        projected_means=lambda: [Matrix.column_of(a.dot(m) for a in axes) for m in means],
    )


@rule
def nearest_neighbor(
    scores: Vectors, new_scores: Vectors, labels: Sequence[str]
) -> Worked[Classes]:
    known, points = Matrix.stack(scores).T, Matrix.stack(new_scores).T

    def contest(point: Matrix) -> Contest:
        offsets = known.minus_from_rows(point)
        distances = [offsets.row(i).sum_of_squares() for i in range(known.height)]
        return Contest(distances, _smallest(distances))

    contests = [contest(points.row(i)) for i in range(points.height)]
    return Worked(
        tuple(_winner(c, labels) for c in contests),
        contests=contests,
        rankings=lambda: [
            sorted(range(known.height), key=lambda i: (i not in c.nearest, float(c.distances[i])))
            for c in contests
        ],
    )
