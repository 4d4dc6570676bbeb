"""Numbers, matrices and polynomials that stay exact, or else carry a bound on their error."""

from stepwise.numbers.ball import Ball
from stepwise.numbers.decimals import rounded, terminating, to_float
from stepwise.numbers.entries import entries_in, has_parameters, with_entries
from stepwise.numbers.logarithms import LogSum, exponential, logarithm
from stepwise.numbers.matrices.kinds import CONSTRUCTORS
from stepwise.numbers.matrices.matrix import Matrix
from stepwise.numbers.parameters.parametric import Parametric
from stepwise.numbers.polynomial import Polynomial
from stepwise.numbers.real import (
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
from stepwise.numbers.roots import Factor, Root, factorize
from stepwise.numbers.surd import Surd
from stepwise.numbers.symbolic import from_sympy, to_sympy

Matrix.constructors = CONSTRUCTORS

__all__ = [
    "ONE",
    "UNBOUNDED",
    "ZERO",
    "Ball",
    "Exactness",
    "Factor",
    "LogSum",
    "Matrix",
    "Parametric",
    "Polynomial",
    "Rational",
    "Real",
    "Root",
    "Surd",
    "confirmed",
    "content",
    "dot",
    "entries_in",
    "exponential",
    "factorize",
    "from_sympy",
    "has_parameters",
    "logarithm",
    "rounded",
    "terminating",
    "to_float",
    "to_sympy",
    "total",
    "with_entries",
]
