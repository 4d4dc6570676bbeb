"""The requests that no search could meet, each with its reason."""

from collections.abc import Iterator

from stepwise.classroom.generating.request import CASES, Request
from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.places import listing


def check_request(request: Request) -> None:
    for check in (_shape, _case, _numbers):
        for fault in check(request):
            raise fault


def _shape(request: Request) -> Iterator[InputError]:
    method, features, size = request.method, request.features, request.size
    if method == "eigen" and size != features:
        yield InputError("For eigen, size and features both mean the order. Keep one.")
    route = request.options.get("route", "auto")
    by_gram = method == "pca" and (route == "gram" or (route != "covariance" and features > size))
    name, order = ("size", size) if by_gram or method == "kpca" else ("features", features)
    if order > limits.GENERATED_ORDER:
        yield InputError(
            "%(name)s = %(order)s gives an eigenproblem of that order, and one for pencil and "
            "paper has at most %(limit)s. Lower it.",
            name=name,
            order=order,
            limit=limits.GENERATED_ORDER,
        )
    # Sw needs every direction, or all but one. Otherwise, two make an eigenproblem worth solving.
    needed = features - (request.case == "singular") if request.classes > 1 else 2
    least = max(size + needed - request.freedom, 2 * request.classes)
    if size < least:
        yield InputError("This problem needs at least %(least)s samples. Raise size.", least=least)
    components = request.options.get("components")
    if isinstance(components, int) and components > (
        most := features if method == "klt" else request.usual_rank
    ):
        yield InputError(
            "components = %(asked)s is too many: these problems have at most %(most)s.",
            asked=components,
            most=most,
        )


def _case(request: Request) -> Iterator[InputError]:
    case = request.case
    if case and request.method not in CASES[case]:
        yield InputError(
            "%(name)s does not apply to %(method)s, only to %(methods)s. Take it out.",
            name=f"case = {case}",
            method=request.method,
            methods=listing(CASES[case]),
        )
    if case == "zero" and request.method == "lda" and request.classes == 2:
        yield InputError("Two classes always give a zero eigenvalue. Take out case = zero.")
    if case == "zero" and request.freedom < request.features:
        yield InputError("So few samples always give a zero eigenvalue. Take out case = zero.")
    for name in ("ridge", "variance"):
        if case == "singular" and name in request.options:
            yield _rivals("case = singular", name)
    if case == "disagree" and request.options.get("standardize"):
        yield _rivals("case = disagree", "standardize")


def _numbers(request: Request) -> Iterator[InputError]:
    if request.options.get("kernel") == "rbf":
        yield InputError("The rbf kernel gives powers of e, which are never tidy. Use poly.")
    is_full = request.rank == request.features and request.case is None
    if request.numbers == "integer" and request.options.get("standardize") and is_full:
        # Positive whole numbers whose sum is their count are all 1.
        yield _rivals("numbers = integer", "standardize")
    if request.numbers != "radical":
        return
    if request.case in ("repeated", "singular"):
        yield _rivals("numbers = radical", f"case = {request.case}")
    if request.rank < 2:
        yield InputError(
            "These problems have only one eigenvalue that is not zero, so it is rational. "
            "Take out numbers = radical, or raise %(name)s.",
            name="classes" if request.method == "lda" else "features",
        )


def _rivals(first: str, second: str) -> InputError:
    return InputError(
        "%(first)s and %(second)s cannot both be set. Keep one.", first=first, second=second
    )
