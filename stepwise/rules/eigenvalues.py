"""The characteristic polynomial and its roots."""

from collections.abc import Sequence
from decimal import ROUND_FLOOR
from itertools import count
from typing import NamedTuple

from sympy.utilities.iterables import strongly_connected_components

from stepwise.core.errors import InputError, Message
from stepwise.core.steps import Step, Worked, rule
from stepwise.numbers import (
    ONE,
    Ball,
    Factor,
    Matrix,
    Polynomial,
    Rational,
    Real,
    confirmed,
    factorize,
    has_parameters,
    rounded,
    total,
)
from stepwise.numbers.parameters.factoring import factorize_with_parameters, no_small_factors
from stepwise.rules import LARGEST_HAND_ORDER

LARGEST_EXPANDED_ORDER = 4

PolynomialMatrix = list[list[Polynomial]]


class Cofactor(NamedTuple):
    sign: int
    entry: Polynomial
    minor: PolynomialMatrix
    determinant: Polynomial


class Block(NamedTuple):
    rows: PolynomialMatrix
    determinant: Polynomial


class SignChange(NamedTuple):
    root: Real
    low: Real
    at_low: Real
    high: Real
    at_high: Real


def minus_lambda(matrix: Matrix) -> PolynomialMatrix:
    """Return A − λI as a matrix of polynomials in λ."""
    return [
        [Polynomial([-ONE, entry] if i == j else [entry]) for j, entry in enumerate(row)]
        for i, row in enumerate(matrix.rows())
    ]


def without_roots(matrix: Matrix, scales: Sequence[Real] | None) -> Matrix:
    """Return S⁻¹AS for S = diag(scales): the same eigenvalues, without a correlation's roots."""
    if scales is None:
        return matrix
    return Matrix.of(
        [entry * column_scale * inverse for entry, column_scale in zip(row, scales, strict=True)]
        for row, inverse in zip(matrix.rows(), (s.reciprocal() for s in scales), strict=True)
    )


@rule
def characteristic_polynomial(matrix: Matrix, scales: Sequence[Real] | None) -> Worked[Polynomial]:
    polynomial = without_roots(matrix, scales).characteristic_polynomial()
    order = matrix.height
    return Worked(
        polynomial,
        determinant=lambda: -polynomial if order % 2 else polynomial,
        shifted=lambda: minus_lambda(matrix) if order <= LARGEST_HAND_ORDER else None,
        blocks=lambda: _blocks(matrix) if 1 < order <= LARGEST_HAND_ORDER else None,
        cofactors=lambda: (
            _cofactors(minus_lambda(matrix)) if 2 < order <= LARGEST_EXPANDED_ORDER else None
        ),
    )


def _blocks(matrix: Matrix) -> list[Block] | None:
    """Return the diagonal blocks, if some order of the unknowns makes it block triangular."""
    indices = range(matrix.height)
    links = [(i, j) for i in indices for j in indices if matrix[i, j]]
    groups = sorted(map(sorted, strongly_connected_components((list(indices), links))))
    parts = (Matrix.of([matrix[i, j] for j in each] for i in each) for each in groups)
    blocks = [
        Block(minus_lambda(part), part.characteristic_polynomial() * Rational((-1) ** part.height))
        for part in (parts if groups[1:] else ())
    ]
    return blocks or None


def _cofactors(rows: PolynomialMatrix) -> list[Cofactor]:
    """Return the non-zero terms of the expansion along the first row."""
    minors = {j: [row[:j] + row[j + 1 :] for row in rows[1:]] for j, e in enumerate(rows[0]) if e}
    return [Cofactor((-1) ** j, rows[0][j], m, _determinant(m)) for j, m in minors.items()]


def _determinant(rows: PolynomialMatrix) -> Polynomial:
    if len(rows) == 1:
        return rows[0][0]
    terms = (c.entry * c.determinant * Rational(c.sign) for c in _cofactors(rows))
    return sum(terms, Polynomial([]))


@rule
def eigenvalues(
    polynomial: Polynomial, matrix: Matrix | None, scales: Sequence[Real] | None
) -> Worked[Sequence[Real]]:
    """Find all the roots, largest first, each as often as it repeats."""
    entries = without_roots(matrix, scales).entries() if matrix else polynomial.coefficients
    factors = _factors(polynomial, entries)
    if missing := sum((f.degree - len(f.roots)) * f.multiplicity for f in factors):
        raise InputError(
            "%(count)s of the eigenvalues of this matrix are complex, and only real ones are "
            "worked here. Check the entries: a symmetric matrix always has real eigenvalues.",
            count=missing,
            fact=Message(
                "%(count)s of the eigenvalues are complex, and only real ones are worked here.",
                count=missing,
            ),
        )
    factors.sort(key=lambda factor: factor.roots[0], reverse=True)
    roots = [root for f in factors for root in f.roots for _ in range(f.multiplicity)]
    if len(factors) > 1:
        roots.sort(reverse=True)
    return Worked(
        tuple(roots),
        factors=factors,
        solutions=lambda: [_solution(f, roots) for f in factors if f.degree > 1],
        trace=lambda: matrix and matrix.trace(),
        root_sum=lambda: matrix and confirmed(total(roots), matrix.trace()),
    )


def _factors(polynomial: Polynomial, field: Sequence[Real]) -> list[Factor]:
    if has_parameters(polynomial.coefficients):
        return factorize_with_parameters(polynomial)
    factors = factorize(polynomial, [each for each in field if not has_parameters([each])])
    if has_parameters(field) and any(factor.degree > 2 for factor in factors):
        raise no_small_factors()
    return factors


def _solution(factor: Factor, all_roots: Sequence[Real]) -> Step[tuple[Real, ...]]:
    numbers = [
        next(number for number, other in enumerate(all_roots, start=1) if other is root)
        for root in factor.roots
    ]
    return (quadratic_formula if factor.degree == 2 else located_roots)(factor, numbers)


@rule
def quadratic_formula(factor: Factor, numbers: Sequence[int]) -> Worked[tuple[Real, ...]]:
    _, linear, constant = factor.polynomial.coefficients
    return Worked(
        factor.roots,
        root_sum=-linear,
        root_product=constant,
        discriminant=factor.discriminant,
    )


@rule
def located_roots(factor: Factor, numbers: Sequence[int]) -> Worked[tuple[Real, ...]]:
    by_hand = factor.degree <= LARGEST_HAND_ORDER
    return Worked(
        factor.roots,
        sign_changes=[_sign_change(factor, root) for root in factor.roots] if by_hand else [],
        trigonometric=_trigonometric_form(factor) if factor.degree == 3 else None,
    )


def _sign_change(factor: Factor, root: Real) -> SignChange:
    """Return the interval with the roundest ends that holds this root and no other."""
    for power in count(rounded(root, 1).adjusted(), -1):
        unit = Rational(10) ** power
        low = unit * int(rounded(root / unit, 0).to_integral(ROUND_FLOOR))
        low = low if low < root else low - unit
        high = low + unit
        if sum(low < other < high for other in factor.roots) == 1:
            break
    return SignChange(root, low, factor.polynomial(low), high, factor.polynomial(high))


def _trigonometric_form(cubic: Factor) -> dict[str, Real]:
    """Write the roots as middle + radius·cos(angle − 2πk/3), where cos(3·angle) = cosine."""
    middle = cubic.polynomial.coefficients[1] / -3
    _, _, linear, constant = cubic.polynomial.shifted(middle).coefficients
    radius = (linear / -3).sqrt() * 2
    cosine = constant * 3 / (linear * radius)
    angle = Ball(lambda bits: cosine.enclose(bits).acos() / 3)
    return {"middle": middle, "radius": radius, "cosine": cosine, "angle": angle}
