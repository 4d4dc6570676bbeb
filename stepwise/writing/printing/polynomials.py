"""Polynomials in λ, expanded and factored."""

from collections.abc import Sequence

from stepwise.numbers import Factor, Polynomial
from stepwise.writing.printing.numbers import NumberStyle
from stepwise.writing.printing.terms import combination

LONGEST_POLYNOMIAL = 7
LETTER = "@lambda"


def powers(degree: int) -> list[str]:
    return [f"{LETTER}^{{{p}}}" if p > 1 else LETTER * p for p in range(degree, -1, -1)]


def expanded(polynomial: Polynomial, style: NumberStyle, in_decimals: bool = False) -> str:
    degree = polynomial.degree
    shown = polynomial.coefficients[: 3 if degree > LONGEST_POLYNOMIAL else None]
    texts = list(map(style.decimal, shown)) if in_decimals else style.alike(shown)
    if degree == 1 and texts[0][0] == "-" and (texts[0] == "-1" or texts[1][0] != "-"):
        return combination(texts[::-1], ("", LETTER))
    return combination(texts, powers(degree)) + r" + \cdots" * (degree > LONGEST_POLYNOMIAL)


def factored(factors: Sequence[Factor], style: NumberStyle) -> str:
    def power(factor: Factor) -> str:
        text = expanded(factor.polynomial, style)
        text = text if text == LETTER else f"({text})"
        return text if factor.multiplicity == 1 else f"{text}^{{{factor.multiplicity}}}"

    return " ".join(sorted(map(power, factors), key=lambda text: text[0] == "("))
