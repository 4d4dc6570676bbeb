"""The eigenvectors for all the roots of one irreducible factor, as polynomials in the root."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from stepwise.core.steps import Worked, rule
from stepwise.numbers import ONE, ZERO, Factor, Matrix, Polynomial, Real, Root, Surd, content
from stepwise.numbers.matrices.elimination import Elimination, RowOperation
from stepwise.numbers.real import Exactness
from stepwise.numbers.surd import conjugate, outermost_root
from stepwise.rules import LARGEST_HAND_ORDER
from stepwise.rules.eigenvalues import LARGEST_EXPANDED_ORDER, minus_lambda, without_roots


def family_of(eigenvalue: Real, matrix: Matrix) -> Factor | None:
    """Return the eigenvalue's factor if elimination with the value would be slow or inexact."""
    if isinstance(eigenvalue, Root):
        return eigenvalue.factor
    is_large = matrix.height > LARGEST_HAND_ORDER
    if is_large and isinstance(eigenvalue, Surd) and matrix.exactness is Exactness.RATIONAL:
        other = conjugate(eigenvalue, outermost_root([eigenvalue]))
        return Factor(Polynomial([ONE, -(eigenvalue + other), eigenvalue * other]), 1)
    return None


@rule
def eigenvector_family(
    matrix: Matrix, factor: Factor, scales: Sequence[Real] | None
) -> Worked[list[Matrix]]:
    """Find a matrix per independent eigenvector, whose rows hold each entry's coefficients."""
    if matrix.height > LARGEST_EXPANDED_ORDER:
        family = _by_horner(without_roots(matrix, scales), factor)
        if scales is not None:
            family = [Matrix.of(member.T.scale_columns(scales).T.rows()) for member in family]
        return Worked(family, polynomials=lambda: _polynomials(family[0]))
    elimination = _eliminate(matrix, factor.polynomial)
    polynomials = _substitute_back(elimination, factor.polynomial)
    rows = [(ZERO,) * (factor.degree - 1 - p.degree) + p.coefficients for p in polynomials]
    return Worked([Matrix.of(rows)], polynomials=polynomials)


def _polynomials(coefficients: Matrix) -> list[Polynomial]:
    return list(map(Polynomial, coefficients.rows()))


def _content(polynomials: Sequence[Polynomial]) -> Real:
    return content(c for polynomial in polynomials for c in polynomial.coefficients)


def _eliminate(matrix: Matrix, factor: Polynomial) -> Elimination[Polynomial]:
    """Reach echelon form by cross-multiplying, so nothing is divided by an expression in λ."""
    work = Elimination(minus_lambda(matrix))
    _clear_fractions(work)
    for column in range(matrix.width):
        below = [i for i in range(len(work.pivots), matrix.height) if work.rows[i][column]]
        if not below:
            continue
        top = work.take_pivot(min(below, key=lambda i: work.rows[i][column].degree), column)
        changes = {}
        for i, row in enumerate(work.rows):
            if i > top and row[column]:
                pivot = work.rows[top][column]
                shared = _content([pivot, row[column]]).reciprocal() * pivot.coefficients[0].sign()
                own, multiple = pivot * shared, row[column] * -shared
                changes[RowOperation("add", i, top, own, multiple)] = [
                    own * a + multiple * b for a, b in zip(row, work.rows[top], strict=True)
                ]
        work.perform(changes)
        work.perform(
            {
                RowOperation("reduce", i): [entry % factor for entry in row]
                for i, row in enumerate(work.rows)
                if any(entry.degree >= factor.degree for entry in row)
            }
        )
    return work


def _clear_fractions(work: Elimination[Polynomial]) -> None:
    scales = [_content(row).reciprocal() for row in work.rows]
    work.perform(
        {
            RowOperation("scale", i, own=scale): [entry * scale for entry in work.rows[i]]
            for i, scale in enumerate(scales)
            if scale != 1
        }
    )


def _substitute_back(work: Elimination[Polynomial], factor: Polynomial) -> list[Polynomial]:
    zero = Polynomial([])
    vector = [zero if j in work.pivots else Polynomial([ONE]) for j in range(len(work.rows))]
    for row, column in reversed(list(zip(work.rows, work.pivots, strict=False))):
        rest = sum(map(Polynomial.__mul__, row, vector), zero)
        shared = row[column].gcd(rest)
        vector = [entry * (row[column] // shared) for entry in vector]
        vector[column] = -rest // shared
    vector = [entry % factor for entry in vector]
    leading = next(filter(None, reversed(vector))).coefficients[0]
    return [entry * (_content(vector).reciprocal() * leading.sign()) for entry in vector]


def _by_horner(matrix: Matrix, factor: Factor) -> list[Matrix]:
    """Return the eigenvectors q(A)w, expanded in λ, where f(A)w = 0 and q = f/(x − λ)."""
    family: list[Matrix] = []
    spanned: list[Matrix] = []
    for start in _annihilated(matrix, factor):
        if spanned and Matrix.stack([*spanned, start]).rank() == len(spanned):
            continue
        columns = list(_horner(matrix, factor.polynomial.coefficients[:-1], start))
        spanned += columns
        family.append(Matrix.stack(columns).T)
    return family


def _annihilated(matrix: Matrix, factor: Factor) -> list[Matrix]:
    """Return enough vectors w with f(A)w = 0 to give every eigenvector."""
    identity = Matrix.identity(matrix.height)
    others = matrix.characteristic_polynomial() // factor.polynomial
    if not others % factor.polynomial:
        *_, at_matrix = _horner(matrix, factor.polynomial.coefficients, identity)
        return at_matrix.null_space()
    coefficients = others.coefficients
    if not coefficients[-1]:
        # One factor x removes all null vectors, and each further one only lengthens the numbers.
        coefficients = coefficients[: len(coefficients) + 1 - (matrix.height - matrix.rank())]
    for axis in reversed(range(matrix.height)):
        *_, image = _horner(matrix, coefficients, identity.row(axis))
        if not image.is_zero():
            break
    return [image / content(image.entries())]


def _horner(matrix: Matrix, coefficients: Sequence[Real], start: Matrix) -> Iterator[Matrix]:
    """Yield the stages of Horner's rule for a monic polynomial in the matrix, times `start`."""
    return accumulate(
        coefficients[1:], lambda so_far, c: matrix @ so_far + start * c, initial=start
    )
