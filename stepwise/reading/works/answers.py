"""Reads the value on one side of an equation, and the precision of each of its numbers."""

import re
from functools import lru_cache
from itertools import pairwise
from math import isfinite

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.places import excerpt, listing
from stepwise.core.quantities import Freedom
from stepwise.core.registry import RESULTS
from stepwise.core.work import Written
from stepwise.numbers import UNBOUNDED, ZERO
from stepwise.reading.names import Target
from stepwise.reading.printouts import check_unabridged
from stepwise.reading.tables.labels import split_names
from stepwise.reading.works.lines import is_value, masked
from stepwise.reading.works.polynomials import UNKNOWN, parse_polynomial
from stepwise.syntax.arrays import Array, Value, as_number
from stepwise.syntax.brackets import parse_value
from stepwise.syntax.expressions import parse_number
from stepwise.syntax.tokens import name_key

Rows = tuple[tuple[Written, ...], ...]

_MAY_BE_UNBOUNDED = ("eigenvalues", "criterion", "separability")
_FLOAT_DIGITS = 300
_LARGEST_IDENTITY = 10
_INFINITY = re.compile(r"\+?(?:∞|\\infty|\b(?:[iI]nf(?:inity)?|oo)\b|[无無][穷窮]大?)")
_AND = re.compile(r",? (?:and|or) |[和或]")
_BOTH_SIGNS = re.compile(r"(±|\\pm(?![a-zA-Z])|\+/-)|∓|\\mp(?![a-zA-Z])")
_DIAGONAL = re.compile(r"(?:\\(?:operatorname|mathrm|text)\{diag\}|\\?diag)\s*")
_TIGHT_COMMA = re.compile(r"\d(?:,|\{,\})\d")
_DECIMAL_COMMAS = re.compile(r"\d,\d+%?, +-?\d|\d%?, +-?\d+,\d|\d,0\d|\d\{,\}\d")
_COMMA_COLUMN = re.compile(r"[(\[]?-?\d+(?:,\d+)?%?(?: ?; *-?\d+(?:,\d+)?%?)+[)\]]?")
_COMMA_PAIR = re.compile(r"-?(\d+),\d+%?")
_IDENTITY = r"(-?[^-+]*?)\s?[*·×]?\s?(?:[IE]|\\math[a-z]+\{[IE]\})"
_TIES = ("tie", "tied", "none", "null", "平局", "平手", "无法判定", "無法判定")


def trimmed(text: str) -> str:
    """Strip the punctuation that ends a sentence, and the stars that make Markdown bold."""
    return text.removesuffix("\\\\").strip("* ").rstrip(".,;。…✓✔ \n")


def values_of(text: str, targets: tuple[Target, ...]) -> list[Value]:
    """Parse the text into one value for each target."""
    check_unabridged(text)
    text = _AND.sub(", ", _INFINITY.sub("oo", text))
    if _BOTH_SIGNS.search(text):
        return _with_both_signs(text, targets)
    if len(targets) == 1:
        return [_value(text, targets[0])]
    if len(parts := listed(text)) == len(targets):
        return list(map(_value, parts, targets))
    value = parse_value(text)
    if isinstance(value, Array) and value.is_vector and len(value.items) == len(targets):
        return list(value.items)
    raise InputError(
        "There are %(count)s names, but not as many values. Give each name a line of its own.",
        count=len(targets),
    )


def listed(text: str) -> list[str]:
    cuts = [-1, *(comma.start() for comma in re.finditer("[,;]", masked(text))), len(text)]
    return [text[start + 1 : end] for start, end in pairwise(cuts)]


def _with_both_signs(text: str, targets: tuple[Target, ...]) -> list[Value]:
    upper = _BOTH_SIGNS.sub(lambda sign: "+" if sign[1] else "-", text)
    lower = _BOTH_SIGNS.sub(lambda sign: "-" if sign[1] else "+", text)
    first = targets[0]
    quantity = RESULTS[first.key]
    if quantity.freedom & (Freedom.SIGN | Freedom.AXIS) and _turns_whole_vectors(
        text, len(targets)
    ):
        return values_of(upper, targets)
    if len(targets) == 2:
        return [_value(upper, first), _value(lower, targets[1])]
    if len(targets) == 1 and quantity.shape == "numbers" and not first.is_part:
        both = zip(listed(upper), listed(lower), strict=True)
        return [Array(tuple(parse_number(each) for pair in both for each in dict.fromkeys(pair)))]
    raise InputError("The ± gives two values here. Write each on a line of its own.")


def _turns_whole_vectors(text: str, count: int) -> bool:
    """Return whether each ± applies to a whole vector, as in ±(1, 2), ±(2, -1)."""
    parts = [part.strip() for part in listed(text)]
    signed = [part for part in parts if _BOTH_SIGNS.match(part)]
    if len(parts) < count or len(signed) < len(_BOTH_SIGNS.findall(text)):
        return False
    return all(isinstance(parse_value(_BOTH_SIGNS.sub("", part)), Array) for part in signed)


def split_pair(text: str, targets: tuple[Target, ...]) -> str:
    """Rewrite 0,5 as two entries where a vector is expected."""
    shape = RESULTS[targets[0].key].shape
    is_vector = shape == "vectors" or (shape == "vector" and not targets[0].is_part)
    is_pair = is_vector and len(targets) == 1 and re.fullmatch(r"0,(?:0|[1-9]\d*)", text)
    return text.replace(",", ", ") if is_pair else text


def without_identity(text: str, target: Target, order: int) -> str:
    """Rewrite a multiple of the identity, such as 0.5I, as diag(…)."""
    is_square = RESULTS[target.key].shape in ("matrix", "matrices") and not target.entry
    match = is_square and target.key != "gram" and re.fullmatch(_IDENTITY, text)
    if not match or not is_value(match[1]) or order > _LARGEST_IDENTITY:
        return text
    factor = match[1] if match[1].strip("-") else f"{match[1]}1"
    return f"diag({', '.join([factor] * order)})"


@lru_cache(maxsize=2048)  # a class writes the same values again and again
def _value(text: str, target: Target) -> Value:
    text, shape = text.strip(), RESULTS[target.key].shape
    if not text:
        raise InputError("The value is missing after the last sign of equality.")
    if shape == "polynomial" and UNKNOWN.search(text):
        return parse_polynomial(text)
    if _TIGHT_COMMA.search(text) and _may_have_decimal_commas(text, target):
        raise InputError(
            '"%(text)s" is ambiguous: a comma may mark decimals or part entries. Write decimals '
            "with a point, and a space after a comma between entries.",
            text=excerpt(text),
        )
    if diagonal := _DIAGONAL.match(text):
        entries = parse_value(text[diagonal.end() :])
        return entries if shape == "numbers" else _diagonal_matrix(entries)
    if is_one_number(target) and text != "oo" and not re.search(r"[,;\[\n]|\\begin", text):
        return parse_number(text)  # here a space is no separator, as in 37/2 +√565/2
    return parse_value(text)


def is_one_number(target: Target) -> bool:
    shape = RESULTS[target.key].shape
    return bool(shape == "number" or target.entry or (shape == "numbers" and target.is_part))


def without_decimal_commas(text: str, target: Target) -> str:
    """Turn decimal commas into points. In (1,2) or [6,4; 4,6] a comma still separates entries."""
    if target.key == "new_class" or re.search(r"\d,\d+,\d|\d\.\d", text):
        return text
    if _COMMA_PAIR.fullmatch(text) and not is_one_number(target):
        return text
    is_spaced = re.search(r"\d,\d+(?: +-?\d| *[(\[λ])|\d +-?\d+,\d", text)
    if is_spaced or _may_have_decimal_commas(text, target):
        return re.sub(r"(?<=\d),(?=\d)", ".", text)
    return text


def _may_have_decimal_commas(text: str, target: Target) -> bool:
    shape = RESULTS[target.key].shape
    if is_one_number(target):
        return bool(_TIGHT_COMMA.search(masked(text)))
    if "." in text:
        return False
    if pair := _COMMA_PAIR.fullmatch(text):
        is_list = target.key == "eigenvalues" or (shape == "vector" and not target.is_part)
        return pair[1] == "0" or not (is_list or shape == "vectors")
    is_flat = shape in ("vector", "numbers") or (shape in ("vectors", "scores") and target.is_part)
    return bool(_DECIMAL_COMMAS.search(text) or (is_flat and _COMMA_COLUMN.fullmatch(text)))


def _diagonal_matrix(entries: Value) -> Value:
    if not isinstance(entries, Array):
        return entries
    size, zero = len(entries.items), parse_number("0")
    if size > limits.EIGEN_ORDER:
        raise InputError("diag may have at most %(limit)s entries.", limit=limits.EIGEN_ORDER)
    return Array(
        tuple(
            Array((zero,) * i + (entry,) + (zero,) * (size - i - 1))
            for i, entry in enumerate(entries.items)
        )
    )


def matrices_of(value: Value, target: Target, is_rough: bool) -> list[Rows]:
    """Return the rows of each matrix in the value. Only a list of matrices has several."""
    matrices = _matrices(value, target, is_rough)
    entries = (entry for rows in matrices for row in rows for entry in row)
    if target.key not in _MAY_BE_UNBOUNDED and any(e.value is UNBOUNDED for e in entries):
        raise InputError("Only an eigenvalue or a criterion can be infinite. Write a number.")
    return matrices


def _matrices(value: Value, target: Target, is_rough: bool) -> list[Rows]:
    if not isinstance(value, Array):
        return [((_written(value, is_rough),),)]
    inner = [item for item in value.items if isinstance(item, Array) and not item.is_vector]
    if inner and len(inner) == len(value.items):
        lists_matrices = RESULTS[target.key].shape == "matrices" and not target.is_part
        if lists_matrices or not all(item.is_column for item in inner):
            return [_rows(item, is_rough) for item in inner]
        value = Array(tuple(item.transposed().items[0] for item in inner))
    return [_rows(value, is_rough)]


def _rows(array: Array, is_rough: bool) -> Rows:
    rows = tuple(tuple(_written(entry, is_rough) for entry in row.items) for row in array.rows())
    if not rows[0]:
        raise InputError("The brackets are empty. Write the entries between them.")
    return rows


def _written(entry: Value, is_rough: bool) -> Written:
    if isinstance(entry, str) and entry == "oo":
        return Written(UNBOUNDED)
    number = as_number(entry)
    is_huge = number.size > _FLOAT_DIGITS and not isfinite(float(number.value))
    if is_huge or not isfinite(number.uncertainty):
        raise InputError("A number is too large to be checked. Look at its exponent.")
    if number.form in ("exact", "computed"):
        return Written(number.value, number.form, number.spread)
    return Written(number.value, "decimal" if is_rough else number.form, number.unit)


def diagonal_of(rows: Rows) -> Rows:
    """Return a diagonal matrix as one row, and anything else unchanged."""
    is_diagonal = len(rows) == len(rows[0]) and all(
        i == j or entry.value == ZERO for i, row in enumerate(rows) for j, entry in enumerate(row)
    )
    return (tuple(row[i] for i, row in enumerate(rows)),) if is_diagonal else rows


def labels_of(text: str, classes: tuple[str, ...]) -> tuple[str | None, ...]:
    """Return each new point's class, in the problem's own spelling. None is a tie."""
    known: dict[str, str | None] = dict.fromkeys(_TIES)
    known |= {name_key(label).rstrip("."): label for label in classes}
    known |= {label: label for label in classes}
    if all(label == str(place) for place, label in enumerate(classes, start=1)):
        known |= dict(zip("一二三四五六", classes, strict=False))
    bare = re.sub(r"(?i)(?:\bclass|\\omega|ω|[类類][别別]?|第)[\s_]*", "", text)
    bare = re.sub(r"\{(\w+)\}", r"\1", bare.translate(str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")))
    for names in ([text], split_names(text), [bare], split_names(_AND.sub(", ", bare))):
        spellings = [name if name in known else name_key(name) for name in names]
        if spellings and all(spelling in known for spelling in spellings):
            return tuple(known[spelling] for spelling in spellings)
    raise InputError(
        '"%(text)s" does not name classes. Write "tie" or one of: %(classes)s.',
        text=excerpt(text),
        classes=listing(classes),
    )
