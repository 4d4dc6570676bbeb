"""Divides a document that answers several questions, and a question's answer into its parts."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from stepwise.core.errors import InputError
from stepwise.syntax.names import simplified
from stepwise.syntax.tokens import plain

Lines = Mapping[int, str]
RightLines = Callable[[int, Lines], Collection[int]]  # those that have a question's right results

_NUMERALS = "一二三四五六七八九十"
_MARKUP = r"(?:[\s#>*_{]|\\(?:(?:sub)*section|paragraph|textbf|noindent|item)\*?|\[)*"
_NUMBER = rf"(\d{{1,2}}|[{_NUMERALS}])"
_NAMED = (
    rf"(?i:(?:(?:answer|solution)s? to )?(?:question|exercise|problem|task|qn?|ex)[ .#~_-]*"
    rf"|第 ?(?=.{{1,3}}题)|[习练问]?[题习] ?){_NUMBER}(?![\d.]*\d| *[=≈])"
)
# The ways to head a question, the surest first. The first does not run on as a sentence.
_HEADINGS = [
    re.compile(_MARKUP + pattern)
    for pattern in (
        _NAMED + r"(?!,? +[a-z]{2}|'s| ?题[一-鿿])",
        _NAMED,
        rf"([{_NUMERALS}])[、.,]",
        r"(\d{1,2})(?: ?\(?[a-z]\)|[.)、,](?!\d)|\W*$)",
    )
]
_LETTER = re.compile(rf"{_MARKUP}(?:\D{{0,9}}\d{{1,2}}[ .]*|[Pp]art )?\(?([a-z])(?:\)|\.\s)")
_DEFINITION = re.compile(r"\\(?:(?:re)?newcommand|def|DeclareMathOperator|documentclass)")
_VERSION = re.compile(
    r"(?i:version|variant|paper|版本|试?卷\w{0,2}?)[\s:*]*([A-Z]{1,3}|\d{1,4})(?![A-Za-z\d])"
    r"|([A-Z]) ?卷"
)


class Section(NamedTuple):
    lines: Lines  # with the work's macros
    has_sure_ends: bool = True


def sections_of(
    lines: Lines, count: int, files: Sequence[tuple[str, int]], right_lines: RightLines
) -> dict[int, Section]:
    """Return each answer that is found, by its number. Without a heading, its results place it."""
    if count == 1:
        return {1: Section(lines)}
    starts, hints = _headings(lines, count, files)
    unsure = set()
    for number in sorted({*range(1, count + 1)} - {*starts.values()}):
        host = max((each for each in starts.values() if each < number), default=0)
        shared = _divided(lines, starts).get(host, {})
        taken = {*right_lines(host, shared)} if host else set()
        own = min({*right_lines(number, shared)} - taken, default=None)
        after = max((at for at in taken if not own or at < own), default=0)
        free = [at for at in shared if at > after and at not in starts and at <= (own or at)]
        if hint := next((at for at in free if hints.get(at) == number), None):
            starts[hint] = number
        elif own and own not in starts:
            starts[own if host else 1] = number
            unsure |= {host, number}
    if not starts:
        raise InputError(
            "It is not clear where the answer to each question begins. Head them "
            '"Question 1" to "Question %(count)s".',
            count=count,
        )
    divided = _divided(lines, starts)
    return {n: Section(own, n not in unsure) for n, own in divided.items() if n}


def _divided(lines: Lines, starts: Mapping[int, int]) -> dict[int, dict[int, str]]:
    """Return each question's lines. Those above the first are under 0."""
    preamble = next((at for at, line in lines.items() if r"\begin{document}" in line), 0)
    macros = {at: x for at, x in lines.items() if at <= preamble or _DEFINITION.search(x)}
    sections: dict[int, dict[int, str]] = {}
    for start, end in pairwise([0, *sorted(starts), max(lines) + 1]):
        above = {at: line for at, line in macros.items() if at < start}
        own = sections.setdefault(starts.get(start, 0), above)
        own |= {at: lines[at] for at in range(start, end) if at in lines}
    return sections


def _headings(
    lines: Lines, count: int, files: Sequence[tuple[str, int]]
) -> tuple[dict[int, int], dict[int, int]]:
    """Return the lines that surely head a question, and those that may, each with its number."""
    texts = [*((at, name.rpartition(".")[0]) for name, at in files), *lines.items()]
    texts = [(at, simplified(plain(text))) for at, text in texts]
    sure: dict[int, int] = {}
    hints: dict[int, int] = {}
    for pattern in _HEADINGS:
        found = {at: _number(m[1]) for at, text in texts if (m := pattern.match(text))}
        numbers = [found[at] for at in sorted(found)]
        # Bare numbers may also count the steps of one answer, and then they start again.
        is_sure = pattern is _HEADINGS[0] or (numbers == sorted(numbers) and len({*numbers}) > 1)
        if found and is_sure and min(numbers) > 0 and max(numbers) <= count:
            sure = sure or found
        hints = found | hints
    return dict(sure), hints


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
