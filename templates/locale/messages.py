"""Keeps the catalogs in templates/locale in step with the source. See docs/languages.md."""

import ast
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

import click
import polib
from jinja2.ext import extract_from_ast

from stepwise.core.language import LANGUAGES, catalog_path
from stepwise.typesetting import environment

ROOT = Path(__file__).parents[2]
TRANSLATED = LANGUAGES[1:]
PYTHON_MARKERS = ("Message", "InputError", "ParameterError")
TEMPLATE_MARKERS = ("_", "gettext", "ngettext", "N_")


class Source(NamedTuple):
    text: str
    plural: str
    place: str


def extract() -> dict[str, Source]:
    """Every marked text. Where one is used twice, the use with a plural stands for both."""
    found = [
        *(s for path in sorted(ROOT.glob("templates/**/*.jinja")) for s in _in_template(path)),
        *(s for path in sorted(ROOT.glob("stepwise/**/*.py")) for s in _in_python(path)),
    ]
    return {source.text: source for source in found} | {s.text: s for s in found if s.plural}


def _in_template(path: Path) -> Iterator[Source]:
    parser = environment().overlay()
    parser.policies = parser.policies | {"ext.i18n.trimmed": True}
    tree = parser.parse(path.read_text("utf-8"), filename=str(path))
    for line, marker, texts in extract_from_ast(tree, TEMPLATE_MARKERS, babel_style=False):
        text, *others = map(str, texts or ())
        plural = others[0] if marker == "ngettext" else ""
        yield Source(text, plural, f"{path.relative_to(ROOT)}:{line}")


def _in_python(path: Path) -> Iterator[Source]:
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.Call(ast.Name(marker), [first, *_]) if marker in PYTHON_MARKERS:
                place = f"{path.relative_to(ROOT)}:{first.lineno}"
                if isinstance(first, ast.Constant):
                    yield Source(str(first.value), "", place)
                elif path.name != "errors.py":
                    raise click.ClickException(f"{place}: {marker} takes a literal string.")


def load(lang: str) -> polib.POFile:
    return polib.pofile(str(catalog_path(lang)), wrapwidth=0)


def translation(entry: polib.POEntry) -> str:
    """Chinese has one form for every number."""
    return entry.msgstr_plural[0] if entry.msgid_plural else entry.msgstr


def _translations(lang: str) -> dict[str, str]:
    return {entry.msgid: translation(entry) for entry in load(lang).translated_entries()}


def _save(lang: str, sources: dict[str, Source], known: dict[str, str]) -> int:
    """Write one entry for each source, in alphabetical order, and count the empty ones."""
    catalog = load(lang)
    catalog.clear()
    for text, plural, _ in sorted(sources.values()):
        if plural:
            forms = {0: known.get(text, "")}
            catalog.append(polib.POEntry(msgid=text, msgid_plural=plural, msgstr_plural=forms))
        else:
            catalog.append(polib.POEntry(msgid=text, msgstr=known.get(text, "")))
    catalog.save(newline="\n")
    return len(catalog.untranslated_entries())


def _as_toml(text: str) -> str:
    """A literal string, in which LaTeX needs no doubled backslashes."""
    return f"'''{text}'''"


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
def todo() -> None:
    """Print the untranslated messages as TOML, with a blank for each language."""
    known = {lang: _translations(lang) for lang in TRANSLATED}
    for text, _, place in extract().values():
        if missing := [lang for lang in TRANSLATED if text not in known[lang]]:
            lines = [f"[[message]]  # {place}", f"en = {_as_toml(text)}"]
            click.echo("\n".join([*lines, *(f"{lang} = ''" for lang in missing), ""]))


@main.command()
@click.argument("filled", type=click.File("rb"), required=False)
def update(filled: BinaryIO | None) -> None:
    """Add new messages, drop unused ones, and take in the translations of a FILLED list."""
    sources = extract()
    messages = tomllib.load(filled).get("message", []) if filled else []
    for message in messages:
        if message["en"] not in sources:
            click.echo(f"Not in the source, and left out: {message['en']}", file=sys.stderr)
    for lang in TRANSLATED:
        new = {message["en"]: message[lang] for message in messages if message.get(lang)}
        missing = _save(lang, sources, _translations(lang) | new)
        click.echo(f"{lang}: {len(sources)} messages, {missing} untranslated")


if __name__ == "__main__":
    main()
