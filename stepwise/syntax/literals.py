"""A number together with how it was written, and arithmetic that stays within the limits."""

import math
import operator
import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.places import excerpt
from stepwise.numbers import Rational, Real, has_parameters, logarithm

LITERAL = r"(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?(?:[eE]([-+]?[0-9]+))?"
SIGNED_LITERAL = re.compile(r"([-+]?)" + LITERAL)


class Number(NamedTuple):
    """A typed number. A literal, with any sign or % sign, has the form `integer` or `decimal`.

    Anything else is `exact` (2/5, 1/√2), or `computed` where a decimal went into it (1/1.41).
    """

    value: Real
    form: Literal["integer", "decimal", "exact", "computed"]
    places: int = 0  # a literal's last digit is worth 10^-places: 3 for 0.821 and for 82.1%
    percent: bool = False
    size: int = 1  # a bound on the value's digits, known before the value is computed
    roots: int = 0  # how many square roots went into it
    spread: float = 0.0  # how far off a `computed` value may be

    @property
    def unit(self) -> float:
        """The place value of a literal's last digit."""
        return float(f"1e{-self.places}")

    @property
    def uncertainty(self) -> float:
        """A decimal may be off by a unit in its last place. A whole number is exact."""
        return self.unit if self.form == "decimal" else self.spread

    @property
    def has_decimals(self) -> bool:
        return self.form in ("decimal", "computed")

    @property
    def integer(self) -> int | None:
        """The value, if it is whole."""
        value = self.value
        return value.numerator if isinstance(value, Rational) and value.denominator == 1 else None


def literal(text: str) -> Number | None:
    """The exact value of a plain number such as -12, .69 or 1e-3; None for other text."""
    match = SIGNED_LITERAL.fullmatch(text)
    if match is None:
        return None
    sign, whole, decimals, exponent = match.groups("")
    digits = whole + decimals
    if len(digits) + len(exponent) > limits.NUMBER_DIGITS:
        raise too_many_digits()
    shift = int(exponent or 0)
    if abs(shift) > limits.EXPONENT:
        raise _exponent_too_large(exponent)
    places = len(decimals) - shift
    numerator = int(sign + digits)
    value = Rational(numerator, 10**places) if places >= 0 else Rational(numerator * 10**-places)
    form: Literal["decimal", "integer"] = "decimal" if decimals or exponent else "integer"
    return Number(value, form, places, False, len(digits) + abs(shift))


def too_many_digits() -> InputError:
    return InputError(
        "A number may have at most %(limit)s digits. Round it.", limit=limits.NUMBER_DIGITS
    )


def negated(number: Number) -> Number:
    return number._replace(value=-number.value)


def as_percent(number: Number) -> Number:
    if number.percent:
        raise InputError("A number may have only one percent sign.")
    return number._replace(
        value=number.value / 100, places=number.places + 2, percent=True, spread=number.spread / 100
    )


def combined(operation: Callable[[Real, Real], Real], left: Number, right: Number) -> Number:
    def spread(result: float) -> float:
        if operation in (operator.add, operator.sub):
            return left.uncertainty + right.uncertainty
        if operation is operator.truediv:
            return (left.uncertainty + result * right.uncertainty) / _magnitude(right)
        most = _magnitude(left) + left.uncertainty
        return most * right.uncertainty + _magnitude(right) * left.uncertainty

    size = left.size + right.size
    return _computed(lambda: operation(left.value, right.value), spread, size, left, right)


def square_root(number: Number) -> Number:
    if number.value < 0:
        raise InputError("The square root of a negative number is not real.")

    def spread(root: float) -> float:
        least = math.sqrt(max(_magnitude(number) - number.uncertainty, 0))
        return number.uncertainty / (root + least) if root else math.sqrt(number.uncertainty)

    rooted = number._replace(roots=number.roots + 1)
    return _computed(number.value.sqrt, spread, number.size, rooted)


def natural_logarithm(number: Number) -> Number:
    if not number.value > 0:
        raise InputError("Only a positive number has a logarithm.")

    def spread(_: float) -> float:
        return number.uncertainty / _magnitude(number)

    return _computed(lambda: logarithm(number.value), spread, number.size, number)


def power(base: Number, exponent: Number) -> Number:
    fraction = exponent.value
    if not isinstance(fraction, Rational) or fraction.denominator > 2:
        raise InputError("Only whole powers and square roots can be read. Write a decimal instead.")
    times = fraction.numerator
    if abs(times) > limits.EXPONENT:
        raise _exponent_too_large(str(times))
    root = square_root(base) if fraction.denominator == 2 else base

    def spread(result: float) -> float:
        return abs(times) * result * root.uncertainty / _magnitude(root)

    return _computed(lambda: root.value**times, spread, root.size * max(abs(times), 1), root)


def _magnitude(number: Number) -> float:
    """The absolute value, kept off zero so that it can divide."""
    return abs(float(number.value)) or math.ulp(0)


def _computed(
    compute: Callable[[], Real], spread: Callable[[float], float], size: int, *operands: Number
) -> Number:
    """Compute a result within the limits. `spread` maps its magnitude to its uncertainty."""
    if size > limits.EXPRESSION_DIGITS:
        raise InputError(
            "The expression would grow past %(limit)s digits. Write its value instead.",
            limit=limits.EXPRESSION_DIGITS,
        )
    roots = sum(operand.roots for operand in operands)
    if roots > limits.SQUARE_ROOTS:
        raise InputError(
            "A number may have at most %(limit)s square roots. Write a decimal instead.",
            limit=limits.SQUARE_ROOTS,
        )
    try:
        value = compute()
    except ZeroDivisionError:
        raise InputError("This divides by zero.") from None
    if any(operand.has_decimals for operand in operands):
        is_plain = not has_parameters([value, *(operand.value for operand in operands)])
        reach = spread(abs(float(value))) if is_plain else 0.0
        return Number(value, "computed", size=size, roots=roots, spread=reach)
    return Number(value, "exact", size=size, roots=roots)


def _exponent_too_large(exponent: str) -> InputError:
    return InputError(
        "The exponent %(exponent)s is past the limit of ±%(limit)s. Rescale the values.",
        exponent=excerpt(exponent),
        limit=limits.EXPONENT,
    )
