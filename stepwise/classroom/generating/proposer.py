"""The interface through which a method proposes data to the generator."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple

from stepwise.classroom.generating.lattice import Vector
from stepwise.classroom.generating.request import Limits, Request
from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.method import Method, loaded
from stepwise.core.problem import Problem

Settings = Mapping[str, Any]  # the lecturer's settings, including the options


class Proposal(NamedTuple):
    rows: Sequence[Vector]
    labels: Sequence[int] | None = None


class Proposer:
    """Proposes data, which the solver then confirms. The defaults suit a covariance."""

    cases: ClassVar[tuple[str, ...]] = ()
    limits: ClassVar[Limits] = Limits()
    options: ClassVar[Settings] = {}  # those that it sets unless the lecturer does
    needs_spread: ClassVar[bool] = True  # whether a zero mean or a constant feature is trivial

    def propose(self, request: Request, random: Random) -> Proposal:
        """Return random data for the request, or raise `DeadEndError` to abandon the attempt."""
        raise NotImplementedError

    def classes(self, settings: Settings) -> int:
        """Return the usual number of classes, which is 1 where there are no labels."""
        return 1

    def features(self, settings: Settings) -> int:
        return 3 if settings.get("case") in ("repeated", "zero") else 2

    def size(self, settings: Settings, features: int, classes: int) -> int:
        if features > limits.GENERATED_ORDER:
            return 3
        if classes > 1:
            return classes * (3 if features == 2 else 4)
        return 5 if features == 2 else 6

    def usual_limits(self, classes: int) -> Limits:
        return self.limits

    def usual_options(self, features: int) -> Settings:
        """Return the options that it sets once the number of features is known."""
        return {}

    def freedom(self, request: Request) -> int:
        """Return how many directions the samples can span, once their means are taken off."""
        return request.size - 1

    def rank(self, request: Request) -> int:
        """Return the number of non-zero eigenvalues, before case = zero takes one away."""
        return min(self.freedom(request), request.features)

    def most_components(self, request: Request) -> int:
        return self.rank(request)

    def faults(self, request: Request) -> Iterator[InputError]:
        """Yield the reasons why no search could meet the request."""
        return iter(())

    def signature(self, proposal: Proposal, request: Request) -> Hashable:
        """Return a value that is equal for proposals with the same answers, or None if unknown."""
        return None

    def shows_the_case(self, problem: Problem, request: Request) -> bool:
        return True


def proposer_of(method: Method) -> Proposer:
    if method.proposer is None:
        raise InputError("%(method)s has no generated problems.", method=method.name)
    return loaded(method.proposer)
