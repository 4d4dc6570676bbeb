"""Round numbers along an axis, short enough to print whatever the size of the data."""

from decimal import Decimal
from fractions import Fraction
from itertools import count as count_from
from math import ceil, floor, log10
from typing import NamedTuple

from stepwise.typesetting.pictures import lettering

TICK_SIZE = 9
_LEAST_SPACING = 26
_MOST_TICKS = 7
_MOST_DIGITS = 5


class Axis(NamedTuple):
    """Coordinates count from `origin`, so that floats lose nothing of data that lies far out."""

    title: str
    origin: Fraction = Fraction(0)
    ticks: tuple[tuple[float, str], ...] | None = None  # in place of round numbers


def graduated(axis: Axis, low: float, high: float, length: float) -> Axis:
    """Return the axis with ticks. Its title names any offset or power of ten taken out of them."""
    if axis.ticks is not None:
        return axis
    scale = length / (high - low)
    for index in count_from(3 * floor(log10(_LEAST_SPACING / scale))):
        power, digit = index // 3, (1, 2, 5)[index % 3]
        spacing = digit * 10.0**power * scale
        if spacing >= max(_LEAST_SPACING, length / _MOST_TICKS):
            found = _in_steps(axis, low, high, digit, power, length)
            if all(lettering.width(text, TICK_SIZE) + 3 < spacing for _, text in found.ticks or ()):
                break
    return found


def _in_steps(axis: Axis, low: float, high: float, digit: int, power: int, length: float) -> Axis:
    unit = Fraction(10) ** power
    first, last = ((axis.origin + Fraction(end)) / (digit * unit) for end in (low, high))
    counts = [digit * multiple for multiple in range(ceil(first), floor(last) + 1)]

    offset = round(counts[0], -3) if max(map(abs, counts)) >= 10 ** (_MOST_DIGITS - 1) else 0
    longest = max(len(_decimal(abs(count - offset), power)) for count in counts)
    factored = power if longest > _MOST_DIGITS else 0
    ticks = tuple(
        (float(count * unit - axis.origin), f"${_decimal(count - offset, power - factored)}$")
        for count in counts
    )
    return Axis(_title(axis.title, offset, power, factored, length), axis.origin, ticks)


def _decimal(count: int, power: int) -> str:
    return f"{Decimal(f'{count}E{power}'):f}"


def _shortest(count: int, power: int) -> str:
    digits = str(count).rstrip("0")
    power += len(str(count)) - len(digits)
    factor = "" if digits == "1" else rf"{digits} \times "
    written = _decimal(int(digits), power)
    return written if len(written) <= len(digits) + 5 else f"{factor}10^{{{power}}}"


def _title(name: str, offset: int, power: int, factored: int, room: float) -> str:
    form = "%s"
    if offset:
        sign, amount = "-" if offset > 0 else "+", _shortest(abs(offset), power)
        if lettering.width(f"${amount}$", lettering.SMALLEST) > room - 60:
            amount = r"\mathrm{const}"
        form = f"%s ${sign}$ ${amount}$"
    if factored:
        form = (f"({form})" if offset else form) + f" / $10^{{{factored}}}$"
    room -= lettering.width(form % "", lettering.SMALLEST)
    return form % lettering.shortened(name, room, lettering.SMALLEST)
