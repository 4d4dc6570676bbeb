"""A dropped file as the contents of the page's fields."""

import csv
import io
from base64 import b64decode
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from stepwise.errors import Message
from stepwise.language import asked_language
from stepwise.reading.cells import text_of
from stepwise.reading.files import Files, decode
from stepwise.reading.grids import SPREADSHEET_ENDINGS
from stepwise.reading.problem_files import read_toml
from stepwise.reading.settings import known_settings
from stepwise.reading.sources import data_sheet, read_table
from stepwise.typesetting.programs import workspace
from stepwise.web.replies import Refusal, Reply, as_json
from stepwise.web.requests import Request, member

_NO_FILES = Files(allowed=False)


def upload(request: Request) -> Reply:
    ending = PurePath(member(request, "name", str)).suffix.lower()
    try:
        content = b64decode(member(request, "base64", str), validate=True)
    except ValueError:
        raise Refusal(Message("The file's content is not valid Base64.")) from None
    if ending == ".toml":
        return as_json({"problem": _settings(decode(content)[0]), "notes": []})
    data, notes = _data(content, ending)
    lang = asked_language(request) or "en"
    return as_json({"problem": {"data": data}, "notes": [note.in_language(lang) for note in notes]})


def _settings(toml: str) -> Request:
    settings = known_settings(read_toml(toml))
    for name in settings.keys() & {"data_file", "templates"}:
        _NO_FILES.required(settings[name])
    if not isinstance(data := settings.get("data", ""), str):
        settings["data"] = _table_text(data, _NO_FILES)
    return settings


def _data(content: bytes, ending: str) -> tuple[str, Sequence[Message]]:
    if ending not in (".npy", *SPREADSHEET_ENDINGS):
        return decode(content)[0], ()
    name = f"data{ending}"
    with workspace({name: content}) as folder:
        if ending == ".npy":
            return _table_text(folder / name, Files(folder)), ()
        grid, notes = data_sheet(folder / name)
    return _with_tabs(row.cells for row in grid), notes


def _table_text(source: object, files: Files) -> str:
    with read_table(source, files) as table:
        rows = [list(map(text_of, row)) for row in table.rows]
    return _with_tabs([table.column_names, *rows] if table.column_names else rows)


def _with_tabs(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()
