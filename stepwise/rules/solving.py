"""A whole eigenproblem, exactly or in floating point, whichever it calls for."""

from collections.abc import Sequence

from stepwise.core.steps import Step
from stepwise.numbers import Real
from stepwise.rules.eigenvalues import characteristic_polynomial, eigenvalues
from stepwise.rules.eigenvectors import Eigenproblem, Vectors, normalize, raw_eigenvectors
from stepwise.rules.numerical import numerical_eigenvalues, numerical_eigenvectors


def eigenvalues_of(problem: Eigenproblem) -> Sequence[Real]:
    if not problem.is_exact:
        return numerical_eigenvalues(problem).value
    polynomial = characteristic_polynomial(problem.matrix, problem.scales).value
    return eigenvalues(polynomial, problem.matrix, problem.scales).value


def eigenvectors_of(problem: Eigenproblem, values: Sequence[Real]) -> Step[Vectors]:
    return (raw_eigenvectors if problem.is_exact else numerical_eigenvectors)(problem, values)


def normalized(vectors: Vectors, problem: Eigenproblem) -> Step[Vectors]:
    are_orthogonal = problem.metric is not None or problem.is_symmetric
    return normalize(vectors, problem.sign, problem.metric, are_orthogonal)


def solve(problem: Eigenproblem) -> tuple[Sequence[Real], Vectors]:
    """Return the eigenvalues and the unit eigenvectors, without their working."""
    values = eigenvalues_of(problem)
    return values, normalized(eigenvectors_of(problem, values).value, problem).value
