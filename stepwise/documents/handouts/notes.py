"""Splits a file of notes into the lecturer's passages and the `stepwise` blocks."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from markdown_it import MarkdownIt

from stepwise.core.errors import InputError, Message
from stepwise.core.places import excerpt, listing, located
from stepwise.documents.handouts.unprinted import is_closed
from stepwise.reading.problems.problem_files import read_toml
from stepwise.typesetting import Passage

KINDS = ("theory", "data", "problem", "figure", "exercise", "newpage")


class Source(NamedTuple):
    """Some lines of the notes."""

    path: Path
    line: int  # the number of the first
    lines: list[str]

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Add to a refusal the line of the key that it names, or else the first line."""
        try:
            yield
        except InputError as error:
            named = [str(error.message.values.get(each)) for each in ("place", "key", "name")]
            keys = [re.split("[=:]", line)[0].strip(" []") for line in self.lines]
            offset = next((keys.index(name) for name in named if name in keys), 0)
            place = Message("%(file)s, line %(line)s", file=self.path.name, line=self.line + offset)
            with located(place):
                raise

    def toml(self) -> dict[str, Any]:
        """Parse the lines after the first as TOML. Errors give the line numbers of the file."""
        return read_toml("\n" * self.line + "\n".join(self.lines[1:]))


class Block(NamedTuple):
    kind: str
    settings: dict[str, Any]
    source: Source
    is_private: bool  # in a section for the instructor


def read_body(
    source: Source, shown: Sequence[str | None], private: Collection[int]
) -> list[Passage | Block]:
    """Return all blocks and one edition's passages. `shown` has each line as printed, or None."""
    pieces: list[Passage | Block] = []
    lines, done = source.lines, 0

    def add_passage(stop: int) -> None:
        numbered = [*enumerate(shown[done:stop], source.line + done)]
        if (text := "\n".join(line for _, line in numbered if line is not None)).strip():
            omitted = tuple(number for number, line in numbered if line is None)
            pieces.append(Passage(text, source.line + done, source.path.parent, omitted))

    for token in MarkdownIt().disable("inline").parse("\n".join(lines) + "\n"):
        call = re.fullmatch(r"(?i)stepwise(?:[\s:-]+(.*))?", token.info.strip())
        if token.type == "fence" and token.map and call:
            start, stop = token.map
            content = token.content.split("\n")[:-1]
            fenced = Source(source.path, source.line + start, [lines[start], *content])
            with fenced.blamed():
                if token.level:
                    raise InputError(
                        "This block is inside a list or a quotation. Start it at the left margin."
                    )
                if not is_closed(token) or _opens_another(content):
                    raise InputError(
                        "This block is not closed. End it with %(fence)s.", fence=token.markup
                    )
                is_private = start in private or shown[start] is None
                block = Block(_kind(call[1] or ""), fenced.toml(), fenced, is_private)
            add_passage(start)
            pieces.append(block)
            done = stop
    add_passage(len(lines))
    return pieces


def _opens_another(content: list[str]) -> bool:
    return any(line.startswith(("```", "~~~")) for line in content)


def _kind(written: str) -> str:
    if written.casefold() not in KINDS:
        raise InputError(
            '"%(kind)s" is not a kind of block. After the word stepwise, write one of: %(kinds)s.',
            kind=excerpt(written),
            kinds=listing(KINDS),
        )
    return written.casefold()
