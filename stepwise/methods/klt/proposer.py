"""Tidy problems for the Karhunen-Loève transform."""

from collections.abc import Hashable
from itertools import combinations_with_replacement
from random import Random

from stepwise.classroom.generating.lattice import (
    dot,
)
from stepwise.classroom.generating.proposer import Proposal, Settings
from stepwise.classroom.generating.request import Request
from stepwise.methods.shared import proposals


class _Klt(proposals.SamplesProposer):
    def propose(self, request: Request, random: Random) -> Proposal:
        labels, matrix = proposals.labels_of(request), request.options.get("matrix")
        if matrix == "autocorrelation":
            rows = proposals.along_axes(request, [], random)
            return Proposal(rows, labels if request.classes > 1 else None)
        if matrix == "within":
            rows = proposals.spread_groups(request, labels, random)
            return Proposal(proposals.shifted(rows, request, random), labels)
        return super().propose(request, random)

    def classes(self, settings: Settings) -> int:
        return 1 + (settings.get("matrix") == "within" or settings.get("rank") == "separability")

    def freedom(self, request: Request) -> int:
        means = {"within": request.classes, "autocorrelation": 0}
        return request.size - means.get(str(request.options.get("matrix")), 1)

    def most_components(self, request: Request) -> int:
        return request.features

    def signature(self, proposal: Proposal, request: Request) -> Hashable:
        if proposal.labels or request.options.get("matrix") != "autocorrelation":
            return super().signature(proposal, request)
        pairs = combinations_with_replacement(zip(*proposal.rows, strict=True), 2)
        return tuple(dot(x, y) for x, y in pairs)


PROPOSER = _Klt()
