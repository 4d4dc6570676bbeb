"""One entry of a table, whether text, a typed number or a Python object, as a number or a name."""

from numbers import Rational as PythonRational

from stepwise import limits
from stepwise.arithmetic import Rational, from_sympy
from stepwise.errors import InputError
from stepwise.reading import numbers
from stepwise.reading.arrays import Array, as_number, not_a_number
from stepwise.reading.expressions import parse_number
from stepwise.reading.numbers import Number
from stepwise.reading.tokens import plain

_MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "?"}
_TOO_LONG = 10**limits.NUMBER_DIGITS


def is_missing(cell: object) -> bool:
    return isinstance(cell, str | float | None) and text_of(cell).casefold() in _MISSING


def is_list(value: object) -> bool:
    """Whether `value` holds several values. NumPy's scalars have `ndim` 0."""
    if isinstance(value, Number | str | bytes):
        return False
    return isinstance(value, list | tuple | range) or len(getattr(value, "shape", ())) > 0


def text_of(cell: object) -> str:
    """The cell as a name or a label. A whole number has no decimals, however it was stored."""
    if cell is None:
        return ""
    if isinstance(cell, Number):
        return str(float(cell.value) if cell.integer is None else cell.integer)
    if isinstance(cell, int) and abs(cell) >= _TOO_LONG:
        raise numbers.too_many_digits()
    if is_list(cell) or isinstance(cell, dict):
        raise InputError("A single value must stand here, not a list.")
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell).strip()


def number_of(cell: object) -> Number:
    """A float is read by the shortest text that gives it back, so 0.1 is 1/10."""
    if isinstance(cell, str | float):
        return _from_text(str(cell))
    if isinstance(cell, Number | Array):
        return as_number(cell)
    if isinstance(cell, PythonRational) and not isinstance(cell, bool):
        numerator, denominator = int(cell.numerator), int(cell.denominator)
        if max(abs(numerator), denominator) >= _TOO_LONG:
            raise numbers.too_many_digits()
        return Number(Rational(numerator, denominator), "integer" if denominator == 1 else "exact")
    if hasattr(cell, "free_symbols") and not is_list(cell) and not getattr(cell, "is_Float", False):
        try:
            return Number(from_sympy(cell), "exact")
        except ValueError:
            raise not_a_number(str(cell)) from None
    return _from_text(text_of(cell))


def is_number(cell: object) -> bool:
    try:
        number_of(cell)
    except InputError:
        return False
    return True


def is_word(cell: object) -> bool:
    return not is_missing(cell) and not is_number(cell)


def _from_text(text: str) -> Number:
    if number := numbers.literal(text):
        return number
    if is_missing(text):
        raise InputError("The value is missing. Fill it in, or take the sample out.")
    if plain(text).lstrip("+-")[:1].isalpha() and not _starts_with_root(text):
        raise not_a_number(text)
    return parse_number(text)


def _starts_with_root(text: str) -> bool:
    return "sqrt" in text[:12].casefold() or "根" in text[:2]
