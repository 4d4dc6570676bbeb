"""Settings, from whichever interface, as a checked `Problem`."""

import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Any

from stepwise.core.errors import InputError
from stepwise.core.method import Method, loaded
from stepwise.core.places import located, unknown_key
from stepwise.core.problem import Problem
from stepwise.reading.files import Files, read_stream
from stepwise.reading.problems.contradictions import refuse_contradictions
from stepwise.reading.problems.given import check_square, with_givens
from stepwise.reading.problems.images import holds_images, matrix_of_image, samples_of_images
from stepwise.reading.problems.laws import check_law
from stepwise.reading.problems.points import with_new_points
from stepwise.reading.problems.settings import (
    key_for,
    known_settings,
    read_method,
    read_options,
    taken_by,
)
from stepwise.reading.problems.sizes import check_roots, check_size
from stepwise.reading.tables.grids import SPREADSHEET_ENDINGS
from stepwise.reading.tables.options import TableOptions
from stepwise.reading.tables.python_data import check_in_class_order, check_paired, index_of
from stepwise.reading.tables.samples import samples_of
from stepwise.reading.tables.sources import read_table
from stepwise.rules.cases import at_point
from stepwise.syntax.parameters import declaring

# Two ways to say one thing.
RIVALS = (
    ("data", "data_file"),
    ("components", "variance"),
    ("labels", "label_column"),
    ("gamma", "sigma"),
)
_FIELDS = {field.name for field in fields(Problem)} - {"given", "new", "find", "labels"}


def read_problem(
    settings: Mapping[str, object],
    *,
    folder: Path | None = None,
    allow_files: bool = True,
    conventions: Mapping[str, object] | None = None,
) -> Problem:
    """Read `method`, `data` or `data_file`, `given`, and the options. None means not set.

    Relative paths start at `folder`. Without `allow_files`, the file system is never touched.
    `conventions` are options that hold where the settings are silent, if they suit the problem.
    """
    files, stated = Files(folder or Path(), allow_files), known_settings(settings)
    method = read_method(stated.get("method"))
    own = read_options(stated, method, files)
    _check_keys(stated)
    common = read_options(taken_by(method, conventions or {}), method, files)
    problem = blank_problem(method, own, common)
    usual, problem = problem.conventions, replace(problem, conventions={})

    table = TableOptions(**{k: v for k, v in (common | own).items() if k in TableOptions._fields})
    _check_file_options(table, stated, files)
    if "assume" in own:
        from stepwise.reading.problems.assumptions import read_region

        with located("assume"):
            problem = replace(problem, parameters=read_region(own["assume"]))
    values = problem.parameters.values if problem.parameters else {}
    with declaring(values if "assume" in method.options else None):
        problem = _with_numbers(problem, stated, {**usual, **problem.options}, table, files)
    with located("find"):
        problem = replace(
            problem, find=tuple(_result_named(n, method) for n in own.get("find", ()))
        )
    if "weights" in stated:
        from stepwise.reading.problems.weights import read_weights  # it loads the table of names

        with located("weights"):
            problem = replace(problem, weights=read_weights(stated["weights"], method))

    problem.recipe.check(problem)
    for name, value in usual.items():
        with suppress(InputError):  # it does not suit this problem
            suited = replace(problem, conventions={**problem.conventions, name: value})
            problem.recipe.check(suited)
            problem = suited
    check_in_class_order("priors", stated.get("priors"), problem.classes)
    check_roots(problem)
    if not problem.parameters:
        check_statement(problem)
    return problem


def check_statement(problem: Problem) -> None:
    """Refuse givens that break a law of their own, or contradict each other.

    With parameters that may hold in some cases only, so then it is left to the solver to call this.
    """
    for key, value in problem.given.items() if problem.parameters else ():
        with located(key):
            check_law(problem.method.givens[key].law, value)
    region = problem.parameters
    refuse_contradictions(at_point(problem, region.sample) if region else problem)


def _with_numbers(
    problem: Problem,
    stated: Mapping[str, Any],
    options: Mapping[str, Any],
    table: TableOptions,
    files: Files,
) -> Problem:
    """Return the problem with its data, its givens and its new points."""
    data = Path(str(stated["data_file"])) if "data_file" in stated else stated.get("data")
    if data is not None:
        problem = _with_data(problem, data, options, table, files)
        axis = "index" if problem.samples == "rows" else "columns"
        check_paired("labels", stated.get("labels"), index_of(data, axis))
    elif idle := [name for name in ("labels", "label_column", "columns") if name in stated]:
        raise InputError(
            "%(name)s needs the data itself. Take it out, or give the data.", name=idle[0]
        )
    if "given" in stated:
        side = table if data is None else table.for_side_table()
        problem = with_givens(problem, stated["given"], files, side)
    if "new" in stated:
        with located("new"):
            problem = with_new_points(problem, stated["new"], files, table.for_side_table())
    return problem


def blank_problem(method: Method, own: Mapping[str, Any], common: Mapping[str, Any]) -> Problem:
    """Return a problem with no data, from options that have been read."""
    shared = {name: value for name, value in {**common, **own}.items() if name in _FIELDS}
    shared["symbols"] = common.get("symbols", {}) | own.get("symbols", {})
    names = {"samples", *(option.name for option in method.own_options)}
    options = loaded(method.recipe).settle({name: own[name] for name in own if name in names})
    usual = {name: common[name] for name in common if name in names and name not in own}
    return Problem(method, options, usual, **shared)


def _check_keys(stated: Mapping[str, object]) -> None:
    for first, second in RIVALS:
        if first in stated and second in stated:
            raise InputError(
                "%(first)s and %(second)s cannot both be set. Keep one.", first=first, second=second
            )
    if stated.keys().isdisjoint(("data", "data_file", "given")):
        raise InputError("There is no data. Give the data, or the statistics to start from.")


def _result_named(name: str, method: Method) -> str:
    results = [key for key, quantity in method.quantities.items() if quantity.caption]
    if (key := key_for(name, results, method)) not in results:
        raise unknown_key(key, results)
    return key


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


def _with_data(
    problem: Problem, data: object, options: Mapping[str, Any], table: TableOptions, files: Files
) -> Problem:
    check, path = partial(check_size, problem, options), files.named(data)
    if problem.method.takes == "matrix" and path and holds_images(path):
        pixels = matrix_of_image(path, table)
        check(*pixels.shape)
        return replace(problem, data=pixels, image_shape=pixels.shape)
    if not problem.method.takes_samples:
        with read_table(data, files, table._replace(shape="matrix")) as matrix:
            if problem.method.takes == "square":
                check_square(matrix)
            check(matrix.height, len(matrix.value_columns))
            numbers = matrix.numbers()
        notes = tuple(matrix.all_notes())
        return replace(
            problem, data=numbers[0], written_in_decimals=numbers[1], reading_notes=notes
        )
    if path and holds_images(path):
        samples = samples_of_images(path, table)
        check(*samples.data.shape)
    else:
        with read_table(data, files, table) as read:
            samples = samples_of(read, table, check)
    if samples.data.height < 2:
        raise InputError(
            "There is only one sample, and at least two are needed. Add samples, or check "
            "--samples."
        )
    return replace(problem, **samples._asdict())
