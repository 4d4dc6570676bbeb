"""What a given value must satisfy, whatever else is given."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import combinations, pairwise
from math import sqrt
from typing import Any

from stepwise.core import limits
from stepwise.core.errors import InputError, Message
from stepwise.numbers import Matrix, Rational, entries_in, has_parameters, with_entries
from stepwise.numbers.decimals import rounding_unit
from stepwise.numbers.parameters.parametric import region_of, value_at
from stepwise.reading.problems.sizes import check_square_roots


def check_law(law: str, value: Any) -> None:
    if law in ("symmetric", "semidefinite", "correlation"):
        for matrix in [value] if isinstance(value, Matrix) else value:
            _check_moments(law, matrix)
    elif law:
        holds, demand = _LAWS[law]
        if has_parameters(entries := entries_in(value)) and law not in ("positive", "descending"):
            value = with_entries(value, partial(value_at, point=region_of(entries).sample))
        if not holds(value, rounding_unit(entries_in(value))):
            raise InputError("%(cause)s", cause=demand)


def _check_moments(law: str, matrix: Matrix) -> None:
    for row, column in () if matrix.is_symmetric() else combinations(range(matrix.height), 2):
        if matrix[row, column] != matrix[column, row]:
            raise InputError(
                "The matrix must be symmetric, but its entries (%(column)s, %(row)s) and "
                "(%(row)s, %(column)s) differ.",
                row=column + 1,
                column=row + 1,
            )
    if law == "symmetric":
        return
    check_square_roots([matrix], matrix.height, limits.ROOT_EFFORT)
    if not matrix.is_positive_semidefinite():
        raise InputError(
            "The matrix has a negative eigenvalue, so it cannot be a covariance or scatter "
            "matrix: it must be positive semidefinite. Check its entries, give rounded ones "
            "more digits, or use the method eigen.",
            fact=Message(
                "The matrix has a negative eigenvalue, so it cannot be a covariance or scatter "
                "matrix."
            ),
        )
    # Worked out in floats, a diagonal may end in 0.9999999999999998.
    if law == "correlation" and any(abs(x - 1) > Rational(1, 10**12) for x in matrix.diagonal()):
        raise InputError(
            "A correlation matrix has ones on its diagonal. Check its entries, or give it as "
            "covariance."
        )


def _have_products(pairs: Iterable[tuple[Matrix, Matrix]], product: int, unit: float) -> bool:
    return all(abs(float(u.dot(v)) - product) <= unit * sqrt(u.height) for u, v in pairs)


def _are_unit(vectors: Sequence[Matrix], unit: float) -> bool:
    return _have_products(zip(vectors, vectors, strict=True), 1, unit)


_LAWS: dict[str, tuple[Callable[[Any, float], bool], Message]] = {
    "centered": (
        lambda samples, unit: all(abs(float(x)) <= unit for x in samples.average_row().entries()),
        Message("Each feature must have the mean zero. Give one sample per row."),
    ),
    "positive": (lambda values, _: min(values) > 0, Message("Each value must be positive.")),
    "probabilities": (
        lambda values, _: all(0 <= x <= 1 for x in entries_in(values)),
        Message("Each probability lies between 0 and 1."),
    ),
    "descending": (
        lambda values, _: all(a.reaches(b) for a, b in pairwise(values)),
        Message("List them from the largest to the smallest, and their vectors in the same order."),
    ),
    "shares": (
        lambda values, unit: (
            min(values) >= 0 and abs(sum(map(float, values)) - 1) <= unit * len(values)
        ),
        Message("The shares must add up to 1."),
    ),
    "monic": (
        lambda polynomial, _: (
            0 < polynomial.degree <= limits.EIGEN_ORDER and polynomial.coefficients[0] == 1
        ),
        Message("List the coefficients from the highest power down, starting with 1."),
    ),
    "nonzero": (
        lambda value, _: (
            not any(map(Matrix.is_zero, [value] if isinstance(value, Matrix) else value))
        ),
        Message("A direction cannot be the zero vector."),
    ),
    "unit": (
        _are_unit,
        Message("Each row must have length 1. Give other lengths as raw_eigenvectors."),
    ),
    "orthonormal": (
        lambda vectors, unit: (
            _are_unit(vectors, unit) and _have_products(combinations(vectors, 2), 0, unit)
        ),
        Message(
            "The rows must be at right angles, and have length 1. Give other lengths as "
            "raw_eigenvectors."
        ),
    ),
}
