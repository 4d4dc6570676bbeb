"""The numbers that a value holds, whatever its shape."""

from collections.abc import Sequence
from typing import Any

from stepwise.numbers.matrices.matrix import Matrix
from stepwise.numbers.polynomial import Polynomial
from stepwise.numbers.real import Real


def entries_in(value: Real | Matrix | Polynomial | Sequence[Any]) -> Sequence[Real]:
    """Return the entries of a number, a matrix, a polynomial or a list of them, in order."""
    if isinstance(value, Matrix):
        return value.entries()
    if isinstance(value, Polynomial):
        return value.coefficients
    return [value] if isinstance(value, Real) else [x for item in value for x in entries_in(item)]
