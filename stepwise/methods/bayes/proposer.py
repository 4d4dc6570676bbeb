"""Classes with whole-number means and small covariances."""

from collections.abc import Iterator
from random import Random

from stepwise.classroom.generating.lattice import Vector, perpendicular, small_vector
from stepwise.classroom.generating.proposer import Proposal, Proposer, Settings
from stepwise.classroom.generating.request import Limits, Request
from stepwise.core.errors import InputError
from stepwise.methods.shared import proposals


class _Bayes(Proposer):
    limits = Limits(denominator=60, numerator=300)

    def propose(self, request: Request, random: Random) -> Proposal:
        labels = proposals.labels_of(request)
        rows: list[Vector] = []
        for label in dict.fromkeys(labels):
            size = labels.count(label)
            mean = small_vector(request.features, 3, random)
            spreads = [perpendicular([(1,) * size], size, 2, random) for _ in mean]
            features = ([m + x for x in each] for m, each in zip(mean, spreads, strict=True))
            rows += zip(*features, strict=True)
        return Proposal(proposals.shifted(rows, request, random), labels)

    def usual_options(self, features: int) -> Settings:
        return {"new": str((2, 1, 0, 1)[:features])}

    def classes(self, settings: Settings) -> int:
        return 2

    def features(self, settings: Settings) -> int:
        return 2

    def size(self, settings: Settings, features: int, classes: int) -> int:
        return classes * (4 if features < 4 else 5)

    def freedom(self, request: Request) -> int:
        return request.size - request.classes

    def faults(self, request: Request) -> Iterator[InputError]:
        if request.numbers != "rational":
            yield InputError("numbers is about eigenvalues, and bayes has none. Take it out.")
        least = request.classes * (request.features + 1)
        if request.size < least and not request.options.get("shared_covariance"):
            yield InputError(
                "This problem needs at least %(least)s samples. Raise size.", least=least
            )


PROPOSER = _Bayes()
