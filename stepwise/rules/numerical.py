"""Eigenproblems in floating point."""

from collections.abc import Sequence
from functools import cache

from stepwise.core.steps import OnDemand, Worked, for_each, rule
from stepwise.numbers import Real, total
from stepwise.rules.eigenvalues import without_roots
from stepwise.rules.eigenvectors import Eigenproblem, Vectors


@rule
def numerical_eigenvalues(problem: Eigenproblem) -> Worked[Sequence[Real]]:
    symmetric = (problem.whitened[1] if problem.whitened else problem.matrix).in_floats
    if problem.scales is not None:
        rank = cache(lambda: without_roots(problem.matrix, problem.scales).rank())
        symmetric.with_rank_proof(lambda most, _: rank() <= most)
    values = symmetric.spectrum.values
    return Worked(
        values,
        trace=lambda: problem.matrix.trace(),
        root_sum=lambda: total(values),
    )


@rule
def numerical_eigenvectors(problem: Eigenproblem, eigenvalues: Sequence[Real]) -> Worked[Vectors]:
    whitening, symmetric = problem.whitened or (None, problem.matrix)
    vectors = OnDemand(len(eigenvalues), symmetric.in_floats.spectrum.vector)
    return Worked(vectors if whitening is None else for_each(whitening.__matmul__, vectors))
