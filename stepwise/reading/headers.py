"""Finding the table in a grid of text: its title, header, name column and closing lines."""

import re
from collections import Counter
from collections.abc import Sequence

from stepwise.errors import InputError, Message
from stepwise.reading.cells import is_missing, is_name, is_number, is_word, text_of
from stepwise.reading.grids import Row
from stepwise.reading.places import excerpt, left_out
from stepwise.reading.separators import with_decimal_points
from stepwise.reading.summaries import is_statistic, is_summary
from stepwise.reading.tables import Table
from stepwise.reading.tokens import name_key

_INDEX_NAMES = (
    r"|#|unnamed: 0(\.\d+)?|index|idx|no\.?|nr\.?|s\.? ?no\.?|row|rownames|obs|observation"
    r"|(\w+ )?id|sample|example|student|name|feature|variable"
    r"|[序编編学學][号號]|[样樣]本"
)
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
    table = with_name_columns(table)
    for name, row in zip(table.row_names, body, strict=False):
        if table.by_rows and table.width < len(body) and is_summary(name):
            raise InputError(
                'Row %(row)s, "%(name)s", stands among the samples but looks like a summary. '
                "Take it out, or rename it.",
                row=row.number,
                name=excerpt(name),
            )
    return table


def _padded(cells: list[str], width: int) -> list[str]:
    return cells if len(cells) == width else cells[:width] + [""] * (width - len(cells))


def no_data() -> InputError:
    return InputError("There are no numbers here. Give a matrix, a list of points or a table.")


def with_name_columns(table: Table) -> Table:
    """`table`, with any index and row names at its left marked as such."""
    for column in range(table.width - 1):
        cells = [row[column] for row in table.rows]
        has_names = not table.row_names and all(map(is_name, cells))
        if not has_names and not (
            table.column_names and _is_index(table.column_names[column], cells)
        ):
            break
        if any(map(is_missing, cells)) or len(set(map(text_of, cells))) < len(cells):
            break
        if has_names:
            table = table._replace(row_names=tuple(map(text_of, cells)))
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
    measured = ("." in text_of(cell) and is_number(cell) for cell in cells)
    return _is_index_name(heading) and not any(measured)


def _is_index_name(name: str) -> bool:
    # NO is a gas as often as it is a number.
    return name != "NO" and re.fullmatch(_INDEX_NAMES, name_key(name)) is not None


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
    end = _end_of_data(rows, width)
    numeric = _numeric_columns(rows[:end], width)
    start = 0
    for index, row in enumerate(rows[:end]):
        cells = [row.cells[column] for column in numeric if column < len(row.cells)]
        numbers = sum(map(is_number, cells))
        worded = sum(map(is_name, cells)) > numbers or _is_caption(row, width)
        following = rows[index + 1 : min(index + _SURVEYED_ROWS, end)]
        if worded or (
            not _header(rows[start - 1 : start], width)
            and _heads_by_numbers(row, following, known_name)
        ):
            start = index + 1
        elif numbers == len(numeric) or not is_name(_filled(row)[0]):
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
        return _counts_from(int(others[0]), others) or _is_index_name(corner)
    if not following or not _is_index_name(corner):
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


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def _is_caption(row: Row, width: int) -> bool:
    """Whether the row is mostly text, and does not have the shape of the data."""
    cells = _filled(row)
    shaped = len(row.cells) == width and (len(cells) > 1 or width == 1)
    return not shaped and is_name(cells[0]) and 2 * sum(map(is_name, cells)) > len(cells)


def _end_of_data(rows: list[Row], width: int) -> int:
    """Captions and summaries may follow the data, and beside a summary, statistics."""
    names = Counter(row.cells[0] for row in rows)
    end, has_summary = len(rows), False
    for index in reversed(range(len(rows))):
        name = _filled(rows[index])[0]
        if names[name] < 2 and is_summary(name):  # repeated, it is a class's label
            end, has_summary = index, True
        elif _is_caption(rows[index], width):
            end = index if end == index + 1 else end
        elif not is_statistic(name):
            break
        elif has_summary and end > index + 1:  # one alone may be a student called Max
            end = index
    return end


def _header(above: list[Row], width: int) -> Row | None:
    """Of the rows above the data that span it, the last with the most different names."""
    named = [row for row in above if any(row.cells[1:]) or width == 1]
    named = [row for row in named if row.cells[-1] != "="]  # as in X =
    fitting = [row for row in named if len(row.cells) == width and 2 * len(_filled(row)) >= width]
    fitting = fitting or [row for row in named[-1:] if len(row.cells) == width - 1]
    return max(reversed(fitting), key=lambda row: len(set(_filled(row))), default=None)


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
