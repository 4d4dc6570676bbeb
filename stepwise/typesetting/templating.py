"""The Jinja environment of all templates."""

from functools import cache

import jinja2

from stepwise import __version__
from stepwise.typesetting import latex, markdown, terminal, tex_text

FORMATS = ("text", "markdown", "latex")

_FILTERS = {
    "text_prose": terminal.prose,
    "text_display": terminal.display,
    "text_table": terminal.table,
    "markdown_prose": markdown.prose,
    "markdown_display": markdown.display,
    "markdown_math": markdown.math,
    "markdown_alignments": markdown.alignments,
    "latex_prose": latex.prose,
    "latex_display": latex.display,
    "latex_math": latex.math,
    "latex_table": latex.table,
    "latex_fonts": tex_text.fonts_used,
}


@cache
def environment() -> jinja2.Environment:
    shared = jinja2.Environment(
        loader=jinja2.PackageLoader("stepwise_templates", ""),
        undefined=jinja2.StrictUndefined,
        variable_start_string="<<",
        variable_end_string=">>",
        block_start_string="<%",
        block_end_string="%>",
        comment_start_string="<#",
        comment_end_string="#>",
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
        auto_reload=False,
        bytecode_cache=_bytecode_cache(),
    )
    shared.install_null_translations(newstyle=True)  # type: ignore[attr-defined]
    shared.filters.update(_FILTERS)
    return shared


def _bytecode_cache() -> jinja2.BytecodeCache | None:
    try:
        return jinja2.FileSystemBytecodeCache(pattern=f"stepwise-{__version__}-%s.cache")
    except (OSError, RuntimeError):
        # With no private temporary folder, templates are compiled at every start.
        return None
