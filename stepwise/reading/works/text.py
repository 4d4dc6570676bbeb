"""Rewrites what only makes sense as lines, such as a pasted matrix. Every line stays in place."""

import re

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.reading.printouts import retyped
from stepwise.reading.works.drawings import without_drawings
from stepwise.syntax.tokens import plain
from stepwise.syntax.trees.macros import expanded

A_PICTURE = "![]()"  # as the readers of Word and HTML write one
PICTURE = re.compile(r"!\[[^\]\n]{0,200}\]\(|\\includegraphics|<img\b")
_NUMBER = r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++|/\d++)?"
_ROW = rf"[^\S\n]*+{_NUMBER}(?:[^\S\n]++{_NUMBER})*+[^\S\n]*+$"
_BARE_MATRIX = re.compile(rf"(?m)(=(?:\s*+{_NUMBER} \*)?\s*+)({_ROW}(?:\n{_ROW})*+)")
_CODE = re.compile(
    r"\b(?:(?:np|numpy|math|sp|sympy|linalg)\.)+(?:(?:float|int)\d\d)?|,\s*dtype=[\w.]+"
    r"|(?<=[\d.]) *[-+]0\.0*j|\bMatrix(?=\()|(?m:^#[#>](?= +(?:[-\[$]|\d[\d. -]*$)))|(?<!\S)//.*"
)
_ANGLED = re.compile(r"<([-\d./ √]++(?:,[-\d./ √]++)+)>")
_TABLE_RULE = re.compile(r"(?m)^[ |:]*+-[-| :+]*+$")
_TABLE_BAR = re.compile(r"\$[^$]*\$|\\\||(\|)")
_DECIMAL_COMMA = re.compile(r"(?<![\d,])(\d++),(?=\d++(?!,\d))")
_SHOWS_DECIMAL_COMMAS = re.compile(r"(?<![\d,])(?:0,\d{3}|\d+,0\d)|\d,\d+; +-?\d+,\d.*\d,\d\d\b")
# Some handwriting recognizers put a space after every character.
_IS_SPACED = re.compile(r"\S [_^] \{ |\\frac \{ ")
_SPACED_APART = re.compile(r"\d(?: \.)?(?: \d(?: \.(?= \d))?)+|(?<=\{ )[a-zA-Z](?: [a-z])+(?= \})")


def too_long() -> InputError:
    return InputError(
        "A work may have at most %(lines)s lines and %(size)s kB of text. Hand in one question "
        "at a time.",
        lines=f"{limits.WORK_LINES:,}",
        size=limits.WORK_BYTES // 1000,
    )


def linear(text: str) -> str:
    """Return the text with each formula readable from left to right."""
    text = plain(text.replace("×", "⨯")).replace("\t", "    ")
    if "\\" in text:
        text = expanded(text).replace("{,}", ".")
        text = _SPACED_APART.sub(_closed_up, text) if _IS_SPACED.search(text) else text
    if not re.search(r"\d\.\d", text) and _SHOWS_DECIMAL_COMMAS.search(text):
        text = with_decimal_points(text)
    text = _ANGLED.sub(r"(\1)", text)
    text = _without_table_bars(text) if "|" in text else text
    text = retyped(without_drawings(_CODE.sub("", text)).replace("⨯", "×"))
    return _BARE_MATRIX.sub(_bracketed, text)


def with_decimal_points(text: str) -> str:
    return _DECIMAL_COMMA.sub(r"\1.", text)


def _closed_up(found: re.Match[str]) -> str:
    return found[0].replace(" ", "")


def _bracketed(found: re.Match[str]) -> str:
    """Put brackets around rows of bare numbers after a sign of equality, as MATLAB prints them."""
    rows = [row.split() for row in found[2].split("\n")]
    is_below = "\n" in found[1]
    if len(set(map(len, rows))) > 1 or not (rows[0][1:] or (rows[1:] and is_below)):
        return found[0]
    if not rows[1:] and not is_below and all(entry[0] in "+-" for entry in rows[0][1:]):
        return found[0]  # a sum, as in 5 -3
    return f"{found[1]}[{found[2]}]"


def _without_table_bars(text: str) -> str:
    """Turn the bars of a Markdown table into LaTeX's &, which cannot be taken for |A|."""
    lines = text.split("\n")
    for rule in [at for at, line in enumerate(lines) if "|" in line and _TABLE_RULE.match(line)]:
        lines[rule] = ""
        for run in (range(rule - 1, -1, -1), range(rule + 1, len(lines))):
            for at in run:
                if "|" not in lines[at]:
                    break
                lines[at] = _TABLE_BAR.sub(lambda bar: " & " if bar[1] else bar[0], lines[at])
    return "\n".join(lines)
