"""Reads a lecturer's settings as a request, with the defaults of its method."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from stepwise.classroom.generating.feasibility import check_request, rivals
from stepwise.classroom.generating.proposer import proposer_of
from stepwise.classroom.generating.request import CASES, NUMBERS, Limits, Request
from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.method import Method
from stepwise.core.options import DATA_OPTIONS
from stepwise.core.places import located
from stepwise.core.registry import OPTIONS, results_of
from stepwise.reading.files import Files
from stepwise.reading.problems.problem_files import anchored, toml_value
from stepwise.reading.problems.settings import (
    choice_of,
    keys_of,
    known_keys,
    listed,
    read_method,
    read_options,
    whole_number,
)
from stepwise.reading.problems.weights import read_weights

DEFAULT_SEED = 1

_RANGES = {
    "seed": (0, limits.SEED),
    "features": (2, limits.GENERATED_FEATURES),
    "size": (2, limits.GENERATED_SAMPLES),
    "classes": (2, limits.GENERATED_CLASSES),
    **{f"max_{name}": (1, limits.GENERATED_NUMBER) for name in Limits._fields},
}
_CHOICES = {"numbers": NUMBERS, "case": CASES}


def read_request(name: object, settings: Mapping[str, object]) -> Request:
    """Return the request, or refuse one that no search could meet. None means not set."""
    method = read_method(name)
    proposer = proposer_of(method)
    known = [*_RANGES, *_CHOICES, "parts", "marks", *(k for k in keys_of() if k != "method")]
    stated = _with_weights(known_keys(settings, known), method)
    own = {key: _read_own(key, stated.pop(key)) for key in [*stated] if key not in keys_of()}
    options = {**proposer.options, **_conventions(stated, method)}

    usual_classes = proposer.classes(own | options)
    if "classes" in own and usual_classes == 1:
        raise InputError("classes applies only to a problem with labels. Take it out.")
    classes = own.get("classes", usual_classes)
    features = own.get("features") or proposer.features(own | options)
    size = own.get("size") or proposer.size(own | options, features, classes)
    options = {**proposer.usual_options(features), **options}
    usual = proposer.usual_limits(classes)._asdict()
    bounds = Limits(**{key: own.get(f"max_{key}") or bound for key, bound in usual.items()})
    seed = own.get("seed", DEFAULT_SEED)
    numbers, case = own.get("numbers", NUMBERS[0]), own.get("case")
    request = Request(method, seed, features, size, classes, numbers, case, bounds, options)
    request = request._replace(rank=proposer.rank(request) - (case == "zero"))
    check_request(request, proposer)
    if "components" in method.options and not {"variance", "find"} & options.keys():
        options.setdefault("components", min(1 if features == 2 else 2, request.rank))
    return request._replace(options=dict(sorted(options.items())))


def settings_of(request: Request) -> dict[str, object]:
    """Return the settings that reproduce this request, even if the defaults change."""
    shape = {"seed": request.seed, "features": request.features, "size": request.size}
    classes = {"classes": request.classes} if request.classes > 1 else {}
    case = {"case": request.case} if request.case else {}
    bounds = {f"max_{name}": bound for name, bound in request.limits._asdict().items()}
    return {**shape, **classes, "numbers": request.numbers, **case, **bounds, **request.options}


def _with_weights(stated: dict[str, Any], method: Method) -> dict[str, Any]:
    """Return the settings with `parts` and `marks` as the weights of a problem file."""
    names, marks = (listed(stated.pop(key, [])) for key in ("parts", "marks"))
    if names and "weights" in stated:
        raise rivals("parts", "weights")
    if marks and len(marks) != len(names):
        raise InputError("Give one number in marks for each name in parts.")
    weights = {}
    for name, own in zip_longest(names, marks):
        with located("parts"):
            [key, *_] = read_weights({name: 1}, method)
        weights[key] = own or results_of(method)[key].marks or 1
    return stated | {"weights": weights} if weights else stated


def _read_own(name: str, value: object) -> Any:
    with located(name):
        if name in _CHOICES:
            return choice_of(value, _CHOICES[name])
        return whole_number(value, *_RANGES[name])


def _conventions(stated: Mapping[str, object], method: Method) -> dict[str, object]:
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
        else toml_value(value)
        for name, value in anchored(stated, Files()).items()
    }
