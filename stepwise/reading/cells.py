"""One entry of a table, whether text, a typed number or a Python object, as a number or a name."""

import re
from functools import lru_cache
from numbers import Rational as PythonRational

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.places import excerpt
from stepwise.numbers import Rational, from_sympy
from stepwise.syntax import literals
from stepwise.syntax.arrays import Array, as_number, not_a_number
from stepwise.syntax.expressions import parse_number
from stepwise.syntax.literals import Number
from stepwise.syntax.parameters import declared, spellings
from stepwise.syntax.tokens import plain

_MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "?"}
# A spreadsheet's error, or a formula that was saved without its value.
_FAILED = r"#[A-Z/0_]+[!?]|#{3,}|Err:\d+|=.+"
_FAULTY_NUMBER = re.compile(rf"[-+$€£¥<>~≈ ]*[\d.,]+\D*|{_FAILED}")
_SAVED_DIGITS = 18
_TOO_LONG = 10**limits.NUMBER_DIGITS


def check_cell_count(count: int) -> None:
    if count > limits.CELLS:
        raise too_many_cells()


def too_many_cells() -> InputError:
    return InputError(
        "The data may have at most %(limit)s cells. Keep fewer samples or features.",
        limit=f"{limits.CELLS:,}",
    )


def is_missing(cell: object) -> bool:
    if not isinstance(cell, str | float | None):
        return False
    text = text_of(cell)
    return text.casefold() in _MISSING and text != "Na"  # sodium


def is_list(value: object) -> bool:
    """Return whether `value` holds several values. NumPy's scalars have `ndim` 0."""
    if isinstance(value, Number | str | bytes):
        return False
    return isinstance(value, list | tuple | range) or len(getattr(value, "shape", ())) > 0


def text_of(cell: object) -> str:
    """Return the cell as text. A whole number has no decimals, however it was stored."""
    if cell is None:
        return ""
    if isinstance(cell, Number):
        return str(float(cell.value) if cell.integer is None else cell.integer)
    if isinstance(cell, int) and abs(cell) >= _TOO_LONG:
        raise literals.too_many_digits()
    if is_list(cell) or isinstance(cell, dict):
        raise InputError("A single value must stand here, not a list.")
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell).strip()


def number_of(cell: object) -> Number:
    """Return the cell as a number. A float is read by its shortest text, so 0.1 is 1/10."""
    if isinstance(cell, (str, float)):  # a tuple is quicker than a union, and cells are many
        return _with_parameters(str(cell)) if declared() else _from_text(str(cell))
    if isinstance(cell, Number | Array):
        return as_number(cell)
    if isinstance(cell, PythonRational) and not isinstance(cell, bool):
        numerator, denominator = int(cell.numerator), int(cell.denominator)
        if max(abs(numerator), denominator) >= _TOO_LONG:
            raise literals.too_many_digits()
        return Number(Rational(numerator, denominator), "integer" if denominator == 1 else "exact")
    if hasattr(cell, "free_symbols") and not is_list(cell) and not getattr(cell, "is_Float", False):
        try:
            return Number(from_sympy(cell, declared()), "exact")
        except InputError:
            raise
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


def is_name(cell: object) -> bool:
    """Return whether the cell is meant as text, unlike a faulty number such as 1O, $5 or 12 kg."""
    return is_word(cell) and not _FAULTY_NUMBER.fullmatch(plain(text_of(cell)))


def _with_parameters(text: str) -> Number:
    if re.search(spellings(tuple(declared())), text):
        return parse_number(text)
    return _from_text(text)


@lru_cache(maxsize=1 << 12)  # a survey meets the same few values again and again
def _from_text(text: str) -> Number:
    if number := literals.literal(text):
        if number.size > _SAVED_DIGITS and "e" in text and f"{float(text):.18e}" == text:
            return _from_text(repr(float(text)))  # numpy.savetxt spells out a float's noise
        return number
    if is_missing(text):
        raise InputError("The value is missing. Fill it in, or take the sample out.")
    text = plain(text).strip()
    if re.fullmatch(_FAILED, text):
        raise InputError(
            '"%(text)s" is an error, or a formula without a value. Mend it in a spreadsheet '
            "program, and save the file again.",
            text=excerpt(text),
        )
    if re.fullmatch(r"\([\d.,]+%?\)", text):
        raise InputError(
            '"%(text)s" is ambiguous: accountants write negative numbers so. '
            "Take out the brackets, and write a minus sign if it is one.",
            text=excerpt(text),
        )
    # A date or a range would otherwise be worked out as a difference or a quotient.
    is_date = re.fullmatch(r"\d+(?:-\d+)+|\d+/\d+/\d+", text)
    is_text = text[:1].isalpha() and not re.match(r"(?i)(\w+\.)?sqrt|根", text)
    if is_date or is_text or text[:1] == "#":
        raise not_a_number(text)
    return parse_number(text)
