"""Sums, products and fractions of pieces of LaTeX, with the brackets and signs that they need."""

from collections.abc import Iterable

from stepwise.typesetting import ROUNDED

_NOT_DIGITS = bytes(byte for byte in range(256) if not 48 <= byte <= 57)


def digit_count(text: str) -> int:
    return len(text.encode().translate(None, _NOT_DIGITS))


def is_sum(text: str) -> bool:
    if " + " not in text and " - " not in text:
        return False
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
    signed = " ".join([f"- {t[1:]}" if t[0] == "-" else f"+ {t}" for t in terms])
    return signed[2:] if signed.startswith("+") else "-" + signed[2:] if signed else "0"


def times(coefficient: str, symbol: str) -> str:
    if not symbol:
        return coefficient
    if coefficient in ("1", "-1"):
        return coefficient[:-1] + symbol
    return f"({coefficient}) {symbol}" if is_sum(coefficient) else f"{coefficient} {symbol}"


def fraction(above: str, below: str) -> str:
    if below == "1":
        return above
    if above[0] == "-" and not is_sum(above):
        return rf"-\frac{{{above[1:]}}}{{{below}}}"
    return rf"\frac{{{above}}}{{{below}}}"


def combination(coefficients: Iterable[str], symbols: Iterable[str]) -> str:
    """The sum of coefficient·symbol, without its zero terms."""
    terms = zip(coefficients, symbols, strict=False)
    return join_terms(times(text, symbol) for text, symbol in terms if text != "0")
