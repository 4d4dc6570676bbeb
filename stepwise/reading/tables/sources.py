"""Typed text, files and Python objects as tables."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from math import prod
from typing import Any, cast

from stepwise.core import limits
from stepwise.core.errors import InputError, Message
from stepwise.core.places import excerpt, located
from stepwise.reading import printouts
from stepwise.reading.cells import check_cell_count, is_list, is_name, text_of
from stepwise.reading.files import Files, decode, encoding_notes, naming, read_bytes
from stepwise.reading.tables.formats.scientific import grid_of_arff, load_mat, load_npy
from stepwise.reading.tables.grids import SPREADSHEET_ENDINGS, Grid, Row, grid_of_text
from stepwise.reading.tables.indexes import check_paired, index_of
from stepwise.reading.tables.layout import Layout, no_data
from stepwise.reading.tables.options import TableOptions
from stepwise.reading.tables.point_lists import table_of_points
from stepwise.reading.tables.separators import with_decimal_points
from stepwise.reading.tables.table import Table, is_whole_array
from stepwise.syntax.arrays import Array, check_rectangular
from stepwise.syntax.brackets import parse_value
from stepwise.syntax.parameters import declared, spellings
from stepwise.syntax.tokens import plain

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
def read_table(value: object, files: Files, options: TableOptions) -> Iterator[Table]:
    """Read typed text, a file's name or bytes, or a list, array, matrix or data frame.

    A refusal raised inside names the file.
    """
    path = files.named(value)
    if path is None and not isinstance(value, bytes):
        options.refuse_unused("sheet")
        yield _of_text(value, options) if isinstance(value, str) else _of_object(value, options)
        return
    ending = path.suffix.lower() if path else ""
    with located(path.name) if path else nullcontext():
        if ending == ".toml":
            raise InputError("This is a problem file, not data. Run it with: stepwise solve FILE")
        if path and ending == ".npy":
            options.refuse_unused("sheet")
            yield _of_object(load_npy(path), options)
            return
        content = read_bytes(path) if path else cast(bytes, value)
        if ending in SPREADSHEET_ENDINGS:
            from stepwise.reading.tables.formats.workbooks import grid_of_workbook  # slow to import

            yield _of_grid(grid_of_workbook(content, options), options)
        elif content.startswith(b"MATLAB ") and b"MAT-file" in content[:20]:
            array, note = load_mat(content, options)
            yield _with_notes(_of_object(array, options), [note])
        else:
            options.refuse_unused("sheet")
            text, guess = decode(content, options.lang, options.encoding)
            with naming(guess):
                yield _with_notes(_of_text(text, options), encoding_notes(guess))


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


def _with_notes(table: Table, notes: list[Message]) -> Table:
    return table._replace(notes=(*notes, *table.notes))


def _of_grid(grid: Grid, options: TableOptions) -> Table:
    if not grid.headings and grid.rows:
        grid = with_decimal_points(_without_margin(grid), options.decimal)
    return Table.of(Layout.of_data(grid, options))


def _without_margin(grid: Grid) -> Grid:
    """Return the grid without the columns that are empty in all rows but titles."""
    wide = [row for row in grid.rows if len(row.cells) - row.cells.count("") > 1] or grid.rows
    width = max(len(row.cells) for row in wide)
    empty = {at for at in range(width) if not any(row.cell(at) for row in wide)}
    cut = (
        Row(row.number, [cell for at, cell in enumerate(row.cells) if cell or at not in empty])
        for row in grid.rows
    )
    return grid._replace(rows=list(cut)) if empty else grid


def _of_text(text: str, options: TableOptions) -> Table:
    if re.match(r"(?i)(?:\s*+%.*+)*+\s*+@relation", text):
        return _of_grid(grid_of_arff(text), options)
    is_pasted = len(text) <= limits.TYPED_CHARACTERS  # anything longer is a table as it stands
    if is_pasted:
        printouts.check_unabridged(text)
        text = printouts.retyped(printouts.without_prompts(printouts.uncoloured(text)))
    if re.match(r"\s*+.*+\n\s*+\S", text) and not re.match(_NOTATION, _opening(text)):
        frame = printouts.frame_with_tabs(text) if is_pasted else None
        return _of_grid(grid_of_text(frame or text), options)
    return _of_object(parse_value(text), options)


def _opening(text: str) -> str:
    opening = plain(text[:_OPENING_LENGTH])
    if names := tuple(declared()):
        opening = re.sub(rf"(?<![A-Za-z])(?:{spellings(names)})+", "1", opening)
    lines = opening.split("\n")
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


def _of_object(value: Any, options: TableOptions) -> Table:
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
        return _of_typed(value)
    if items and all(isinstance(item, str) and item.startswith(("(", "[")) for item in items):
        return _of_typed(parse_value(", ".join(items)))
    rows = list(map(entries_of, items)) if any(map(is_list, items)) else [items]
    _check_shape(rows)
    return Table(rows, by_rows=isinstance(value, list) and all(type(i) is tuple for i in items))


def _of_columns(frame: Any, options: TableOptions) -> Table:
    """Read a data frame, or a mapping from names to columns."""
    options.refuse_unused("header")
    pairs = frame.items() if hasattr(frame, "items") else ((n, frame[n]) for n in frame.columns)
    named = list(pairs)
    columns = [items_of(column) for _, column in named]
    if len(set(map(len, columns))) > 1:
        raise InputError("The columns differ in length. Give each one a value for every sample.")
    rows = list(zip(*columns, strict=True))
    _check_shape(rows)
    if isinstance(frame, Mapping):
        shared = next(filter(None, map(index_of, frame.values())), [])
        for name, column in named:
            check_paired(excerpt(str(name)), column, shared)
    index = [name if isinstance(name, str) and is_name(name) else "" for name in index_of(frame)]
    names = tuple(str(name).strip() if is_list(name) else text_of(name) for name, _ in named)
    numbered = map(Row, range(1, len(rows) + 1), rows, index or [""] * len(rows))
    return _of_grid(Grid(list(numbered), headings=names), options)


def _check_shape(rows: list[Any]) -> None:
    check_rectangular(list(map(len, rows)))
    if not rows or not rows[0]:
        raise no_data()
    check_cell_count(len(rows) * len(rows[0]))
