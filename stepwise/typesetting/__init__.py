"""Set one format-neutral markup in each format. See docs/customizing.md."""

from stepwise.typesetting.manuscript import Manuscript, Passage, joined
from stepwise.typesetting.markers import ROUNDED, marked_wrong, quote
from stepwise.typesetting.templating import environment, locating_errors
from stepwise.typesetting.typesetter import (
    FORMATS,
    TEXT_FORMATS,
    stylesheet,
    typeset,
    typeset_files,
)

__all__ = [
    "FORMATS",
    "ROUNDED",
    "TEXT_FORMATS",
    "Manuscript",
    "Passage",
    "environment",
    "joined",
    "locating_errors",
    "marked_wrong",
    "quote",
    "stylesheet",
    "typeset",
    "typeset_files",
]
