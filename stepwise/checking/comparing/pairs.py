"""The singular vectors of the side that a work chooses, which fix those of the other side."""

from collections import defaultdict
from collections.abc import Sequence
from math import dist
from operator import mul
from typing import NamedTuple

from stepwise.checking.comparing.freedoms import is_side
from stepwise.checking.replay.run import Run
from stepwise.core.work import Claim

NEARLY_ONE = 0.99


class Axis(NamedTuple):
    direction: list[float]  # of unit length
    looseness: float = 0.0
    mixed_from: frozenset[int] = frozenset()  # for another basis of a repeated eigenvalue

    def cosine(self, other: "Axis") -> float:
        return float(sum(map(mul, self.direction, other.direction)))

    def is_same(self, other: "Axis") -> bool:
        if not self.mixed_from and not other.mixed_from:
            return self.cosine(other) > -NEARLY_ONE
        return dist(self.direction, other.direction) <= 2 * (self.looseness + other.looseness)


class Pairs:
    def __init__(self, right: Run, claims: Sequence[Claim]) -> None:
        sides = list(filter(is_side, right.worked))
        self.sides = sides if sides[1:] else []  # the chosen one first
        self._chosen, self._fixed = (
            [claim for claim in claims if [claim.key] == self.sides[at : at + 1]] for at in (0, 1)
        )
        self._versions: defaultdict[int, list[tuple[int, Axis]]] = defaultdict(list)  # by line

    def record(self, claim: Claim, index: int, axis: Axis) -> None:
        if claim.key in self.sides[:1]:
            self._versions[index].append((claim.line, axis))

    def partners(self, claim: Claim, index: int) -> list[Axis]:
        """Return the versions that a vector may go with. A closing matrix binds the last one."""
        if claim.key not in self.sides[1:] or not (versions := self._versions[index]):
            return []
        closing = max(self._chosen, key=lambda each: each.line)
        is_last = not any(x.line > claim.line and x.number in (None, index) for x in self._fixed)
        final = [axis for line, axis in versions if line == closing.line]
        return final if final and is_last and closing.number is None else [x for _, x in versions]
