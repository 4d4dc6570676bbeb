"""Finding the table in a grid of text: its title, header, name column and closing lines."""

import re
from collections import Counter
from collections.abc import Sequence

from stepwise.errors import InputError, Message
from stepwise.reading.cells import is_missing, is_number, is_word, text_of
from stepwise.reading.grids import Row, name_key
from stepwise.reading.places import excerpt, left_out
from stepwise.reading.separators import with_decimal_points
from stepwise.reading.tables import Table

_INDEX_NAMES = (
    r"|#|unnamed: 0(\.\d+)?|index|idx|no\.?|nr\.?|s\.? ?no\.?|row|rownames|obs|observation"
    r"|(\w+ )?id|sample|example|student|name|feature|variable|序[号號]|[编編][号號]|[学學][号號]|[样樣]本"
)
_SUMMARY_NAMES = {"total", "sum", "mean", "average", "合计", "合計", "总计", "總計", "平均", "均值"}
_SURVEYED_ROWS = 20


def table_of_grid(grid: list[Row], known_name: str | None = None) -> Table:
    """`known_name` is a column's name that the user has used, which marks its row as the header."""
    rows = with_decimal_points(_without_margin([row for row in grid if not _is_rule(row)]))
    if not rows:
        raise no_data()
    width = _usual_width(rows)
    above, body, below = _split(rows, width, known_name)
    header = _header(above, body, width)
    notes = [
        left_out(row.number, " ".join(row.cells)) for row in above + below if row is not header
    ]
    names = _column_names(header, body, width) if header else ()
    width = len(names) or width
    for row in body:
        if len(row.cells) > width:
            raise InputError(
                "Row %(row)s has %(length)s cells, but the table has %(width)s columns. "
                "Take the extra ones out.",
                row=row.number,
                length=len(row.cells),
                width=width,
            )
    table = Table(
        [row.cells + [""] * (width - len(row.cells)) for row in body],
        column_names=names,
        by_rows=bool(header),
        row_numbers=[row.number for row in body],
        notes=tuple(notes),
    )
    return with_name_columns(table)


def no_data() -> InputError:
    return InputError("There are no numbers here. Give a matrix, a list of points or a table.")


def with_name_columns(table: Table) -> Table:
    """`table`, with any index and row names at its left marked as such."""
    for column in range(table.width - 1):
        cells = [row[column] for row in table.rows]
        if any(map(is_missing, cells)) or len(set(map(text_of, cells))) < len(cells):
            break
        heading = table.column_names[column] if table.column_names else None
        words = sum(map(is_word, cells[:_SURVEYED_ROWS]))
        if words == len(cells[:_SURVEYED_ROWS]) and not table.row_names:
            table = table._replace(row_names=tuple(map(text_of, cells)))
        elif heading is None or not _is_index(heading, cells):
            break
        table = table._replace(name_columns=column + 1)
    return table


def name_column_note(table: Table, column: int) -> Message:
    name = table.column_names[column] if table.column_names else ""
    if not name:
        return Message(
            "Column %(column)s names or numbers the rows, and is left out.", column=column + 1
        )
    return Message(
        'The column "%(name)s" names or numbers the rows, and is left out.', name=excerpt(name)
    )


def _is_index(heading: str, cells: Sequence[object]) -> bool:
    measured = any("." in text_of(cell) and is_number(cell) for cell in cells)
    return _is_index_name(heading) and not measured


def _is_index_name(name: str) -> bool:
    # NO is a gas as often as it is a number.
    return name != "NO" and re.fullmatch(_INDEX_NAMES, name_key(name)) is not None


def _is_rule(row: Row) -> bool:
    """Whether this is a drawn line, as under the header of a Markdown table."""
    return all(not cell.strip("-=:+ ") for cell in row.cells) and any(
        len(cell) > 1 for cell in row.cells
    )


def _without_margin(rows: list[Row]) -> list[Row]:
    """`rows` without the columns that are empty in all of them but titles."""
    wide = [row for row in rows if len(row.cells) > 1] or rows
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
    end = len(rows)
    while end > 1 and _closes(rows[end - 1], width):
        end -= 1
    surveyed = [row.cells for row in rows[:end][-_SURVEYED_ROWS:] if len(row.cells) == width]
    surveyed = [cells for cells in surveyed if any(map(is_number, cells))]
    numeric = [
        column
        for column, cells in enumerate(zip(*surveyed, strict=True))
        if is_number(cells[-1]) or 2 * sum(map(is_number, cells)) > len(cells)
    ]
    start = 0
    for index, row in enumerate(rows[:end]):
        names_columns = (
            _is_numbered_header(row, rows[index + 1 : end], known_name)
            if not start or len(rows[start - 1].cells) < width
            else False
        )
        if len(row.cells) >= width - 1 and (names_columns or _is_worded(row, numeric)):
            start = index + 1
        elif not _is_caption(row, width):
            break
        elif not any(map(is_number, row.cells[:1] if width == 1 else row.cells[1:])):
            start = index + 1
    if start == end:
        raise no_data()
    return rows[:start], rows[start:end], rows[end:]


def _is_name(cell: str) -> bool:
    """Whether the cell is text on purpose, unlike a mistyped number such as 1O."""
    return is_word(cell) and re.match(r"[-+]?\.?\d\S*$", cell) is None


def _is_worded(row: Row, numeric: list[int]) -> bool:
    cells = [row.cells[column] for column in numeric if column < len(row.cells)]
    numbers = sum(map(is_number, cells))
    return sum(map(_is_name, cells)) > numbers


def _is_numbered_header(row: Row, rest: list[Row], known_name: str | None) -> bool:
    """Whether a row of numbers is a header all the same, such as pandas' ,0,1,2 or a row of years."""
    corner = row.cells[0]
    if known_name and is_word(known_name) and name_key(known_name) in map(name_key, row.cells[1:]):
        return True
    if not rest or not _is_index_name(corner):
        return False
    first_column = [other.cells[0] for other in rest[:_SURVEYED_ROWS]]
    counts_from_zero = first_column == [str(count) for count in range(len(first_column))]
    return bool(corner) or counts_from_zero or all(map(is_word, first_column))


def _is_caption(row: Row, width: int) -> bool:
    """Whether the row begins with text, and does not have the shape of the data."""
    filled = [cell for cell in row.cells if cell]
    return len(row.cells) != width and _is_name(filled[0])


def _closes(row: Row, width: int) -> bool:
    if name_key(row.cells[0]).rstrip(":") in _SUMMARY_NAMES:
        return True
    return _is_caption(row, width) and sum(map(_is_name, row.cells)) > sum(
        map(is_number, row.cells)
    )


def _header(above: list[Row], body: list[Row], width: int) -> Row | None:
    """Of the rows above the data that are wide enough, the one with the most different names."""
    fitting = [row for row in above if len(row.cells) == width]
    fitting = fitting or [row for row in above[-1:] if len(row.cells) == width - 1 > 1]
    fitting = fitting or [
        row
        for row in above[-1:]
        if len(row.cells) > width and any(len(other.cells) == len(row.cells) for other in body)
    ]
    return max(reversed(fitting), key=lambda row: len(set(row.cells) - {""}), default=None)


def _column_names(header: Row, body: list[Row], width: int) -> tuple[str, ...]:
    first, *others = header.cells
    names = (first.removeprefix("# "), *others)
    if len(names) >= width:
        return names
    # R and pandas print no name over the row names.
    first_column = [row.cells[0] for row in body]
    counting = ([str(count) for count in range(start, start + len(body))] for start in (0, 1))
    if all(map(is_word, first_column[:_SURVEYED_ROWS])) or first_column in counting:
        return ("", *names)
    raise InputError(
        "The header in row %(row)s names %(count)s columns, but the table has %(width)s. "
        "Give every column a name.",
        row=header.number,
        count=len(names),
        width=width,
    )
