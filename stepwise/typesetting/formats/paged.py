"""What PDF and Word have in common."""

import re
from typing import Literal, cast

from stepwise.typesetting.formats.terminal import line
from stepwise.typesetting.formulas.breaking import Line
from stepwise.typesetting.manuscript import Manuscript, Passage
from stepwise.typesetting.markers import unquote
from stepwise.typesetting.markup import Block, of_kind

ROWS_KEPT_TOGETHER = 10


def height(formula: Line) -> int:
    """In rows of a matrix."""
    return 1 + max(node.tex.count(r"\\") for node in formula.head + formula.body)


def printed(text: str) -> str:
    """Prose with no formula, as it is printed. Only our own quotation marks are curled."""
    return unquote(re.sub(r'"([^"]*)"', r"“\1”", text).replace("'", "’"))


def document_title(blocks: list[Block]) -> str:
    """The title for the file's properties, where a formula can only be text."""
    titles = (block.text for block in blocks if block.kind in ("masthead", "title"))
    return line(next(titles, ""))


def passages_of(
    manuscript: Manuscript, blocks: list[Block], target: Literal["typst", "docx"]
) -> tuple[dict[str, str], dict[str, bytes]]:
    """The converted passages and their images, each by its name."""
    names = [block.text for block in of_kind("passage", blocks)]
    if not names:
        return {}, {}
    from stepwise.typesetting.passages import convert_with_images

    passages = [cast(Passage, manuscript.attachments[name]) for name in names]
    texts, images = convert_with_images(passages, target)
    contents = {name: path.read_bytes() for name, path in images.items()}
    return dict(zip(names, texts, strict=True)), contents


def leads_on(following: Block | None) -> bool:
    """Whether a paragraph must stay on the page of the block that follows it."""
    return following is not None and following.kind in ("display", "table", "list", "room")
