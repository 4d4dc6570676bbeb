"""Small integer vectors that are orthogonal to each other."""

from collections.abc import Sequence
from functools import lru_cache
from math import gcd
from operator import mul
from random import Random

Vector = tuple[int, ...]

TRIES_FOR_A_VECTOR = 25


class DeadEndError(Exception):
    """Abandons a proposal. Its argument, if any, names the limit or test that it failed."""


def dot(left: Sequence[int], right: Sequence[int]) -> int:
    return sum(map(mul, left, right))


def small_vector(length: int, bound: int, random: Random) -> Vector:
    return tuple(random.choices(range(-bound, bound + 1), k=length))


def perpendicular(others: Sequence[Vector], length: int, bound: int, random: Random) -> Vector:
    """Return a non-zero vector within `bound` that is orthogonal to the orthogonal `others`."""
    projector = _projector(tuple(others), length)
    for _ in range(TRIES_FOR_A_VECTOR):
        drawn = small_vector(length, random.randint(1, bound), random)
        vector, shared, largest = [], 0, 0
        for row in projector:
            vector.append(entry := sum(map(mul, row, drawn)))
            shared, largest = gcd(shared, entry), max(largest, abs(entry))
            if largest > bound * shared:
                break  # the shared factor can only shrink
        if shared and largest <= bound * shared:
            return tuple(x // shared for x in vector)
        if shared and len(others) == length - 1:
            break  # one direction is left, and every try finds it again
    raise DeadEndError


@lru_cache(maxsize=64)
def _projector(others: tuple[Vector, ...], length: int) -> list[list[int]]:
    """Return a positive multiple of the matrix that takes out the parts along the `others`."""
    if not others:
        return [[int(i == j) for j in range(length)] for i in range(length)]
    rows, last = _projector(others[:-1], length), others[-1]
    square, image = dot(last, last), [dot(row, last) for row in rows]
    if not square:
        return rows
    return [
        [square * x - own * y for x, y in zip(row, image, strict=True)]
        for row, own in zip(rows, last, strict=True)
    ]


def orthogonal_family(
    count: int, length: int, bound: int, random: Random, against: Sequence[Vector] = ()
) -> list[Vector]:
    family = list(against)
    for _ in range(count):
        family.append(perpendicular(family, length, bound, random))
    return family[len(against) :]


def combine(scores: Sequence[Vector], directions: Sequence[Vector]) -> list[Vector]:
    """Return the samples, each the sum of the directions weighted by its scores."""
    features = list(zip(*directions, strict=True))
    return [tuple(dot(own, feature) for feature in features) for own in zip(*scores, strict=True)]
