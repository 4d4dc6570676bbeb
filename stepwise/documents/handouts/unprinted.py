"""Finds the parts of a Markdown text that no format prints, but that its source reveals."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token

Span = tuple[int, int]

_IN_PARAGRAPH = r"(?:(?!\n[ \t]*\n).)"
_INLINE = re.compile(
    rf"(?s)(?P<code>(?<!`)(?P<ticks>`++){_IN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`))"
    r"|(?P<comment><!--.*?(?:-->|\Z))"
    rf"|(?P<display>\$\${_IN_PARAGRAPH}+?\$\$|\\\[{_IN_PARAGRAPH}+?\\\]"
    r"|\\begin\{(?P<name>\w+\*?)\}.+?\\end\{(?P=name)\})|\\[\\`<$]"
)
_TEX_COMMENT = re.compile(r"\\.|(?P<comment>%.*(?=\n))")
# Its first paragraph, and the indented ones that follow.
_FOOTNOTE = re.compile(
    r"(?m)^ {0,3}\[(\^[^]\s]+)\]:.*(?:\n(?! {0,3}\[\^).*\S.*|\n\s*\n(?: {4}|\t).*)*"
)


class Markdown:
    """A text's code, comments and definitions, by their positions."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._found: dict[str, Any] = {}
        tokens = MarkdownIt().disable("inline").parse(text + "\n", self._found)
        blocks = [token for token in tokens if token.type in ("fence", "code_block")]
        self.code = [self._span(token.map) for token in blocks]
        # What may be code only by accident: indented lines, and a fence that was left open.
        self.doubtful_code = [self._span(token.map) for token in blocks if not is_closed(token)]
        self.fence_labels = [self._first_line(token) for token in blocks if token.type == "fence"]
        self.inline_code: list[Span] = []
        self.comments: list[Span] = []
        for match in _INLINE.finditer(overwritten(text, self.code, " ")):
            if match["code"]:
                self.inline_code.append(match.span())
            elif match["comment"]:
                self.comments.append(match.span())
            elif match["display"]:
                remarks = _TEX_COMMENT.finditer(text, *match.span())
                self.comments += (remark.span() for remark in remarks if remark["comment"])

    def unused_definitions(self) -> list[Span]:
        """Return the spans of the footnotes and link targets that no printed text refers to."""
        prose = overwritten(self._text, self.code, " ")
        unused = dict(self._definitions(prose))
        while True:
            printed = overwritten(prose, unused, " ")
            used = set(map(normalizeReference, re.findall(r"\[([^][]+)\]", printed)))
            if used.isdisjoint(unused.values()):
                return list(unused)
            unused = {span: label for span, label in unused.items() if label not in used}

    def _definitions(self, prose: str) -> Iterator[tuple[Span, str]]:
        for note in _FOOTNOTE.finditer(self._text):
            if prose[note.start(1)] != " ":
                yield note.span(), normalizeReference(note[1])
        links = [*self._found.get("references", {}).items()]
        links += ((link["label"], link) for link in self._found.get("duplicate_refs", ()))
        for label, link in links:
            if not label.startswith("^"):
                yield self._span(link["map"]), label

    def _first_line(self, token: Token) -> Span:
        assert token.map
        return self._span([token.map[0], token.map[0] + 1])

    def _span(self, lines: list[int] | None) -> Span:
        assert lines
        return self._starts[lines[0]], self._starts[lines[1]] - 1


def is_closed(block: Token) -> bool:
    """Return whether a code block ends with its own closing fence, and not a later block's."""
    assert block.map
    content = block.content.split("\n")[:-1]
    has_both_fences = block.map[1] - block.map[0] == len(content) + 2
    return has_both_fences and not any(line.startswith(block.markup) for line in content)


def overwritten(text: str, spans: Iterable[Span], filler: str) -> str:
    """Return the text with `filler` for each character in the spans, except line breaks."""
    characters = list(text)
    for start, stop in spans:
        characters[start:stop] = re.sub(".", filler, text[start:stop])
    return "".join(characters)
