"""Whether a solved proposal is the kind of problem that was asked for, and worth setting."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement
from typing import Any

from stepwise.classroom.generating.constructions import Proposal
from stepwise.classroom.generating.lattice import dot
from stepwise.classroom.generating.request import Request
from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.steps import Step, Worksheet
from stepwise.methods import RECIPES
from stepwise.numbers import UNBOUNDED, Matrix, Rational, Real, Surd

Log = Mapping[str, Step[Any]]

# PCA and LDA disagree where their first axes are more than 60° apart.
MOST_AGREEMENT = 0.5


def has_the_numbers(eigenvalues: Sequence[Real], request: Request) -> bool:
    finite = [value for value in eigenvalues if value is not UNBOUNDED]
    if request.numbers == "radical":
        return all(v.is_exact for v in finite) and any(isinstance(v, Surd) for v in finite)
    is_whole = request.numbers == "integer"
    return all(isinstance(v, Rational) and (v.denominator == 1 or not is_whole) for v in finite)


def teaches_the_case(problem: Problem, log: Log, request: Request) -> bool:
    """It has the special feature that was asked for, and no other."""
    values, case = log["eigenvalues"].value, request.case
    nonzero = [value for value in values if value]
    is_singular = "degeneracy" in log
    return (
        (len(set(nonzero)) < len(nonzero)) == (case == "repeated")
        and len(nonzero) == request.rank
        and is_singular == (case == "singular")
        and is_singular == (values[0] is UNBOUNDED)
        and (case != "disagree" or _disagree(problem))
    )


def _disagree(problem: Problem) -> bool:
    axes = []
    for method in ("pca", "lda"):
        sheet = Worksheet()
        try:
            RECIPES[method](sheet, replace(problem, method=method, components=None, variance=None))
        except InputError:
            return False
        axes.append(sheet.log["eigenvectors"].value[0])
    return abs(float(axes[0].dot(axes[1]))) < MOST_AGREEMENT


def is_trivial(problem: Problem, log: Log, request: Request) -> bool:
    """Whether a step would have nothing to do."""
    assert problem.data is not None
    features = problem.data.T.rows()
    if problem.method in ("pca", "lda", "klt") and (
        problem.data.average_row().is_zero() or any(len(set(values)) == 1 for values in features)
    ):
        return True
    matrices = [log["within_scatter"].value] if "within_scatter" in log else []
    if "characteristic_polynomial" in log:
        matrices.append(log["characteristic_polynomial"].inputs["matrix"])
    # Of order 2, only a multiple of the identity has a repeated eigenvalue.
    if request.case == "repeated" and request.features == 2:
        return False
    # Tidy correlation matrices are too rare to do without those that have one lone entry.
    return any(sum(_lone_entries(matrix)) > problem.standardize for matrix in matrices)


def _lone_entries(matrix: Matrix) -> list[bool]:
    """A diagonal entry with only zeros beside it can be read off as an eigenvalue."""
    return [not any(row[:i] + row[i + 1 :]) for i, row in enumerate(matrix.rows())]


def answers(problem: Problem, log: Log) -> Hashable:
    """The same for two problems that differ only by a shift or an order of samples or features."""
    count = sum(map(bool, log["eigenvalues"].value))
    # Standardizing leaves so few correlation matrices that the scores must tell problems apart.
    vectors = log["projection" if problem.standardize else "eigenvectors"].value[:count]
    if "degeneracy" in log:
        vectors = [*vectors, log["within_scatter"].value, log["between_scatter"].value]
    return tuple(log["eigenvalues"].value), tuple(map(_unordered, vectors))


def moments(proposal: Proposal, request: Request) -> Hashable:
    """Whole numbers that settle the `answers` without solving, or None where there are none."""
    if request.method == "eigen":
        return tuple(proposal.rows)
    if request.method == "kpca" or proposal.labels or request.options.get("standardize"):
        return None
    pairs = combinations_with_replacement(zip(*proposal.rows, strict=True), 2)
    if request.options.get("matrix") == "autocorrelation":
        return tuple(dot(x, y) for x, y in pairs)
    return tuple(request.size * dot(x, y) - sum(x) * sum(y) for x, y in pairs)


def _unordered(vector: Matrix) -> tuple[float, ...]:
    entries = [round(float(entry), 9) for entry in vector.entries()]
    return max(tuple(sorted(sign * entry for entry in entries)) for sign in (1, -1))
