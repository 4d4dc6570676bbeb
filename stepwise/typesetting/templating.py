"""The Jinja environment of all templates."""

from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

import jinja2

from stepwise import __version__
from stepwise.core.errors import InputError
from stepwise.core.registry import TEMPLATE_FOLDERS
from stepwise.typesetting import markup
from stepwise.typesetting.formats import html, latex, markdown, slides, tables, terminal, tex_text
from stepwise.typesetting.markers import quote

_FILTERS = {
    "text_prose": terminal.prose,
    "text_line": terminal.line,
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
    "latex_whole_tables": latex.whole_tables,
    "latex_fonts": tex_text.fonts_used,
    "latex_with_fonts": tex_text.with_fonts,
    "beamer_slides": slides.paginate,
    "html_prose": html.prose,
    "html_display": html.display,
    "html_math": html.math,
    "html_sections": html.sections,
    "numeric_columns": tables.numeric_columns,
    "level_of": markup.level_of,
    "split_room": markup.split_room,
    "css_escaped": lambda text: "".join(f"\\{ord(character):06x}" for character in text),
    "quote": quote,
}


def environment(folder: Path | None = None) -> jinja2.Environment:
    """Return the environment. Templates in `folder` override ours, and all then run sandboxed."""
    if folder is None:
        return _own_environment()
    if not folder.is_dir():
        raise InputError("The templates folder %(path)s does not exist.", path=folder)
    return _overridden_environment(folder.resolve())


@contextmanager
def locating_errors(folder: Path | None) -> Iterator[None]:
    """Turn an error in one of the folder's templates into an `InputError` that says where."""
    try:
        yield
    except Exception as error:
        if folder is not None:
            from stepwise.typesetting.overrides import refuse_if_theirs

            refuse_if_theirs(error, folder)
        raise


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Return a plain dict, since Jinja's `ChainMap` is slow to read at every rendering."""
        return {**self.globals, **(d or {})}


@cache
def _own_environment() -> jinja2.Environment:
    return _configured(_Environment, _own_loader(), _bytecode_cache())


@lru_cache(maxsize=8)
def _overridden_environment(folder: Path) -> jinja2.Environment:
    from stepwise.typesetting.overrides import Loader, Sandbox

    sandbox = _configured(Sandbox, Loader(folder, _own_loader()), None)
    sandbox.auto_reload = True
    return sandbox


def _own_loader() -> jinja2.BaseLoader:
    """Each method's folder is a root too, so that `steps/RULE.jinja` is found wherever it lies."""
    root = Path(import_module("stepwise_templates").__path__[0])
    others = jinja2.FileSystemLoader([])
    others.searchpath = TEMPLATE_FOLDERS  # which grows as other packages' methods are found
    ours = jinja2.FileSystemLoader([root, *sorted((root / "methods").iterdir())])
    return jinja2.ChoiceLoader([ours, others])


def _configured(
    kind: type[jinja2.Environment], loader: jinja2.BaseLoader, compiled: jinja2.BytecodeCache | None
) -> jinja2.Environment:
    shared = kind(
        loader=loader,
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
        cache_size=-1,
        bytecode_cache=compiled,
    )
    shared.install_null_translations(newstyle=True)  # type: ignore[attr-defined]
    shared.filters.update(_FILTERS)
    shared.globals["html_font"] = html.font
    return shared


def _bytecode_cache() -> jinja2.BytecodeCache | None:
    try:
        return jinja2.FileSystemBytecodeCache(pattern=f"stepwise-{__version__}-%s.cache")
    except (OSError, RuntimeError):
        # With no private temporary folder, templates are compiled at every start.
        return None
