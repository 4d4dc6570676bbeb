from functools import reduce
from operator import mul
from random import Random

import numpy as np
import pytest
import sympy
from methods.references import assert_close, seeds

from stepwise.numbers import Matrix, Polynomial, factorize, from_sympy

x = sympy.Symbol("x")


def polynomial(text):
    return Polynomial(map(from_sympy, sympy.Poly(sympy.sympify(text), x).all_coeffs()))


@pytest.mark.parametrize(
    "factors",
    [
        ["x - 1", "x - 1", "x**2 - 2", "x**3 - 3*x + 1"],
        ["x - sqrt(2)", "x - sqrt(3)", "x - 1"],
        ["x - sqrt(2)", "x - sqrt(2)", "x**3 - 5*x + sqrt(3)"],
        ["x**2 - sqrt(2)*x - 3", "x**2 - sqrt(3)*x - sqrt(5)"],
        ["x - sqrt(6)", "x**3 - 3*x + 1"],
        ["x - sqrt(6)", "x + sqrt(10)", "x - sqrt(15)", "x"],
    ],
)
def test_factoring_over_square_roots(factors):
    expected = list(map(polynomial, factors))
    product = reduce(mul, expected)
    found = [f for f in factorize(product) for _ in range(f.multiplicity)]
    assert len(found) == len(expected)
    assert all([f.polynomial for f in found].count(p) == expected.count(p) for p in expected)
    roots = [np.roots(list(map(float, p.coefficients))) for p in expected]
    assert_close(sorted(float(root) for f in found for root in f.roots), np.sort(np.hstack(roots)))


@seeds(12)
def test_matrices_against_numpy(seed):
    random, order = Random(seed), 2 + seed % 3
    radicands = (1, 2, 3) if seed % 2 else (1,)
    entries = sympy.Matrix(
        order, order, lambda *_: random.randint(-4, 4) * sympy.sqrt(random.choice(radicands))
    ) + 30 * sympy.eye(order)
    matrix = Matrix.of(map(from_sympy, row) for row in entries.tolist())
    array = np.array(entries, float)
    assert_close(list(map(float, matrix.characteristic_polynomial().coefficients)), np.poly(array))
    assert_close(float(matrix.determinant()), np.linalg.det(array))
    assert matrix @ matrix.inverse() == Matrix.identity(order)
    flat = matrix.take_rows([0, *range(order - 1)])
    [null] = flat.null_space()
    assert flat.rank() == order - 1
    assert (flat @ null).is_zero()
