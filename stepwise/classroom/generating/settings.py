"""A lecturer's settings as a request, with the defaults that suit its method."""

from collections.abc import Mapping
from typing import Any

from stepwise.classroom.generating.feasibility import check_request
from stepwise.classroom.generating.request import CASES, NUMBERS, Limits, Request, usual_limits
from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.options import DATA_OPTIONS, OPTIONS
from stepwise.core.places import located
from stepwise.reading.cells import is_list, text_of
from stepwise.reading.files import Files
from stepwise.reading.problems.problem_files import anchored
from stepwise.reading.problems.settings import (
    KEYS,
    choice_of,
    known_keys,
    read_method,
    read_options,
    whole_number,
)
from stepwise.reading.tables.sources import entries_of

DEFAULT_SEED = 1

_RANGES = {
    "seed": (0, limits.SEED),
    "features": (2, limits.GENERATED_FEATURES),
    "size": (2, limits.GENERATED_SAMPLES),
    "classes": (2, limits.GENERATED_CLASSES),
    **{f"max_{name}": (1, limits.GENERATED_NUMBER) for name in Limits._fields},
}
_CHOICES = {"numbers": NUMBERS, "case": tuple(CASES)}


def read_request(method: object, settings: Mapping[str, object]) -> Request:
    """None means not set. What can never work is refused here, before any search."""
    method = read_method(method)
    stated = known_keys(settings, [*_RANGES, *_CHOICES, *(k for k in KEYS if k != "method")])
    own = {name: _own_value(name, stated.pop(name)) for name in [*stated] if name not in KEYS}
    options, case = _conventions(stated, method), own.get("case")
    if method == "kpca":
        options.setdefault("kernel", "poly")

    classes = _classes(method, own, options)
    features = own.get("features") or _usual_features(method, own, options)
    size = own.get("size") or _usual_size(method, features, classes, options)
    usual = usual_limits(method)._asdict()
    bounds = Limits(**{name: own.get(f"max_{name}") or bound for name, bound in usual.items()})
    seed, numbers = own.get("seed", DEFAULT_SEED), own.get("numbers", NUMBERS[0])
    request = Request(method, seed, features, size, classes, numbers, case, bounds, options)
    check_request(request)
    if method != "eigen" and "variance" not in options:
        options.setdefault("components", min(1 if features == 2 else 2, request.rank))
    return request._replace(options=dict(sorted(options.items())))


def settings_of(request: Request) -> dict[str, object]:
    """The settings that give this request again, whatever the defaults are then."""
    shape = {"seed": request.seed, "features": request.features, "size": request.size}
    classes = {"classes": request.classes} if request.classes > 1 else {}
    case = {"case": request.case} if request.case else {}
    bounds = {f"max_{name}": bound for name, bound in request.limits._asdict().items()}
    return {**shape, **classes, "numbers": request.numbers, **case, **bounds, **request.options}


def _own_value(name: str, value: object) -> Any:
    with located(name):
        if name in _CHOICES:
            return choice_of(value, _CHOICES[name])
        return whole_number(value, *_RANGES[name])


def _conventions(stated: Mapping[str, object], method: str) -> dict[str, object]:
    for name in ("data", "data_file", *DATA_OPTIONS):
        if name in stated:
            raise InputError(
                "%(name)s describes data of your own, and generate makes the data. Take it out.",
                name=name,
            )
    read = read_options(stated, method, Files())
    return {
        name: read[name]
        if name in read and OPTIONS[name].kind in ("choice", "flag", "integer")
        else _written(value)
        for name, value in anchored(stated, Files()).items()
    }


def _written(value: object) -> object:
    """As a problem file holds it: any number but a whole one is text, which keeps it exact."""
    if isinstance(value, Mapping):
        return {str(name): _written(each) for name, each in value.items()}
    if is_list(value):
        return list(map(_written, entries_of(value)))
    return value if type(value) is int else text_of(value)


def _classes(method: str, own: Mapping[str, Any], options: Mapping[str, object]) -> int:
    ranks_classes = options.get("matrix") == "within" or options.get("rank") == "separability"
    if method == "lda" or ranks_classes or own.get("case") == "disagree":
        return int(own.get("classes", 3 if method == "lda" and own.get("case") == "zero" else 2))
    if "classes" in own:
        raise InputError(
            "classes applies to lda, to case = disagree, and to klt with matrix = within or "
            "rank = separability. Take it out."
        )
    return 1


def _usual_features(method: str, own: Mapping[str, Any], options: Mapping[str, object]) -> int:
    if method == "eigen" and "size" in own:
        return int(own["size"])
    if options.get("route") == "gram":
        return 4
    return 3 if method != "lda" and own.get("case") in ("repeated", "zero") else 2


def _usual_size(method: str, features: int, classes: int, options: Mapping[str, object]) -> int:
    if method == "eigen":
        return features
    if options.get("center_kernel") is False:
        return 2  # centering is what leaves three samples with a quadratic
    if method == "kpca" or options.get("route") == "gram" or features > limits.GENERATED_ORDER:
        return 3
    if classes > 1:
        return classes * (3 if features == 2 else 4)
    return 5 if features == 2 else 6
