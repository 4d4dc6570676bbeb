"""Finds the row that names the columns of a table of numbers."""

import re
from collections.abc import Sequence
from itertools import pairwise

from stepwise.core.errors import InputError
from stepwise.reading.cells import is_name, is_number, is_word
from stepwise.reading.tables.grids import Row
from stepwise.reading.tables.options import TableOptions
from stepwise.reading.tables.shapes import PERIOD, SURVEYED_ROWS, Shape, counts_from, meaning
from stepwise.syntax.tokens import name_key

# How rarely a sample must look like a row of headings for the row to be a header, or in doubt.
_HEADER_CHANCE, _DOUBTFUL_CHANCE = 1 / 64, 1 / 9


def find_header(rows: list[Row], shape: Shape, options: TableOptions) -> Row | None:
    """Return the best row of names above the first entry, or else a first row unlike the others."""
    complete = (at for at, row in enumerate(rows) if shape.is_complete(row) and not row.is_comment)
    end = next(complete, len(rows) - 1) + 1
    comments = {row.number for row in rows[:end] if row.is_comment}
    opening = [
        row
        for row in (_uncommented(row, shape.width) for row in rows[:end])
        if any(row.cells[shape.width > 1 :]) and row.cells[-1] != "="  # as in X =
        if row.number not in options.keep_rows
    ]
    spanning = [row for row in opening if len(row.cells) == shape.width <= 2 * len(row.filled)]

    def rank(row: Row) -> tuple[int, ...]:
        is_live = row.number not in comments
        has_names = any(meaning("cell", cell) != "unit" for cell in shape.values(row))
        # Of rows that fill the table the first is its header, but two cells may be a key and value.
        order = -row.number if is_live and shape.width > 2 else row.number
        return is_live, has_names, has_known_heading(row, options), len(set(row.filled)), order

    if worded := [row for row in spanning if count_names(row, shape, options)]:
        return max(worded, key=rank)
    live = [row for row in spanning if row.number not in comments][:1]
    for row in live:
        below = (other for other in rows[: end + SURVEYED_ROWS] if other.number > row.number)
        if _is_numbered(row, list(filter(shape.is_complete, below)), shape, options):
            return row
    # R prints no name over the row names.
    short = [r for r in opening[-2:] if len(r.cells) == shape.width - 1 and is_name(r.cells[-1])]
    return next(iter(short + live * bool(options.header)), None)


def columns_named(wanted: str, names: Sequence[str], count: int) -> set[int]:
    """Return the positions of the columns with this name, in any letter case, or this number."""
    exact = {at for at, name in enumerate(names) if name == wanted}
    alike = {at for at, name in enumerate(names) if name_key(name) == name_key(wanted)}
    return (exact or alike) | {at for at in range(count) if str(at + 1) == wanted}


def has_known_heading(row: Row, options: TableOptions) -> bool:
    """Return whether a cell can only be a heading, or is one that the options name."""
    stated = filter(is_word, (options.label_column, *(options.columns or ())))
    is_named = not {name_key(str(name)) for name in stated}.isdisjoint(map(name_key, row.cells[1:]))
    return is_named or meaning("heading", row.cells[0] or "?") in ("identifier", "index")


def count_names(row: Row, shape: Shape, options: TableOptions) -> int:
    """Return by how many the names outnumber the numbers, where the entries have numbers."""
    values = [cell for cell in shape.values(row) if not PERIOD.fullmatch(cell)]
    # With no number beside them, "2019年" and "10 mg" are names too.
    is_worded = all(values) and not any(map(is_number, values))
    names = [v for v in shape.values(row) if is_name(v) or (is_worded and v[:1].isdigit())]
    if all(meaning("cell", name) == "absence" for name in names):
        names *= has_known_heading(row, options)
    return max(len(names) - sum(map(is_number, values)), 0)


def _uncommented(row: Row, width: int) -> Row:
    if not row.is_comment or (row.cells[0] == "#" and len(row.cells) == width):
        return row
    return Row(row.number, [*filter(None, [row.cells[0].lstrip("#%/ ")]), *row.cells[1:]])


def _is_numbered(row: Row, below: list[Row], shape: Shape, options: TableOptions) -> bool:
    """Return whether a first row of numbers, such as 0, 1, 2 or years, names the columns."""
    corner, left, height = row.cells[0], [other.cells[0] for other in below], len(below)
    is_indexed = not corner and (all(map(is_name, left)) or counts_from(0, left))
    is_indexed |= (
        bool(meaning("heading", corner or "?"))
        and counts_from(1, row.cells[1:])
        and shape.width > 3
    )
    if not below or is_indexed or (has_known_heading(row, options) and corner not in left):
        return bool(below)
    cells = {at: row.cells[at] for at in shape.numeric if is_number(row.cells[at])}
    numbers = [int(cell) for cell in cells.values() if re.fullmatch(r"\d{1,9}", cell)]
    count, steps = len(cells), {after - before for before, after in pairwise(numbers)}
    if len(numbers) < count or 0 in steps:
        return False
    # A number is unlike its column if nothing there is whole and has as many digits.
    forms = {at: re.compile(rf"-?\d{{{len(cell)}}}") for at, cell in cells.items()}
    unlike = sum(not any(form.fullmatch(o.cells[at]) for o in below) for at, form in forms.items())
    by_rows = options.samples == "rows" or (not options.samples and height >= min(count, 20))
    if count and all(1800 <= n <= 2100 for n in numbers) and (unlike or steps in ({1}, {-1})):
        chance = 1 / 32 if count > 1 and (by_rows := by_rows or is_name(corner)) else 1
    elif count > 1 and numbers == [*range(count)] and not counts_from(0, [corner, *left]):
        chance = 8 ** (2 - count) if by_rows else 1
    elif count > 2 and unlike == count and len(steps) == 1:
        chance, by_rows = 1, False
    else:
        return False
    chance *= height**-unlike
    if options.header or count < len(shape.numeric) or (by_rows and chance <= _HEADER_CHANCE):
        return True
    if chance <= _DOUBTFUL_CHANCE:
        raise InputError(
            'Row %(row)s, "%(text)s", may be the header or a sample. '
            "The header: --header; a sample: --no-header.",
            **row.cited,
        )
    return False
