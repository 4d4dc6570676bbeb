"""Removes the line breaks and alignment that fall inside one formula."""

from stepwise.syntax.trees.scanner import Token

SEPARATORS = frozenset(("newline", "edge", "cell", "break"))
_VALUE_STARTS = frozenset(
    ("number", "fraction", "(", "[", "|", "-", "√", r"\sqrt", r"\frac", r"\binom", "matrix")
)
_TERM_ENDS = frozenset(
    ("number", "name", "subscript", "superscript", ")", "]", "}", "|", "/matrix")
)
_LONGEST_ROW = 400


def joined(tokens: list[Token]) -> list[Token]:
    """Return the tokens without the separators next to a relation or an operator."""
    kept: list[Token] = []
    between: list[Token] = []
    depth, in_chain = 0, False
    for at, token in enumerate(tokens):
        if token.kind in SEPARATORS or token.kind == "glue":
            between.append(token)
            continue
        if between:
            if kept and _continues(kept[-1], between, tokens, at, in_chain and not depth):
                token = token._replace(gap=1)
            else:
                kept += (each for each in between if each.kind != "glue")
                in_chain &= bool(depth)
            between = []
        depth = max(depth + (token.kind == "matrix") - (token.kind == "/matrix"), 0)
        in_chain |= token.kind == "relation"
        kept.append(token)
    return kept


def _continues(
    last: Token, between: list[Token], tokens: list[Token], at: int, in_chain: bool
) -> bool:
    token = tokens[at]
    if last.is_comment != token.is_comment or any(each.text == "|" for each in between):
        return False
    kinds = {each.kind for each in between}
    if token.kind == "relation" or ("glue" in kinds and token.kind in ("+", "-", "*")):
        return True
    if last.kind == "relation":
        return "newline" not in kinds or token.is_math or token.kind in _VALUE_STARTS
    is_same_row = "edge" in kinds and kinds <= {"edge", "cell"}
    is_next_cell = "cell" in kinds and not in_chain  # of a table of numbers
    is_aligned_sign = (
        token.kind in ("-", "*") and is_same_row and token.is_math and not is_next_cell
    )
    is_operator = token.kind == "+" or token.text == "×" or is_aligned_sign
    if is_operator and last.kind in _TERM_ENDS and (is_same_row or tokens[at + 1].gap):
        return True
    if not in_chain:
        return False
    if last.kind in ("+", "-", "/") or (last.kind == "*" and (last.gap or last.is_math)):
        return token.kind in _VALUE_STARTS or token.is_math
    if last.kind not in _TERM_ENDS or not kinds & {"break", "newline"}:
        return False
    if token.kind == "+" or (token.kind == "*" and token.is_math):
        return True
    # A minus sign may also begin the next equation, or a row of numbers.
    is_term = "cell" in kinds if token.is_math else tokens[at + 1].gap and token.gap
    return token.kind == "-" and bool(is_term) and not _has_relation(tokens, at)


def _has_relation(tokens: list[Token], start: int) -> bool:
    depth = 0
    for token in tokens[start : start + _LONGEST_ROW]:
        depth += (token.kind == "matrix") - (token.kind == "/matrix")
        if token.kind == "relation" or (token.kind in ("newline", "break", "edge") and not depth):
            return token.kind == "relation"
    return False
