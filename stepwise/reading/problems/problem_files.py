"""Problems written as TOML."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.places import located
from stepwise.core.problem import Problem
from stepwise.reading.cells import is_list, text_of
from stepwise.reading.files import Files, read_text
from stepwise.reading.printouts import uncoloured
from stepwise.reading.problems.reader import RIVALS, read_problem
from stepwise.reading.problems.settings import known_settings
from stepwise.reading.tables.python_data import entries_of
from stepwise.saving.output import expanded
from stepwise.syntax.expressions import too_deep
from stepwise.syntax.literals import too_many_digits
from stepwise.syntax.tokens import plain

_MAY_NAME_FILES = ("data", "data_file", "new", "labels", "templates")
# A comment or a string, a string in curly quotes, or a character outside them that is not ASCII.
_TOML_PIECE = (
    r"""(#.*|(?s:'''.*?'{3,5}|"{3}(?:\\.|[^\\])*?"{3,5})|'[^'\n]*'|"(?:\\.|[^"\\\n])*")"""
    r"|[“”＂]([^“”＂\n]*)[“”＂]|[‘’]([^‘’\n]*)[‘’]|[^\0-\x7f]"
)
_FENCED = r"(?ms)([^`=]*^) *```\w* *$(.*?)^ *```[^`=]*"  # as copied from a page or a chat


def read_problem_file(path: Path | str, overrides: Mapping[str, object] | None = None) -> Problem:
    """Read a problem file. `overrides` win, and their paths start at the working folder."""
    return problem_from(problem_file_settings(path), expanded(path).parent, overrides or {})


def problem_from(
    settings: Mapping[str, Any], folder: Path, overrides: Mapping[str, object]
) -> Problem:
    """Return the problem for the settings of a problem file in `folder`."""
    return read_problem(overridden(settings, anchored(overrides, Files())), folder=folder)


def with_options(
    settings: Mapping[str, object], options: Mapping[str, object]
) -> Mapping[str, object]:
    """Return the settings, overridden by the options as a file's would be."""
    return overridden(known_settings(settings), known_settings(options)) if options else settings


def anchored(settings: Mapping[str, object], files: Files) -> dict[str, Any]:
    """Return the settings with absolute paths, so that they work from any folder."""

    def absolute(value: object) -> object:
        return path.absolute() if (path := files.existing(value)) else value

    known = known_settings(settings)
    known |= {name: absolute(known[name]) for name in _MAY_NAME_FILES if name in known}
    if "given" in known:
        known["given"] = {name: absolute(value) for name, value in known["given"].items()}
    return known


def overridden(settings: Mapping[str, Any], overrides: Mapping[str, Any]) -> dict[str, Any]:
    """Merge in the overrides: tables entry by entry, while an option displaces its rivals."""
    displaced = {
        key for rivals in RIVALS if any(name in overrides for name in rivals) for key in rivals
    }
    merged = {key: value for key, value in settings.items() if key not in displaced} | {**overrides}
    for name in ("given", "symbols"):
        if all(isinstance(each.get(name), Mapping) for each in (settings, overrides)):
            merged[name] = {**settings[name], **overrides[name]}
    return merged


def problem_file_settings(path: Path | str) -> dict[str, Any]:
    """Return the settings as the file states them."""
    path = Files().required(path)
    with located(path.name), read_text(path) as text:
        return known_settings(read_toml(text))


def _in_ascii(piece: re.Match[str]) -> str:
    """Replace the look-alike signs of an input method or a word processor with TOML's own."""
    kept, double, single = piece.groups()
    if double is not None:
        return f'"{double}"'
    if single is not None:
        return f"'{single}'"
    return kept or (" " if piece[0].isspace() else plain(piece[0]))


def read_toml(text: str) -> dict[str, Any]:
    """Parse TOML, keeping each float as text so that it stays exact."""
    import tomllib

    if len(text) > limits.TYPED_CHARACTERS:
        raise InputError(
            "A problem file may have at most %(limit)s characters. Save the data as a CSV file, "
            "and name it with data_file.",
            limit=f"{limits.TYPED_CHARACTERS:,}",
        )
    text = uncoloured(text)
    if fenced := re.fullmatch(_FENCED, text):
        text = "\n" * fenced[1].count("\n") + fenced[2]
    text = text if text.isascii() else re.sub(_TOML_PIECE, _in_ascii, text)
    try:
        return tomllib.loads(text, parse_float=lambda written: written.replace("_", ""))
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            "This is not valid TOML: %(reason)s. Text, fractions and typed matrices need "
            "quotes; LaTeX needs single ones.",
            reason=str(error),
        ) from None
    except RecursionError:
        raise too_deep() from None
    except ValueError:
        raise too_many_digits() from None


def toml_value(value: object) -> object:
    """Return the value for a problem file. A non-integer becomes text, which keeps it exact."""
    if isinstance(value, Mapping):
        return {str(name): toml_value(each) for name, each in value.items()}
    if is_list(value):
        return list(map(toml_value, entries_of(value)))
    return value if type(value) is int else text_of(value)
