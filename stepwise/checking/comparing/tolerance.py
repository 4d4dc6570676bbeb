"""Which true values a written number stands for."""

from collections.abc import Iterable, Sequence
from math import floor, hypot, inf, isinf, log10, sqrt

from stepwise.checking.replay.items import Entries
from stepwise.core.work import Claim, Written
from stepwise.numbers import ONE, Real

# Digits pasted from software are off by about this much of the largest entry.
SOFTWARE_ERROR = 1e-13
DIRECTIONS = ("raw_eigenvectors", "eigenvectors", "direction")
# The last digit of a direction is worth at most this share of its length.
COARSEST_DIRECTION = 0.3


def interval(written: Written, noise: float = 0.0) -> tuple[float, float]:
    middle, unit = float(written.value), written.unit
    inward = outward = 0.0
    if written.form == "decimal":
        # Cutting moves a value towards zero by less than a whole unit.
        inward, outward = unit / 2, max(unit - 2 * noise, unit / 2)
        inward = inward if middle else outward
    elif written.form == "computed":
        inward = outward = unit
    elif written.form == "integer" and abs(middle) >= 9.5 * unit:
        inward = outward = unit / 2
    below, above = (inward, outward) if middle >= 0 else (outward, inward)
    return middle - below - noise, middle + above + noise


def noise_in(values: Sequence[float]) -> float:
    return SOFTWARE_ERROR * max((abs(value) for value in values if not isinf(value)), default=0)


def is_near(written: Written, value: float, noise: float, slack: float = 0.0) -> bool:
    low, high = interval(written, noise)
    return low - slack <= value <= high + slack


def stands_for(written: Written, value: Real, factor: Real, product: float, noise: float) -> bool:
    """Return whether `written` is factor·value within its rounding. `product` is that float."""
    if not is_near(written, product, noise):
        return _is_round_number_for(written, product)
    if written.form != "exact" or not value.is_exact:
        return True
    return written.value == (value if factor is ONE else value * factor)


def _is_round_number_for(written: Written, approximately: float) -> bool:
    """Accept 630 for 629.11, as rounded to two digits, but not for 629, which is whole."""
    if written.form != "integer" or isinf(approximately) or approximately.is_integer():
        return False
    whole = round(float(written.value) / written.unit)
    digits = str(abs(whole)).rstrip("0")
    unit = written.unit * 10 ** (len(str(abs(whole))) - len(digits))
    return len(digits) >= 2 and abs(approximately - float(written.value)) <= unit / 2


def at_any_scale(written: Written) -> Written:
    """Treat a whole number as exact, since the student chose the scale that makes it whole."""
    return written._replace(form="exact") if written.form == "integer" else written


def common_scale(written: Entries, values: Sequence[float]) -> float | None:
    """Return a non-zero s such that the entries stand for s times the values, or None."""
    noise = noise_in([float(entry.value) for entry in written if entry])
    least, most = -inf, inf
    for entry, value in zip(written, values, strict=True):
        if entry is None:
            continue
        low, high = interval(at_any_scale(entry), noise)
        if value:
            start, end = sorted((low / value, high / value))
            least, most = max(least, start), min(most, end)
        elif not low <= 0 <= high:
            return None
    return (least + most) / 2 if least <= most and not least <= 0 <= most else None


def coarseness(written: Entries) -> float:
    """Return the largest amount by which an entry may have been rounded."""
    return max((entry.unit for entry in written if entry and entry.is_rounded), default=0)


def length_of(written: Iterable[Written | None]) -> float:
    return hypot(*(float(entry.value) for entry in written if entry))


def sharpened(claim: Claim) -> Claim:
    """Narrow the tolerance of a direction so coarsely rounded that it could point anywhere."""
    entries = claim.entries
    if claim.key not in DIRECTIONS or claim.positions or len(entries) < 2:
        return claim
    vectors = min(len(claim.rows), len(claim.rows[0]))
    coarsest = COARSEST_DIRECTION * length_of(entries) / sqrt(vectors)

    def sharp(entry: Written) -> Written:
        if not entry.is_rounded or entry.unit <= coarsest:
            return entry
        if not coarsest:
            return Written(entry.value)
        return entry._replace(unit=10.0 ** floor(log10(coarsest / 2)))

    rows = tuple(tuple(map(sharp, row)) for row in claim.rows)
    return claim._replace(rows=rows, is_vague=rows != claim.rows)
