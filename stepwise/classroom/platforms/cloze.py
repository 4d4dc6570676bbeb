"""The syntax of the fields in Moodle's Cloze questions."""

from collections.abc import Sequence
from fractions import Fraction
from math import isfinite, lcm

from stepwise.classroom.platforms import spellings
from stepwise.classroom.platforms.mathjax import prose
from stepwise.classroom.platforms.quiz import Box, Menu
from stepwise.typesetting import quote

# Moodle stores a question's total with five digits before the point.
_LARGEST_TOTAL = 90_000
# Moodle decodes the entities in a field once, before it shows what is left as HTML.
_IN_A_FIELD = str.maketrans({"&": "&amp;", "}": r"\}", "~": "&#126;"})


def field(weight: int, answer: Box | Menu) -> str:
    """A number gets a text field, since a numerical one reads 2/5 as 2."""
    if isinstance(answer, Menu):
        kind = "MULTICHOICE"
        alternatives = [
            ("=" if choice == answer.right else "%0%") + _html(choice) for choice in answer.choices
        ]
    else:
        kind, alternatives = "SHORTANSWER", _alternatives(answer)
    return f"{{{weight}:{kind}:{'~'.join(alternatives)}}}"


def _alternatives(box: Box) -> list[str]:
    """Moodle takes the first that matches, and shows the very first as the right answer."""
    value, tolerance = float(box.right), box.tolerance
    whole = [*spellings.exact(box.right), *spellings.decimals(value, tolerance)]
    begun = spellings.beginnings(value, tolerance)
    alternatives = ["=" + form.replace("*", r"\*") for form in dict.fromkeys(whole)]
    alternatives += [f"={form}*" for form in begun]
    taken = [value]
    for wrong, feedback in box.mistakes:
        near = float(wrong)
        if isfinite(near) and all(abs(near - other) > 4 * tolerance for other in taken):
            taken.append(near)
            # Each repeats the feedback, so only the usual spellings are listed.
            short = f"{round(near, spellings.PLACES):g}"
            longer = (f"{x}*" for x in spellings.beginnings(near, tolerance) if _is_usual(x))
            forms = dict.fromkeys([*spellings.exact(wrong)[:1], short, *longer])
            alternatives += (f"%0%{form}#{_html(feedback)}" for form in forms)
    return alternatives


def _is_usual(decimal: str) -> bool:
    return decimal.removeprefix("-")[0].isdecimal() and "," not in decimal


def _html(text: str) -> str:
    return prose(quote(text)).translate(_IN_A_FIELD)


def whole_weights(marks: Sequence[float], field_counts: Sequence[int]) -> list[int]:
    """Return each part's weight per field, scaled to the whole numbers that Moodle requires."""
    stated = [Fraction(mark).limit_denominator(10**6) for mark in marks]
    shares = [mark / count for mark, count in zip(stated, field_counts, strict=True)]
    scale = min(lcm(*(share.denominator for share in shares)), _LARGEST_TOTAL / sum(stated))
    return [max(1, round(share * scale)) for share in shares]
