"""The grammar of a polynomial, expanded or factored. It extends the grammar of a number."""

import operator
import re
from functools import reduce
from itertools import dropwhile, zip_longest

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.numbers import ONE, ZERO
from stepwise.syntax import literals
from stepwise.syntax.arrays import Array, Value, as_number
from stepwise.syntax.expressions import FACTOR_STARTS, ExpressionParser
from stepwise.syntax.literals import Number

UNKNOWN = re.compile(r"\\?lam[bd]{1,2}a|[λ𝛌𝜆𝝀]|(?<![a-zA-Z\\])[xtlL𝑥](?![a-zA-Z])")

# Coefficients that nobody wrote. They leave the others as written: 8.59 in 8.59λ stays a decimal.
_ZERO = Number(ZERO, "exact")
_ONE = Number(ONE, "exact")


def parse_polynomial(text: str) -> Array:
    """Return the coefficients, from the highest power down."""
    if len(set(UNKNOWN.findall(text))) > 1:
        raise InputError("The polynomial has more than one unknown. Write it in λ alone.")
    rising = _coefficients(_PolynomialParser(UNKNOWN.sub("λ ", text)).parse())
    falling = list(dropwhile(lambda number: not number.value, rising[::-1]))
    return Array(tuple(falling or [_ZERO]))


class _PolynomialParser(ExpressionParser):
    """Parses a polynomial into an array of its coefficients, from the constant up."""

    def atom(self) -> Value:
        return Array((_ZERO, _ONE)) if self.accept("λ") else super().atom()

    def factor_follows(self, value: Value) -> bool:
        return self.token.text == "λ" or self.token.text in FACTOR_STARTS

    def add(self, left: Value, right: Value) -> Value:
        pairs = zip_longest(_coefficients(left), _coefficients(right), fillvalue=_ZERO)
        return _value([_sum(*pair) for pair in pairs])

    def multiply(self, left: Value, right: Value) -> Value:
        first, second = _coefficients(left), _coefficients(right)
        product = [_ZERO] * (len(first) + len(second) - 1)
        if len(product) > limits.EIGEN_ORDER + 1:
            raise InputError(
                "A polynomial may have at most degree %(limit)s.", limit=limits.EIGEN_ORDER
            )
        for i, one in enumerate(first):
            for j, other in enumerate(second):
                product[i + j] = _sum(product[i + j], _product(one, other))
        return _value(product)

    def exponentiate(self, base: Value, exponent: Number) -> Value:
        if not isinstance(base, Array):
            return super().exponentiate(base, exponent)
        times = exponent.integer
        if times is None or not 1 <= times <= limits.EIGEN_ORDER:
            raise InputError(
                "A power of the unknown must be a whole number from 1 to %(limit)s.",
                limit=limits.EIGEN_ORDER,
            )
        factors: list[Value] = [base] * times
        return reduce(self.multiply, factors)


def _coefficients(value: Value) -> list[Number]:
    return list(map(as_number, value.items if isinstance(value, Array) else [value]))


def _value(coefficients: list[Number]) -> Value:
    return Array(tuple(coefficients)) if len(coefficients) > 1 else coefficients[0]


def _sum(left: Number, right: Number) -> Number:
    if _ZERO in (left, right):
        return right if left == _ZERO else left
    return literals.combined(operator.add, left, right)


def _product(left: Number, right: Number) -> Number:
    if _ZERO in (left, right):
        return _ZERO
    if _ONE in (left, right):
        return right if left == _ONE else left
    return literals.combined(operator.mul, left, right)
