"""Polynomials whose coefficients hold square roots, against NumPy and SymPy."""

import random

import numpy
import pytest
import sympy

from stepwise.numbers import ONE, Polynomial, Rational, to_sympy
from stepwise.numbers.roots import factorize


def monic(degree, dice):
    def coefficient():
        return Rational(dice.choice((2, 3, 6))).sqrt() * dice.randint(1, 3) - dice.randint(-9, 9)

    return Polynomial([ONE, *(coefficient() for _ in range(degree))])


@pytest.mark.parametrize("seed", range(12))
def test_a_product_is_split_again_and_every_real_root_is_found(seed):
    dice = random.Random(seed)
    product = monic(3, dice) * monic(1 + seed % 3, dice)
    factors = factorize(product)
    assert len(factors) > 1
    roots = [root for factor in factors for root in factor.roots]
    expected = numpy.roots(list(map(float, product.coefficients)))
    real = sorted(expected[abs(expected.imag) < 1e-9].real)
    assert sorted(map(float, roots)) == pytest.approx(real)
    assert sorted(float(sympy.N(to_sympy(root))) for root in roots) == pytest.approx(real)
