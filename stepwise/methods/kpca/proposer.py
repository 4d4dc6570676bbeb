"""Tidy problems for kernel PCA."""

from collections.abc import Iterator
from random import Random

from stepwise.classroom.generating.lattice import (
    small_vector,
)
from stepwise.classroom.generating.proposer import Proposal, Proposer, Settings
from stepwise.classroom.generating.request import Limits, Request
from stepwise.core.errors import InputError

LARGEST_KERNEL_ENTRY = 3


class _Kpca(Proposer):
    limits = Limits(numerator=19_999, eigenvalue=500)  # the kernel squares the data twice
    options = {"kernel": "poly"}  # noqa: RUF012
    needs_spread = False

    def propose(self, request: Request, random: Random) -> Proposal:
        """A mirror symmetry of the points splits the eigenproblem, if there are many points."""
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
        return Proposal(points)

    def size(self, settings: Settings, features: int, classes: int) -> int:
        # Centering is what leaves three samples with a quadratic.
        return 2 if settings.get("center_kernel") is False else 3

    def freedom(self, request: Request) -> int:
        return request.size - (request.options.get("center_kernel") is not False)

    def rank(self, request: Request) -> int:
        is_lifted = request.options["kernel"] == "poly"
        return min(self.freedom(request), request.features * (2 if is_lifted else 1))

    def faults(self, request: Request) -> Iterator[InputError]:
        if request.options["kernel"] == "rbf":
            yield InputError("The rbf kernel gives powers of e, which are never tidy. Use poly.")


PROPOSER = _Kpca()
