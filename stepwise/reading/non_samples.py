"""Rows that stand with the samples but are none: captions, summaries and full marks."""

from collections import Counter
from collections.abc import Collection, Sequence
from math import fsum, isclose

from stepwise.errors import InputError
from stepwise.reading.cells import is_missing, is_name, is_number, is_word, number_of, text_of
from stepwise.reading.grids import Row
from stepwise.reading.name_columns import is_index_name, with_name_columns
from stepwise.reading.places import excerpt, left_out
from stepwise.reading.summaries import is_full_marks, is_statistic, is_summary
from stepwise.reading.tables import Table
from stepwise.reading.tokens import name_key

_OPENING_ROWS = 2
_CLOSING_ROWS = 20
_NAME_COLUMNS = 5
_UNIT_LETTERS = 2  # a number with more letters after it is a phrase: 2023 marks, but 12 kg


def is_caption(row: Row, width: int) -> bool:
    """Whether the row is mostly text, and does not have the shape of the data."""
    cells = row.filled
    if len(row.cells) == width and (len(cells) > 1 or width == 1):
        return False
    return _is_text(cells[0]) and 2 * sum(map(_is_text, cells)) > len(cells)


def end_of_data(rows: Sequence[Row], width: int, first_column: Counter[str]) -> int:
    """Captions and summaries may follow the data, and beside a summary, statistics."""
    end, has_summary = len(rows), False
    for index in reversed(range(len(rows))):
        name = rows[index].filled[0]
        if first_column[name] < 2 and is_summary(name):  # repeated, it is a class's label
            end, has_summary = index, True
        elif is_caption(rows[index], width):
            end = index if end == index + 1 else end
        elif not is_statistic(name):
            break
        elif has_summary and end > index + 1:  # one alone may be a student called Max
            end = index
    return end


def only_samples(table: Table, label_column: str | None) -> Table:
    """A file's table or a data frame with one sample a row, less the rows that are none."""
    labelled = {
        at
        for at, name in enumerate(table.column_names)
        if label_column
        and (name_key(name) == name_key(label_column) or str(at + 1) == label_column)
    }
    table = _without(table, _closing_rows(table))
    table = _without(table, _full_marks(table, labelled))
    table = _without(table, _nameless_summaries(table))
    _refuse_inner_summary(table, labelled)
    return table


def _is_text(cell: str) -> bool:
    return is_name(cell) or (sum(map(str.isalpha, cell)) > _UNIT_LETTERS and is_word(cell))


def _as_text(table: Table, at: int) -> Row:
    """The row as a file would hold it, after its name in a data frame's index."""
    index = table.frame_index[at : at + 1]
    names = [name for name in index if isinstance(name, str) and is_name(name)]
    cells = ("" if is_missing(cell) else str(cell).strip() for cell in (*names, *table.rows[at]))
    return Row(table.row_number(at), list(cells))


def _without(table: Table, dropped: Collection[int]) -> Table:
    if not dropped or len(dropped) == table.height:
        return table
    kept = [at for at in range(table.height) if at not in dropped]
    rows = [_as_text(table, at) for at in dropped]
    return with_name_columns(
        table._replace(
            rows=[table.rows[at] for at in kept],
            row_names=table.row_names and tuple(table.row_names[at] for at in kept),
            frame_index=table.frame_index and [table.frame_index[at] for at in kept],
            row_numbers=list(map(table.row_number, kept)),
            notes=(*table.notes, *(left_out(row.number, " ".join(row.cells)) for row in rows)),
        )
    )


def _closing_rows(table: Table) -> range:
    """Those of a data frame. A file's have gone before its header was found."""
    if not table.frame_index or (
        is_number(table.rows[-1][0]) and not isinstance(table.frame_index[-1], str)
    ):
        return range(0)
    last = [_as_text(table, at) for at in range(table.height)[-_CLOSING_ROWS:]]
    last = last[max((at + 1 for at, row in enumerate(last) if not row.filled), default=0) :]
    names = Counter(
        cell for cell in (*table.frame_index, *table.column(0)) if isinstance(cell, str)
    )
    end = end_of_data(last, len(last[-1].cells), names) if last else 0
    return range(table.height - len(last) + end, table.height)


def _full_marks(table: Table, labelled: Collection[int]) -> list[int]:
    found = []
    for at in range(min(_OPENING_ROWS, table.height)):
        cells = [
            table.frame_index[at] if table.frame_index else "",
            *table.rows[at][:_NAME_COLUMNS],
        ]
        words = ((i, cell) for i, cell in enumerate(cells, -1) if isinstance(cell, str))
        column, name = next((word for word in words if is_name(word[1])), (0, ""))
        if column in labelled or not is_full_marks(name):
            continue
        if (table.frame_index if column < 0 else table.column(column)).count(name) == 1:
            found.append(at)
    return found


def _nameless_summaries(table: Table) -> list[int]:
    """Closing rows with an empty name, which hold the averages or totals of the named ones."""
    if not is_missing(table.rows[-1][0]):
        return []
    named = next(at for at, name in enumerate(table.column(0)) if is_missing(name))
    has_names = is_name(table.rows[0][0]) or any(map(is_index_name, table.column_names[:1]))
    if named < 2 or table.height - named > _CLOSING_ROWS or not has_names:
        return []
    columns = {at: table.column(at)[:named] for at in range(1, table.width)}
    totals = {
        at: fsum(float(number_of(cell).value) for cell in cells)
        for at, cells in columns.items()
        if all(map(is_number, cells))
    }
    nameless = (at for at in range(named, table.height) if is_missing(table.rows[at][0]))
    return [at for at in nameless if _sums_up(table, at, totals, named)]


def _sums_up(table: Table, at: int, totals: dict[int, float], count: int) -> bool:
    row = table.rows[at]
    cells = [(row[column], total) for column, total in totals.items() if is_number(row[column])]
    for divisor in (count, 1) if cells else ():
        pairs = [(float(number_of(cell).value), total / divisor) for cell, total in cells]
        if all(isclose(written, true, rel_tol=1e-12) for written, true in pairs):
            return True
        places = (len(text_of(cell).partition(".")[2]) for cell, _ in cells)
        if all(abs(a - b) <= 0.501 * 0.1**n for (a, b), n in zip(pairs, places, strict=True)):
            raise InputError(
                "Row %(row)s has no name, and looks like the averages or totals of the rows above. "
                "Take it out, or give it a name.",
                row=table.row_number(at),
            )
    return False


def _refuse_inner_summary(table: Table, labelled: Collection[int]) -> None:
    if not table.by_rows or (table.row_names and table.width >= table.height):
        return  # the rows may be features
    leading = range(min(table.name_columns + 1, table.width))
    worded = (at for at in leading if at not in labelled and is_name(table.rows[0][at]))
    for cells in (table.frame_index, *map(table.column, worded)):
        names = {cell: at for at, cell in enumerate(cells) if isinstance(cell, str)}
        if cells is not table.frame_index and 2 * len(names) <= table.height:
            continue  # so few words are labels
        for name in filter(is_summary, names):
            raise InputError(
                'Row %(row)s, "%(name)s", stands among the samples but looks like a summary. '
                "Take it out, or rename it.",
                row=table.row_number(names[name]),
                name=excerpt(name),
            )
