"""Tidy symmetric matrices."""

from collections.abc import Hashable, Iterator
from random import Random

from stepwise.classroom.generating.lattice import (
    combine,
    small_vector,
)
from stepwise.classroom.generating.proposer import Proposal, Proposer, Settings
from stepwise.classroom.generating.request import Request
from stepwise.core.errors import InputError
from stepwise.methods.shared import proposals


class _Eigen(Proposer):
    cases = ("repeated", "zero")
    needs_spread = False

    def propose(self, request: Request, random: Random) -> Proposal:
        order = request.features
        directions = proposals.draw_directions(order, order, random)
        weights = [[0] * order for _ in range(order)]
        for index, weight in enumerate(small_vector(order, 3, random)):
            weights[index][index] = weight * (request.case != "repeated" or index > 1)
        if request.numbers == "radical":
            weights[0][1] = weights[1][0] = random.choice((-1, 1))
        rows = proposals.reduced(
            combine(combine(list(map(tuple, weights)), directions), directions), random
        )
        shift = 0 if request.case == "zero" else random.randint(-2, proposals.LARGEST_SHIFT)
        return Proposal(
            [tuple(x + shift * (i == j) for j, x in enumerate(row)) for i, row in enumerate(rows)]
        )

    def features(self, settings: Settings) -> int:
        return int(settings.get("size") or super().features(settings))

    def size(self, settings: Settings, features: int, classes: int) -> int:
        return features

    def freedom(self, request: Request) -> int:
        return request.size

    def faults(self, request: Request) -> Iterator[InputError]:
        if request.size != request.features:
            yield InputError("For eigen, size and features both mean the order. Keep one.")

    def signature(self, proposal: Proposal, request: Request) -> Hashable:
        return tuple(proposal.rows)


PROPOSER = _Eigen()
