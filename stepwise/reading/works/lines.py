"""The lines of a work, with a value that runs over several joined into one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.reading.printouts import retyped, uncoloured
from stepwise.syntax.tokens import plain

ROUGHLY = r"[≈≃≅≒≐]|~=|=\s*~|\\(?:approx|simeq|cong|doteq)(?![a-zA-Z])"
RELATION = re.compile(rf"{ROUGHLY}|(?<![<>!]):?==?(?!>)|(?<!\\):")

_BRACKET = re.compile(r"(\\begin\{\w+\*?\}|[(\[{])|\\end\{\w+\*?\}|[)\]}]")
_MARKUP = re.compile(
    r"#.*|^\s*(?:%|//).*|\s//.*|^\s*```.*|[$`]|(?<!\\)\\[][()]|&(?=\s*(?:=|≈|\\approx))"
    r"|\\(?:begin|end)\{(?:align|equation|gather|eqnarray|split|document)\w*\*?\}"
    r"|^\s*[-=_*]{3,}\s*$"
)
_BULLET = re.compile(
    r"(?i)(?:(?:[-*+>]\s|[•◦▪‣●①-⑳∴]|\\item|\(?(?:\d{1,2}[a-z]?|[a-z]|[ivx]{2,4})\)(?!\s*[=:^])"
    r"|\d{1,2}(?:\.\d{1,2})*[.,](?!\d)|[a-h]\.\s|(?:step|question|part)\s*\d+[.:)]?(?!\s*=)"
    r"|q\d+[.)]|步[骤驟]\s*\d+[.:,]?|第.步[.:,]?"
    r"|(?:解答?|答案?|solution|answer|ans)\s*:(?=\s*\S))\s*){1,3}"
)
# A verb that stands for a sign of equality: before a value, or before a name and its value.
_VERB = re.compile(
    r"(?:\b(?:is|are|equals)\b(\s+(?:about|approximately|roughly))?"
    r"|(?<![因作认認称稱于於但])(?:分[别別])?(大?[约約])?(?:[为為是]|等[于於]))"
    r"\s*[:=]?(?=\s*(?:[-+±(\[{\d√\\]|\.\d|$|\w{1,8}\s?[=≈]))"
)
# Only as a whole line: after a condition, x ∈ ω1 states the rule and no result.
_MEMBERSHIP = (
    r"(?i)(?:so|thus|hence|therefore|所以|因此|[故∴])?[\s,]*"
    r"(?:x[*']?|the new point|[新该該]?[样樣]本点?\s*x?)?\s*(?:∈|\\in|[属屬][于於]|belongs to)\s*"
    r"((?:ω|\\omega|class|[类類][别別]?)[\s_]*\{?\w+\}?|第?\s*\w+\s*[类類])[.。]?"
)
_ITS_VECTOR = (
    r"^(λ_?([\d₁-₉])\s*[=≈][^=]{1,60}?)[,\s]*所?[对對][应應]的?((?:[单單]位)?特[征徵]向量)"
    r"(?=\s*[为為是:=]+\s*[-(\[\d√])"
)
_LONGEST_SUBJECT = 100
_VALUE_WORDS = re.compile(
    r"\\(?:begin|end)\{\w+\}|\\[a-zA-Z]+|sqrt|(?:np\.)?(?:array|float|int(?=64))|(?<=[\d.])[eE]|T|ᵀ"
)
_PLAIN_ROW = re.compile(r"\[[^][]*\]|\|[^|]*\||[-+\d./]+(?:\s+[-+\d./]+)+")


class Line(NamedTuple):
    number: int
    text: str  # as written
    content: str  # plain, and free of comments and markup


def lines_of(text: str) -> Iterator[Line]:
    """Yield the lines that are not blank or comments, joining those that continue a value."""
    written = re.split(r"\r\n?|\n", uncoloured(text).rstrip())
    if len(written) > limits.WORK_LINES or len(text) > limits.WORK_BYTES:
        raise too_long()
    written = retyped("\n".join(written)).split("\n")
    contents = list(map(content_of, written))
    start = 0
    while start < len(written):
        end = start + 1
        if contents[start]:
            end = _end(contents, start) if RELATION.search(contents[start]) else end
            content = "\n".join(filter(None, contents[start:end]))
            yield Line(start + 1, "\n".join(written[start:end]).strip(), without_bullet(content))
        start = end


def too_long() -> InputError:
    return InputError(
        "A work may have at most %(lines)s lines and %(size)s kB. Keep only the steps' values.",
        lines=f"{limits.WORK_LINES:,}",
        size=limits.WORK_BYTES // 1000,
    )


def content_of(line: str) -> str:
    content = _MARKUP.sub("", re.sub(r"[^\S\n]{2,}|\t", "  ", plain(line))).strip()
    if "=" in content or "≈" in content:
        content = re.sub(_ITS_VECTOR, r"\1, \3\2", content)
    elif member := re.fullmatch(_MEMBERSHIP, without_bullet(content)):
        return f"class = {member[1]}"
    return _VERB.sub(_as_sign, content)


def _as_sign(verb: re.Match[str]) -> str:
    before = verb.string[max(verb.start() - _LONGEST_SUBJECT, 0) : verb.start()]
    if is_value(RELATION.split(before)[-1]):
        return verb[0]  # a remark on a value, as in λ1 = 2 is 83%
    return " ≈ " if verb[1] or verb[2] else " = "


def without_bullet(content: str) -> str:
    bullet = _BULLET.match(content)
    return content[bullet.end() :] if bullet else content


def masked(text: str) -> str:
    """Return `text` with everything inside brackets blanked out, so that a search skips it."""
    pieces, depth, start = [], 0, 0
    for bracket in _BRACKET.finditer(text):
        if bracket[1]:
            depth += 1
            if depth == 1:
                pieces.append(text[start : bracket.end()])
                start = bracket.end()
        elif depth:
            depth -= 1
            if not depth:
                pieces.append("\0" * (bracket.start() - start))
                start = bracket.start()
    return "".join(pieces) + ("\0" * (len(text) - start) if depth else text[start:])


def is_value(content: str) -> bool:
    """Return whether this has numbers and signs, but no name or prose."""
    return not any(map(str.isalpha, _VALUE_WORDS.sub("", content))) and not RELATION.search(content)


def _depth(content: str) -> int:
    return sum(1 if opener else -1 for opener in _BRACKET.findall(content))


def _end(contents: list[str], start: int) -> int:
    """Return the index after the last line of the statement that begins at `start`."""
    last, depth = start, _depth(without_bullet(contents[start]))
    is_table = False
    for at in range(start + 1, len(contents)):
        content, previous = contents[at], contents[last]
        if not content:
            continue
        before, *after = RELATION.split(content)
        if depth > 0:
            continues = is_value(content) or (
                _depth(before) < 0 and is_value(before.partition("]")[0])
            )
        elif not before:
            continues = bool(after[-1].strip())
        elif not (tail := RELATION.split(previous)[-1].strip()):
            continues = is_table = is_value(before)
        else:
            is_stacked = _PLAIN_ROW.fullmatch(tail) and _PLAIN_ROW.fullmatch(content)
            runs_on = is_table or is_stacked or tail.endswith((",", "*", "+"))
            is_next = at == last + 1 or tail.endswith("*")  # MATLAB leaves a line under 1.0e+03 *
            continues = bool(runs_on) and is_next and is_value(content)
        if not continues:
            break
        last, depth = at, max(depth, 0) + _depth(content)
    return last + 1
