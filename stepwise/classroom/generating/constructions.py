"""Data built from chosen whole-number directions and scores.

Scores at right angles make the directions the eigenvectors, with rational eigenvalues. Letting two
of the scores overlap gives one quadratic, and so radicals. Nothing here is trusted: the solver
confirms every proposal.
"""

from collections.abc import Sequence
from math import gcd, isqrt
from random import Random
from typing import NamedTuple

from stepwise.classroom.generating.lattice import (
    DeadEndError,
    Vector,
    combine,
    dot,
    orthogonal_family,
    perpendicular,
    small_vector,
)
from stepwise.classroom.generating.request import Request

LARGEST_SHIFT = 5
LARGEST_KERNEL_ENTRY = 3


class Proposal(NamedTuple):
    rows: Sequence[Vector]
    labels: Sequence[int] | None = None


def propose(request: Request, random: Random) -> Proposal:
    if request.method == "eigen":
        return Proposal(_symmetric_matrix(request, random))
    if request.method == "kpca":
        return Proposal(_kernel_points(request, random))
    labels = sorted(index % request.classes + 1 for index in range(request.size))
    if request.method == "lda" or request.case == "disagree":
        rows = _separated_classes(request, labels, random)
        return Proposal(_shifted(rows, request, random), labels)
    if request.options.get("standardize"):
        return Proposal(_shifted(_scaled_features(request, random), request, random))
    if request.options.get("matrix") == "autocorrelation":
        rows = _along_axes(request, [], random)
    else:
        groups = labels if request.options.get("matrix") == "within" else [1] * request.size
        rows = _shifted(_spread_groups(request, groups, random), request, random)
    return Proposal(rows, labels if request.classes > 1 else None)


def _indicators(labels: Sequence[int]) -> list[Vector]:
    return [tuple(int(label == own) for label in labels) for own in dict.fromkeys(labels)]


def _directions(count: int, length: int, random: Random) -> list[Vector]:
    directions = orthogonal_family(count, length, 3 if length == 2 else 2, random)
    if any(direction.count(0) == length - 1 for direction in directions):
        raise DeadEndError
    # The diagonals give the smallest numbers, and would crowd out every other direction.
    if length == 2 and abs(directions[0][0]) == abs(directions[0][1]) and random.random() < 0.8:
        raise DeadEndError
    return directions


def _scores(request: Request, against: Sequence[Vector], random: Random) -> list[Vector]:
    bound = 4 if request.features == 2 or request.size <= 4 else 2
    family = orthogonal_family(request.rank, request.size, bound, random, against)
    stretches = random.choices((1, 1, 2), k=request.rank)
    return list(map(_times, stretches, family))


def _overlapping(scores: list[Vector], random: Random) -> list[Vector]:
    first, second, *rest = scores
    turn = random.choice((-1, 1))
    return [tuple(x + turn * y for x, y in zip(first, second, strict=True)), second, *rest]


def _reduced(rows: Sequence[Vector], random: Random) -> list[Vector]:
    """Without a factor that all entries share, most of the time."""
    shared = gcd(*(x for row in rows for x in row)) if random.random() < 0.75 else 1
    return [tuple(x // (shared or 1) for x in row) for row in rows]


def _along_axes(request: Request, against: Sequence[Vector], random: Random) -> list[Vector]:
    directions = _directions(request.rank, request.features, random)
    scores = _scores(request, against, random)
    if request.numbers == "radical":
        scores = _overlapping(scores, random)
    else:
        spreads = {dot(s, s) * dot(v, v) for s, v in zip(scores, directions, strict=True)}
        if (len(spreads) < request.rank) != (request.case == "repeated"):
            raise DeadEndError
    return _reduced(combine(scores, directions), random)


def _spread_groups(request: Request, groups: Sequence[int], random: Random) -> list[Vector]:
    rows = _along_axes(request, _indicators(groups), random)
    offsets = {group: small_vector(request.features, 3 * (group > 1), random) for group in groups}
    return [_plus(row, offsets[group]) for row, group in zip(rows, groups, strict=True)]


def _scaled_features(request: Request, random: Random) -> list[Vector]:
    """Features of equal variance have rational correlations. Each is then given its own unit."""
    ones = _indicators([1] * request.size)
    if request.features in (2, 4) and request.numbers != "radical":
        signs = [(1, 1, 1, 1), (1, -1, 1, -1), (1, 1, -1, -1), (1, -1, -1, 1)]
        directions = [row[: request.features] for row in signs[: request.rank]]
        rows = _reduced(combine(_scores(request, ones, random), directions), random)
        columns = list(zip(*rows, strict=True))
    else:
        first = perpendicular(ones, request.size, 3, random)
        columns = [tuple(random.sample(first, len(first))) for _ in range(request.features)]
        if request.features == 2:
            columns[1] = perpendicular(ones, request.size, 3, random)
        elif request.numbers != "radical" and not _splits(*columns):
            raise DeadEndError
    units = random.choices((1, 1, -1, 2, -2, 3), k=request.features)
    return list(zip(*map(_times, units, columns), strict=True))


def _splits(x: Vector, y: Vector, z: Vector) -> bool:
    """Whether three features of equal variance have rational eigenvalues, which few do."""
    a, b, c = dot(x, y), dot(x, z), dot(y, z)
    # With no diagonal, their scatter matrix has the polynomial t³ − pt − q.
    p, q = a * a + b * b + c * c, 2 * a * b * c
    bound = isqrt(2 * p)
    roots = [t for t in range(-bound, bound + 1) if t**3 - p * t == q]
    return len(roots) > 1


def _separated_classes(request: Request, labels: Sequence[int], random: Random) -> list[Vector]:
    """Both scatter matrices are diagonal in the scores, which skew directions then mix."""
    order, classes = request.features, _indicators(labels)
    flat = int(request.case == "singular")
    zeros = (0,) * request.size
    if len(classes) == 2:
        # With one eigenvalue that is not zero, the scores may overlap and it stays rational.
        spread = [perpendicular(classes, request.size, 3, random) for _ in range(order - flat)]
        contrasts: list[Vector] = [(0, random.choice((-1, 1)) * random.randint(1, 5))]
    else:
        spread = orthogonal_family(order - flat, request.size, 2, random, classes)
        contrasts = _contrasts(request, random)
    between = [tuple(contrast[label - 1] for label in labels) for contrast in contrasts]
    scores = list(map(_plus, [zeros] * flat + spread, between + [zeros] * (order - len(between))))
    directions = [small_vector(order, 2 if order == 2 else 1, random) for _ in range(order)]
    if order == 2 and directions[0][0] * directions[1][1] == directions[0][1] * directions[1][0]:
        raise DeadEndError
    return _reduced(combine(scores, directions), random)


def _contrasts(request: Request, random: Random) -> list[Vector]:
    """For each direction that separates three or more classes, the score of each class's mean."""
    ones, count = (1,) * request.classes, min(request.features, request.classes - 1)
    contrasts = orthogonal_family(count, request.classes, 3, random, [ones])
    if request.numbers == "radical":
        return _overlapping(contrasts, random)
    return contrasts[:-1] if request.case == "zero" else contrasts


def _kernel_points(request: Request, random: Random) -> list[Vector]:
    """A mirror symmetry of the points splits the eigenproblem, which a few points do not need."""
    bound = min(request.limits.entry, random.randint(2, LARGEST_KERNEL_ENTRY))
    points = [small_vector(request.features, bound, random) for _ in range(request.size)]
    if random.random() < 0.5:
        swaps = request.features > 1 and random.random() < 0.5
        for index in range(0, request.size - 1, 2):
            x, *rest = points[index]
            points[index + 1] = (rest[0], x, *rest[1:]) if swaps else (-x, *rest)
        if request.size % 2:
            _, *rest = points[-1]
            points[-1] = (rest[0] if swaps else 0, *rest)
        random.shuffle(points)
    return points


def _symmetric_matrix(request: Request, random: Random) -> list[Vector]:
    order = request.features
    directions = _directions(order, order, random)
    weights = [[0] * order for _ in range(order)]
    for index, weight in enumerate(small_vector(order, 3, random)):
        weights[index][index] = weight * (request.case != "repeated" or index > 1)
    if request.numbers == "radical":
        weights[0][1] = weights[1][0] = random.choice((-1, 1))
    rows = _reduced(combine(combine(list(map(tuple, weights)), directions), directions), random)
    shift = 0 if request.case == "zero" else random.randint(-2, LARGEST_SHIFT)
    return [tuple(x + shift * (i == j) for j, x in enumerate(row)) for i, row in enumerate(rows)]


def _plus(left: Vector, right: Vector) -> Vector:
    return tuple(x + y for x, y in zip(left, right, strict=True))


def _times(factor: int, vector: Vector) -> Vector:
    return tuple(factor * x for x in vector)


def _shifted(rows: Sequence[Vector], request: Request, random: Random) -> list[Vector]:
    """Moved away from the origin, as far as the limit on the entries allows."""
    bound, shift = request.limits.entry, []
    for column in zip(*rows, strict=True):
        least, most = max(-bound - min(column), -2), min(bound - max(column), LARGEST_SHIFT)
        if least > most:
            raise DeadEndError("entry")
        shift.append(random.randint(least, most))
    return [_plus(row, tuple(shift)) for row in rows]
