"""Numbers, matrices and polynomials that stay exact, or else know how wrong they can be."""

from stepwise.arithmetic.ball import Ball
from stepwise.arithmetic.decimals import rounded, terminating, to_float
from stepwise.arithmetic.matrix import Matrix
from stepwise.arithmetic.polynomial import Polynomial
from stepwise.arithmetic.real import (
    ONE,
    UNBOUNDED,
    ZERO,
    Exactness,
    Rational,
    Real,
    confirmed,
    content,
    dot,
    total,
)
from stepwise.arithmetic.roots import Factor, Root, factorize
from stepwise.arithmetic.surd import Surd
from stepwise.arithmetic.symbolic import from_sympy, to_sympy

__all__ = [
    "ONE",
    "UNBOUNDED",
    "ZERO",
    "Ball",
    "Exactness",
    "Factor",
    "Matrix",
    "Polynomial",
    "Rational",
    "Real",
    "Root",
    "Surd",
    "confirmed",
    "content",
    "dot",
    "factorize",
    "from_sympy",
    "rounded",
    "terminating",
    "to_float",
    "to_sympy",
    "total",
]
