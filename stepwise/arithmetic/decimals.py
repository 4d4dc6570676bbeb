"""Decimals in which every digit is right."""

from decimal import Decimal

from flint import arb, fmpz

from stepwise.arithmetic.real import Rational, Real
from stepwise.errors import InputError

# A ball that straddles a rounding boundary is rounded by its middle once it is this many times
# narrower than the last place, and this much narrower still, it is taken for an exact half.
NEGLIGIBLE = 20
VANISHING = 10**6
MOST_TERMINATING_BITS = 3000


def rounded(value: Real, places: int) -> Decimal:
    """The value to `places` decimal places, or to fewer where floating point supports no more.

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
        raise InputError(
            "Floating point cannot determine this result. "
            "Keep fewer components, or bring the features to a similar scale."
        )
    while not (
        certain or radius * NEGLIGIBLE * 10 ** max(shown, 0) <= scale * 10 ** max(-shown, 0)
    ):
        shown -= 1
        decimal, certain = _round(middle, radius, scale, shown)
    return decimal


def written(decimal: Decimal) -> str:
    # Padding a float that is known only to its hundreds with zeros would invent digits.
    return f"{decimal:e}" if "E+" in str(decimal) else f"{decimal:f}"


def terminating(value: Real) -> Decimal | None:
    """The shortest decimal that equals the value exactly, if there is one of a sensible length."""
    if not isinstance(value, Rational) or value.fraction.height_bits() > MOST_TERMINATING_BITS:
        return None
    places = value.denominator.bit_length()
    units, remainder = divmod(value.numerator * 10**places, value.denominator)
    if remainder:
        return None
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
    units = high if low == high or reach * VANISHING < down else center // unit
    digits = str(fmpz(units))  # Python refuses to write a long number, and Decimal is slow at it
    return Decimal(f"{'-' * (middle < 0 < units)}{digits}E{-places}"), low == high
