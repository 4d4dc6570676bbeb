"""Matrices and points as textbooks print them: bare, named, or in a set for each class."""

import re
from collections.abc import Sequence
from itertools import accumulate
from unicodedata import normalize

from stepwise.reading.tables.layout import no_data
from stepwise.reading.tables.table import Table
from stepwise.syntax.arrays import Array, Value


def table_of_typed(value: object) -> Table:
    if not isinstance(value, Array):
        return Table([[value]])
    if points := _of_points(value):
        return points
    if all(isinstance(entry, str) for row in value.rows() for entry in row.items):
        raise no_data()
    return _table(value, by_rows=value.lists_points or value.is_point)


def _of_points(value: Array) -> Table | None:
    if not value.items or value.lists_points or value.is_vector:
        return None
    points = _points(value.items)
    if not points:
        return _of_sets(value)
    if not value.names or not value.names[0]:
        return None
    if "" in value.names:  # ω1: (1, 2), (2, 3); ω2: (5, 5)
        starts = [at for at, name in enumerate(value.names) if name]
        return _of_classes(points, starts[1:] or value.bars, [value.names[at] for at in starts])
    # x = (…), y = (…) are features, and so may be x1 and x2 if they are long.
    is_tall = len(points) + (points[0] is not value.items[0]) > len(points[0].items)
    return _table(Array(tuple(points), value.bars), is_tall and _are_numbered(value.names))


def _of_sets(value: Array) -> Table | None:
    sets = [_members(item) for item in value.items]
    if len(sets) < 2 or not all(sets):
        return None
    points = [point for members in sets for point in members]
    return _of_classes(points, list(accumulate(map(len, sets[:-1]))), value.names)


def _members(item: Value) -> list[Array]:
    if not isinstance(item, Array):
        return []
    if item.lists_points or item.names:
        return _points(item.items)
    return [] if item.is_vector else _points([item])  # braces around one column leave no trace


def _points(items: Sequence[Value]) -> list[Array]:
    """Return the items as rows if each is a row or a column of numbers, and [] otherwise."""
    vectors = [i for i in items if isinstance(i, Array) and (i.is_vector or i.is_column)]
    if len(vectors) < len(items):
        return []
    return [vector if vector.is_vector else vector.transposed().rows()[0] for vector in vectors]


def _of_classes(points: list[Array], bars: Sequence[int], names: Sequence[str]) -> Table:
    has_own_names = len(names) > 1 and all(names) and not _are_numbered(names)
    return _table(Array(tuple(points), tuple(bars)), True, tuple(names) if has_own_names else ())


def _table(matrix: Array, by_rows: bool, class_names: tuple[str, ...] = ()) -> Table:
    table = Table([row.items for row in matrix.rows()], by_rows=by_rows, class_names=class_names)
    return table._replace(row_bars=matrix.row_bars(), column_bars=matrix.column_bars())


def _are_numbered(names: Sequence[str]) -> bool:
    """Return whether the names are one word followed by 1, 2, and so on."""
    first, *others = (normalize("NFKC", name) for name in names)
    stem = re.fullmatch(r"(\D+)1", first)
    return stem is not None and all(name == f"{stem[1]}{n}" for n, name in enumerate(others, 2))
