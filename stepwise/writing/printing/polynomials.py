"""Polynomials: in λ, expanded and factored, and of the second degree in the features."""

from collections.abc import Sequence
from functools import cache

from stepwise.numbers import Factor, Polynomial
from stepwise.numbers.polynomial import monomials
from stepwise.writing.printing.numbers import NumberStyle
from stepwise.writing.printing.terms import DOTS, Tex, combination, join_terms

LONGEST_POLYNOMIAL = 7
LETTER = "@lambda"


@cache
def powers(degree: int) -> list[Tex]:
    return [Tex(f"{LETTER}^{{{p}}}" if p > 1 else LETTER * p) for p in range(degree, -1, -1)]


@cache
def monomial_symbols(count: int) -> list[Tex]:
    """Return the monomials of a quadric that has so many coefficients."""
    features = next(d for d in range(count) if len(monomials(d)) >= count)
    names = [f"x_{{{index + 1}}}" for index in range(features)] if features > 1 else ["x"]

    def symbol(indices: tuple[int, ...]) -> str:
        is_square = len(indices) > len(set(indices))
        return names[indices[0]] + "^2" if is_square else " ".join(names[at] for at in indices)

    return [Tex(symbol(each)) for each in monomials(features)]


def expanded(polynomial: Polynomial, style: NumberStyle, in_decimals: bool = False) -> Tex:
    degree = polynomial.degree
    shown = polynomial.coefficients[: 3 if degree > LONGEST_POLYNOMIAL else None]
    texts = list(map(style.decimal, shown)) if in_decimals else style.alike(shown)
    if degree == 1 and texts[0].is_negative and (texts[0] == "-1" or not texts[1].is_negative):
        return combination(texts[::-1], powers(1)[::-1])
    terms = combination(texts, powers(degree))
    return join_terms([terms, DOTS]) if degree > LONGEST_POLYNOMIAL else terms


def factored(factors: Sequence[Factor], style: NumberStyle) -> str:
    """Write the product, with a bare λ first and every other factor in brackets."""
    bases = [(expanded(factor.polynomial, style), factor.multiplicity) for factor in factors]
    return " ".join(
        (base if base == LETTER else f"({base})") + (f"^{{{power}}}" if power > 1 else "")
        for base, power in sorted(bases, key=lambda pair: pair[0] != LETTER)
    )
