"""Matrices that are sums of outer products of orthogonal whole-number vectors."""

from collections.abc import Hashable
from random import Random

from stepwise.classroom.generating.proposer import Proposal, Proposer, Settings
from stepwise.classroom.generating.request import Request
from stepwise.methods.shared import proposals


class _Svd(Proposer):
    cases = ("repeated", "zero")
    needs_spread = False

    def propose(self, request: Request, random: Random) -> Proposal:
        is_wide = request.size < request.features
        tall = request._replace(size=request.features, features=request.size)
        rows = proposals.along_axes(tall if is_wide else request, (), random)
        return Proposal(list(zip(*rows, strict=True)) if is_wide else rows)

    def size(self, settings: Settings, features: int, classes: int) -> int:
        return 3

    def freedom(self, request: Request) -> int:
        return request.size

    def signature(self, proposal: Proposal, request: Request) -> Hashable:
        return tuple(proposal.rows)


PROPOSER = _Svd()
