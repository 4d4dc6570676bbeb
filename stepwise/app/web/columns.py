"""The role of each column of a pasted table, for the page to show and to change."""

from contextlib import suppress

from stepwise.app.web.replies import Reply, as_json
from stepwise.app.web.requests import Request, decoded, member
from stepwise.core.errors import InputError
from stepwise.reading.files import Files
from stepwise.reading.problems.settings import known_settings, read_method, read_options
from stepwise.reading.tables.options import TableOptions
from stepwise.reading.tables.samples import find_column
from stepwise.reading.tables.sources import read_table

_MOST_COLUMNS = 30


def columns(request: Request) -> Reply:
    """Return the roles even where the problem is refused, since choosing one may be the cure."""
    with suppress(InputError):
        return as_json(
            {"columns": _roles(known_settings(decoded(member(request, "problem", dict))))}
        )
    return as_json({"columns": []})


def _roles(settings: Request) -> list[dict[str, object]]:
    method, files = read_method(settings.get("method")), Files(allowed=False)
    stated = {name: settings[name] for name in TableOptions._fields if name in settings}
    options = TableOptions(**read_options(stated, method, files))
    if not method.takes_samples or options.samples == "columns" or "data" not in settings:
        return []
    with read_table(settings["data"], files, options) as table:
        names, count = table.column_names, table.width
    has_labels = count > 2 and table.height > count
    if not (names or (table.row_numbers and has_labels)) or not 1 < count <= _MOST_COLUMNS:
        return []
    label = options.label_column and find_column(options.label_column, names, count)
    chosen = [find_column(name, names, count) for name in options.columns or ()]
    features = chosen or table.value_columns
    return [
        {
            "name": (names and names[at]) or str(at + 1),
            # A number would be ambiguous where it is also a heading.
            "reference": names[at] if str(at + 1) in names else str(at + 1),
            "role": "class" if at == label else "feature" if at in features else "unused",
            "has_values": at in table.value_columns,
        }
        for at in range(count)
    ]
