"""Lists, arrays, matrices and data frames as tables."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import Any

from stepwise.core.errors import InputError
from stepwise.core.places import excerpt
from stepwise.reading.cells import check_cell_count, is_list, is_name, text_of
from stepwise.reading.tables.grids import Grid, Row
from stepwise.reading.tables.labels import label_of
from stepwise.reading.tables.layout import no_data
from stepwise.reading.tables.options import TableOptions
from stepwise.reading.tables.table import Table, is_whole_array
from stepwise.reading.tables.typed_data import table_of_typed
from stepwise.syntax.arrays import Array, check_rectangular
from stepwise.syntax.brackets import parse_value


def table_of_object(value: Any, options: TableOptions) -> Table:
    shape: tuple[int, ...] = getattr(value, "shape", ())
    fields = getattr(getattr(value, "dtype", None), "names", None) or ()
    check_cell_count(prod(shape) * max(len(fields), 1))
    if isinstance(value, Mapping) or hasattr(value, "columns"):
        return _of_columns(value, options)
    if fields:
        return _of_columns({name: value[name] for name in fields}, options)
    if len(shape) > 2:
        raise InputError(
            "The array has %(count)s axes, but a matrix has two. Use reshape(len(data), -1).",
            count=len(shape),
        )
    is_integer_matrix = len(shape) == 2 and is_whole_array(value)
    items = [] if is_integer_matrix else items_of(value)
    if items and all(isinstance(item, Mapping) for item in items):
        return _of_columns({name: [item.get(name) for item in items] for name in items[0]}, options)
    options.refuse_unused("header", "skip_rows", "keep_rows")
    if is_integer_matrix:
        return Table(value)
    lengths = [len(items_of(item)) for item in items if options.shape == "symmetric"]
    if lengths[1:] and lengths == list(range(1, len(items) + 1)):  # a lower triangle
        return Table([[*items_of(item), *[""] * len(items)][: len(items)] for item in items])
    if isinstance(value, Array) or not is_list(value):
        return table_of_typed(value)
    if items and all(isinstance(item, str) and item.startswith(("(", "[")) for item in items):
        return table_of_typed(parse_value(", ".join(items)))
    rows = _rectangle(list(map(entries_of, items)) if any(map(is_list, items)) else [items])
    return Table(rows, by_rows=isinstance(value, list) and all(type(i) is tuple for i in items))


def _of_columns(frame: Any, options: TableOptions) -> Table:
    """Read a data frame, or a mapping from names to columns."""
    options.refuse_unused("header")
    pairs = frame.items() if hasattr(frame, "items") else ((n, frame[n]) for n in frame.columns)
    named = list(pairs)
    columns = [items_of(column) for _, column in named]
    if len(set(map(len, columns))) > 1:
        raise InputError("The columns differ in length. Give each one a value for every sample.")
    rows = _rectangle(list(zip(*columns, strict=True)))
    if isinstance(frame, Mapping):
        shared = next(filter(None, map(index_of, frame.values())), [])
        for name, column in named:
            check_paired(excerpt(str(name)), column, shared)
    index = [name if isinstance(name, str) and is_name(name) else "" for name in index_of(frame)]
    names = tuple(str(name).strip() if is_list(name) else text_of(name) for name, _ in named)
    numbered = map(Row, range(1, len(rows) + 1), rows, index or [""] * len(rows))
    return Table.of(Grid(list(numbered), headings=names), options)


def _rectangle(rows: list[Any]) -> list[Any]:
    check_rectangular(list(map(len, rows)))
    if not rows or not rows[0]:
        raise no_data()
    check_cell_count(len(rows) * len(rows[0]))
    return rows


def items_of(value: Any) -> list[Any]:
    """Return the items of a list of any kind. A matrix gives its rows."""
    if isinstance(value, Array):
        return list(value.items)
    if not is_list(value):
        return [value]
    if hasattr(value, "to_numpy"):
        return items_of(value.to_numpy())
    if hasattr(value, "toarray"):
        check_cell_count(value.shape[0] * value.shape[-1])
        return items_of(value.toarray())
    if hasattr(value, "astype"):
        if len(value.shape) > 1 and not hasattr(value, "A1"):  # np.matrix has no plain rows
            return list(value)
        # Widened to a Python float, float32's 0.1 would be 0.10000000149011612.
        narrow = value.dtype.kind == "f" and value.dtype.itemsize != 8
        return list((value.astype(str) if narrow else value).tolist())
    return list(value.tolist() if hasattr(value, "tolist") else value)


def entries_of(value: object) -> list[Any]:
    """Return the entries of a vector, written as a row or as a column."""
    items = items_of(value)
    if not items or not all(map(is_list, items)):
        return items
    rows = list(map(items_of, items))
    if len(rows) == 1:
        return rows[0]
    return [row[0] for row in rows] if all(len(row) == 1 for row in rows) else items


def index_of(value: object, axis: str = "index") -> list[Any]:
    """Return the index of a series or of a data frame, and [] for any other value."""
    return list(getattr(value, axis, ())) if hasattr(value, "iloc") else []


def check_paired(name: str, value: object, index: Sequence[object]) -> None:
    """Refuse a value for each row of the data if its index disagrees with the data's `index`."""
    if _disagree(index_of(value), list(index)):
        raise InputError(
            "The index of %(name)s disagrees with that of the data, so they may be paired in two "
            "ways. Add .loc[data.index] to pair them by index, or .to_numpy() to pair them by "
            "position.",
            name=name,
        )


def check_in_class_order(name: str, value: object, classes: Sequence[str]) -> None:
    if _disagree(list(map(label_of, index_of(value))), list(classes)):
        raise InputError(
            "The index of %(name)s disagrees with the order in which the classes first appear. "
            "Give a list in that order.",
            name=name,
        )


def _disagree(first: list[Any], second: list[Any]) -> bool:
    """Return whether two indexes of one length share labels, but are not the same."""
    return len(first) == len(second) and first != second and not set(first).isdisjoint(second)
