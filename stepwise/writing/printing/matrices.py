"""Matrices in LaTeX: a common factor in front, and the middle of a long one left out."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import reduce
from math import gcd, log10, prod
from typing import NamedTuple

from stepwise.numbers import ONE, Exactness, Matrix, Rational, Real, content, has_parameters
from stepwise.numbers.surd import Surd, from_terms, height_in_bits
from stepwise.writing.printing.formulas import formula, shared_factor
from stepwise.writing.printing.numbers import MOST_BITS, NumberStyle
from stepwise.writing.printing.terms import EMPTY, Tex, as_operand

LONGEST_SIDE = 20  # printed whole, if the other side is short
LONGEST_SQUARE_SIDE = 8
HEAD, TAIL = 3, 2
MOST_ROOT_DIGITS = 120  # in one matrix of closed forms
# A longer row of sums, each with the same long root, would run over several lines.
FEW_SUMS, MOST_DIGITS_UNDER_ROOTS = 4, 15

Indices = Sequence[int | None]


def visible(length: int, other_side: int = 1) -> Indices:
    """Return the indices to print, with None for the gap."""
    if length <= (LONGEST_SIDE if other_side <= HEAD + TAIL + 1 else LONGEST_SQUARE_SIDE):
        return range(length)
    return [*range(HEAD), None, *range(length - TAIL, length)]


def environment(rows: Sequence[Sequence[str]], name: str = "bmatrix") -> str:
    return rf"\begin{{{name}}} {_cells(rows)} \end{{{name}}}"


def abridged(shape: tuple[int, int], text_at: Callable[[int, int], str]) -> str:
    """Write a matrix, with dots in place of its middle if it is long."""
    rows, columns = visible(*shape), visible(*shape[::-1])
    texts = (text_at(i, j) for i in rows if i is not None for j in columns if j is not None)
    return _with_dots(rows, columns, texts)


def _with_dots(rows: Indices, columns: Indices, texts: Iterator[str]) -> str:
    return environment(
        [
            [r"\ddots" if j is None else r"\vdots" for j in columns]
            if i is None
            else [r"\cdots" if j is None else next(texts) for j in columns]
            for i in rows
        ]
    )


def augmented(rows: Sequence[Sequence[str]]) -> str:
    half = "c" * (len(rows[0]) // 2)
    return rf"\left[\begin{{array}}{{{half}|{half}}} {_cells(rows)} \end{{array}}\right]"


def _cells(rows: Sequence[Sequence[str]]) -> str:
    return r" \\ ".join(" & ".join(row) for row in rows)


def in_rows(texts: Sequence[Tex], width: int) -> list[Sequence[Tex]]:
    return [texts[start : start + width] for start in range(0, len(texts), width)]


def take_out_factor(entries: Sequence[Real]) -> tuple[Real, list[Real]]:
    """Return a common factor (a fraction and any shared roots), and the entries divided by it."""
    radicals = [radical for entry in entries for radical in entry.terms]
    nested = reduce(frozenset.__and__, (n for _, n in radicals)) if radicals else frozenset()
    whole = 1 if nested else gcd(*(whole for whole, _ in radicals)) or 1
    if whole == 1 and not nested:
        below = content(entries).denominator
        return Rational(1, below), [entry * below for entry in entries]
    root = Surd({(whole, nested): ONE.fraction})
    if not nested:
        scale, rest = _cleared(entries, root.reciprocal())
        return root * scale, rest
    # A nested root goes above or below the line, whichever leaves the first entries shorter.
    multiples = [_without(nested, entry) for entry in entries]
    radicand = prod(nested, start=ONE)
    first = list(filter(None, multiples))[:3]
    below, above = (sum(map(height_in_bits, _cleared(first, by)[1])) for by in (radicand, ONE))
    is_below = below <= above
    scale, rest = _cleared(multiples, radicand if is_below else ONE)
    return root * (scale / radicand if is_below else scale), rest


def _without(radicands: frozenset[Real], value: Real) -> Real:
    """Divide the value by the roots of these radicands, which each of its terms must hold."""
    terms = value.terms.items()
    return from_terms({(whole, nested - radicands): f for (whole, nested), f in terms})


def _cleared(entries: Sequence[Real], multiplier: Real) -> tuple[Real, list[Real]]:
    """Return the content of entries·multiplier, and those products divided by it."""
    products = [entry * multiplier for entry in entries]
    scale = content(products)
    shrink = scale.reciprocal()
    return scale, [product * shrink for product in products]


class Factored(NamedTuple):
    factor: Tex  # empty for 1
    entries: list[Tex]
    value: Real = ONE  # of the factor

    @property
    def digits(self) -> int:
        return self.factor.digits + sum(entry.digits for entry in self.entries)


class Excerpt:
    """The entries of a matrix that get printed."""

    def __init__(self, matrix: Matrix, style: NumberStyle) -> None:
        self._style = style
        self._exactness = matrix.exactness
        self._is_vector = 1 in matrix.shape
        self._rows = visible(*matrix.shape)
        self._columns = visible(*matrix.shape[::-1])
        self.entries = [
            matrix[i, j]
            for i in self._rows
            if i is not None
            for j in self._columns
            if j is not None
        ]

    @property
    def key(self) -> Hashable:
        """A cache key for the entries. A vector and its transpose have the same one."""
        return self._is_vector, self._exactness, *map(id, self.entries)

    def arrange(self, texts: Sequence[str]) -> str:
        return _with_dots(self._rows, self._columns, iter(texts))

    def best_form(self) -> Factored:
        """Return the form that a person would write, with a factor in front where that helps."""
        style, entries = self._style, self.entries
        if len(entries) == 1:
            return Factored(EMPTY, style.alike(entries))
        if has_parameters(entries):
            return self._form_with_parameters()
        if self._exactness is Exactness.RATIONAL:
            fractions = sum(isinstance(e, Rational) and e.fraction.q != 1 for e in entries)
            if style.in_decimals or fractions <= 4:
                return Factored(EMPTY, style.alike(entries))
        if self._repeats_long_roots() if self._is_vector else self._has_several_nested_roots():
            return Factored(EMPTY, self.decimals())
        factored = self.factored()
        if factored and (self._is_vector or not any(entry.roots for entry in factored.entries)):
            return factored
        plain = Factored(EMPTY, style.alike(entries))
        if self._exactness is Exactness.RADICAL and plain.digits > MOST_ROOT_DIGITS:
            return Factored(EMPTY, self.decimals())
        return factored if factored and factored.digits <= plain.digits else plain

    def _form_with_parameters(self) -> Factored:
        """Take out a common factor if that spares writing a parameter or a root several times."""
        factor, rest = shared_factor(self.entries)
        plain, texts = (list(map(formula, each)) for each in (self.entries, rest))
        is_shorter = len(formula(factor)) + sum(map(len, texts)) < sum(map(len, plain))
        if factor == 1 or not is_shorter:
            return Factored(EMPTY, plain)
        return Factored(as_operand(formula(factor)), texts, factor)

    def _repeats_long_roots(self) -> bool:
        sums = [entry.terms for entry in self.entries if entry.is_exact and len(entry.terms) > 1]
        if len(sums) <= FEW_SUMS or self._style.is_thorough:
            return False
        digits = (int(log10(whole)) + 1 for terms in sums for whole, _ in terms if whole > 1)
        return sum(digits) > MOST_DIGITS_UNDER_ROOTS

    def _has_several_nested_roots(self) -> bool:
        exact = (entry for entry in self.entries if entry.is_exact)
        return len({nested for entry in exact for _, nested in entry.terms if nested}) > 1

    def factored(self) -> Factored | None:
        """Return the form with a common factor in front, or None if it is too long to help."""
        style, entries = self._style, self.entries
        if not all(e.is_exact and height_in_bits(e) <= MOST_BITS for e in entries):
            return None
        factor, rest = take_out_factor(entries)
        front, texts = style.exact(factor), list(filter(None, map(style.exact, rest)))
        if front is None or len(texts) < len(rest):
            return None
        lengths = [text.digits for text in texts]
        if self._exactness is Exactness.RATIONAL:
            too_long = max(lengths) + front.digits - 1 > min(style.patience, 8)
        else:
            too_long = max(lengths) > style.patience + 2 or sum(lengths) > MOST_ROOT_DIGITS
        return None if too_long else Factored(EMPTY if front == "1" else front, texts, factor)

    def decimals(self) -> list[Tex]:
        return list(map(self._style.decimal, self.entries))
