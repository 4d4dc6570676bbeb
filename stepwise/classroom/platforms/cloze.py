"""The syntax of the fields in Moodle's Cloze questions."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import isfinite, lcm

# Moodle stores a question's total with five digits before the point.
_LARGEST_TOTAL = 90_000
_WRITTEN_DECIMALS = 5
# Moodle decodes the entities in a field once, before it shows what is left as HTML.
_IN_A_FIELD = str.maketrans({"&": "&amp;", "}": r"\}", "~": "&#126;"})


def numerical(
    weight: int, right: float, tolerance: float, wrong: Iterable[tuple[float, str]]
) -> str:
    """Return a number field. Wrong values have HTML feedback, and are dropped if they overlap."""

    def interval(value: float) -> str:
        return f"{round(value, _WRITTEN_DECIMALS) + 0.0:.{_WRITTEN_DECIMALS}f}:{tolerance:g}"

    taken, alternatives = [right], [f"={interval(right)}"]
    least_gap = 2 * (tolerance + 10**-_WRITTEN_DECIMALS)
    for value, feedback in wrong:
        if isfinite(value) and all(abs(value - other) > least_gap for other in taken):
            taken.append(value)
            alternatives.append(f"%0%{interval(value)}#{feedback.translate(_IN_A_FIELD)}")
    return _field(weight, "NUMERICAL", alternatives)


def menu(weight: int, choices: Sequence[str], right: int) -> str:
    """Return a drop-down field. The choices are HTML."""
    alternatives = [
        ("=" if index == right else "%0%") + choice.translate(_IN_A_FIELD)
        for index, choice in enumerate(choices)
    ]
    return _field(weight, "MULTICHOICE", alternatives)


def _field(weight: int, kind: str, alternatives: Sequence[str]) -> str:
    return f"{{{weight}:{kind}:{'~'.join(alternatives)}}}"


def whole_weights(marks: Sequence[float], field_counts: Sequence[int]) -> list[int]:
    """Return each part's weight per field, scaled to the whole numbers that Moodle requires."""
    stated = [Fraction(mark).limit_denominator(10**6) for mark in marks]
    shares = [mark / count for mark, count in zip(stated, field_counts, strict=True)]
    scale = min(lcm(*(share.denominator for share in shares)), _LARGEST_TOTAL / sum(stated))
    return [max(1, round(share * scale)) for share in shares]
