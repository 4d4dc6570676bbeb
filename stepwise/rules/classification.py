"""Assigning new points to classes. The class is `None` for a tie, or where it is undecided."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import starmap
from typing import NamedTuple

from stepwise.core.steps import OnDemand, Worked, rule
from stepwise.numbers import ONE, ZERO, Exactness, Matrix, Real, dot, total
from stepwise.numbers.matrices.proximity import maybe_nearest
from stepwise.rules.classes import Matrices
from stepwise.rules.eigenvectors import Vectors, inner_product
from stepwise.rules.referees import NeighborReferee, Referee

POINTS_SHOWN = 20
NEIGHBORS_SHOWN = 6


class Classes(tuple[str | None, ...]):
    """The class of each point. None is a tie, unless the point's index is in `undecided`."""

    undecided: Sequence[int] = ()


def _classes(names: Iterable[str | None], undecided: Sequence[int]) -> Classes:
    classes = Classes(names)
    classes.undecided = undecided
    return classes


class Contest(NamedTuple):
    """One point's squared distance to each candidate, and the candidates that are nearest."""

    distances: Sequence[Real]
    nearest: Sequence[int]
    decided: bool  # if not, some of `nearest` may be further away than others
    tie_broken: bool = False


class Neighbor(NamedTuple):
    sample: int
    squared_distance: Real


def _nearest(distances: Mapping[int, Real], point: int, referee: Referee) -> tuple[list[int], bool]:
    """Return the candidates that may be the nearest, and whether they are known to tie."""

    def sign(first: int, second: int) -> int | None:
        if first == second:
            return 0
        return referee.sign(distances[first] - distances[second], point, first, second)

    best = reduce(lambda best, index: index if sign(index, best) == -1 else best, distances)
    signs = {index: sign(index, best) for index in distances}
    nearest = [index for index in distances if signs[index] != 1]
    return nearest, all(signs[index] == 0 for index in nearest)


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
    referee: Referee,
) -> Worked[Classes]:
    """Classify each point by its side of the threshold, or on a tie by its `tie_break` margin."""
    values = (points @ direction).entries()
    sides = [referee.sign(value - threshold, i, 1, 0) for i, value in enumerate(values)]
    second = referee.for_ties()
    final = [
        second.sign(tie_break[i, 0], i, 1, 0) if side == 0 and tie_break else side
        for i, side in enumerate(sides)
    ]
    names = {1: classes[0], -1: classes[1], 0: None, None: None}
    undecided = [i for i, side in enumerate(final) if side is None]
    found = _classes((names[side] for side in final), undecided)
    return Worked(found, values=values, sides=sides, undecided=undecided)


@rule
def nearest_mean(
    points: Matrix,
    means: Matrices,
    axes: Vectors,
    within: Matrix | None,
    classes: Sequence[str],
    tie_break: Matrix | None,
    referee: Referee,
) -> Worked[Classes]:
    """Classify by the nearest mean, with axes scaled to wᵀ·within·w = 1, then by `tie_break`."""
    spreads = [inner_product(axis, axis, within) if within else ONE for axis in axes]
    weights = [spread.reciprocal() for spread in spreads]
    second = referee.for_ties()

    def contest(index: int) -> Contest:
        offsets = [points.row(index) - mean for mean in means]
        distances = [dot([axis.dot(o) ** 2 for axis in axes], weights) for o in offsets]
        nearest, decided = _nearest(dict(enumerate(distances)), index, referee)
        if len(nearest) == 1 or tie_break is None or not decided:
            return Contest(distances, nearest, decided)
        others = {i: inner_product(offsets[i], offsets[i], tie_break) for i in nearest}
        fewer, decided = _nearest(others, index, second)
        return Contest(distances, fewer, decided, len(fewer) < len(nearest))

    contests = OnDemand(points.height, contest)
    balls = Matrix.column_of(spreads).in_balls().entries()
    scaled = [axis / spread.sqrt() for axis, spread in zip(axes, balls, strict=True)]
    centers = Matrix.stack(means)
    rivals = maybe_nearest([centers @ a for a in scaled], [points @ a for a in scaled], 1)
    close = {index: contests[index] for index, few in enumerate(rivals) if len(few) > 1}
    nearest = (close[i].nearest if i in close else few for i, few in enumerate(rivals))
    undecided = [index for index, each in close.items() if not each.decided]
    return Worked(
        _classes((_winner(few, classes) for few in nearest), undecided),
        contests=lambda: contests[:POINTS_SHOWN],
        tie_broken=any(each.tie_broken for each in close.values()),
        undecided=undecided,
        spreads=spreads,
        projected_means=lambda: [Matrix.column_of(a.dot(m) for a in axes) for m in means],
    )


@rule
def nearest_neighbor(
    scores: Vectors, new_scores: Vectors, labels: Sequence[str], referee: NeighborReferee
) -> Worked[Classes]:
    def distance(point: int, sample: int) -> Real:
        pairs = zip(scores, new_scores, strict=True)
        offsets = [known[sample, 0] - new[point, 0] for known, new in pairs]
        squared = dot(offsets, offsets)
        may_vanish = squared.exactness is Exactness.FLOAT and 0 in next(squared.enclosures())
        return ZERO if may_vanish and referee.coincide(point, sample) else squared

    def contest(point: int, rivals: list[int]) -> tuple[list[int], bool]:
        if _winner(rivals, labels) is not None:
            return rivals, True
        return _nearest({rival: distance(point, rival) for rival in rivals}, point, referee)

    def ranking(point: int, rivals: list[int]) -> list[Neighbor]:
        distances = {rival: distance(point, rival) for rival in rivals}
        nearest, _ = _nearest(distances, point, referee)
        order = sorted(rivals, key=lambda i: (i not in nearest, float(distances[i])))
        return [Neighbor(i, distances[i]) for i in order[:NEIGHBORS_SHOWN]]

    def rankings() -> list[list[Neighbor]]:
        shown = [new.take_rows(range(new.height)[:POINTS_SHOWN]) for new in new_scores]
        return list(starmap(ranking, enumerate(maybe_nearest(scores, shown, NEIGHBORS_SHOWN))))

    contests = list(starmap(contest, enumerate(maybe_nearest(scores, new_scores, 1))))
    winners = tuple(_winner(nearest, labels) for nearest, _ in contests)
    undecided = [i for i, (_, sure) in enumerate(contests) if not sure and winners[i] is None]
    return Worked(_classes(winners, undecided), neighbors=rankings, undecided=undecided)


@rule
def largest_score(scores: Vectors, classes: Sequence[str]) -> Worked[Classes]:
    """Classify each point by the class that gives it the largest score."""
    points = zip(*(score.entries() for score in scores), strict=True)
    negated = (dict(enumerate(-score for score in own)) for own in points)
    contests = [_nearest(each, point, Referee()) for point, each in enumerate(negated)]
    winners = tuple(_winner(best, classes) for best, _ in contests)
    undecided = [i for i, (_, sure) in enumerate(contests) if not sure and winners[i] is None]
    return Worked(_classes(winners, undecided), undecided=undecided)


@rule
def confusion(assigned: Classes, labels: Sequence[str], classes: Sequence[str]) -> Worked[Matrix]:
    """Count the samples by true class (rows) and assigned class (columns), leaving out ties."""
    pairs = list(zip(labels, assigned, strict=True))
    counts = Counter(pairs)
    return Worked(
        Matrix.of([counts[true, given] for given in classes] for true in classes),
        misclassified=[i for i, (true, given) in enumerate(pairs) if given not in (true, None)],
        unassigned=[i for i, given in enumerate(assigned) if given is None],
    )


@rule
def error_rate(confusion: Matrix, sizes: Sequence[int]) -> Worked[Real]:
    """Find the share of the samples that are not assigned to their own class."""
    count = sum(sizes) or total(confusion.entries())
    return Worked((count - confusion.trace()) / count, count=count)
