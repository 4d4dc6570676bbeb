"""Pieces of LaTeX that record what they hold, and the sums, products and fractions made of them."""

from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple, Self

from flint import fmpz

from stepwise.typesetting import ROUNDED

Form = Literal["numeral", "letter", "sum", "product", "fraction", "root"]


class Numeral(NamedTuple):
    """The size of one printed number."""

    whole: int  # digits before the point
    places: int = 0  # digits after it
    is_rounded: bool = False
    power: int = 0  # of ten, in scientific notation


class Tex(str):
    """LaTeX with a record of how it was built, so that no decision has to search the text.

    `form` is the outermost operation, and `is_negative` says that a minus sign comes first.
    The numerals, square roots and fractions are gathered from the `parts`.
    """

    __slots__ = ("form", "has_fraction", "is_negative", "numerals", "roots")
    form: Form
    is_negative: bool
    numerals: tuple[Numeral, ...]
    roots: int
    has_fraction: bool

    def __new__(
        cls,
        text: str,
        parts: Iterable["Tex"] = (),
        form: Form = "product",
        is_negative: bool = False,
        numerals: tuple[Numeral, ...] = (),
    ) -> Self:
        tex = str.__new__(cls, text)
        roots, has_fraction = int(form == "root"), form == "fraction"
        for part in parts:
            numerals += part.numerals
            roots += part.roots
            has_fraction |= part.has_fraction
        tex.form, tex.is_negative = form, is_negative
        tex.numerals, tex.roots, tex.has_fraction = numerals, roots, has_fraction
        return tex

    @property
    def is_sum(self) -> bool:
        return self.form == "sum"

    @property
    def digits(self) -> int:
        return sum([numeral.whole + numeral.places for numeral in self.numerals])

    @property
    def is_rounded(self) -> bool:
        return any(numeral.is_rounded for numeral in self.numerals)

    @property
    def is_scientific(self) -> bool:
        return any(numeral.power for numeral in self.numerals)


EMPTY, DOTS = Tex(""), Tex(r"\cdots")


@lru_cache(maxsize=1024)
def integer(number: int) -> Tex:
    text, is_negative = str(fmpz(number)), number < 0  # Python refuses to write a long number
    return Tex(text, (), "numeral", is_negative, (Numeral(len(text) - is_negative),))


def decimal_tex(number: Decimal, is_rounded: bool, is_scientific: bool) -> Tex:
    mantissa, _, power = format(number.copy_abs(), "e" if is_scientific else "f").partition("e")
    whole, _, places = mantissa.partition(".")
    numeral = Numeral(len(whole), len(places), is_rounded, int(power or 0))
    is_negative = number < 0
    text = "-" * is_negative + ROUNDED * is_rounded + mantissa
    if not is_scientific:
        return Tex(text, (), "numeral", is_negative, (numeral,))
    ten, exponent = integer(10), integer(numeral.power)
    text += rf" \times {ten}^{{{exponent}}}"
    return Tex(text, (ten, exponent), "product", is_negative, (numeral,))


def bracketed(tex: Tex) -> Tex:
    return Tex(f"({tex})", (tex,))


def as_operand(tex: Tex) -> Tex:
    """Return the piece in brackets if it would otherwise change its meaning in a product."""
    return bracketed(tex) if tex.is_negative or tex.is_sum or tex.is_scientific else tex


def square(tex: Tex) -> str:
    return f"{tex}^2" if tex.form in ("numeral", "letter") and not tex.is_negative else f"({tex})^2"


def square_root(tex: Tex) -> Tex:
    return Tex(rf"\sqrt{{{tex}}}", (tex,), "root")


def logarithm(tex: Tex) -> Tex:
    """Return ln of the piece. It counts as a root, since it too is clearer beside its decimals."""
    return Tex(rf"\ln {tex if tex.form == 'numeral' else bracketed(tex)}", (tex,), "root")


def join_terms(terms: Iterable[Tex]) -> Tex:
    """Return the sum, in which a term's own leading minus becomes the operator."""
    first, *rest = [*terms] or [integer(0)]
    if not rest:
        return first
    text = "".join([f" - {term[1:]}" if term.is_negative else f" + {term}" for term in rest])
    return Tex(first + text, (first, *rest), "sum", first.is_negative)


def times(coefficient: Tex, factor: Tex, gap: str = " ") -> Tex:
    """Return the product, with a coefficient of 1 left out and a sum in brackets."""
    if not factor:
        return coefficient
    if coefficient == "1":
        return factor
    if coefficient == "-1":
        return Tex(f"-{factor}", (factor,), is_negative=True)
    front = bracketed(coefficient) if coefficient.is_sum else coefficient
    return Tex(front + gap + factor, (front, factor), "product", front.is_negative)


@lru_cache(maxsize=1024)
def fraction(above: Tex, below: Tex) -> Tex:
    """Return above/below, with the minus sign of a single term in front."""
    if below == "1":
        return above
    is_negative = above.is_negative and not above.is_sum
    text = rf"-\frac{{{above[1:]}}}" if is_negative else rf"\frac{{{above}}}"
    return Tex(f"{text}{{{below}}}", (above, below), "fraction", is_negative)


def combination(coefficients: Iterable[Tex], symbols: Iterable[Tex]) -> Tex:
    """Return the sum of coefficient·symbol, without its zero terms."""
    terms = zip(coefficients, symbols, strict=False)
    return join_terms([times(tex, symbol) for tex, symbol in terms if tex != "0"])
