"""Typed text, files and Python objects as tables."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from math import prod
from pathlib import Path
from tokenize import TokenError
from typing import Any

from stepwise import limits
from stepwise.errors import InputError, Message
from stepwise.reading import grids, printouts
from stepwise.reading.arrays import Array, check_rectangular
from stepwise.reading.cells import check_cell_count, is_list, is_word, text_of
from stepwise.reading.files import Files, read_text, within_limit
from stepwise.reading.headers import no_data, table_of_grid
from stepwise.reading.indexes import check_paired, index_of
from stepwise.reading.name_columns import with_name_columns
from stepwise.reading.notation import parse_value
from stepwise.reading.places import excerpt, located
from stepwise.reading.point_lists import table_of_points
from stepwise.reading.tables import Table, is_whole_array
from stepwise.reading.tokens import plain

_OPENING_LENGTH = 2_000

# Text of several lines is a table unless it begins as one of these does.
_NOTATION = "|".join(
    [
        r"(?!sep=)\$?\\?\w+(?:\{\d+\})?\s*(?:=|:[\s\\{]*\([-\d./ ]+,)",
        r"[\w.]*(?:array|[mM]atrix|tensor)\(",
        r"(?:sqrt|[^\w\"]|\d)*\\(?:begin|left|frac|\{)",
        # A bracket before any word, but not R's [,1] or a heading such as (cm).
        r"(?:sqrt|[^\w\n\",;\t]|\d)*[(\[{](?!,|\s*(?!sqrt|Sqrt)[^\W\d])",
        r"[-\d./]+(?: +[-\d./]+)+ *;\s*\n",
        r"[\d.]+e[-+]\d+ \*\n",
    ]
)


@contextmanager
def read_table(value: object, files: Files, known_name: str | None = None) -> Iterator[Table]:
    """`value` is typed text, the name of a file, or a list, array, matrix or data frame.

    A refusal raised inside names the file.
    """
    path = files.named(value)
    if path is None:
        yield _of_value(value, known_name)
        return
    ending = path.suffix.lower()
    with located(path.name):
        if ending == ".npy":
            yield _of_value(_load_array(path), known_name)
        elif ending in grids.SPREADSHEET_ENDINGS:
            yield _of_spreadsheet(path, known_name)
        elif ending == ".toml":
            raise InputError("This is a problem file, not data. Run it with: stepwise solve FILE")
        else:
            with read_text(path) as text:
                yield _of_text(text, known_name)


def items_of(value: Any) -> list[Any]:
    """The items of a list of any kind, where a matrix is the list of its rows."""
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
    """The entries of a vector, written as a row or as a column."""
    items = items_of(value)
    if not items or not all(map(is_list, items)):
        return items
    rows = list(map(items_of, items))
    if len(rows) == 1:
        return rows[0]
    return [row[0] for row in rows] if all(len(row) == 1 for row in rows) else items


def _of_value(value: object, known_name: str | None) -> Table:
    if isinstance(value, str):
        return _of_text(value, known_name)
    if isinstance(value, Array) or not (is_list(value) or isinstance(value, Mapping)):
        return _of_typed(value)
    return _of_object(value)


def _load_array(path: Path) -> Any:
    import numpy

    try:
        within_limit(path.stat().st_size)
        # Mapped, so that an array of too many cells is refused unread.
        return numpy.asarray(numpy.lib.format.open_memmap(path, "r"))
    except InputError:
        raise
    except (OSError, ValueError, OverflowError, SyntaxError, TokenError):
        raise InputError(
            "This is not a .npy file of plain numbers. Save a numeric array with numpy.save."
        ) from None


def data_sheet(path: Path) -> tuple[list[grids.Row], tuple[Message, ...]]:
    """The sheet of a workbook that holds the data, and a note of its name if there are others."""
    sheets = {name: grid for name, rows in grids.sheet_rows(path) if (grid := list(rows))}
    if not sheets:
        raise no_data()
    name, grid = max(sheets.items(), key=lambda sheet: len(sheet[1]) > 2)
    note = Message('The data is that of the sheet "%(name)s".', name=name)
    return grid, (note,) if len(sheets) > 1 else ()


def _of_spreadsheet(path: Path, known_name: str | None) -> Table:
    grid, notes = data_sheet(path)
    table = table_of_grid(grid, known_name)
    return table._replace(notes=(*notes, *table.notes))


def _of_text(text: str, known_name: str | None) -> Table:
    is_pasted = len(text) <= limits.TYPED_CHARACTERS  # anything longer is a table as it stands
    if is_pasted:
        printouts.check_unabridged(text)
        text = printouts.retyped(printouts.without_prompts(printouts.uncoloured(text)))
    if re.match(r"\s*+.*+\n\s*+\S", text) and not re.match(_NOTATION, _opening(text)):
        frame = printouts.frame_with_tabs(text) if is_pasted else None
        return table_of_grid(grids.grid_of_text(frame or text), known_name)
    return _of_typed(parse_value(text))


def _opening(text: str) -> str:
    lines = plain(text[:_OPENING_LENGTH]).split("\n")
    return "\n".join(line for line in lines if not line.startswith("# ")).lstrip()


def _of_typed(value: object) -> Table:
    if not isinstance(value, Array):
        return Table([[value]])
    if points := table_of_points(value):
        return points
    if all(isinstance(entry, str) for row in value.rows() for entry in row.items):
        raise no_data()
    return Table(
        [row.items for row in value.rows()],
        by_rows=value.lists_points or value.is_point,
        row_bars=value.row_bars(),
        column_bars=value.column_bars(),
    )


def _of_object(value: Any) -> Table:
    shape: tuple[int, ...] = getattr(value, "shape", ())
    fields = getattr(getattr(value, "dtype", None), "names", None) or ()
    check_cell_count(prod(shape) * max(len(fields), 1))
    if isinstance(value, Mapping) or hasattr(value, "columns"):
        return _of_columns(value)
    if fields:
        return _of_columns({name: value[name] for name in fields})
    if len(shape) > 2:
        raise InputError(
            "The array has %(count)s axes, but a matrix has two. Use reshape(len(data), -1).",
            count=len(shape),
        )
    if len(shape) == 2 and is_whole_array(value):
        return Table(value)
    items = items_of(value)
    if items and all(isinstance(item, str) and item.startswith(("(", "[")) for item in items):
        return _of_typed(parse_value(", ".join(items)))
    if items and all(isinstance(item, Mapping) for item in items):
        return _of_columns({name: [item.get(name) for item in items] for name in items[0]})
    rows = list(map(entries_of, items)) if any(map(is_list, items)) else [items]
    _check_shape(rows)
    return Table(rows, by_rows=isinstance(value, list) and all(type(i) is tuple for i in items))


def _of_columns(frame: Any) -> Table:
    """A data frame, or a mapping from names to columns."""
    named = list(
        frame.items() if hasattr(frame, "items") else ((n, frame[n]) for n in frame.columns)
    )
    columns = [items_of(column) for _, column in named]
    if len(set(map(len, columns))) > 1:
        raise InputError("The columns differ in length. Give each one a value for every sample.")
    rows = list(zip(*columns, strict=True))
    _check_shape(rows)
    index = index_of(frame)
    if isinstance(frame, Mapping):
        shared = next(filter(None, map(index_of, frame.values())), [])
        for name, column in named:
            check_paired(excerpt(str(name)), column, shared)
    row_names = tuple(index) if all(isinstance(i, str) and is_word(i) for i in index) else ()
    names = tuple(str(name).strip() if is_list(name) else text_of(name) for name, _ in named)
    return with_name_columns(
        Table(rows, names, row_names, by_rows=True, frame_index=index or range(len(rows)))
    )


def _check_shape(rows: list[Any]) -> None:
    check_rectangular(list(map(len, rows)))
    if not rows or not rows[0]:
        raise no_data()
    check_cell_count(len(rows) * len(rows[0]))
