"""Settings, from whichever interface, as a checked `Problem`."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from stepwise.errors import InputError
from stepwise.problem import Problem
from stepwise.reading.consistency import check_keys, check_problem
from stepwise.reading.conventions import taken_by, with_conventions
from stepwise.reading.files import Files, decode, naming, read_stream
from stepwise.reading.given import check_square, read_given
from stepwise.reading.images import holds_images, samples_of_images
from stepwise.reading.indexes import check_in_class_order, check_paired, index_of
from stepwise.reading.places import located
from stepwise.reading.points import read_new
from stepwise.reading.samples import Selection, samples_of
from stepwise.reading.settings import known_settings, read_method, read_options
from stepwise.reading.sizes import check_effort, check_size
from stepwise.reading.sources import read_table
from stepwise.reading.unused import noting_unused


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

    selection = Selection(*(fields.pop(name, None) for name in Selection._fields))
    new = fields.pop("new", None)
    if (sigma := fields.pop("sigma", None)) is not None:
        if sigma <= 0:
            raise InputError("%(name)s must be positive.", name="sigma")
        fields["gamma"] = 1 / (2 * sigma**2)
    if "given" in stated:
        fields["given"], fields["written_in_decimals"] = read_given(stated["given"], method, files)
        fields["samples"] = selection.samples or "columns"
        if "correlation" in stated["given"]:
            fields["standardize"] = True
        if "autocorrelation" in stated["given"]:
            fields.setdefault("matrix", "autocorrelation")
    else:
        data = Path(str(stated["data_file"])) if "data_file" in stated else stated["data"]
        route = (common | fields).get("route")
        fields |= _data_fields(data, method, route, selection, files)
        if "labels" in stated:
            axis = "index" if fields["samples"] == "rows" else "columns"
            check_paired("labels", stated["labels"], index_of(data, axis))

    if "weights" in stated:
        from stepwise.reading.weights import read_weights  # solving needs no table of names

        with located("weights"):
            fields["weights"] = read_weights(stated["weights"], method)

    fields["method"] = method
    problem = with_conventions(Problem(**fields), common)
    check_problem(problem, stated)
    check_in_class_order("priors", stated.get("priors"), problem.classes)
    if new is not None:
        with located("new"):
            points, names = read_new(new, problem, files)
        problem = replace(problem, new=points, new_names=names)
    check_effort(problem)
    return noting_unused(problem, stated)


@contextmanager
def data_argument(text: str | None) -> Iterator[dict[str, object]]:
    """The settings for a command's DATA: typed text, a file, a folder, or - for standard input."""
    if text == "-":
        typed, encoding = decode(read_stream(sys.stdin.buffer))
        with naming(encoding):
            yield {"data": typed}
    else:
        path = Files().named(text)
        yield {"data_file": path} if path else {"data": text}


def _data_fields(
    data: object, method: str, route: str | None, selection: Selection, files: Files
) -> dict[str, Any]:
    path = files.named(data)
    if path and holds_images(path) and method != "eigen":
        images = samples_of_images(path, selection)
        check_size(method, route, *images.data.shape)
        return images._asdict()
    with read_table(data, files, selection.label_column) as table:
        if method != "eigen":
            return samples_of(table, selection, partial(check_size, method, route))._asdict()
        check_square(table)
        check_size(method, route, table.height, table.height)
        numbers = table.numbers()
    return {
        "data": numbers.matrix,
        "written_in_decimals": numbers.has_decimals,
        "reading_notes": table.notes,
    }
