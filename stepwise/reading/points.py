"""The new points that a problem projects and classifies."""

from pathlib import Path

from stepwise.arithmetic import Matrix
from stepwise.errors import InputError
from stepwise.problem import Problem
from stepwise.reading.files import Files
from stepwise.reading.images import holds_images, new_images
from stepwise.reading.sources import read_table
from stepwise.reading.tables import Table
from stepwise.reading.tokens import name_key


def read_new(value: object, problem: Problem, files: Files) -> tuple[Matrix, tuple[str, ...]]:
    """The points, one a row, and their names if they have any."""
    features = _feature_count(problem)
    if paths := _image_paths(value, files):
        points, names = new_images(paths, problem.image_shape)
    else:
        with read_table(value, files) as table:
            points, names = _points(table, problem.feature_names, features), table.row_names
    if points.shape[1] != features:
        raise InputError(
            "The points have length %(length)s, but the samples have length %(features)s. "
            'Give one point a row, or a list such as "(1, 2), (3, 4)".',
            length=points.shape[1],
            features=features,
        )
    return points, names


def _points(table: Table, feature_names: tuple[str, ...], features: int) -> Matrix:
    columns = {name_key(name): at for at, name in enumerate(table.column_names)}
    wanted = dict.fromkeys(map(name_key, feature_names))
    if len(wanted) == features and all(name in columns for name in wanted):
        return table.numbers(columns=[columns[name] for name in wanted]).matrix
    points = table.numbers().matrix
    # One point written as a column, or several points of one feature written as a row.
    across = points.shape == (features, 1) or points.shape[0] == features == 1
    return points.T if across and not table.by_rows and not table.row_names else points


def _feature_count(problem: Problem) -> int:
    if problem.data is not None:
        return problem.data.shape[1]
    given = problem.given
    scatter = given.class_scatter[0] if given.class_scatter else given.within_scatter
    if scatter is None:
        raise InputError("New points cannot be projected without the data. Give it in full.")
    return scatter.shape[0]


def _image_paths(value: object, files: Files) -> list[Path]:
    """The images and folders that `value` names: one, a list, or several parted by commas."""
    if isinstance(value, str) and not files.existing(value):
        value = [name.strip() for name in value.split(",")]
    names = value if isinstance(value, list | tuple) else [value]
    first = files.existing(names[0]) if names else None
    return list(map(files.required, names)) if first and holds_images(first) else []
