"""Selects the parts of a lecturer's own text that each edition prints."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from stepwise.core.errors import InputError
from stepwise.documents.handouts.notes import Source
from stepwise.documents.handouts.unprinted import Markdown, Span, overwritten

_PRIVATE = "instructor"
_OTHER_WORDS = re.compile(r"instruct(?:ion.*|ive|ed|ing|s)?|(?:con|de)struct.*")
_LEAST_SIMILARITY = 0.78

# Pandoc's fenced div, which may stand in a quotation or a list. One with no label closes.
_FENCE = re.compile(
    r"(?m)^(?:[ \t>]|(?:[-+*]|\d+[.)])(?=[ \t]))*+"
    r"(?P<fence>:{3,}+[ \t]*+(?P<label>\{[^{}]*\}|.*?)[ \t:]*+)$"
)
_ATTRIBUTE = re.compile(r"""([\w-]+)=("[^"]*"|'[^']*'|\S*)|\S+""")
# The ways to put a label on text: colons, attributes, an HTML tag and a LaTeX environment.
_LABEL = re.compile(
    r"(?:[:：] ?){3}(?:.*\{[^{}]*\})?.*|[:：]{2}[ {.]*\w+|\{\s*(?:[.#]|[\w-]+=)[^{}]*\}"
    r"""|\bclass *= *(?:"[^"]*"|'[^']*'|[\w-]+)|</?\w+>|\\begin\{\w+\}"""
)
_REMOVED = "\0"


class Div(NamedTuple):
    opening: re.Match[str] | None
    closing: re.Match[str] | None

    @property
    def is_private(self) -> bool:
        return self.opening is not None and _PRIVATE in _classes(self.opening["label"].casefold())


def for_instructor(notes: Source) -> list[str]:
    """Return the lines of the notes, with the fences of instructor's sections made blank."""
    text = "\n".join(notes.lines)
    private = (div for div in _divs(text, Markdown(text)) if div.is_private)
    fences = (fence.span("fence") for div in private for fence in div if fence)
    return [line or "" for line in _lines(overwritten(text, fences, _REMOVED))]


def private_lines(notes: Source) -> set[int]:
    """Return the indices of the lines inside the instructor's sections."""
    text = "\n".join(notes.lines)
    private = (div for div in _divs(text, Markdown(text)) if div.is_private)
    spans = (
        [text.count("\n", 0, x.start()) if x else len(notes.lines) for x in div] for div in private
    )
    return {line for first, last in spans for line in range(first, last)}


def for_students(notes: Source) -> list[str | None]:
    """Return the lines of the notes, with None for each that students must not see.

    Those are the instructor's sections, and the source that no format prints. Notes in which a
    section's start or end is in doubt are refused.
    """
    text = "\n".join(notes.lines)
    markdown = Markdown(text)
    divs = list(_divs(text, markdown))
    sections = [
        (div.opening.start("fence"), div.closing.end())
        for div in divs
        if div.is_private and div.opening and div.closing
    ]
    for position, fault in _faults(text, markdown, divs, sections):
        with Source(notes.path, notes.line + text.count("\n", 0, position), []).blamed():
            raise fault

    # An empty comment is Markdown's way to keep two lists apart.
    comments = [span for span in markdown.comments if text[slice(*span)].strip("<!-> ")]
    hidden = [*sections, *comments]
    hidden += Markdown(overwritten(text, hidden, " ")).unused_definitions()
    lines = _lines(overwritten(text, hidden, _REMOVED))
    for start, stop in hidden:
        first, last = text.count("\n", 0, start), text.count("\n", 0, stop)
        lines[first + 1 : last] = [None] * len(lines[first + 1 : last])
    for start, _ in sections:  # a blank line stays, to keep the paragraphs around it apart
        if not any(outer < start < end for outer, end in sections):
            first = text.count("\n", 0, start)
            lines[first] = lines[first] or ""
    return lines


def _lines(text: str) -> list[str | None]:
    """Return the lines without the removed text, and None for each that held nothing else."""
    lines = ((line, line.replace(_REMOVED, "")) for line in text.split("\n"))
    return [rest if rest == line or rest.strip() else None for line, rest in lines]


def _divs(text: str, markdown: Markdown) -> Iterator[Div]:
    """Yield the fences outside code and comments in pairs, with None for a missing partner."""
    still_open = []
    for fence in _FENCE.finditer(overwritten(text, markdown.code + markdown.comments, " ")):
        if fence["label"]:
            still_open.append(fence)
        else:
            yield Div(still_open.pop() if still_open else None, fence)
    yield from (Div(fence, None) for fence in still_open)


def _classes(label: str) -> Iterator[str]:
    if not label.startswith("{"):
        yield label
    elif label.endswith("}"):
        for attribute in _ATTRIBUTE.finditer(label[1:-1]):
            if attribute[1] == "class":
                yield from attribute[2].strip("\"'").split()
            elif attribute[0].startswith("."):
                yield attribute[0][1:]


def _faults(
    text: str, markdown: Markdown, divs: list[Div], sections: list[Span]
) -> Iterator[tuple[int, InputError]]:
    """Yield a position and a refusal wherever the instructor's text might reach students."""
    for start, stop in markdown.comments:
        if text.startswith("<!--", start) and not text.endswith("-->", start, stop):
            yield start, InputError("This comment is not closed. End it with -->.")
    for div in divs:
        if div.is_private and div.opening and not div.closing:
            fault = InputError("This block is not closed. End it with %(fence)s.", fence=":::")
            yield div.opening.start(), fault

    literal = set(markdown.code + markdown.inline_code) - set(markdown.doubtful_code)
    hidden = sections + markdown.comments
    prose = overwritten(text, [*literal, *hidden], " ")
    labels = [*_LABEL.finditer(prose)]
    public = overwritten(text, hidden, " ")
    labels += (label for span in markdown.fence_labels for label in _LABEL.finditer(public, *span))
    for label in labels:
        if any(map(_resembles_private, re.findall("[a-z]+", label[0].casefold()))):
            fault = InputError(
                "This looks meant for the instructor, but students would see it. Put such text "
                "between a line ::: instructor and a line :::, outside any code block."
            )
            yield label.start(), fault
    for div in divs:
        if div.closing and not div.opening:
            fault = InputError(
                "This ::: closes nothing, so the instructor's text may not be where you mean it "
                "to be. Check the fences above it."
            )
            yield div.closing.start(), fault


def _resembles_private(word: str) -> bool:
    if _PRIVATE in word:
        return True
    similarity = SequenceMatcher(None, word, _PRIVATE).ratio()
    return similarity >= _LEAST_SIMILARITY and not _OTHER_WORDS.fullmatch(word)
