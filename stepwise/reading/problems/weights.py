"""The marks that a problem file gives to its steps."""

from collections.abc import Mapping
from math import isfinite

from stepwise.core.errors import InputError
from stepwise.core.method import Method
from stepwise.core.places import excerpt, located, unknown_key
from stepwise.core.registry import RESULTS
from stepwise.reading.cells import number_of
from stepwise.syntax.names import Scope, meanings


def read_weights(stated: object, method: Method) -> dict[str, float]:
    """Return the marks by quantity. An alias such as R sets all that it may stand for."""
    if not isinstance(stated, Mapping):
        raise InputError("This must be a table of steps and marks, as in covariance = 2.")
    weights: dict[str, float] = {}
    for name, value in stated.items():
        found = meanings(str(name), Scope.of_any(method))
        if not found:
            raise unknown_key(str(name), RESULTS)
        with located(excerpt(str(name))):
            weight = read_marks(value)
        for key in (target.key for meaning in found for target in meaning):
            if weights.setdefault(key, weight) != weight:
                raise InputError("%(key)s is set twice. Keep one.", key=key)
    return weights


def read_marks(stated: object) -> float:
    marks = float(number_of(stated).value)
    if marks < 0 or not isfinite(marks):
        raise InputError("A weight must be a finite number, 0 or more.")
    return marks
