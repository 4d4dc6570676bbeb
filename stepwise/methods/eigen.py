"""The eigen steps that every method shares, and the method that consists of them alone."""

from collections.abc import Sequence
from typing import NamedTuple

from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.steps import Worksheet, stated
from stepwise.numbers import Real
from stepwise.rules.components import are_zero
from stepwise.rules.effort import suits_exact
from stepwise.rules.eigenvalues import characteristic_polynomial, eigenvalues
from stepwise.rules.eigenvectors import Eigenproblem, Vectors, normalize, raw_eigenvectors
from stepwise.rules.numerical import numerical_eigenvalues, numerical_eigenvectors


class Eigensystem(NamedTuple):
    values: Sequence[Real]
    vectors: Vectors
    undecided: Sequence[Real] = ()  # eigenvalues that may be zero, and are left without a vector

    def dropped(self, kept: Sequence[int]) -> list[Real]:
        return [*(v for index, v in enumerate(self.values) if index not in kept), *self.undecided]

    def is_spanned_by(self, kept: Sequence[int]) -> bool:
        """Whether every other eigenvalue is known to be zero."""
        return are_zero(self.dropped(kept))


def eigen(sheet: Worksheet, problem: Problem) -> None:
    assert problem.data is not None
    matrix = sheet.apply("matrix", stated(problem.data))
    if not suits_exact(matrix) and not matrix.is_symmetric():
        raise InputError(
            "The entries are too long for a matrix of order %(order)s that is not symmetric. "
            "Round them.",
            order=matrix.height,
        )
    solve_eigenproblem(sheet, Eigenproblem.of(matrix, problem.sign))


def solve_eigenproblem(sheet: Worksheet, problem: Eigenproblem) -> Eigensystem:
    values = find_eigenvalues(sheet, problem, "eigenvalues")
    raw = find_eigenvectors(sheet, problem, values, "raw_eigenvectors")
    orthogonal = problem.metric is not None or problem.is_symmetric
    vectors = sheet.apply("eigenvectors", normalize(raw, problem.sign, problem.metric, orthogonal))
    return Eigensystem(values, vectors)


def find_eigenvalues(sheet: Worksheet, problem: Eigenproblem, key: str) -> Sequence[Real]:
    matrix, scales = problem.matrix, problem.scales
    if not problem.is_exact:
        return sheet.apply(key, numerical_eigenvalues(problem))
    polynomial = sheet.apply("characteristic_polynomial", characteristic_polynomial(matrix, scales))
    return sheet.apply(key, eigenvalues(polynomial, matrix, scales))


def find_eigenvectors(
    sheet: Worksheet, problem: Eigenproblem, values: Sequence[Real], key: str
) -> Vectors:
    solver = raw_eigenvectors if problem.is_exact else numerical_eigenvectors
    return sheet.apply(key, solver(problem, values))
