"""The new points that a problem projects and classifies."""

from dataclasses import replace
from pathlib import Path

from stepwise.core.errors import InputError
from stepwise.core.places import excerpt, listing, placed
from stepwise.core.problem import Problem
from stepwise.numbers import Matrix
from stepwise.reading.files import Files
from stepwise.reading.problems.images import holds_images, new_images
from stepwise.reading.tables.options import TableOptions
from stepwise.reading.tables.python_data import index_of, items_of
from stepwise.reading.tables.sources import read_table
from stepwise.reading.tables.table import Table
from stepwise.syntax.tokens import name_key


def with_new_points(
    problem: Problem, value: object, files: Files, options: TableOptions
) -> Problem:
    if not (features := problem.feature_count):
        raise InputError("New points cannot be projected without the data. Give it in full.")
    notes = []
    if paths := _image_paths(value, files):
        points, names = new_images(paths, problem.image_shape)
    else:
        with read_table(_by_name(value, problem.feature_names), files, options) as table:
            points, names = _points(table, problem.feature_names, features)
        used = _positions(problem.feature_names, table.column_names)
        notes = placed("new", table.all_notes(used))
    if points.shape[1] != features:
        raise InputError(
            "The points have length %(length)s, but the samples have length %(features)s. "
            'Give one point per row, or a list such as "(1, 2), (3, 4)".',
            length=points.shape[1],
            features=features,
        )
    if problem.given_sizes.get("p", points.height) != points.height:
        raise InputError("The given values are for another number of new points.")
    return replace(
        problem, new=points, new_names=names, reading_notes=(*problem.reading_notes, *notes)
    )


def _by_name(value: object, feature_names: tuple[str, ...]) -> object:
    """A series whose index names features as a mapping, also in a list."""
    if isinstance(value, list | tuple) and value and index_of(value[0]):
        return [_by_name(item, feature_names) for item in value]
    names = list(map(str, index_of(value))) if getattr(value, "ndim", None) == 1 else []
    if not names or {*map(name_key, names)}.isdisjoint(map(name_key, feature_names)):
        return value
    return dict(zip(names, items_of(value), strict=True))


def _points(
    table: Table, feature_names: tuple[str, ...], features: int
) -> tuple[Matrix, tuple[str, ...]]:
    if columns := _positions(feature_names, table.column_names):
        return table.numbers(columns=columns).matrix, table.row_names
    if rows := _positions(feature_names, table.row_names):
        return table.numbers(rows=rows).matrix.T, ()
    points = table.numbers().matrix
    # One point written as a column, or several points of one feature written as a row.
    across = points.shape == (features, 1) or points.shape[0] == features == 1
    is_turned = across and not table.by_rows and not table.row_names
    return points.T if is_turned else points, table.row_names


def _positions(feature_names: tuple[str, ...], names: tuple[str, ...]) -> list[int]:
    """Where each feature is among `names`. If they name none, only the order can tell."""
    places = {name_key(name): at for at, name in enumerate(names)}
    wanted = {name_key(name): name for name in feature_names}
    missing = [name for key, name in wanted.items() if key not in places]
    if len(wanted) < len(feature_names) or len(missing) == len(wanted):
        return []
    if missing:
        raise InputError(
            'The feature "%(name)s" is missing. Give the points these features: %(names)s.',
            name=excerpt(missing[0]),
            names=listing(feature_names),
        )
    return [places[key] for key in wanted]


def _image_paths(value: object, files: Files) -> list[Path]:
    """The images and folders that `value` names: one, a list, or several separated by commas."""
    if isinstance(value, str) and not files.existing(value):
        value = [name.strip() for name in value.split(",")]
    names = value if isinstance(value, list | tuple) else [value]
    first = files.existing(names[0]) if names else None
    return list(map(files.required, names)) if first and holds_images(first) else []
