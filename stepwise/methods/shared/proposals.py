"""Data built from chosen whole-number directions and scores.

Scores at right angles make the directions the eigenvectors, with rational eigenvalues. Letting two
of the scores overlap gives one quadratic, and so radicals. Nothing here is trusted: the solver
confirms every proposal.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement, pairwise
from math import gcd
from random import Random
from typing import ClassVar

from stepwise.classroom.generating.lattice import (
    DeadEndError,
    Vector,
    combine,
    dot,
    orthogonal_family,
    perpendicular,
    small_vector,
)
from stepwise.classroom.generating.proposer import Proposal, Proposer
from stepwise.classroom.generating.request import Request
from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.worksheet import Worksheet
from stepwise.methods import lda, pca

LARGEST_SHIFT = 5


class SamplesProposer(Proposer):
    """Samples whose covariance has the eigenvalues that are asked for."""

    cases: ClassVar[tuple[str, ...]] = ("repeated", "zero")

    def propose(self, request: Request, random: Random) -> Proposal:
        rows = shifted(spread_groups(request, [1] * request.size, random), request, random)
        return Proposal(rows, labels_of(request) if request.classes > 1 else None)

    def signature(self, proposal: Proposal, request: Request) -> Hashable:
        pairs = combinations_with_replacement(zip(*proposal.rows, strict=True), 2)
        scatter = (request.size * dot(x, y) - sum(x) * sum(y) for x, y in pairs)
        return None if proposal.labels else tuple(scatter)


class ClassesProposer(Proposer):
    """Classes whose discriminants are tidy."""

    def propose(self, request: Request, random: Random) -> Proposal:
        labels = labels_of(request)
        return Proposal(
            shifted(_separated_classes(request, labels, random), request, random), labels
        )

    def shows_the_case(self, problem: Problem, request: Request) -> bool:
        """Whether, if that is asked for, the first axes of PCA and LDA are over 60° apart."""
        if request.case != "disagree":
            return True
        sheets = (Worksheet(replace(problem, method=each.METHOD)) for each in (pca, lda))
        try:
            first, second = (sheet["eigenvectors"][0] for sheet in sheets)
        except InputError:
            return False
        return abs(float(first.dot(second))) < 0.5


def labels_of(request: Request) -> list[int]:
    return sorted(index % request.classes + 1 for index in range(request.size))


def indicators(labels: Sequence[int]) -> list[Vector]:
    return [tuple(int(label == own) for label in labels) for own in dict.fromkeys(labels)]


def draw_directions(count: int, length: int, random: Random) -> list[Vector]:
    directions = orthogonal_family(count, length, 3 if length == 2 else 2, random)
    if any(direction.count(0) == length - 1 for direction in directions):
        raise DeadEndError
    # The diagonals give the smallest numbers, and would crowd out every other direction.
    if length == 2 and abs(directions[0][0]) == abs(directions[0][1]) and random.random() < 0.8:
        raise DeadEndError
    return directions


def draw_scores(request: Request, against: Sequence[Vector], random: Random) -> list[Vector]:
    bound = 4 if request.features == 2 or request.size <= 4 else 2
    family = orthogonal_family(request.rank, request.size, bound, random, against)
    stretches = random.choices((1, 1, 2), k=request.rank)
    return list(map(times, stretches, family))


def _overlapping(scores: list[Vector], random: Random) -> list[Vector]:
    first, second, *rest = scores
    turn = random.choice((-1, 1))
    return [tuple(x + turn * y for x, y in zip(first, second, strict=True)), second, *rest]


def reduced(rows: Sequence[Vector], random: Random) -> list[Vector]:
    """Without a factor that all entries share, most of the time."""
    shared = gcd(*(x for row in rows for x in row)) if random.random() < 0.75 else 1
    return [tuple(x // (shared or 1) for x in row) for row in rows]


def along_axes(request: Request, against: Sequence[Vector], random: Random) -> list[Vector]:
    directions = draw_directions(request.rank, request.features, random)
    scores = draw_scores(request, against, random)
    if request.numbers == "radical":
        scores = _overlapping(scores, random)
    else:
        spreads = {dot(s, s) * dot(v, v) for s, v in zip(scores, directions, strict=True)}
        if (len(spreads) < request.rank) != (request.case == "repeated"):
            raise DeadEndError
    return reduced(combine(scores, directions), random)


def spread_groups(request: Request, groups: Sequence[int], random: Random) -> list[Vector]:
    rows = along_axes(request, indicators(groups), random)
    offsets = {group: small_vector(request.features, 3 * (group > 1), random) for group in groups}
    return [_plus(row, offsets[group]) for row, group in zip(rows, groups, strict=True)]


def _separated_classes(request: Request, labels: Sequence[int], random: Random) -> list[Vector]:
    """Both scatter matrices are diagonal in the scores, which skew directions then mix."""
    order, classes = request.features, indicators(labels)
    flat = int(request.case == "singular")
    zeros = (0,) * request.size
    if len(classes) == 2:
        # With one eigenvalue that is not zero, the scores may overlap and it stays rational.
        spread = [perpendicular(classes, request.size, 3, random) for _ in range(order - flat)]
        contrasts: list[Vector] = [(0, random.choice((-1, 1)) * random.randint(1, 5))]
    else:
        spread = orthogonal_family(order - flat, request.size, 2, random, classes)
        contrasts = _contrasts(request, random)
        if request.case != "overlap" and not flat:
            contrasts[0] = _set_apart(contrasts[0], max(map(abs, spread[0])))
    between = [tuple(contrast[label - 1] for label in labels) for contrast in contrasts]
    scores = list(map(_plus, [zeros] * flat + spread, between + [zeros] * (order - len(between))))
    directions = [small_vector(order, 2 if order == 2 else 1, random) for _ in range(order)]
    if order == 2 and directions[0][0] * directions[1][1] == directions[0][1] * directions[1][0]:
        raise DeadEndError
    return reduced(combine(scores, directions), random)


def _contrasts(request: Request, random: Random) -> list[Vector]:
    """For each direction that separates three or more classes, the score of each class's mean."""
    ones, count = (1,) * request.classes, min(request.features, request.classes - 1)
    contrasts = orthogonal_family(count, request.classes, 3, random, [ones])
    if request.numbers == "radical":
        return _overlapping(contrasts, random)
    return contrasts[:-1] if request.case == "zero" else contrasts


def _set_apart(means: Vector, reach: int) -> Vector:
    """Return the means stretched until a sample `reach` from its own is nearest to it."""
    if not (gap := min(high - low for low, high in pairwise(sorted(means)))):
        raise DeadEndError
    return times(2 * reach // gap + 1, means)


def _plus(left: Vector, right: Vector) -> Vector:
    return tuple(x + y for x, y in zip(left, right, strict=True))


def times(factor: int, vector: Vector) -> Vector:
    return tuple(factor * x for x in vector)


def shifted(rows: Sequence[Vector], request: Request, random: Random) -> list[Vector]:
    """Moved away from the origin, as far as the limit on the entries allows."""
    bound, shift = request.limits.entry, []
    for column in zip(*rows, strict=True):
        least, most = max(-bound - min(column), -2), min(bound - max(column), LARGEST_SHIFT)
        if least > most:
            raise DeadEndError("entry")
        shift.append(random.randint(least, most))
    return [_plus(row, tuple(shift)) for row in rows]
