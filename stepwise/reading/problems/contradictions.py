"""Refuses a given value that differs from what the rest of the problem leads to."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.quantities import CERTAIN, LISTS, Freedom
from stepwise.core.registry import RESULTS
from stepwise.core.worksheet import Worksheet
from stepwise.numbers import entries_in
from stepwise.numbers.decimals import rounding_unit

_CANCELLING = 5  # how much larger than a result the terms that it is summed from may be


def refuse_contradictions(problem: Problem) -> None:
    given, free = problem.given, problem.recipe.free(problem)
    for key in given if len(given) + bool(problem.data) > 1 else ():
        rest = Worksheet(replace(problem, given={k: v for k, v in given.items() if k != key}))
        if (
            key in RESULTS
            and key not in free
            and rest.has(key)
            and not _agrees(key, given[key], rest)
        ):
            raise InputError(
                "The given %(name)s differs from what follows from %(others)s. Check the "
                "values, and conventions such as the divisor.",
                name=key,
                others=", ".join(sorted(rest.starts(key))) or "data",
            )


def _agrees(key: str, stated: Any, rest: Worksheet) -> bool:
    """Whether the two are equal, within the rounding of the givens and the quantity's freedom."""
    quantity, worked = RESULTS[key], rest[key]
    if quantity.shape == "labels":
        return tuple(worked) == tuple(stated)
    others = (rest.problem.given[other] for other in rest.starts(key) & RESULTS.keys())
    drift = max((_relative_rounding(value, quantity.shape) for value in others), default=0)
    unit = max(rounding_unit(entries_in(stated)), CERTAIN * (quantity.law == "probabilities"))
    if quantity.shape not in LISTS:
        stated, worked = [stated], [worked]
    elif len(stated) > len(worked) or (len(stated) < len(worked) and quantity.sizes[:1] not in "a"):
        return False
    size = max(1, *map(abs, _floats(worked[: len(stated)])))
    for index, item in enumerate(stated):
        written, true = _floats(item), _floats(worked[index])
        if len(written) != len(true):
            return False
        if Freedom.AXIS in quantity.freedom:
            true = _nearest(written, worked, index, rest, Freedom.LENGTH in quantity.freedom)
        elif Freedom.LENGTH in quantity.freedom:
            true = _nearest_multiple(written, true)
            size = max(1, *map(abs, true))
        allowed = unit + (_CANCELLING * len(stated) * len(true) * drift + 1e-9) * size
        if any(abs(x - y) > allowed for x, y in zip(written, true, strict=True)):
            return False
    return True


def _relative_rounding(value: Any, shape: str) -> float:
    """A polynomial's coefficients are products of entries, which carry their absolute errors."""
    size = max(map(abs, _floats(value))) or 1
    return rounding_unit(entries_in(value)) / (min(size, 1) if shape == "polynomial" else size)


def _floats(value: Any) -> list[float]:
    return list(map(float, entries_in(value)))


def _nearest_multiple(written: list[float], true: list[float]) -> list[float]:
    """Return the multiple of `true` that comes nearest to `written`, other than zero."""
    along = sum(x * y for x, y in zip(written, true, strict=True))
    scale = along / sum(y * y for y in true) if along else 1
    return [y * scale for y in true]


def _nearest(
    written: list[float], worked: Sequence[Any], index: int, rest: Worksheet, is_scalable: bool
) -> list[float]:
    """Return the item in the sign, length and basis that come nearest to `written`."""
    import numpy

    # The vectors that complete a basis are one family with those of the eigenvalue 0.
    values = [*(rest.get("eigenvalues") or range(len(worked))), *[0] * len(worked)]
    family = [at for at in range(len(worked)) if values[at] == values[index]]
    basis = numpy.array([_floats(worked[at]) for at in family]).T
    weights = numpy.linalg.lstsq(basis, written, rcond=None)[0]
    is_turned_only = len(family) == 1 and not is_scalable
    nearest: list[float] = (
        basis @ (numpy.copysign(1, weights) if is_turned_only else weights)
    ).tolist()
    return nearest
