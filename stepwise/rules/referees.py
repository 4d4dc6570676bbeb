"""Exact comparisons of distances, for those that floating point cannot decide."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property

from stepwise.numbers import Exactness, Matrix, Real, dot
from stepwise.rules.inversion import null_projector

Distance = Callable[[Matrix, Matrix], Real]


class Referee:
    """Tells which of two candidates is nearer to a point. The base class has no exact test."""

    def _exactly(self, point: int, first: int, second: int) -> int | None:
        return None

    def for_ties(self) -> "Referee":
        """Return the referee for the second measure, which breaks a tie in the first."""
        return self

    def sign(self, difference: Real, point: int, first: int, second: int) -> int | None:
        """Return the sign of `difference` (first distance minus second), or None if unknown."""
        is_open = difference.exactness is Exactness.FLOAT and 0 in next(difference.enclosures())
        exact = self._exactly(point, first, second) if is_open else None
        return difference.known_sign() if exact is None else exact


class NeighborReferee(Referee):
    """Equal samples are equally near. Others are compared by `distance`, where there is one."""

    def __init__(self, points: Matrix, samples: Matrix, distance: Distance | None) -> None:
        self._points, self._samples, self._distance = points, samples, distance

    def coincide(self, point: int, sample: int) -> bool:
        return self._points.row(point) == self._samples.row(sample)

    def _exactly(self, point: int, first: int, second: int) -> int | None:
        new, one, other = self._points.row(point), *map(self._samples.row, (first, second))
        if self._distance is None:
            return 0 if one == other else None
        return (self._distance(new, one) - self._distance(new, other)).sign()


def euclidean(deviations: Sequence[Real] | None = None) -> Distance:
    """Return a function for the squared distance, with features divided by any deviations."""

    def distance(point: Matrix, sample: Matrix) -> Real:
        if deviations is None:
            return (point - sample).sum_of_squares()
        squares = [entry * entry for entry in (point - sample).entries()]
        return dot(squares, [deviation**-2 for deviation in deviations])

    return distance


class MeanReferee(Referee):
    """Compares Mahalanobis distances or, with `perfect`, those along directions with no spread."""

    def __init__(
        self, points: Matrix, means: Sequence[Matrix], within: Matrix, perfect: bool
    ) -> None:
        self._points, self._means, self._within, self._perfect = points, means, within, perfect
        self._normal = cache(self._find_normal)

    def for_ties(self) -> Referee:
        return MeanReferee(self._points, self._means, self._within, False)

    @cached_property
    def _projector(self) -> Matrix:
        return null_projector(self._within, self._within.rank())

    def _find_normal(self, first: int, second: int) -> Matrix:
        difference = self._means[second] - self._means[first]
        unspread = self._projector @ difference
        if self._perfect:
            return unspread
        return (self._within + self._projector).solve(difference - unspread)

    def _exactly(self, point: int, first: int, second: int) -> int | None:
        offset = self._points.row(point) - (self._means[first] + self._means[second]) / 2
        return offset.dot(self._normal(first, second)).sign()
