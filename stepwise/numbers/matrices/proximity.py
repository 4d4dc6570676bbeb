"""Ruling out distant points in bulk, so that few distances are worked out exactly."""

from collections.abc import Sequence
from heapq import nsmallest

from flint import arb, arb_mat, ctx

from stepwise.numbers.matrices.matrix import Matrix
from stepwise.numbers.real import FIRST_BITS


def maybe_nearest(known: Sequence[Matrix], new: Sequence[Matrix], count: int) -> list[list[int]]:
    """Return, for each new point, the indices of the known ones that may be its `count` nearest.

    Points come as one vector for each coordinate.
    """
    with ctx.workprec(FIRST_BITS):
        samples, points = (
            arb_mat([vector.enclose(FIRST_BITS).entries() for vector in vectors]).transpose()
            for vectors in (known, new)
        )
        # Half of ‖x − p‖², less the part that is the same for every x.
        halves = arb_mat([[sum(entry * entry for entry in row) / 2] for row in samples.tolist()])
        return [
            _maybe_least((halves - samples * arb_mat(len(point), 1, point)).entries(), count)
            for point in points.tolist()
        ]


def _maybe_least(balls: list[arb], count: int) -> list[int]:
    bounds = nsmallest(count, filter(arb.is_finite, map(arb.upper, balls)))
    bound = bounds[-1] if len(bounds) == count else arb("inf")
    return [index for index, ball in enumerate(balls) if not ball > bound]
