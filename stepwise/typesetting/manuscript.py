"""A document before it has a format."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple


class Passage(NamedTuple):
    """A lecturer's own Markdown and mathematics, which is not limited to our markup."""

    markdown: str
    line: int  # where it starts in its file, for messages
    folder: Path  # where the images that it names are
    omitted: tuple[int, ...] = ()  # the lines of the file that this edition leaves out of it


class Manuscript(NamedTuple):
    """`attachments` holds what the markup's `!figure NAME` and `!passage NAME` lines refer to."""

    markup: str
    lang: str = "en"
    attachments: Mapping[str, object] = {}
    templates: Path | None = None  # a folder whose templates override ours


def joined(parts: Sequence[Manuscript], between: str = "!newpage") -> Manuscript:
    markup = f"\n\n{between}\n\n".join(part.markup for part in parts)
    attachments = {name: each for part in parts for name, each in part.attachments.items()}
    return parts[0]._replace(markup=markup, attachments=attachments)
