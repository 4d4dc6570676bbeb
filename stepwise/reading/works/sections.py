"""Divides a document that answers several questions, and a question's answer into its parts."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from stepwise.core.errors import InputError
from stepwise.syntax.names import simplified
from stepwise.syntax.tokens import plain

Lines = Mapping[int, str]

_NUMERALS = "一二三四五六七八九十"
_MARKUP = r"(?:[\s#>*_{]|\\(?:(?:sub)*section|paragraph|textbf|noindent|item)\*?|\[)*"
_NUMBER = rf"(\d{{1,2}}|[{_NUMERALS}])"
# The ways to head a question, the surest first. A work uses one of them throughout.
_HEADINGS = [
    re.compile(_MARKUP + pattern)
    for pattern in (
        rf"(?i:(?:(?:answer|solution)s? to )?(?:question|exercise|problem|task|q|ex)[ .#~]*"
        rf"|第 ?(?=.{{1,3}}题)|[习练问]?[题习] ?){_NUMBER}(?![\d.]*\d| *[=≈])",
        rf"([{_NUMERALS}])[、.,]",
        r"(\d{1,2})(?: ?\(?[a-z]\)|[.)、,](?!\d)|\W*$)",
    )
]
_LETTER = re.compile(rf"{_MARKUP}(?:\D{{0,9}}\d{{1,2}}[ .]*|[Pp]art )?\(?([a-z])(?:\)|\.\s)")
_DEFINITION = re.compile(r"\\(?:(?:re)?newcommand|def|DeclareMathOperator|documentclass)")
_VERSION = re.compile(
    r"(?i:version|variant|paper|版本|试?卷别?)[\s:*]*([A-Z]{1,3}|\d{1,4})(?![A-Za-z\d])|([A-Z]) ?卷"
)


def sections_of(lines: Lines, count: int) -> dict[int, dict[int, str]]:
    """Return the lines of each question that is answered, by its number, with the work's macros."""
    if count == 1:
        return {1: dict(lines)}
    starts = _starts(lines, count)
    first = min(starts)
    ends = (at for at, line in lines.items() if r"\begin{document}" in line and at < first)
    preamble = next(ends, 0)
    macros = {
        at: x for at, x in lines.items() if at <= preamble or (at < first and _DEFINITION.search(x))
    }
    sections: dict[int, dict[int, str]] = {}
    for start, end in pairwise([*starts, max(lines) + 1]):
        own = sections.setdefault(starts[start], dict(macros))
        own |= {at: lines[at] for at in range(start, end) if at in lines}
    return sections


def _starts(lines: Lines, count: int) -> dict[int, int]:
    """Return the lines that head a question, each with its number."""
    texts = {at: simplified(plain(line)) for at, line in lines.items()}
    for pattern in _HEADINGS:
        found = {at: _number(m[1]) for at, text in texts.items() if (m := pattern.match(text))}
        numbers = list(found.values())
        # Bare numbers may also count the steps of one answer, and then they start again.
        is_sure = pattern is _HEADINGS[0] or (numbers == sorted(numbers) and len({*numbers}) > 1)
        if found and is_sure and min(numbers) > 0 and max(numbers) <= count:
            return found
    raise InputError(
        "It is not clear where the answer to each question begins. Head them "
        '"Question 1" to "Question %(count)s".',
        count=count,
    )


def _number(written: str) -> int:
    return _NUMERALS.index(written) + 1 if written in _NUMERALS else int(written)


def parts_of(lines: Lines, letters: Sequence[str]) -> dict[str, list[int]]:
    """Return the lines of each part that the work labels with its letter."""
    parts: dict[str, list[int]] = {}
    current: list[int] = []
    for at, line in lines.items():
        if (label := _LETTER.match(plain(line))) and label[1] in letters:
            current = parts.setdefault(label[1], [])
        current.append(at)
    return parts


def version_in(lines: Sequence[str]) -> str | None:
    """Return the version that the head of a work names."""
    found = filter(None, (_VERSION.search(simplified(plain(line))) for line in lines))
    return next((each[1] or each[2] for each in found), None)
