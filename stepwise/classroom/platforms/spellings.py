"""The ways in which a student may type a number into a box that only compares text."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor

from stepwise.numbers import Exactness, Rational, Real

PLACES = 3
_MOST_UNCANCELLED = 6  # the factor that a numerator and its denominator may still share
_NOISE = 1e-9


def exact(value: Real) -> list[str]:
    """Return a fraction's or a single root's spellings, the usual one first. Others have none."""
    if value.exactness > Exactness.RADICAL or len(value.terms) > 1:
        return []
    multiple = abs(Fraction(str(sum(value.terms.values()))))
    if value.exactness is Exactness.RATIONAL:
        return _signed(list(_fractions(multiple)), float(value))
    root = value / Rational(multiple.numerator, multiple.denominator)
    if (square := root * root).exactness is not Exactness.RATIONAL:
        return []
    return _signed(list(_roots(multiple, round(float(square)))), float(value))


def _fractions(size: Fraction) -> Iterator[str]:
    yield str(size)
    yield str(size).replace("/", " / ")
    for factor in range(2, _MOST_UNCANCELLED + 1) if size else ():
        yield f"{size.numerator * factor}/{size.denominator * factor}"


def _roots(multiple: Fraction, radicand: int) -> Iterator[str]:
    below = multiple * radicand  # the multiple, once the root is in the denominator
    for root in (f"sqrt({radicand})", f"√{radicand}", f"sqrt{radicand}", f"√({radicand})"):
        for times in ("", "*"):
            above = root if multiple.numerator == 1 else f"{multiple.numerator}{times}{root}"
            yield above if multiple.denominator == 1 else f"{above}/{multiple.denominator}"
            under = root if below.denominator == 1 else f"({below.denominator}{times}{root})"
            yield f"{below.numerator}/{under}"


def decimals(value: float, tolerance: float, places: int = PLACES) -> list[str]:
    """Return each decimal of at most so many places that is near enough, the nearest first."""
    scale = 10**places
    low, high = (value - tolerance - _NOISE) * scale, (value + tolerance + _NOISE) * scale
    spellings = []
    for units in sorted(range(ceil(low), floor(high) + 1), key=lambda x: abs(x - value * scale)):
        full = f"{abs(units) / scale:.{places}f}"
        shortest = len(full.rstrip("0"))
        forms = [full[:end].rstrip(".") for end in range(len(full), shortest - 1, -1)]
        spellings += _signed(_with_either_mark(forms), units)
    return spellings


def beginnings(value: float, tolerance: float) -> list[str]:
    """Return how the longer decimals that are near enough begin."""
    places = max(PLACES - (tolerance > 10**-PLACES), 1)
    ends = (value - tolerance + _NOISE, value, value + tolerance - _NOISE)
    forms = ((f"{floor(abs(end) * 10**places) / 10**places:.{places}f}", end) for end in ends)
    return [
        *dict.fromkeys(x for form, end in forms for x in _signed(_with_either_mark([form]), end))
    ]


def _with_either_mark(forms: list[str]) -> list[str]:
    bare = [form[1:] for form in forms if form.startswith("0.")]
    return [*forms, *bare, *(form.replace(".", ",") for form in forms)]


def _signed(forms: list[str], value: float) -> list[str]:
    signs = ("-", "\N{MINUS SIGN}") if value < 0 else ("",)
    return [*dict.fromkeys(sign + form for sign in signs for form in forms)]
