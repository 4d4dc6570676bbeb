"""Tests whether every number in a solution is small enough to work by hand."""

from collections.abc import Iterator, Mapping
from math import prod
from typing import Any

from stepwise.classroom.generating.request import Limits
from stepwise.core.registry import QUANTITIES
from stepwise.core.steps import Step
from stepwise.numbers import UNBOUNDED, LogSum, Real, entries_in


def exceeded_limits(log: Mapping[str, Step[Any]], limits: Limits) -> Iterator[str]:
    """Yield the name of each limit that a logged number exceeds."""
    for_eigenvalues = limits._replace(numerator=limits.eigenvalue, denominator=limits.eigenvalue)
    for number in log["eigenvalues"].value if "eigenvalues" in log else ():
        for name in _exceeded_by(number, for_eigenvalues):
            yield name if name == "radicand" else "eigenvalue"
    for key, step in log.items():
        # Shares are read as percentages, so their denominators do not matter.
        if key in QUANTITIES and key not in ("variance_ratio", "new_class", "error_rate"):
            for number in entries_in(step.value):
                yield from _exceeded_by(number, limits)


def _exceeded_by(number: Real, limits: Limits) -> Iterator[str]:
    if isinstance(number, LogSum):
        for part in (number.constant, *(x for _, x in number.logarithms)):
            yield from _exceeded_by(part, limits)
    if number is UNBOUNDED or not number.is_exact:
        return
    for (whole, nested), fraction in number.terms.items():
        if nested:
            # Such a number is written over its root: (9 − √565)/√(1130 − 18√565).
            for part in (*nested, prod((radicand.sqrt() for radicand in nested), start=number)):
                if any(deeper for _, deeper in part.terms):
                    yield "radicand"
                else:
                    yield from _exceeded_by(part, limits)
            return
        # A root is written below the line where it divides the denominator: 1/√2, and not √2/2.
        below = fraction.q // whole if fraction.q % whole == 0 else fraction.q
        if whole > limits.radicand:
            yield "radicand"
        if abs(fraction.p) > limits.numerator:
            yield "numerator"
        if below > limits.denominator:
            yield "denominator"
