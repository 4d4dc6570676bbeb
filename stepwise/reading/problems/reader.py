"""Settings, from whichever interface, as a checked `Problem`."""

import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from stepwise.core.errors import InputError
from stepwise.core.options import TABLE_OPTIONS
from stepwise.core.places import located
from stepwise.core.problem import Problem
from stepwise.reading.files import Files, read_stream
from stepwise.reading.problems.consistency import check_keys, check_problem
from stepwise.reading.problems.conventions import taken_by, with_conventions
from stepwise.reading.problems.given import check_square, read_given
from stepwise.reading.problems.images import holds_images, samples_of_images
from stepwise.reading.problems.points import with_new_points
from stepwise.reading.problems.settings import known_settings, read_method, read_options
from stepwise.reading.problems.sizes import check_effort, check_size
from stepwise.reading.problems.unused import noting_unused
from stepwise.reading.tables.grids import SPREADSHEET_ENDINGS
from stepwise.reading.tables.indexes import check_in_class_order, check_paired, index_of
from stepwise.reading.tables.options import TableOptions
from stepwise.reading.tables.samples import samples_of
from stepwise.reading.tables.sources import read_table

_SELECTING = ("samples", "labels", "label_column", "columns")


def read_problem(
    settings: Mapping[str, object],
    *,
    folder: Path | None = None,
    allow_files: bool = True,
    conventions: Mapping[str, object] | None = None,
) -> Problem:
    """Read `method`, `data` or `data_file` or `given`, and the options. None means not set.

    Relative paths start at `folder`. Without `allow_files`, the file system is never touched.
    `conventions` are options that hold where the settings are silent, if they suit the problem.
    """
    files = Files(folder or Path(), allow_files)
    stated = known_settings(settings)
    method = read_method(stated.get("method"))
    fields = read_options(stated, method, files)
    check_keys(stated)
    common = read_options(taken_by(method, conventions or {}), method, files)
    if symbols := common.pop("symbols", None):
        fields["symbols"] = symbols | fields.get("symbols", {})
    if samples := common.pop("samples", None):
        fields.setdefault("samples", samples)
    common = {name: value for name, value in common.items() if name not in fields}

    lang = fields.get("lang", "en")
    table = TableOptions(
        **{n: fields.pop(n) for n in (*TABLE_OPTIONS, *_SELECTING) if n in fields}, lang=lang
    )
    new = fields.pop("new", None)
    _check_file_options(table, stated, files)
    if (sigma := fields.pop("sigma", None)) is not None:
        if sigma <= 0:
            raise InputError("%(name)s must be positive.", name="sigma")
        fields["gamma"] = 1 / (2 * sigma**2)
    if "given" in stated:
        fields |= read_given(stated["given"], method, files, table)
        fields["samples"] = table.samples or "columns"
        if "correlation" in stated["given"]:
            fields["standardize"] = True
        if "autocorrelation" in stated["given"]:
            fields.setdefault("matrix", "autocorrelation")
    else:
        data = Path(str(stated["data_file"])) if "data_file" in stated else stated["data"]
        route = (common | fields).get("route")
        fields |= _data_fields(data, method, route, table, files)
        if "labels" in stated:
            axis = "index" if fields["samples"] == "rows" else "columns"
            check_paired("labels", stated["labels"], index_of(data, axis))

    if "weights" in stated:
        from stepwise.reading.problems.weights import (
            read_weights,  # solving needs no table of names
        )

        with located("weights"):
            fields["weights"] = read_weights(stated["weights"], method)

    fields["method"] = method
    problem = with_conventions(Problem(**fields), common)
    check_problem(problem, stated)
    check_in_class_order("priors", stated.get("priors"), problem.classes)
    if new is not None:
        with located("new"):
            problem = with_new_points(problem, new, files, table.for_side_table())
    check_effort(problem)
    return noting_unused(problem, stated)


def data_argument(text: str | None) -> dict[str, object]:
    """The settings for a command's DATA: typed text, a file, a folder, or - for standard input."""
    if text == "-":
        return {"data": read_stream(sys.stdin.buffer)}
    path = Files().named(text)
    return {"data_file": path} if path else {"data": text}


def _check_file_options(options: TableOptions, stated: Mapping[str, Any], files: Files) -> None:
    """Refuse an option for a kind of file that is none of the problem's."""
    sources = [*map(stated.get, ("data", "data_file", "new")), *stated.get("given", {}).values()]
    endings = {path.suffix.lower() for path in map(files.existing, sources) if path}
    if endings.isdisjoint(SPREADSHEET_ENDINGS):
        options.refuse_unused("hidden")
    if endings <= {".npy", *SPREADSHEET_ENDINGS} and not isinstance(sources[0], bytes):
        options.refuse_unused("encoding")
        if endings <= {".npy"} and not any(isinstance(s, str) and "\n" in s for s in sources):
            options.refuse_unused("decimal")


def _data_fields(
    data: object, method: str, route: str | None, options: TableOptions, files: Files
) -> dict[str, Any]:
    path = files.named(data)
    if path and holds_images(path) and method != "eigen":
        images = samples_of_images(path, options)
        check_size(method, route, *images.data.shape)
        return images._asdict()
    options = options._replace(shape="square" if method == "eigen" else "samples")
    with read_table(data, files, options) as table:
        if method != "eigen":
            return samples_of(table, options, partial(check_size, method, route))._asdict()
        check_square(table)
        check_size(method, route, table.height, table.height)
        numbers = table.numbers()
    return {
        "data": numbers.matrix,
        "written_in_decimals": numbers.has_decimals,
        "reading_notes": (*table.notes, *table.column_notes()),
    }
