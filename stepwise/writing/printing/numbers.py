"""Numbers as people write them, in LaTeX: exactly while that helps a reader, else rounded."""

from collections.abc import Hashable, Sequence
from decimal import Decimal
from math import log10

from stepwise.core.work import Written
from stepwise.numbers import (
    UNBOUNDED,
    Exactness,
    LogSum,
    Parametric,
    Rational,
    Real,
    rounded,
    terminating,
)
from stepwise.numbers.surd import height_in_bits
from stepwise.typesetting import ROUNDED
from stepwise.writing.printing.closed_forms import closed_form
from stepwise.writing.printing.formulas import formula
from stepwise.writing.printing.terms import (
    Numeral,
    Tex,
    decimal_tex,
    fraction,
    integer,
    join_terms,
    logarithm,
    times,
)

LONGEST_DECIMAL = 15  # digits of an exact whole number or decimal
MOST_PLACES = 9
MOST_EXTRA_PLACES = 4
MOST_BITS = 400  # a closed form beyond this is not even tried
PLAIN_POWERS = range(-6, LONGEST_DECIMAL)  # of ten; outside them, scientific notation

INFINITY = Tex(r"\infty")
UNKNOWN = Tex(ROUNDED + "?", numerals=(Numeral(0, is_rounded=True),))


def _spell(decimal: Decimal, is_rounded: bool = False) -> Tex:
    # Padding a value that is known only to its hundreds with zeros would invent digits.
    is_padded = is_rounded and decimal.adjusted() > 0 and int(decimal.as_tuple().exponent) > 0
    is_plain = not decimal or (decimal.adjusted() in PLAIN_POWERS and not is_padded)
    return decimal_tex(decimal, is_rounded, is_scientific=not is_plain)


def to_places(value: Real, places: int) -> Tex:
    """Write the value as a decimal, which is marked as rounded unless it is exact."""
    if value is UNBOUNDED:
        return INFINITY
    if isinstance(value, Parametric):
        return formula(value)
    decimal = rounded(value, places)
    if decimal.is_nan():
        return UNKNOWN
    if not decimal and value.exactness is Exactness.FLOAT and value.known_sign() == 0:
        return integer(0)
    if decimal and decimal.adjusted() >= PLAIN_POWERS.stop:
        power = decimal.adjusted()
        sign, digits, exponent = rounded(value / 10**power, places).as_tuple()
        decimal = Decimal((sign, digits, int(exponent) + power))
    elif decimal and decimal.adjusted() < PLAIN_POWERS.start:
        decimal = rounded(value, max(places, 1) - 1 - decimal.adjusted())
    exact = terminating(value)
    if exact is not None and exact == decimal:
        return _spell(exact)
    return _spell(decimal, is_rounded=True)


def _key(value: Real) -> Hashable:
    """Return a cache key. Comparing irrational numbers is slow, so those go by their id."""
    return (int(value.fraction.p), int(value.fraction.q)) if type(value) is Rational else id(value)


class NumberStyle:
    def __init__(self, digits: int, in_decimals: bool, patience: int, is_thorough: bool) -> None:
        """`patience` is how many digits a fraction may have. A root may have a few more."""
        self.digits = digits
        self.in_decimals = in_decimals
        self.patience = patience
        self.is_thorough = is_thorough
        # A derivation prints most numbers several times. Holding each keeps its id from reuse.
        self._exact: dict[Hashable, tuple[Real, Tex | None]] = {}
        self._decimals: dict[Hashable, tuple[Real, Tex]] = {}

    def exact(self, value: Real) -> Tex | None:
        """Return the exact form, or None if there is none or it is too long to help."""
        if (key := _key(value)) not in self._exact:
            self._exact[key] = value, self._exact_form(value)
        return self._exact[key][1]

    def _exact_form(self, value: Real) -> Tex | None:
        if isinstance(value, Rational):
            return self._exact_fraction(value)
        if value is UNBOUNDED:
            return INFINITY
        if isinstance(value, Parametric):
            return formula(value)
        if self.in_decimals:
            return None
        if isinstance(value, LogSum):
            return self._exact_logarithms(value)
        if not value.is_exact or height_in_bits(value) > MOST_BITS:
            return None
        tex = closed_form(value)
        allowed = self.patience * (1 + tex.roots) * 3 // 4 + self.patience // 4
        return tex if tex.digits <= min(allowed, 2 * self.patience + 2) else None

    def _exact_logarithms(self, value: LogSum) -> Tex | None:
        constant = self.exact(value.constant)
        pairs = [(self.exact(c), self.exact(x)) for c, x in value.logarithms]
        terms = [times(c, logarithm(x)) for c, x in pairs if c and x]
        if constant is None or len(terms) < len(pairs):
            return None
        return join_terms([constant] * bool(value.constant) + terms)

    def _exact_fraction(self, value: Rational) -> Tex | None:
        ratio = value.fraction
        if ratio.height_bits() > MOST_BITS:
            return self._exact_decimal(value)
        above, below = integer(int(ratio.p)), integer(int(ratio.q))
        if below == "1" and len(above) <= LONGEST_DECIMAL:
            return above
        if not self.in_decimals and (tex := fraction(above, below)).digits <= self.patience:
            return tex
        return self._exact_decimal(value)

    def _exact_decimal(self, value: Rational) -> Tex | None:
        decimal = terminating(value)
        if decimal is None:
            return None
        length = len(decimal.as_tuple().digits)
        places = length - decimal.adjusted() - 1
        plain = decimal.adjusted() in PLAIN_POWERS
        fits = length <= LONGEST_DECIMAL and (places if plain else length) <= MOST_PLACES
        return _spell(decimal) if fits else None

    def decimal(self, value: Real) -> Tex:
        if (key := _key(value)) not in self._decimals:
            self._decimals[key] = value, to_places(value, self.digits)
        return self._decimals[key][1]

    def number(self, value: Real) -> Tex:
        return self.exact(value) or self.decimal(value)

    def written(self, number: Written) -> Tex:
        if number.form == "exact" or not number.unit:
            return self.number(number.value)
        if number.form == "computed":
            return self.decimal(number.value)
        return _spell(rounded(number.value, max(round(-log10(number.unit)), 0)))

    def alike(self, values: Sequence[Real]) -> list[Tex]:
        """Write numbers that are read together: all exactly, or else all as decimals."""
        texts = []
        for value in values:
            if (text := self.exact(value)) is None:
                return list(map(self.decimal, values))
            texts.append(text)
        return texts

    def magnified(self, values: Sequence[Real], factors: Sequence[Real]) -> list[Tex]:
        """Like `alike`, but decimals get more places, since `factors` will magnify their error."""
        texts = self.alike(values)
        is_rounded = any(text.is_rounded for text in texts)
        return self.decimals_beside(values, factors) if is_rounded else texts

    def decimals_beside(self, values: Sequence[Real], factors: Sequence[Real]) -> list[Tex]:
        """Write decimals with enough extra places to be multiplied by `factors` accurately."""
        largest = max((abs(float(x)) for x in factors if not isinstance(x, Parametric)), default=1)
        extra = int(log10(min(max(largest, 1), 10**MOST_EXTRA_PLACES)))
        return [
            to_places(value, self.digits + extra) if extra and not text.is_scientific else text
            for value, text in zip(values, map(self.decimal, values), strict=True)
        ]

    def in_full(self, value: Real) -> Tex:
        """Write the value exactly, however long that is."""
        decimal = terminating(value)
        return formula(value) if decimal is None else _spell(decimal)
