r"""The grammar of a typed number.

    sum     = product {("+" | "-") product}
    product = signed {("*" | "/") signed | power}
    signed  = {"+" | "-"} power
    power   = atom {"^" signed | superscript | "%" | transpose}
    atom    = number | parameter
            | ("√" | "ln") atom | \sqrt argument | \frac argument argument
            | "(" sum ")"

An atom may also be an array or an unknown, in the parsers that extend this one.
"""

import operator
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from stepwise.core import limits
from stepwise.core.errors import InputError, Message
from stepwise.core.places import excerpt
from stepwise.syntax import literals
from stepwise.syntax.arrays import Array, Value, as_number, each_number, not_a_number
from stepwise.syntax.literals import Number
from stepwise.syntax.parameters import declared
from stepwise.syntax.tokens import SUPERSCRIPTS, Token, plain, tokenize

CLOSERS = {"(": ")", "[": "]", "{": "}"}
_AFTER_AN_ENTRY = (",", ";", "]", ")", "}", "&", "\\\\", "\n")
FACTOR_STARTS = {"√", r"\sqrt", r"\frac", *CLOSERS}
# A parameter counts as so many digits, which keeps its powers within reach.
_PARAMETER_SIZE = limits.EXPRESSION_DIGITS // limits.PARAMETER_DEGREE


def parse_number(text: str) -> Number:
    """Read one number, such as -3, .69, 82.1%, 1/√2 or (37+sqrt(565))/2."""
    text = plain(text).strip()
    return literals.literal(text) or as_number(ExpressionParser(text).parse())


_literal = lru_cache(maxsize=4096)(parse_number)


class ExpressionParser:
    def __init__(self, text: str) -> None:
        self.text = plain(text)
        self.tokens = tokenize(self.text)
        self.position = 0
        self.depth = 0
        self.spaces_separate = False  # as in [1 -2], and unlike a cell of a table

    def parse(self) -> Value:
        value = self.sum()
        if self.token.kind != "end":
            raise self.unexpected()
        return value

    def sum(self) -> Value:
        is_negative = self.token.text == "-"
        if self._at_plain_number(is_negative):
            self.position += is_negative
            return _literal("-" * is_negative + self.take().text)
        value = self._product()
        while self.token.text in ("+", "-") and not self._sign_starts_entry():
            is_minus = self.take().text == "-"
            term = self._product()
            value = self.add(value, each_number(term, literals.negated) if is_minus else term)
        return value

    def add(self, left: Value, right: Value) -> Value:
        return literals.combined(operator.add, as_number(left), as_number(right))

    def multiply(self, left: Value, right: Value) -> Value:
        return multiplied(left, right)

    def exponentiate(self, base: Value, exponent: Number) -> Value:
        return literals.power(as_number(base), exponent)

    def _at_plain_number(self, ahead: int) -> bool:
        """Whether the entry is a plain number, as most are, and so can skip the other rules."""
        if self.peek(ahead).kind != "number":
            return False
        following = self.peek(ahead + 1)
        return following.kind in ("number", "end") or following.text in _AFTER_AN_ENTRY

    def _sign_starts_entry(self) -> bool:
        return self.spaces_separate and self.token.spaced and not self.peek(1).spaced

    def _product(self) -> Value:
        start = self.token
        value = self._signed()
        divided = False
        while True:
            if self.accept("*"):
                value, divided = self.multiply(value, self._signed()), False
            elif self.accept("/"):
                value, divided = _quotient(value, self._signed()), True
            elif self.factor_follows(value):
                mixed = self.peek(-1).kind == "number" and self._plain_fraction_follows()
                factor = self._power()
                if isinstance(factor, Number) and (divided or mixed):
                    raise self._ambiguous(start, divided)
                value = self.multiply(value, factor)
            else:
                return value

    def factor_follows(self, value: Value) -> bool:
        if not isinstance(value, Number) or (self.spaces_separate and self.token.spaced):
            return False
        starts = self.token.text in FACTOR_STARTS or self.token.text.startswith(r"\begin")
        return starts or self.token.kind == "parameter"

    def _plain_fraction_follows(self) -> bool:
        return self.token.text == r"\frac" and "number" in (self.peek(1).kind, self.peek(2).kind)

    def _ambiguous(self, start: Token, divided: bool) -> InputError:
        written = excerpt(self.text[start.start : self.token.start])
        if divided:
            return InputError(
                '"%(text)s" is ambiguous: the last factor may be above or below the line. '
                "Add brackets, as in 1/(2√2) or (1/2)√2.",
                text=written,
            )
        return InputError(
            '"%(text)s" is ambiguous: it may be a mixed number or a product. Write + or *.',
            text=written,
        )

    def _signed(self) -> Value:
        negative = False
        while self.token.text in ("+", "-"):
            negative ^= self.take().text == "-"
        value = self._power()
        return each_number(value, literals.negated) if negative else value

    def _power(self) -> Value:
        value = self.atom()
        while True:
            if self.token.kind == "end":
                return value
            if isinstance(value, Array) and self._accept_transpose():
                value = value.transposed()
            elif self.accept("%"):
                value = each_number(value, literals.as_percent)
            elif self.token.kind == "superscript":
                exponent = parse_number(self.take().text.translate(SUPERSCRIPTS))
                value = self.exponentiate(value, exponent)
            elif self.accept("^"):
                value = self.exponentiate(value, self._scalar(self._exponent))
            else:
                return value

    def _accept_transpose(self) -> bool:
        for spelling in ("ᵀ", "'", "T", ". '", ". T", "^ T", "^ t", "^ { T }", "^ { { T } }"):
            signs = spelling.split()
            if all(self.peek(ahead).text == sign for ahead, sign in enumerate(signs)):
                self.position += len(signs)
                return True
        return False

    def _exponent(self) -> Value:
        return self._bracketed_sum() if self.token.text == "{" else self._signed()

    def atom(self) -> Value:
        if self.token.text in CLOSERS:
            return self._bracketed_sum()
        if self.token.kind == "parameter":
            return Number(declared()[self.take().text], "exact", size=_PARAMETER_SIZE)
        if self.accept("ln") or self.accept(r"\ln"):
            return literals.natural_logarithm(self._scalar(self._radicand))
        if self.token.kind == "word":
            raise not_a_number(self.token.text)
        if self.token.kind == "number":
            return _literal(self.take().text)
        if self.token.kind == "fraction":
            return parse_number(unicodedata.normalize("NFKC", self.take().text))
        if self.accept("√"):
            return literals.square_root(self._scalar(self._radicand))
        if self.accept(r"\sqrt"):
            return literals.square_root(self._scalar(self._argument))
        if self.accept(r"\frac"):
            return _quotient(self._scalar(self._argument), self._scalar(self._argument))
        raise self.unexpected()

    def _radicand(self) -> Value:
        return self._bracketed_sum() if self.token.text in CLOSERS else self.atom()

    def _argument(self) -> Value:
        r"""The argument of a LaTeX command. Without braces it is one digit: \frac12 is a half."""
        token = self.token
        if token.text == "[":
            raise InputError("Only square roots can be read. Write a decimal instead.")
        if token.kind == "number" and len(token.text) > 1:
            if not token.text.isdigit():
                raise self.unexpected()
            rest = Token("number", token.text[1:], token.start + 1, spaced=False)
            self.tokens[self.position : self.position + 1] = (
                token._replace(text=token.text[0]),
                rest,
            )
        return self._radicand()

    def _bracketed_sum(self) -> Value:
        opener = self.take()
        with self.nested(spaces_separate=False):
            value = self.sum()
        self.close(opener, CLOSERS[opener.text])
        return value

    def _scalar(self, rule: Callable[[], Value]) -> Number:
        with self.nested(self.spaces_separate):
            return as_number(rule())

    @contextmanager
    def nested(self, spaces_separate: bool) -> Iterator[None]:
        if self.depth == limits.NESTING:
            raise too_deep()
        outer = self.spaces_separate
        self.depth, self.spaces_separate = self.depth + 1, spaces_separate
        yield
        self.depth, self.spaces_separate = self.depth - 1, outer

    @property
    def token(self) -> Token:
        return self.tokens[self.position]

    def peek(self, ahead: int) -> Token:
        return self.tokens[min(self.position + ahead, len(self.tokens) - 1)]

    def take(self) -> Token:
        self.position += 1
        return self.tokens[self.position - 1]

    def accept(self, text: str) -> bool:
        found = self.token.text == text
        self.position += found
        return found

    def close(self, opener: Token, closer: str) -> None:
        if self.token.kind == "end":
            raise InputError(
                'The "%(opener)s" at %(place)s is never closed. Add "%(closer)s".',
                opener=opener.text,
                place=self.place(opener),
                closer=closer,
            )
        if not self.accept(closer):
            raise self.unexpected()

    def unexpected(self) -> InputError:
        if self.token.kind == "end":
            return InputError(
                'A number is missing at the end of "%(text)s".', text=excerpt(self.text[-30:])
            )
        return InputError(
            '"%(text)s" cannot stand at %(place)s, in "%(context)s". Correct it or take it out.',
            text=excerpt(self.token.text),
            place=self.place(self.token),
            context=excerpt(self.text[max(self.token.start - 20, 0) :]),
        )

    def place(self, token: Token) -> Message:
        character = token.start - self.text.rfind("\n", 0, token.start)
        if "\n" not in self.text:
            return Message("character %(character)s", character=character)
        line = self.text.count("\n", 0, token.start) + 1
        return Message("line %(line)s, character %(character)s", line=line, character=character)


def too_deep() -> InputError:
    return InputError(
        "Brackets, roots and powers may be nested at most %(limit)s deep.", limit=limits.NESTING
    )


def multiplied(left: Value, right: Value) -> Value:
    factor, value = (right, left) if isinstance(left, Array) else (left, right)
    scale = as_number(factor)
    return each_number(value, lambda number: literals.combined(operator.mul, scale, number))


def _quotient(value: Value, divisor: Value) -> Value:
    scale = as_number(divisor)
    return each_number(value, lambda number: literals.combined(operator.truediv, number, scale))
