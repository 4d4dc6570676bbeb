"""Turns an uploaded file into the contents of the page's fields."""

import csv
import io
from base64 import b64decode
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from stepwise.app.web.replies import Refusal, Reply, as_json
from stepwise.app.web.requests import Request, member
from stepwise.core.errors import Message
from stepwise.core.language import asked_language
from stepwise.core.registry import NO_METHOD
from stepwise.reading.cells import text_of
from stepwise.reading.files import Files, decode, encoding_notes
from stepwise.reading.problems.problem_files import read_toml
from stepwise.reading.problems.settings import known_settings, read_options
from stepwise.reading.tables.grids import SPREADSHEET_ENDINGS
from stepwise.reading.tables.options import TableOptions
from stepwise.reading.tables.sources import read_table
from stepwise.typesetting.programs import workspace

_FILE_OPTIONS = ("sheet", "hidden", "encoding")  # of no use once the file has become text

_NO_FILES = Files(allowed=False)


def upload(request: Request) -> Reply:
    ending = PurePath(member(request, "name", str)).suffix.lower()
    try:
        content = b64decode(member(request, "base64", str), validate=True)
    except ValueError:
        raise Refusal(Message("The file's content is not valid Base64.")) from None
    if ending == ".toml":
        return as_json({"problem": _settings(decode(content)[0]), "notes": []})
    lang = asked_language(request) or "en"
    stated = {name: request[name] for name in _FILE_OPTIONS if request.get(name)}
    options = TableOptions(**read_options(stated, NO_METHOD, _NO_FILES), lang=lang)
    data, notes = _data(content, ending, options)
    return as_json({"problem": {"data": data}, "notes": [note.in_language(lang) for note in notes]})


def _settings(toml: str) -> Request:
    settings = known_settings(read_toml(toml))
    for name in settings.keys() & {"data_file", "templates"}:
        _NO_FILES.required(settings[name])
    if not isinstance(data := settings.get("data", ""), str):
        settings["data"] = _table_text(data, _NO_FILES, TableOptions())[0]
    return settings


def _data(content: bytes, ending: str, options: TableOptions) -> tuple[str, Sequence[Message]]:
    if ending in SPREADSHEET_ENDINGS:
        from stepwise.reading.tables.formats.workbooks import grid_of_workbook  # slow to import

        grid = grid_of_workbook(content, options)
        rows = {row.number: row.cells for row in grid.rows}  # each keeps its number
        return _with_tabs(rows.get(at + 1, ()) for at in range(max(rows, default=0))), grid.notes
    if ending == ".npy" or content.startswith(b"MATLAB "):
        with workspace({f"data{ending}": content}) as folder:
            return _table_text(folder / f"data{ending}", Files(folder), options)
    text, guess = decode(content, options.lang, options.encoding)
    return text, encoding_notes(guess)


def _table_text(
    source: object, files: Files, options: TableOptions
) -> tuple[str, Sequence[Message]]:
    with read_table(source, files, options) as table:
        rows = [list(map(text_of, row)) for row in table.rows]
    return _with_tabs([table.column_names, *rows] if table.column_names else rows), table.notes


def _with_tabs(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()
