"""Finds the statements among a work's tokens. Mathematics is whatever parses."""

import re
from collections.abc import Callable
from itertools import takewhile

from stepwise.core.work import Side, Statement
from stepwise.syntax.trees.layout import SEPARATORS
from stepwise.syntax.trees.nodes import (
    OPAQUE,
    Node,
    is_constant,
    is_plain_number,
    is_row_operation,
    spelling,
)
from stepwise.syntax.trees.parser import FACTOR_STARTS, SIGNS, Parser
from stepwise.syntax.trees.scanner import Token

LISTING_WORDS = ("and", "or", "和", "或", "与", "與", "及")
_OPERATORS = frozenset((*SIGNS, "/", "^", "_", "…", "∑", "subscript", "superscript"))
_OPENERS, _CLOSERS = ("(", "[", "{", "matrix"), (")", "]", "}", "/matrix")
_CLAUSE_ENDS = SEPARATORS | {",", ";", ".", ":", "arrow", "end"}
_RUNS_ON = re.compile(r"\b(?:is|are|by|as|of|gives|get|the)$|[为為是得]$")
_ARITHMETIC = re.compile(r"divided|times|over|sum|multiplied|normali[sz]ed$|[除乘]")
_DOUBT = re.compile(
    r"(?i)\b(?:if|whether|not|try|trying|would|suppose|no)\b|若|如果|是否|不是|不成立|试"
)
_REPEATS = re.compile(
    r"[(,]?(?:with|a|为|是)?"
    r"(?:(?P<two>twice|double|repeated|multiplicity2|[二2]重)|threetimes|triple|multiplicity3|[三3]重)"
)
_LONGEST_LEAD = 8
_LONGEST_REMARK = 8  # in words
_MOST_LISTED_NAMES = 8
_LONGEST_SIDE = 2_000

Cues = Callable[[str], tuple[str, ...]]


def statements_in(tokens: list[Token], cues: Cues) -> list[Statement]:
    """`cues` returns the quantities that some words speak of, in the order of the words."""
    return _Reader(tokens, cues).statements()


class _Reader:
    def __init__(self, tokens: list[Token], cues: Cues) -> None:
        self._tokens, self._parser, self._cues = tokens, Parser(tokens), cues
        self._related_lines = {token.line for token in tokens if token.kind == "relation"}
        self._found: list[Statement] = []
        self._sentence: list[tuple[Statement, int]] = []  # each with the number of words before it
        self._words: list[str] = []
        self._topics: tuple[str, ...] = ()
        self._lead: list[str] = []
        self._opener = ""
        self._row, self._row_is_empty, self._is_listed = 0, True, False
        self._is_after_a_gap = False  # whether an empty line parts it from the last statement

    def statements(self) -> list[Statement]:
        parser, tokens = self._parser, self._tokens
        while (token := tokens[parser.at]).kind != "end":
            start = parser.at
            parser.head = ""
            is_start = token.kind in FACTOR_STARTS or token.kind in SIGNS
            is_row = not token.is_math and token.line not in self._related_lines
            if is_start and (first := parser.expression(is_row and not self._opener)):
                self._chain(self._listed_names(first) or first, start)
            elif tokens[start - 1].text in ("=", "≈") and self._is_left_open(start):
                # Words name a value that is cut short. Its entries must not pass for a list.
                parser.at, self._opener = start - 1, ""
                self._chain(OPAQUE, start)
            elif remark := self._remark_in_a_list():
                self._words += remark
            else:
                parser.at += 1
                self._pass_over(token)
        self._end_sentence()
        return self._found

    def _listed_names(self, first: Node) -> Node | None:
        """Take the names of `λ1, λ2 = 2, 1` as one list, if several values follow them."""
        parser, tokens, names = self._parser, self._tokens, [first]
        at = parser.at
        while first.subscript and len(names) < _MOST_LISTED_NAMES and tokens[at].kind == ",":
            if tokens[at + 1][:2] != ("name", first.text) or tokens[at + 2].kind != "subscript":
                return None
            names.append(first._replace(subscript=tokens[at + 2].text))
            at += 3
        if not names[1:] or tokens[at].kind != "relation":
            return None
        start, parser.at = parser.at, at + 1
        value = parser.expression(False)
        has_several = value and "±" in spelling(value)
        if value and tokens[parser.at].kind == ",":
            parser.at += 1
            has_several = (other := parser.expression(False)) and is_constant(other)
        parser.at = at if has_several else start
        return Node("array", ",", (Node("row", "", tuple(names)),)) if has_several else None

    def _is_left_open(self, at: int) -> bool:
        """Return whether a bracket opens here, on a number, and is not closed on its line."""
        tokens = self._tokens
        if tokens[at].kind not in ("(", "[") or tokens[at + 1].kind not in ("number", "-"):
            return False
        depth = 0
        for token in tokens[at : at + _LONGEST_SIDE]:
            depth += (token.kind in _OPENERS) - (token.kind in _CLOSERS)
            if not depth or token.kind in ("end", "newline", "edge"):
                break
        return depth > 0

    def _remark_in_a_list(self) -> list[str]:
        """Take the words of a remark that a list goes on after, as in 2 (largest), 1."""
        at = self._parser.at
        if not self._is_listed or self._tokens[at].kind != "(":
            return []
        following = self._tokens[at + 1 : at + 1 + _LONGEST_REMARK]
        words = [token.text for token in takewhile(lambda t: t.kind == "word", following)]
        end = at + 1 + len(words)
        if not words or [token.kind for token in self._tokens[end : end + 2]] != [")", ","]:
            return []
        self._parser.at = end + 1
        return words

    def _pass_over(self, token: Token) -> None:
        kind = token.kind
        if kind in ("newline", "break"):
            self._row += not self._row_is_empty
            self._row_is_empty, self._is_listed = True, False
            self._is_after_a_gap |= kind == self._tokens[self._parser.at - 2].kind == "newline"
            if kind == "newline" and not self._runs_on():
                self._end_sentence()
            return
        if kind in ("edge", "cell", "{", "}"):
            return
        self._row_is_empty = False
        self._is_listed &= kind in (",", ";") or token.text in LISTING_WORDS
        if kind == "word":
            if self._is_after_a_gap and self._sentence and not self._words:
                self._end_sentence()  # a formula that ends in a name does not run on into prose
            self._words.append(token.text)
            self._lead.append(token.text)
        elif kind == "part":
            self._lead = [f"({token.text})"]
        elif kind == "relation" or (kind == "arrow" and self._opener != "→"):
            self._opener = "→" if token.text == "~" else token.text
        elif kind == ";" or (kind == "." and not self._is_inside_a_name()):
            self._end_sentence()
        elif kind == "," and self._lead:
            self._lead.append(",")

    def _is_inside_a_name(self) -> bool:
        """Return whether the last dot is one like that in pca.components_."""
        following = self._tokens[self._parser.at]
        return following.kind == "word" and following.text.isascii() and not following.gap

    def _runs_on(self) -> bool:
        """Return whether the sentence goes on after the line break, as it does into a display."""
        last, following = self._tokens[self._parser.at - 2], self._tokens[self._parser.at]
        if last.is_comment or (following.kind == "edge" and last.kind == "edge"):
            return False
        if last.kind == "newline" or following.kind in ("newline", "edge"):
            return bool(self._lead)
        return last.kind in ",:" or bool(_RUNS_ON.search(last.text))

    def _end_sentence(self) -> None:
        words, self._words = self._words, []
        everywhere = self._cues(" ".join(words)) if words else ()
        is_doubted = bool(words and _DOUBT.search(" ".join(words)))
        topics, number = self._topics, len(self._found)
        for statement, count in self._sentence:
            before = self._cues(" ".join(words[max(count - 30, 0) : count])) if everywhere else ()
            hints = tuple(dict.fromkeys((*before[::-1], *everywhere)))
            self._found.append(
                statement._replace(
                    hints=hints, topics=topics, is_doubted=is_doubted, sentence=number
                )
            )
        self._topics = everywhere[::-1] or self._topics
        self._sentence, self._lead = [], []

    def _chain(self, first: Node, start: int) -> None:
        tokens, parser = self._tokens, self._parser
        token, last = tokens[start], tokens[start - 1]
        sides = [Side(first, self._opener, token.line)]
        parser.head = first.text if first.kind == "name" else "?"
        while (relation := self._relation(sides)) is not None:
            sides.append(Side(self._side(), *relation))
        is_attached = last.kind == "word" and not token.gap and last.text.isascii()
        is_label = last.kind == "word" and (is_plain_number(first) or is_attached)
        if sides[1:] and is_label and not self._opener:
            self._lead.append(spelling(sides.pop(0).node))
        statement = Statement(
            tuple(sides),
            self._row,
            tuple(self._lead[-_LONGEST_LEAD:]),
            is_listed=self._is_listed,
            is_comment=token.is_comment,
            has_loose_start=self._is_tail(start),
            has_loose_end=self._goes_on(),
            multiplicity=self._multiplicity(),
        )
        self._sentence.append((statement, len(self._words)))
        is_mere_name = not sides[1:] and not sides[0].relation and not is_constant(first)
        if is_mere_name or (is_label and not sides[1:] and first.text.isdigit()):
            self._lead.append(spelling(first)[:40])
        else:
            self._lead = []
        if not is_row_operation(sides[-1].node):  # which labels the arrow, and leaves it open
            self._opener = ""
        self._row_is_empty, self._is_listed, self._is_after_a_gap = False, True, False

    def _relation(self, sides: list[Side]) -> tuple[str, int] | None:
        """Take the sign that continues the chain, and return it with the next side's line."""
        parser, token = self._parser, self._tokens[self._parser.at]
        is_summed = token.text.partition("_")[0] == "sum" and not is_plain_number(sides[-1].node)
        if token.kind in _OPERATORS or token.kind == "*" or token.text[:1] == "\\" or is_summed:
            is_cut_short = self._is_left_open(parser.at + 1)
            if (end := self._clause_end() if is_cut_short else self._next_relation()) is None:
                return None
            parser.at, sides[-1] = end, sides[-1]._replace(node=OPAQUE)
            token = self._tokens[end]
        is_replacement = token.kind == "arrow" and is_row_operation(sides[0].node)
        is_replacement = is_replacement and self._tokens[parser.at + 1].kind != "["
        if token.kind != "relation" and not (is_replacement and not sides[1:]):
            return None
        parser.at += 1
        following = self._tokens[parser.at]
        is_value = following.kind in FACTOR_STARTS or following.kind in (*SIGNS, "ambiguous")
        if following.kind in _CLAUSE_ENDS or not (is_value or self._next_relation()):
            return None
        return token.text, following.line

    def _side(self) -> Node:
        """Return the next side. One that does not parse is passed over."""
        if node := self._parser.expression(False):
            return node
        self._parser.at = self._next_relation() or self._clause_end()
        return OPAQUE

    def _next_relation(self) -> int | None:
        end = self._clause_end()
        return end if self._tokens[end].kind == "relation" else None

    def _clause_end(self) -> int:
        depth, start = 0, self._parser.at
        for at in range(start, start + _LONGEST_SIDE):
            kind = self._tokens[at].kind
            depth += (kind in _OPENERS) - (kind in _CLOSERS)
            is_outside = depth <= 0 and (kind in _CLAUSE_ENDS or kind == "relation")
            if is_outside or kind in ("end", "newline", "edge"):
                break
        return at

    def _is_tail(self, start: int) -> bool:
        """Return whether the expression that starts here may belong to what came before it."""
        before, last, token = self._tokens[start - 2], self._tokens[start - 1], self._tokens[start]
        if last.kind == "word":
            is_attached = last.text.isascii() and not token.gap and not token.is_math
            return token.kind in SIGNS and (is_attached or bool(self._tokens[start + 1].gap))
        if last.kind in (*_CLOSERS, "*", "subscript", "superscript", "number", "."):
            return not token.gap and (last.kind != "." or token.kind == "number")
        is_ratio = last.kind == ":" and before.kind == "number" and not token.gap
        return last.kind in _OPERATORS or last.text[:1] == "\\" or is_ratio

    def _multiplicity(self) -> int:
        """Return how often the words after a value say that it is a root."""
        following = self._tokens[self._parser.at : self._parser.at + 5]
        if all(token.kind != "word" for token in following[:3]):
            return 1
        found = _REPEATS.match("".join(token.text for token in following))
        if not found:
            return 1
        return 2 if found["two"] else 3

    def _goes_on(self) -> bool:
        """Return whether what follows may belong to the last side, although it did not parse."""
        token, following = self._tokens[self._parser.at : self._parser.at + 2]
        if token.kind == "(":
            token = following
        if token.kind == "word":
            return bool(_ARITHMETIC.match(token.text))
        is_tight = token.kind == ":" and following.kind == "number" and not following.gap
        is_command = token.kind == "unknown" and token.text[0] == "\\"
        return token.kind in _OPERATORS or is_command or is_tight or token.kind == "matrix"
