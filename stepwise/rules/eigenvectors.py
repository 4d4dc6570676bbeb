"""Eigenvectors: one elimination for each eigenvalue, then Gram-Schmidt and normalization."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations, groupby
from typing import NamedTuple

from stepwise.core.options import Sign
from stepwise.core.steps import OnDemand, Step, Worked, for_each, rule
from stepwise.numbers import (
    ONE,
    ZERO,
    Ball,
    Exactness,
    Factor,
    Matrix,
    Real,
    Root,
    confirmed,
    content,
    has_parameters,
)
from stepwise.numbers.matrices.ball_matrix import evaluate_at
from stepwise.numbers.parameters.parametric import common_factor
from stepwise.numbers.surd import height_in_bits
from stepwise.rules import LARGEST_EXACT_ORDER, LARGEST_HAND_ORDER
from stepwise.rules.effort import suits_exact
from stepwise.rules.families import eigenvector_family, family_of

Vectors = Sequence[Matrix]

# A longer closed form of a unit vector is unreadable, and makes every later step slow.
MOST_TERMS_UNDER_A_ROOT = 16
MOST_BITS_UNDER_A_ROOT = 40_000


class Eigenproblem(NamedTuple):
    matrix: Matrix
    sign: Sign
    metric: Matrix | None = None  # B in A v = λ B v, where `matrix` is B⁻¹A
    scales: Sequence[Real] | None = None  # the deviations, where `matrix` is a correlation
    whitened: tuple[Matrix, Matrix] | None = None  # W and WᵀAW, for B⁻¹A = WWᵀA in floating point
    is_too_long: bool = False

    @staticmethod
    def of(matrix: Matrix, sign: Sign, scales: Sequence[Real] | None = None) -> "Eigenproblem":
        """Return the problem A v = λ v, to be solved exactly unless that would take too long."""
        return Eigenproblem(matrix, sign, scales=scales, is_too_long=not suits_exact(matrix))

    @property
    def is_exact(self) -> bool:
        fits = self.matrix.height <= LARGEST_EXACT_ORDER and not self.is_too_long
        return fits and self.matrix.is_exact

    @property
    def is_symmetric(self) -> bool:
        return self.metric is None and (not self.is_exact or self.matrix.is_symmetric())


class InnerProduct(NamedTuple):
    first: int
    second: int
    value: Real


def orientation(vector: Matrix, sign: Sign) -> int:
    """Return the sign of the entry that the sign rule picks. On a tie, the first one counts."""
    if sign == "largest":
        return max(vector.entries(), key=lambda entry: entry * entry).sign() or 1
    indices = range(vector.height)[:: -1 if sign == "last" else 1]
    return next(filter(None, (vector[i, 0].sign() for i in indices)), 1)


def tidy(vector: Matrix, sign: Sign) -> Matrix:
    """Scale the vector to clear its fractions and to follow the sign rule."""
    if not vector.is_exact:
        return vector
    if vector.exactness is not Exactness.RATIONAL:
        vector = _ending_in_one(vector)
    entries = vector.entries()
    scale = abs(common_factor(entries)) if has_parameters(entries) else content(entries)
    return vector * (scale.reciprocal() * orientation(vector, sign))


def _ending_in_one(vector: Matrix) -> Matrix:
    return vector / next(filter(None, reversed(vector.entries())))


def inner_product(left: Matrix, right: Matrix, metric: Matrix | None) -> Real:
    return left.dot(right if metric is None else metric @ right)


def repeats(eigenvalues: Sequence[Real]) -> list[list[int]]:
    """Return the indices of each distinct eigenvalue, which the solver repeats as one object."""
    indices = range(len(eigenvalues))
    return [list(group) for _, group in groupby(indices, key=lambda i: id(eigenvalues[i]))]


@rule
def raw_eigenvectors(problem: Eigenproblem, eigenvalues: Sequence[Real]) -> Worked[Vectors]:
    """Find independent eigenvectors. A defective matrix has fewer of them than eigenvalues."""
    families: dict[Factor, Step[list[Matrix]]] = {}
    spaces = []
    places: list[tuple[Step[Vectors], int]] = []
    may_be_defective = problem.metric is None and not problem.is_symmetric
    for indices in repeats(eigenvalues):
        eigenvalue = eigenvalues[indices[0]]
        numbers, first_vector = [index + 1 for index in indices], len(places) + 1
        if factor := family_of(eigenvalue, problem.matrix):
            first_of_family = factor not in families
            if first_of_family:
                families[factor] = eigenvector_family(problem.matrix, factor, problem.scales)
            space = family_member(
                problem, eigenvalue, numbers, first_vector, families[factor], first_of_family
            )
        else:
            space = eigenspace(problem, eigenvalue, numbers, first_vector)
        spaces.append(space)
        dimension = len(space.value) if may_be_defective else len(indices)
        places += [(space, offset) for offset in range(dimension)]
    return Worked(
        for_each(lambda place: place[0].value[place[1]], places),
        spaces=spaces if problem.matrix.height <= LARGEST_HAND_ORDER else [],
    )


@rule
def eigenspace(
    problem: Eigenproblem, eigenvalue: Real, numbers: Sequence[int], first_vector: int
) -> Worked[Vectors]:
    shifted = problem.matrix - Matrix.identity(problem.matrix.height) * eigenvalue
    basis = [tidy(vector, problem.sign) for vector in shifted.null_space()]
    orthogonalized = gram_schmidt(basis, problem.metric, problem.sign, first_vector)
    return Worked(
        orthogonalized.value,
        elimination=lambda: shifted.elimination,
        solved=lambda: _solved_for_pivots(shifted),
        basis=basis,
        orthogonalized=orthogonalized if len(basis) > 1 else None,
        images=for_each(problem.matrix.__matmul__, orthogonalized.value),
    )


def _solved_for_pivots(matrix: Matrix) -> list[list[Real]]:
    """Return each pivot unknown as a combination of the other unknowns."""
    reduced, pivots = matrix.echelon_form()
    return [
        [ZERO if column == pivot else -entry for column, entry in enumerate(row)]
        for row, pivot in zip(reduced.rows(), pivots, strict=False)
    ]


@rule
def family_member(
    problem: Eigenproblem,
    eigenvalue: Real,
    numbers: Sequence[int],
    first_vector: int,
    family: Step[list[Matrix]],
    first_of_family: bool,
) -> Worked[Vectors]:
    basis = [_evaluate(polynomials, eigenvalue) for polynomials in family.value]
    if problem.matrix.height > LARGEST_HAND_ORDER:
        # The polynomials are not shown, and their values run to thousands of digits.
        basis = list(map(_ending_in_one, basis))
    return Worked(standard_basis(basis, problem.metric, problem.sign))


def _evaluate(polynomials: Matrix, eigenvalue: Real) -> Matrix:
    if isinstance(eigenvalue, Root):
        return evaluate_at(eigenvalue, polynomials)
    return polynomials @ Matrix.column_of([eigenvalue, ONE])


def standard_basis(vectors: Vectors, metric: Matrix | None, sign: Sign) -> Vectors:
    """Return the basis of the vectors' span that elimination and Gram-Schmidt would give."""
    if len(vectors) > 1:
        reduced, _ = Matrix.of(vector.entries()[::-1] for vector in vectors).echelon_form()
        vectors = [Matrix.column_of(row[::-1]) for row in reversed(reduced.rows())]
    return gram_schmidt([tidy(vector, sign) for vector in vectors], metric, sign, 1).value


class Orthogonalized(NamedTuple):
    multiples: list[Real]  # of each earlier vector, to subtract
    rest: Matrix


@rule
def gram_schmidt(
    basis: Vectors, metric: Matrix | None, sign: Sign, first_vector: int
) -> Worked[Vectors]:
    def dual(vector: Matrix) -> Matrix:
        """Return the vector whose dot product with b is the multiple of `vector` in b."""
        image = vector if metric is None else metric @ vector
        length = vector.dot(image)
        return image / length if length else image

    def orthogonalize(index: int) -> Orthogonalized:
        multiples = [basis[index].dot(earlier) for earlier in duals[:index]]
        parts = (vectors[i] * multiple for i, multiple in enumerate(multiples) if multiple)
        return Orthogonalized(multiples, reduce(Matrix.__sub__, parts, basis[index]))

    def finish(index: int) -> Matrix:
        return tidy(stages[index].rest, sign) if index else basis[0]

    stages: Sequence[Orthogonalized] = OnDemand(len(basis), orthogonalize)
    vectors: Vectors = OnDemand(len(basis), finish)
    duals: Vectors = for_each(dual, vectors)
    return Worked(vectors, stages=stages)


def _is_unwieldy(radicand: Real) -> bool:
    too_many = len(radicand.terms) > MOST_TERMS_UNDER_A_ROOT
    return too_many or height_in_bits(radicand) > MOST_BITS_UNDER_A_ROOT


@rule
def unit_vector(vector: Matrix, sign: Sign, guide: Matrix | None = None) -> Worked[Matrix]:
    squared_length = vector.sum_of_squares()
    if squared_length.exactness <= Exactness.RADICAL and _is_unwieldy(squared_length):
        squared_length = Ball(squared_length.enclose)
    length, turn = squared_length.sqrt(), orientation(guide or vector, sign)
    return Worked(vector / (length * turn), length=length, turned=turn < 0)


@rule
def normalize(
    vectors: Vectors,
    sign: Sign,
    metric: Matrix | None,
    orthogonal: bool,
    guides: Vectors = (),
) -> Worked[Vectors]:
    """Scale the vectors to length 1. If `orthogonal`, confirm that they are, under `metric`.

    Where a vector has one of the `guides`, the sign rule looks at that in its place.
    """

    def unit(index: int) -> Step[Matrix]:
        return unit_vector(vectors[index], sign, guides[index] if index < len(guides) else None)

    each = OnDemand(len(vectors), unit)
    pairs = combinations(range(min(len(vectors), 3) if orthogonal else 0), 2)
    return Worked(
        for_each(lambda step: step.value, each),
        each=each if vectors[0].height <= LARGEST_HAND_ORDER else [],
        products=lambda: [
            InnerProduct(i, j, confirmed(inner_product(vectors[i], vectors[j], metric), ZERO))
            for i, j in pairs
        ],
    )
