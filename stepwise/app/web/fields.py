"""A problem's settings as the texts of the page's fields, with the meaning that they had."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from stepwise.app.web.requests import problem_of
from stepwise.classroom.marking.fingerprints import fingerprint
from stepwise.core.errors import InputError, Message
from stepwise.core.problem import Problem
from stepwise.core.registry import NO_METHOD
from stepwise.reading import read_problem
from stepwise.reading.cells import text_of
from stepwise.reading.files import Files, decode, encoding_notes, read_bytes
from stepwise.reading.problems.images import holds_images
from stepwise.reading.problems.settings import read_options
from stepwise.reading.tables.grids import SPREADSHEET_ENDINGS
from stepwise.reading.tables.options import TableOptions
from stepwise.reading.tables.sources import read_table
from stepwise.typesetting.programs import workspace

FILE_OPTIONS = ("sheet", "hidden", "encoding")  # of no use once the file has become text
_MAY_NAME_FILES = ("data", "data_file", "new", "labels", "given")
_NO_FILES = Files(allowed=False)


def as_fields(settings: Mapping[str, Any], files: Files) -> dict[str, Any]:
    """Return each value in its plainest spelling that still reads as the same problem.

    The last resort is JSON, which keeps any list whole.
    """
    if "templates" in settings or ("data_file" in settings and not files.allowed):
        raise InputError(
            "This problem file names another file or folder, which the page cannot open. Put "
            "the data into it, or choose the table itself."
        )
    stated = _with_files_inside(settings, files)
    fields = {name: _respelled(value, _as_json) for name, value in stated.items()}
    if isinstance(fields.get("data"), Mapping):  # named columns
        fields["data"] = json.dumps(stated["data"], ensure_ascii=False, default=str)
    meant = _meaning(fields)
    if files.allowed and meant != _essence(read_problem(settings, folder=files.folder)):
        raise InputError(
            "The page cannot hold the files that this problem names. Type them into it."
        )
    for name, value in stated.items():
        spellings = (fields | {name: each} for each in _plain_spellings(name, value))
        fields = next((each for each in spellings if _meaning(each) == meant), fields)
    return fields


def flattened(fields: Mapping[str, Any]) -> dict[str, str]:
    """Return each text under the name of its control. The language is the page's, and has none."""
    flat = {name: x for name, x in fields.items() if name not in ("given", "symbols", "lang")}
    flat |= {f"given.{name}": value for name, value in fields.get("given", {}).items()}
    symbols = "\n".join(f"{name} = {x}" for name, x in fields.get("symbols", {}).items())
    return flat | ({"symbols": symbols} if symbols else {})


def _with_files_inside(settings: Mapping[str, Any], files: Files) -> dict[str, Any]:
    stated = {name: settings[name] for name in FILE_OPTIONS if name in settings}
    options = TableOptions(**read_options(stated, NO_METHOD, files))

    def inside(value: object) -> object:
        if isinstance(value, Mapping):
            return {name: inside(each) for name, each in value.items()}
        if (path := files.existing(value)) and not holds_images(path):
            return table_text(read_bytes(path), path.suffix.lower(), options)[0]
        return value

    return {
        name.removesuffix("_file"): inside(value) if name in _MAY_NAME_FILES else value
        for name, value in settings.items()
        if name not in ("weights", *FILE_OPTIONS)
    }


def _meaning(fields: Mapping[str, Any]) -> object:
    with suppress(InputError):
        return _essence(problem_of(fields))
    return None


def _essence(problem: Problem) -> object:
    """Return all that the spelling of a list could change."""
    names = (problem.feature_names, problem.sample_names, problem.new_names)
    return fingerprint(problem), problem.samples, problem.find, problem.written_in_decimals, names


def _respelled(value: object, spell: Callable[[object], str]) -> object:
    if isinstance(value, Mapping):
        return {name: _respelled(each, spell) for name, each in value.items()}
    return spell(value) if isinstance(value, list) else _as_text(value)


def _as_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _as_json(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_as_json, value))}]"
    return json.dumps(_as_text(value), ensure_ascii=False)


def _in_brackets(value: object) -> str:
    return f"[{_listed(value)}]" if isinstance(value, list) else _as_text(value)


def _listed(value: object) -> str:
    return ", ".join(map(_in_brackets, value)) if isinstance(value, list) else _as_text(value)


def _plain_spellings(name: str, value: object) -> Iterator[object]:
    if name == "data" and not isinstance(value, str):
        with suppress(InputError):
            yield _table_as_text(value, _NO_FILES, TableOptions())[0]
    if isinstance(value, list) or (isinstance(value, Mapping) and name != "data"):
        yield from (_respelled(value, spell) for spell in (_listed, _in_brackets))


def table_text(content: bytes, ending: str, options: TableOptions) -> tuple[str, Sequence[Message]]:
    """Return a file of data as text, and notes on how it was read."""
    if ending in SPREADSHEET_ENDINGS:
        from stepwise.reading.tables.formats.workbooks import grid_of_workbook  # slow to import

        grid = grid_of_workbook(content, options)
        rows = {row.number: row.cells for row in grid.rows}  # each keeps its number
        return _with_tabs(rows.get(at + 1, ()) for at in range(max(rows, default=0))), grid.notes
    if ending == ".npy" or content.startswith(b"MATLAB "):
        with workspace({f"data{ending}": content}) as folder:
            return _table_as_text(folder / f"data{ending}", Files(folder), options)
    text, guess = decode(content, options.lang, options.encoding)
    return text, encoding_notes(guess)


def _table_as_text(
    source: object, files: Files, options: TableOptions
) -> tuple[str, Sequence[Message]]:
    with read_table(source, files, options) as table:
        rows = [list(map(text_of, row)) for row in table.rows]
    return _with_tabs([table.column_names, *rows] if table.column_names else rows), table.notes


def _with_tabs(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()
