"""To and from SymPy's expressions, which is how Python users see exact values."""

from collections.abc import Mapping
from math import prod

import sympy
from flint import arb

from stepwise.numbers.decimals import UNSEEN
from stepwise.numbers.logarithms import LogSum
from stepwise.numbers.parameters.parametric import Parametric
from stepwise.numbers.real import ONE, UNBOUNDED, Exactness, Radical, Rational, Real, total
from stepwise.numbers.roots import Root

ENCLOSED_DIGITS = 100


def to_sympy(value: Real) -> sympy.Expr:
    """Return the exact value if it has a closed form, else a `Float` of its known digits or NaN."""
    if value is UNBOUNDED:
        return sympy.oo
    if isinstance(value, Rational):
        return sympy.Rational(value.numerator, value.denominator)
    if isinstance(value, Root):
        polynomial = sympy.Poly([int(c) for c in value.minimal[::-1]], sympy.Symbol("x"))
        return sympy.CRootOf(polynomial, value.index)
    if isinstance(value, Parametric):
        return sympy.Add(*(x.as_expr() * _root(radical) for radical, x in value.parts.items()))
    if isinstance(value, LogSum):
        terms = (to_sympy(c) * sympy.log(to_sympy(x)) for c, x in value.logarithms)
        return sympy.Add(to_sympy(value.constant), *terms)
    if value.is_exact:
        return sympy.Add(*(to_sympy(Rational(x)) * _root(r) for r, x in value.terms.items()))
    if value.exactness is Exactness.FLOAT:
        ball = value.accurate_ball()
        if ball.is_zero():
            return sympy.Integer(0)
        if _known_digits(ball) < 1:
            return sympy.Float(0) if abs(ball) < UNSEEN else sympy.nan
    else:
        for ball in value.enclosures():
            if _known_digits(ball) >= ENCLOSED_DIGITS:
                break
        if 0 in ball:
            return sympy.Integer(0)
    digits = min(max(_known_digits(ball), 1), ENCLOSED_DIGITS)
    return sympy.Float(ball.mid().str(digits, radius=False), digits)


def _root(radical: Radical) -> sympy.Expr:
    whole, nested = radical
    return sympy.Mul(sympy.sqrt(whole), *(sympy.sqrt(to_sympy(each)) for each in nested))


def _known_digits(ball: arb) -> int:
    return int(ball.rel_accuracy_bits()) * 3 // 10 - 1


def from_sympy(expression: sympy.Expr, parameters: Mapping[str, Real] = {}) -> Real:
    """Raises ValueError unless it is built from fractions, the parameters and square roots."""
    if expression.is_Rational:
        return Rational(int(expression.p), int(expression.q))
    if expression.is_Symbol and expression.name in parameters:
        return parameters[expression.name]
    parts = (from_sympy(each, parameters) for each in expression.args)
    if expression.is_Add:
        return total(parts)
    if expression.is_Mul:
        return prod(parts, start=ONE)
    if expression.is_Pow and expression.exp.is_Rational and expression.exp.q <= 2:
        base = next(parts)
        return (base.sqrt() if expression.exp.q == 2 else base) ** int(expression.exp.p)
    raise ValueError("not built from fractions and square roots")
