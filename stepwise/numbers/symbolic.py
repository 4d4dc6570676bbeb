"""To and from SymPy's expressions, which is how Python users see exact values."""

from math import prod

import sympy
from flint import arb

from stepwise.numbers.decimals import UNSEEN
from stepwise.numbers.logarithms import LogSum
from stepwise.numbers.real import ONE, UNBOUNDED, Exactness, Rational, Real, total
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
    if isinstance(value, LogSum):
        terms = (to_sympy(c) * sympy.log(to_sympy(x)) for c, x in value.logarithms)
        return sympy.Add(to_sympy(value.constant), *terms)
    if value.is_exact:
        return sympy.Add(
            *(
                sympy.Mul(
                    to_sympy(Rational(fraction)),
                    sympy.sqrt(whole),
                    *(sympy.sqrt(to_sympy(radicand)) for radicand in nested),
                )
                for (whole, nested), fraction in value.terms.items()
            )
        )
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


def _known_digits(ball: arb) -> int:
    return int(ball.rel_accuracy_bits()) * 3 // 10 - 1


def from_sympy(expression: sympy.Expr) -> Real:
    """Raises ValueError unless the expression is built from fractions and square roots."""
    if expression.is_Rational:
        return Rational(int(expression.p), int(expression.q))
    if expression.is_Add:
        return total(map(from_sympy, expression.args))
    if expression.is_Mul:
        return prod(map(from_sympy, expression.args), start=ONE)
    if expression.is_Pow and expression.exp.is_Rational and expression.exp.q <= 2:
        base = from_sympy(expression.base)
        return (base.sqrt() if expression.exp.q == 2 else base) ** int(expression.exp.p)
    raise ValueError("not built from fractions and square roots")
