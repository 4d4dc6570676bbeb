"""Set one format-neutral markup as terminal text, Markdown or LaTeX. See docs/formats.md."""

from stepwise.typesetting.manuscript import Manuscript, Passage
from stepwise.typesetting.markers import ROUNDED, quote
from stepwise.typesetting.markup import read_blocks
from stepwise.typesetting.templating import FORMATS, environment

__all__ = ["FORMATS", "ROUNDED", "Manuscript", "Passage", "environment", "quote", "typeset"]


def typeset(markup: str, format: str, *, fragment: bool = False) -> str:
    """A document in one of `FORMATS`, or with `fragment` a piece to paste into another."""
    if format not in FORMATS:
        raise ValueError(f"Unknown format {format!r}")
    template = environment().get_template(f"formats/{format}/document.jinja")
    return template.render(blocks=read_blocks(markup), fragment=fragment).strip("\n") + "\n"
