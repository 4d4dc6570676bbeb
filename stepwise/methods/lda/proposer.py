"""Tidy problems for LDA."""

from collections.abc import Iterator

from stepwise.classroom.generating.feasibility import rivals
from stepwise.classroom.generating.proposer import Settings
from stepwise.classroom.generating.request import Limits, Request
from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.worksheet import Worksheet
from stepwise.methods.shared import proposals


class _Lda(proposals.ClassesProposer):
    cases = ("zero", "singular", "disagree", "overlap")

    def classes(self, settings: Settings) -> int:
        return 3 if settings.get("case") == "zero" else 2

    def features(self, settings: Settings) -> int:
        return 2

    def usual_limits(self, classes: int) -> Limits:
        """More classes need more room to lie apart on one axis."""
        return Limits() if classes == 2 else Limits(2 * classes**2, 9999, 999, eigenvalue=999)

    def freedom(self, request: Request) -> int:
        return request.size - request.classes

    def rank(self, request: Request) -> int:
        return min(request.features, request.classes - 1)

    def shows_the_case(self, problem: Problem, request: Request) -> bool:
        """Whether the answer puts every sample into its own class, or with overlap does not."""
        try:
            separates = not Worksheet(problem)["error_rate"]
        except InputError:
            return False
        return separates != (request.case == "overlap") and super().shows_the_case(problem, request)

    def faults(self, request: Request) -> Iterator[InputError]:
        if request.case == "zero" and request.classes == 2:
            yield InputError("Two classes always give a zero eigenvalue. Take out case = zero.")
        for name in ("ridge", "variance"):
            if request.case == "singular" and name in request.options:
                yield rivals("case = singular", name)


PROPOSER = _Lda()
