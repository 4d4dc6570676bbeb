"""Finding the table in a grid of text: its title, its header and its body."""

import re
from collections import Counter

from stepwise.errors import InputError, Message
from stepwise.reading.cells import is_name, is_number, is_word
from stepwise.reading.grids import Row
from stepwise.reading.name_columns import is_index_name, with_name_columns
from stepwise.reading.non_samples import end_of_data, is_caption
from stepwise.reading.places import left_out
from stepwise.reading.separators import with_decimal_points
from stepwise.reading.tables import Table
from stepwise.reading.tokens import name_key

_SURVEYED_ROWS = 20


def table_of_grid(grid: list[Row], known_name: str | None = None) -> Table:
    """`known_name` is a column's name that the user has used, which marks its row as the header."""
    rows = with_decimal_points(_without_margin([row for row in grid if not _is_rule(row)]))
    width = _usual_width(rows)
    above, body, below = _split(rows, width, known_name)
    header = _header(above, width)
    if numbered := not header and _is_numbered_header(body):
        header, *body = body
    names = _column_names(header, body, width) if header else ()
    notes = [
        left_out(row.number, " ".join(row.cells)) for row in above + below if row is not header
    ]
    if header and numbered:
        notes.append(
            Message("Row %(row)s counts from 0, and is read as the header.", row=header.number)
        )
    elif not header and width > 1 and _counts_from(0, body[0].cells):
        notes.append(
            Message(
                "Row %(row)s counts from 0 like a header, but is read as data.", row=body[0].number
            )
        )
    for row in body:
        if any(row.cells[width:]):
            raise InputError(
                "Row %(row)s has %(length)s cells, but the table has %(width)s columns. "
                "Take the extra ones out.",
                row=row.number,
                length=len(row.cells),
                width=width,
            )
    table = Table(
        [_padded(row.cells, width) for row in body],
        column_names=names,
        by_rows=bool(names) and "[,1]" not in names,  # R prints that over any matrix
        row_numbers=[row.number for row in body],
        notes=tuple(notes),
    )
    return with_name_columns(table)


def _padded(cells: list[str], width: int) -> list[str]:
    return cells if len(cells) == width else cells[:width] + [""] * (width - len(cells))


def no_data() -> InputError:
    return InputError("There are no numbers here. Give a matrix, a list of points or a table.")


def _is_rule(row: Row) -> bool:
    """Whether this is a drawn line, as under the header of a Markdown table."""
    return not "".join(row.cells).strip("-_=:+ ") and any(len(cell) > 1 for cell in row.cells)


def _without_margin(rows: list[Row]) -> list[Row]:
    """`rows` without the columns that are empty in all of them but titles."""
    wide = [row for row in rows if len(row.cells) - row.cells.count("") > 1] or rows
    width = max((len(row.cells) for row in wide), default=0)
    empty = {
        column
        for column in range(width)
        if not any(column < len(row.cells) and row.cells[column] for row in wide)
    }
    if not empty:
        return rows
    return [
        Row(row.number, [cell for at, cell in enumerate(row.cells) if cell or at not in empty])
        for row in rows
    ]


def _usual_width(rows: list[Row]) -> int:
    with_numbers = [row for row in rows[-_SURVEYED_ROWS:] if any(map(is_number, row.cells))]
    if not with_numbers:
        raise no_data()
    counts = Counter(len(row.cells) for row in with_numbers)
    return max(counts, key=lambda width: (counts[width], width))


def _split(
    rows: list[Row], width: int, known_name: str | None
) -> tuple[list[Row], list[Row], list[Row]]:
    """The rows above the data, the data, and the rows below it."""
    end = end_of_data(rows, width, Counter(row.cells[0] for row in rows))
    numeric = _numeric_columns(rows[:end], width)
    start = 0
    for index, row in enumerate(rows[:end]):
        cells = [row.cells[column] for column in numeric if column < len(row.cells)]
        numbers = sum(map(is_number, cells))
        worded = sum(map(is_name, cells)) > numbers or is_caption(row, width)
        following = rows[index + 1 : min(index + _SURVEYED_ROWS, end)]
        is_headed = _header(rows[start - 1 : start], width) is not None
        may_be_title = not is_headed and len(row.filled) == 1  # such as a year, over a header
        if worded or (not is_headed and _heads_by_numbers(row, following, known_name)):
            start = index + 1
        elif numbers == len(numeric) or not (is_name(row.filled[0]) or may_be_title):
            break
    if start == end:
        raise no_data()
    return rows[:start], rows[start:end], rows[end:]


def _numeric_columns(rows: list[Row], width: int) -> list[int]:
    surveyed = [
        row.cells
        for row in rows[-_SURVEYED_ROWS:]
        if len(row.cells) == width and any(map(is_number, row.cells))
    ]
    columns = enumerate(zip(*surveyed, strict=True))
    return [at for at, cells in columns if 2 * sum(map(is_number, cells)) >= len(cells)]


def _heads_by_numbers(row: Row, following: list[Row], known_name: str | None) -> bool:
    """Whether a row of numbers is a header all the same: pandas' ,0,1,2 or a row of years."""
    if known_name and is_word(known_name) and name_key(known_name) in map(name_key, row.cells[1:]):
        return True
    corner, *others = row.cells
    if is_name(corner) and len(others) > 1 and re.fullmatch(r"(19|20)\d\d", others[0]):
        return _counts_from(int(others[0]), others) or is_index_name(corner)
    if not following or not is_index_name(corner):
        return False
    first_column = [other.cells[0] for other in following]
    return bool(corner) or _counts_from(0, first_column) or all(map(is_name, first_column))


def _is_numbered_header(rows: list[Row]) -> bool:
    """Whether the first row is pandas' 0,1,2: too long for chance, or unlike the rows below."""
    first, *others = (row.cells for row in rows)
    is_tall = len(others) >= len(first) or len(others) >= _SURVEYED_ROWS
    if len(first) < 2 or not is_tall or not _counts_from(0, first):
        return False
    columns = zip(*others, strict=False)
    return len(first) > 3 or any(all("." in cell for cell in column) for column in columns)


def _counts_from(start: int, cells: list[str]) -> bool:
    return all(cell == str(count) for count, cell in enumerate(cells, start))


def _header(above: list[Row], width: int) -> Row | None:
    """Of the rows above the data that span it, the last with the most different names."""
    named = [row for row in above if any(row.cells[1:]) or width == 1]
    named = [row for row in named if row.cells[-1] != "="]  # as in X =
    fitting = [row for row in named if len(row.cells) == width and 2 * len(row.filled) >= width]
    fitting = fitting or [row for row in named[-1:] if len(row.cells) == width - 1]
    return max(reversed(fitting), key=lambda row: len(set(row.filled)), default=None)


def _column_names(header: Row, body: list[Row], width: int) -> tuple[str, ...]:
    first, *others = header.cells
    names = (first.removeprefix("# "), *others)
    if len(names) == width:
        return names
    # R and pandas print no name over the row names.
    first_column = [row.cells[0] for row in body]
    counted = _counts_from(0, first_column) or _counts_from(1, first_column)
    if counted or all(map(is_name, first_column)):
        return ("", *names)
    raise InputError(
        "The header in row %(row)s names %(count)s columns, but the table has %(width)s. "
        "Give every column a name.",
        row=header.number,
        count=len(names),
        width=width,
    )
