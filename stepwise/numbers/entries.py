"""The numbers that a value holds, whatever its shape."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from stepwise.numbers.matrices.matrix import Matrix
from stepwise.numbers.polynomial import Polynomial
from stepwise.numbers.real import Exactness, Real


def entries_in(value: Real | Matrix | Polynomial | Sequence[Any]) -> Sequence[Real]:
    """Return the entries of a number, a matrix, a polynomial or a list of them, in order."""
    if isinstance(value, Matrix):
        return value.entries()
    if isinstance(value, Polynomial):
        return value.coefficients
    return [value] if isinstance(value, Real) else [x for item in value for x in entries_in(item)]


def with_entries(value: Any, change: Callable[[Real], Real]) -> Any:
    """Return the value with each of its numbers changed. Labels and counts stay as they are."""
    if isinstance(value, Matrix):
        return value.map(change)
    if isinstance(value, Polynomial):
        return Polynomial(map(change, value.coefficients))
    if isinstance(value, tuple):
        return tuple(with_entries(item, change) for item in value)
    return change(value) if isinstance(value, Real) else value


def has_parameters(values: Iterable[Real]) -> bool:
    return any(value.exactness is Exactness.PARAMETRIC for value in values)
