"""Rounding to decimals, so that every printed digit is correct."""

from collections.abc import Iterable
from decimal import Decimal
from math import floor, nan

from flint import arb, fmpz

from stepwise.core.errors import InputError
from stepwise.numbers.real import Exactness, Rational, Real

UNKNOWN = Decimal("NaN")
# As a float, a value of unknown sign is given as 0 if it is certainly smaller than this.
UNSEEN = 5e-5
# A ball that holds a tie, and is this many times narrower than the last place, is rounded as a tie.
VANISHING = 10**30
MOST_TERMINATING_BITS = 3000


def undetermined() -> InputError:
    return InputError(
        "Floating point cannot determine this result. "
        "Keep fewer components, or bring the features to a similar scale."
    )


def rounded(value: Real, places: int) -> Decimal:
    """Round to `places` decimal places, or to as many as are known. Return UNKNOWN if none is.

    A value that would round to zero gets that many significant digits instead.
    """
    if isinstance(value, Rational):
        middle, radius, scale = value.numerator, 0, value.denominator
        return _round(middle, radius, scale, _places_to_show(middle, scale, places))[0]
    for ball in value.enclosures():
        if not ball.is_finite():
            continue
        middle, radius, scale = _over_common_scale(ball)
        apart_from_zero = abs(middle) > radius
        shown = _places_to_show(middle, scale, places) if apart_from_zero else places
        decimal, certain = _round(middle, radius, scale, shown)
        if certain and (apart_from_zero or not radius):
            return decimal
    if not ball.is_finite():
        return UNKNOWN
    if radius * VANISHING * 10**shown < scale:
        return decimal
    while not certain:
        shown -= 1
        decimal, certain = _round(middle, radius, scale, shown)
    if decimal:
        return decimal
    decimal, certain = _round(middle, radius, scale, places)
    return decimal if certain else UNKNOWN


def to_float(value: Real) -> float:
    """Return a float with no more digits than are known, or NaN if none is."""
    if value.exactness is not Exactness.FLOAT:
        return float(value)
    ball = value.accurate_ball()
    if ball.rel_accuracy_bits() > 60:
        return float(ball)
    if not ball.rad() * 20 < abs(ball):
        return 0.0 if abs(ball) < UNSEEN else nan
    return round(float(ball), floor(-float((2 * ball.rad()).log_base(10))))


def written(decimal: Decimal) -> str | None:
    if decimal.is_nan():
        return None
    # Padding a float that is known only to its hundreds with zeros would invent digits.
    return f"{decimal:e}" if "E+" in str(decimal) else f"{decimal:f}"


def terminating(value: Real) -> Decimal | None:
    """Return the shortest decimal that equals the value, or None if it is endless or very long."""
    if not isinstance(value, Rational) or value.fraction.height_bits() > MOST_TERMINATING_BITS:
        return None
    denominator = value.denominator
    places = denominator.bit_length()
    if pow(10, places, denominator):
        return None
    units = value.numerator * 10**places // denominator
    digits = str(units).rstrip("0")
    return Decimal(f"{digits}E{len(str(units)) - len(digits) - places}" if units else 0)


def _over_common_scale(ball: arb) -> tuple[int, int, int]:
    (middle, middle_power), (radius, radius_power) = ball.mid().man_exp(), ball.rad().man_exp()
    power = int(min(middle_power, radius_power, 0))
    return (
        int(middle) << int(middle_power) - power,
        int(radius) << int(radius_power) - power,
        1 << -power,
    )


def _places_to_show(numerator: int, denominator: int, places: int) -> int:
    size = abs(numerator)
    if not size or 2 * size * 10**places >= denominator:
        return places
    first_digit = max(places, (denominator.bit_length() - size.bit_length() - 1) * 3 // 10)
    while size * 10**first_digit < denominator:
        first_digit += 1
    return first_digit + max(places, 1) - 1


def _round(middle: int, radius: int, scale: int, places: int) -> tuple[Decimal, bool]:
    """Round (middle ± radius)/scale, halves away from zero, and say whether both ends agree."""
    up, down = 2 * 10 ** max(places, 0), scale * 10 ** max(-places, 0)
    center, reach, unit = up * abs(middle) + down, up * radius, 2 * down
    low, high = (center - reach) // unit, (center + reach) // unit
    digits = str(fmpz(high))  # Python refuses to write a long number, and Decimal is slow at it
    return Decimal(f"{'-' * (middle < 0 < high)}{digits}E{-places}"), low == high


def rounding_unit(entries: Iterable[Real]) -> float:
    """Return the worth of the last digit, or next to nothing if the entries are no decimals."""
    decimals = [terminating(entry) for entry in entries]
    places = max((-int(d.normalize().as_tuple().exponent) for d in decimals if d), default=0)
    return 1e-12 + (10.0**-places if places > 0 and None not in decimals else 0)
