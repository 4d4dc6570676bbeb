"""Small integer vectors that are orthogonal to each other."""

from collections.abc import Sequence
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
    squares = [(other, dot(other, other)) for other in others]
    for _ in range(TRIES_FOR_A_VECTOR):
        vector: Sequence[int] = small_vector(length, random.randint(1, bound), random)
        for other, square in squares:
            if overlap := sum(map(mul, vector, other)):
                vector = [square * x - overlap * y for x, y in zip(vector, other, strict=True)]
        shared = gcd(*vector)
        if shared and max(map(abs, vector)) <= bound * shared:
            return tuple(x // shared for x in vector)
        if shared and len(others) == length - 1:
            break  # one direction is left, and every try finds it again
    raise DeadEndError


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
