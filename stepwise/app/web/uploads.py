"""Turns an uploaded file into the contents of the page's fields."""

from pathlib import PurePath

from stepwise.app.web.fields import FILE_OPTIONS, as_fields, flattened, table_text
from stepwise.app.web.replies import Reply, as_json
from stepwise.app.web.requests import Request, file_in
from stepwise.core.language import asked_language
from stepwise.core.registry import NO_METHOD
from stepwise.reading.files import Files, decode
from stepwise.reading.problems.problem_files import read_toml
from stepwise.reading.problems.settings import known_settings, read_options
from stepwise.reading.tables.options import TableOptions

_NO_FILES = Files(allowed=False)


def upload(request: Request) -> Reply:
    name, content = file_in(request)
    ending = PurePath(name).suffix.lower()
    if ending == ".toml":
        settings = known_settings(read_toml(decode(content)[0]))
        fields, lang = as_fields(settings, _NO_FILES), asked_language(settings)
        return as_json({"problem": fields, "fields": flattened(fields), "lang": lang, "notes": []})
    lang = asked_language(request) or "en"
    stated = {name: request[name] for name in FILE_OPTIONS if request.get(name)}
    options = TableOptions(**read_options(stated, NO_METHOD, _NO_FILES), lang=lang)
    data, notes = table_text(content, ending, options)
    return as_json({"problem": {"data": data}, "notes": [note.in_language(lang) for note in notes]})
