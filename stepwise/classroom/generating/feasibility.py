"""Refuses the requests that no search could meet, and says why."""

from stepwise.classroom.generating.proposer import Proposer, proposer_of
from stepwise.classroom.generating.request import Request
from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.places import listing
from stepwise.core.registry import METHODS


def check_request(request: Request, proposer: Proposer) -> None:
    for fault in proposer.faults(request):
        raise fault
    _check_shape(request, proposer)
    _check_case(request, proposer)
    _check_numbers(request)


def _check_shape(request: Request, proposer: Proposer) -> None:
    features, size = request.features, request.size
    name, order = ("size", size) if request.pairs_samples else ("features", features)
    if order > limits.GENERATED_ORDER:
        raise InputError(
            "%(name)s = %(order)s gives an eigenproblem of that order, and one for pencil and "
            "paper has at most %(limit)s. Lower it.",
            name=name,
            order=order,
            limit=limits.GENERATED_ORDER,
        )
    # Sw needs full rank, or one less if it is to be singular. Other problems need rank 2.
    needed = features - (request.case == "singular") if request.classes > 1 else 2
    least = max(size + needed - proposer.freedom(request), 2 * request.classes)
    if size < least:
        raise InputError("This problem needs at least %(least)s samples. Raise size.", least=least)
    components = request.options.get("components")
    if isinstance(components, int) and components > (most := proposer.most_components(request)):
        raise InputError(
            "components = %(asked)s is too many: these problems have at most %(most)s.",
            asked=components,
            most=most,
        )


def _check_case(request: Request, proposer: Proposer) -> None:
    case = request.case
    if case and case not in proposer.cases:
        others = (each for each in METHODS.values() if each.proposer)
        raise InputError(
            "%(name)s does not apply to %(method)s, only to %(methods)s. Take it out.",
            name=f"case = {case}",
            method=request.method.name,
            methods=listing(each.name for each in others if case in proposer_of(each).cases),
        )
    if case == "zero" and proposer.freedom(request) < request.features:
        raise InputError("So few samples always give a zero eigenvalue. Take out case = zero.")


def _check_numbers(request: Request) -> None:
    if request.numbers != "radical":
        return
    if request.case in ("repeated", "singular"):
        raise rivals("numbers = radical", f"case = {request.case}")
    if request.rank < 2:
        raise InputError(
            "These problems have only one eigenvalue that is not zero, so it is rational. "
            "Take out numbers = radical, or raise %(name)s.",
            name="classes" if request.rank == request.classes - 1 else "features",
        )


def rivals(first: str, second: str) -> InputError:
    return InputError(
        "%(first)s and %(second)s cannot both be set. Keep one.", first=first, second=second
    )
