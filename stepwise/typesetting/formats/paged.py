"""What PDF and Word have in common."""

from stepwise.typesetting.formats.terminal import line
from stepwise.typesetting.formulas.breaking import Line
from stepwise.typesetting.markers import unquote
from stepwise.typesetting.markup import Block, curled, level_of

ROWS_KEPT_TOGETHER = 10


def height(formula: Line) -> int:
    """Return the height of a line, in rows of a matrix."""
    return 1 + max(node.tex.count(r"\\") for node in formula.head + formula.body)


def printed(text: str) -> str:
    """Return prose that has no formula as plain text. The user's quotation marks stay straight."""
    return unquote(curled(text).replace("'", "’"))


def document_title(blocks: list[Block]) -> str:
    """Return the title for the file's properties, where a formula can only be text."""
    titles = (block.text for block in blocks if block.kind in ("masthead", "title"))
    return line(next(titles, ""))


def heading(block: Block) -> tuple[int, str]:
    """Return the level of a heading, from 1, and its text with any number in front."""
    number = f"{block.number}.\u2002" if block.number else ""
    return level_of(block), number + block.text


def leads_on(block: Block, following: Block | None) -> bool:
    """Whether a block must stay on the page of the one that follows it."""
    is_introduced = following and following.kind in ("display", "table", "list", "room")
    return block.keeps or (block.kind in ("paragraph", "remark") and bool(is_introduced))
