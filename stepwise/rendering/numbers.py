"""Numbers as people write them, in LaTeX: exactly while that helps a reader, else rounded."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from math import log10, prod

from stepwise.arithmetic import ONE, UNBOUNDED, Rational, Real, content, rounded, terminating
from stepwise.arithmetic.real import NO_RADICAL
from stepwise.arithmetic.surd import from_terms, height_in_bits
from stepwise.typesetting import ROUNDED
from stepwise.work import Written

LONGEST_DECIMAL = 15  # digits of an exact whole number or decimal
MOST_PLACES = 9
MOST_BITS = 400  # a closed form beyond this is not even tried
PLAIN_POWERS = range(-6, LONGEST_DECIMAL)  # of ten; outside them, scientific notation
_NOT_DIGITS = bytes(byte for byte in range(256) if not 48 <= byte <= 57)


def digit_count(text: str) -> int:
    return len(text.encode().translate(None, _NOT_DIGITS))


def is_sum(text: str) -> bool:
    depth = 0
    for character in text[1:]:
        if character in "{(":
            depth += 1
        elif character in "})":
            depth -= 1
        elif character in "+-" and depth + (text[0] == "(") == 0:
            return True
    return False


def as_operand(text: str) -> str:
    """Bracketed if it would otherwise change its meaning in a product."""
    return f"({text})" if text[0] == "-" or is_sum(text) or r"\times" in text else text


def as_base(text: str) -> str:
    return text if text.lstrip(ROUNDED).replace(".", "").isdigit() else f"({text})"


def join_terms(terms: Iterable[str]) -> str:
    """A sum, in which a term's own leading minus becomes the operator."""
    signed = " ".join(f"- {t[1:]}" if t[0] == "-" else f"+ {t}" for t in terms)
    return signed[2:] if signed.startswith("+") else "-" + signed[2:] if signed else "0"


def times(coefficient: str, symbol: str) -> str:
    if not symbol:
        return coefficient
    if coefficient in ("1", "-1"):
        return coefficient[:-1] + symbol
    return f"({coefficient}) {symbol}" if is_sum(coefficient) else f"{coefficient} {symbol}"


def _fraction(above: str, below: str) -> str:
    if below == "1":
        return above
    if above[0] == "-" and not is_sum(above):
        return rf"-\frac{{{above[1:]}}}{{{below}}}"
    return rf"\frac{{{above}}}{{{below}}}"


def _with_root(multiple: object, root: str) -> str:
    return times(str(multiple), root and rf"\sqrt{{{root}}}").replace(r" \sqrt", r"\sqrt")


def _over_one_denominator(value: Real) -> tuple[str, int]:
    """For a value with no nested root: its numerator, and its denominator."""
    below = content([value]).denominator
    terms = sorted((whole, fraction * below) for (whole, _), fraction in value.terms.items())
    return join_terms(_with_root(m, str(whole) if whole > 1 else "") for whole, m in terms), below


def _flat(value: Real) -> str:
    if len(value.terms) == 1:
        [((whole, _), fraction)] = value.terms.items()
        if whole > 1 and fraction.q % whole == 0:
            return _fraction(str(fraction.p), _with_root(fraction.q // whole, str(whole)))
    above, below = _over_one_denominator(value)
    return _fraction(above, str(below))


def _nested(multiple: Real, radicand: Real) -> str:
    """multiple·√radicand, with the root above or below the line, whichever is shorter."""
    root = closed_form(radicand)
    above, below = _over_one_denominator(multiple)
    forms = [_fraction(_with_root(above, root), str(below))]
    if not any(nested for _, nested in radicand.terms):
        above, below = _over_one_denominator(multiple * radicand)
        forms.insert(0, _fraction(above, _with_root(below, root)))
    return min(forms, key=digit_count)


@lru_cache(maxsize=256)
def closed_form(value: Real) -> str:
    parts: dict[frozenset[Real], dict[tuple[int, frozenset[Real]], object]] = defaultdict(dict)
    for (whole, nested), fraction in value.terms.items():
        parts[nested][whole, NO_RADICAL[1]] = fraction
    return join_terms(
        _nested(from_terms(terms), prod(nested, start=ONE)) if nested else _flat(from_terms(terms))
        for nested, terms in sorted(parts.items(), key=lambda part: len(part[0]))
    )


def _spell(decimal: Decimal, marker: str = "") -> str:
    sign, size = "-" * (decimal < 0), decimal.copy_abs()
    if size.adjusted() in PLAIN_POWERS or not size:
        return f"{sign}{marker}{size:f}"
    mantissa, _, power = f"{size:e}".partition("e")
    return rf"{sign}{marker}{mantissa} \times 10^{{{int(power)}}}"


class NumberStyle:
    def __init__(self, digits: int, prefers_decimals: bool, patience: int) -> None:
        """`patience` is how many digits a fraction may have. A root may have a few more."""
        self.digits = digits
        self.prefers_decimals = prefers_decimals
        self.patience = patience
        # A derivation prints most numbers several times. Each is held so that its id stays its own.
        self._exact: dict[int, tuple[Real, str | None]] = {}

    def exact(self, value: Real) -> str | None:
        """The exact form, unless there is none or it is too long to help."""
        if isinstance(value, Rational):
            return self._exact_fraction(value)
        if id(value) not in self._exact:
            self._exact[id(value)] = value, self._exact_root(value)
        return self._exact[id(value)][1]

    def _exact_root(self, value: Real) -> str | None:
        if value is UNBOUNDED:
            return r"\infty"
        if not value.is_exact or height_in_bits(value) > MOST_BITS:
            return None
        text = closed_form(value)
        allowed = self.patience * (1 + text.count(r"\sqrt")) * 3 // 4 + 3
        return text if digit_count(text) <= min(allowed, 2 * self.patience + 2) else None

    def _exact_fraction(self, value: Rational) -> str | None:
        if value.fraction.height_bits() > MOST_BITS:
            return self._exact_decimal(value)
        above, _, below = str(value.fraction).partition("/")
        if not below and len(above) <= LONGEST_DECIMAL:
            return above
        below = below or "1"
        decimal = self._exact_decimal(value) if self.prefers_decimals else None
        if decimal is None and len(above.lstrip("-")) + len(below) <= self.patience:
            return _fraction(above, below)
        return decimal or self._exact_decimal(value)

    def _exact_decimal(self, value: Rational) -> str | None:
        decimal = terminating(value)
        if decimal is None:
            return None
        length = len(decimal.as_tuple().digits)
        places = length - decimal.adjusted() - 1
        plain = decimal.adjusted() in PLAIN_POWERS
        fits = length <= LONGEST_DECIMAL and (places if plain else length) <= MOST_PLACES
        return _spell(decimal) if fits else None

    def decimal(self, value: Real, places: int | None = None) -> str:
        """Rounded and marked as such, unless the decimal is exact."""
        if value is UNBOUNDED:
            return r"\infty"
        places = self.digits if places is None else places
        decimal = rounded(value, places)
        if decimal and decimal.adjusted() >= PLAIN_POWERS.stop:
            power = decimal.adjusted()
            sign, digits, exponent = rounded(value / 10**power, places).as_tuple()
            decimal = Decimal((sign, digits, int(exponent) + power))
        elif decimal and decimal.adjusted() < PLAIN_POWERS.start:
            decimal = rounded(value, max(places, 1) - 1 - decimal.adjusted())
        exact = terminating(value)
        return _spell(exact) if exact == decimal and exact is not None else _spell(decimal, ROUNDED)

    def number(self, value: Real) -> str:
        return self.exact(value) or self.decimal(value)

    def written(self, number: Written) -> str:
        if number.form == "exact" or not number.unit:
            return self.number(number.value)
        if number.form == "computed":
            return self.decimal(number.value)
        return _spell(rounded(number.value, max(round(-log10(number.unit)), 0)))

    def alike(self, values: Sequence[Real]) -> list[str]:
        """Numbers that are read together: all exact, or all decimals."""
        texts = []
        for value in values:
            if (text := self.exact(value)) is None:
                return list(map(self.decimal, values))
            texts.append(text)
        return texts

    def in_full(self, value: Real) -> str:
        """Exactly, however long: for a number that the argument depends on."""
        decimal = terminating(value)
        return closed_form(value) if decimal is None else _spell(decimal)
