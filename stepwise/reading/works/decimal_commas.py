"""Reads a comma as part of a number where the name before it calls for just one, as in λ2 = 0,4."""

import re

from stepwise.core.registry import RESULTS
from stepwise.syntax.names import Scope, targets_of
from stepwise.syntax.trees.layout import SEPARATORS
from stepwise.syntax.trees.scanner import Token

_NUMBER_ENDS = SEPARATORS | {".", ";", "%", "word", "end"}
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}(\.\d+)?")


def with_commas_in_numbers(tokens: list[Token], scope: Scope) -> list[Token]:
    """Return the tokens with each such number as one. 1,500 has two readings, and stays unread."""
    kept: list[Token] = []
    for at, token in enumerate(tokens):
        number = _joined(kept[-2], kept[-1], token) if kept[1:] and kept[-1].kind == "," else None
        if number and _ends_number(tokens, at + 1) and _names_a_number(kept[-7:-2], scope):
            kept[-2:] = [number]
        else:
            kept.append(token)
    return kept


def _joined(whole: Token, comma: Token, rest: Token) -> Token | None:
    if not whole.kind == rest.kind == "number" or comma.gap or rest.gap:
        return None
    if grouped := _THOUSANDS.fullmatch(written := f"{whole.text},{rest.text}"):
        if grouped[1]:
            return whole._replace(text=whole.text + rest.text)
        return whole._replace(kind="ambiguous", text=written)
    is_decimal = whole.text.isdigit() and rest.text.isdigit()
    return whole._replace(text=written.replace(",", ".")) if is_decimal else None


def _ends_number(tokens: list[Token], at: int) -> bool:
    return tokens[at].kind in _NUMBER_ENDS or (tokens[at].kind == "," and bool(tokens[at + 1].gap))


def _names_a_number(before: list[Token], scope: Scope) -> bool:
    """Return whether the tokens end with the name of one number and a sign of equality."""
    before = before[:-1] if before and before[-1].kind == "-" else before
    if not before[1:] or before[-1].kind != "relation":
        return False
    name = before[-3:-1] if before[-2].kind == "subscript" else before[-2:-1]
    targets = targets_of("".join(token.text for token in name), scope)
    if len(targets) != 1:
        return False
    shape = RESULTS[targets[0].key].shape
    return (
        shape == "number"
        or bool(targets[0].entry)
        or (shape == "numbers" and targets[0].is_part)
        or (shape == "vector" and scope.has_one_feature)
    )
