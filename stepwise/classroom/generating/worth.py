"""Tests whether a solved proposal is the kind of problem that was asked for, and not trivial."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from stepwise.classroom.generating.proposer import proposer_of
from stepwise.classroom.generating.request import Request
from stepwise.core.problem import Problem
from stepwise.core.registry import RESULTS
from stepwise.core.steps import Step
from stepwise.numbers import UNBOUNDED, Matrix, Rational, Real, Surd

Log = Mapping[str, Step[Any]]


def has_the_numbers(eigenvalues: Sequence[Real], request: Request) -> bool:
    finite = [value for value in eigenvalues if value is not UNBOUNDED]
    if request.numbers == "radical":
        return all(v.is_exact for v in finite) and any(isinstance(v, Surd) for v in finite)
    is_whole = request.numbers == "integer"
    return all(isinstance(v, Rational) and (v.denominator == 1 or not is_whole) for v in finite)


def teaches_the_case(log: Log, request: Request) -> bool:
    """Return whether the problem has the special case that was asked for, and no other."""
    values, case = log["eigenvalues"].value, request.case
    nonzero = [value for value in values if value]
    is_singular = "degeneracy" in log
    return (
        (len(set(nonzero)) < len(nonzero)) == (case == "repeated")
        and len(nonzero) == request.rank
        and is_singular == (case == "singular")
        and is_singular == (values[0] is UNBOUNDED)
    )


def is_trivial(problem: Problem, log: Log, request: Request) -> bool:
    """Return whether some step would have nothing to do."""
    assert problem.data is not None
    features = problem.data.T.rows()
    if proposer_of(request.method).needs_spread and (
        problem.data.average_row().is_zero() or any(len(set(values)) == 1 for values in features)
    ):
        return True
    matrices = [log["within_scatter"].value] if "within_scatter" in log else []
    if "characteristic_polynomial" in log:
        matrices.append(log["characteristic_polynomial"].inputs["matrix"])
    # At order 2, only a multiple of the identity has a repeated eigenvalue.
    if request.case == "repeated" and request.features == 2:
        return False
    # Tidy correlation matrices are rare, so they may have one such row.
    return any(sum(_diagonal_rows(matrix)) > problem["standardize"] for matrix in matrices)


def _diagonal_rows(matrix: Matrix) -> list[bool]:
    """Return for each row whether it is zero off the diagonal, which gives an eigenvalue away."""
    return [not any(row[:i] + row[i + 1 :]) for i, row in enumerate(matrix.rows())]


def answers(problem: Problem, log: Log) -> Hashable:
    """Return a signature of the answers that ignores shifts and the order of rows or columns."""
    if "eigenvectors" not in log:
        return tuple(repr(step.value) for key, step in log.items() if key in RESULTS)
    count = sum(map(bool, log["eigenvalues"].value))
    # Standardizing leaves so few correlation matrices that the scores must tell problems apart.
    vectors = log[
        "projection" if problem["standardize"] and "projection" in log else "eigenvectors"
    ].value[:count]
    if "degeneracy" in log:
        vectors = [*vectors, log["within_scatter"].value, log["between_scatter"].value]
    return tuple(log["eigenvalues"].value), tuple(map(_unordered, vectors))


def _unordered(vector: Matrix) -> tuple[float, ...]:
    entries = [round(float(entry), 9) for entry in vector.entries()]
    return max(tuple(sorted(sign * entry for entry in entries)) for sign in (1, -1))
