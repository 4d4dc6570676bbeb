"""Tidy problems for PCA."""

from collections.abc import Hashable, Iterator
from math import isqrt
from random import Random

from stepwise.classroom.generating.feasibility import rivals
from stepwise.classroom.generating.lattice import (
    DeadEndError,
    Vector,
    combine,
    dot,
    perpendicular,
)
from stepwise.classroom.generating.proposer import Proposal, Settings
from stepwise.classroom.generating.request import Request
from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.methods.shared import proposals


class _Pca(proposals.SamplesProposer):
    cases = ("repeated", "zero", "disagree")

    def propose(self, request: Request, random: Random) -> Proposal:
        if request.case == "disagree":
            return proposals.ClassesProposer().propose(request, random)
        if request.options.get("standardize"):
            return Proposal(proposals.shifted(_scaled_features(request, random), request, random))
        return super().propose(request, random)

    def classes(self, settings: Settings) -> int:
        return 2 if settings.get("case") == "disagree" else 1

    def features(self, settings: Settings) -> int:
        return 4 if settings.get("route") == "gram" else super().features(settings)

    def size(self, settings: Settings, features: int, classes: int) -> int:
        return 3 if settings.get("route") == "gram" else super().size(settings, features, classes)

    def faults(self, request: Request) -> Iterator[InputError]:
        if request.options.get("standardize"):
            if request.case == "disagree":
                yield rivals("case = disagree", "standardize")
            # Positive whole numbers whose sum is their count are all 1.
            if (
                request.numbers == "integer"
                and request.rank == request.features
                and not request.case
            ):
                yield rivals("numbers = integer", "standardize")

    def signature(self, proposal: Proposal, request: Request) -> Hashable:
        return None if request.options.get("standardize") else super().signature(proposal, request)

    def shows_the_case(self, problem: Problem, request: Request) -> bool:
        return proposals.ClassesProposer().shows_the_case(problem, request)


def _scaled_features(request: Request, random: Random) -> list[Vector]:
    """Features of equal variance have rational correlations. Each is then given its own unit."""
    ones = proposals.indicators([1] * request.size)
    if request.features in (2, 4) and request.numbers != "radical":
        signs = [(1, 1, 1, 1), (1, -1, 1, -1), (1, 1, -1, -1), (1, -1, -1, 1)]
        directions = [row[: request.features] for row in signs[: request.rank]]
        rows = proposals.reduced(
            combine(proposals.draw_scores(request, ones, random), directions), random
        )
        columns = list(zip(*rows, strict=True))
    else:
        first = perpendicular(ones, request.size, 3, random)
        columns = [tuple(random.sample(first, len(first))) for _ in range(request.features)]
        if request.features == 2:
            columns[1] = perpendicular(ones, request.size, 3, random)
        elif request.numbers != "radical" and not _splits(*columns):
            raise DeadEndError
    units = random.choices((1, 1, -1, 2, -2, 3), k=request.features)
    return list(zip(*map(proposals.times, units, columns), strict=True))


def _splits(x: Vector, y: Vector, z: Vector) -> bool:
    """Whether three features of equal variance have rational eigenvalues, which few do."""
    a, b, c = dot(x, y), dot(x, z), dot(y, z)
    # With no diagonal, their scatter matrix has the polynomial t³ − pt − q.
    p, q = a * a + b * b + c * c, 2 * a * b * c
    bound = isqrt(2 * p)
    roots = [t for t in range(-bound, bound + 1) if t**3 - p * t == q]
    return len(roots) > 1


PROPOSER = _Pca()
