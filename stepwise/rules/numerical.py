"""Eigenproblems in floating point."""

from collections.abc import Sequence

from stepwise.arithmetic import Real
from stepwise.rules.eigenvectors import Eigenproblem, Vectors
from stepwise.steps import OnDemand, Worked, for_each, rule


@rule
def numerical_eigenvalues(problem: Eigenproblem) -> Worked[Sequence[Real]]:
    symmetric = problem.whitened[1] if problem.whitened else problem.matrix
    return Worked(symmetric.in_floats.spectrum.values, trace=lambda: problem.matrix.trace())


@rule
def numerical_eigenvectors(problem: Eigenproblem, eigenvalues: Sequence[Real]) -> Worked[Vectors]:
    whitening, symmetric = problem.whitened or (None, problem.matrix)
    vectors = OnDemand(len(eigenvalues), symmetric.in_floats.spectrum.vector)
    return Worked(vectors if whitening is None else for_each(whitening.__matmul__, vectors))
