"""A table as samples: which way they run, which features they have, and their labels."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from stepwise.arithmetic import Matrix
from stepwise.errors import InputError, Message
from stepwise.reading.cells import is_missing, is_name, text_of
from stepwise.reading.labels import label_of, spelled_alike, with_bars
from stepwise.reading.name_columns import identifier_columns, name_column_note
from stepwise.reading.non_samples import only_samples
from stepwise.reading.places import excerpt, listing, located
from stepwise.reading.tables import Table
from stepwise.reading.tokens import name_key

Layout = Literal["rows", "columns"]


class Samples(NamedTuple):
    """The fields of a `Problem` that the data settles."""

    data: Matrix
    samples: Layout
    labels: tuple[str, ...] | None = None
    feature_names: tuple[str, ...] = ()
    sample_names: tuple[str, ...] = ()
    image_shape: tuple[int, int] | None = None
    written_in_decimals: bool = False
    reading_notes: tuple[Message, ...] = ()


class Selection(NamedTuple):
    """The options that say how to take samples from a table."""

    samples: Layout | None = None
    labels: tuple[str, ...] | None = None
    label_column: str | None = None
    columns: tuple[str, ...] | None = None


def samples_of(
    table: Table, selection: Selection, check_size: Callable[[int, int], None]
) -> Samples:
    if _rows_may_be_samples(table, selection):
        table = only_samples(table, selection.label_column)
    layout = _layout(table, selection)
    by_rows = layout == "rows"
    # A line is a column or a row of the table, whichever holds one feature.
    names = table.column_names if by_rows else table.row_names
    count = table.width if by_rows else table.height
    members = range(table.height) if by_rows else table.value_columns

    labels, label_line = selection.labels, None
    if selection.label_column is not None:
        label_line = _find(selection.label_column, names, count)
        labels = tuple(
            _label_at(table, *((member, label_line) if by_rows else (label_line, member)))
            for member in members
        )
    if selection.columns is None:
        first = table.name_columns if by_rows else 0
        features = [line for line in range(first, count) if line != label_line]
    else:
        features = _chosen(selection.columns, names, count, label_line)
    text_columns, identifiers = [], []
    if by_rows and names and selection.columns is None:
        text_columns = [column for column in features if _holds_text(table, column)]
        features = sorted({*features} - {*text_columns})
        identifiers = identifier_columns(table, features)
        features = sorted({*features} - {*identifiers})
    if not features:
        raise InputError("No feature is left. Add a column of numbers.")
    check_size(len(members), len(features))
    if by_rows:
        _refuse_word_columns(table, features)
    numbers = table.numbers(members, features) if by_rows else table.numbers(features, members)
    used = {*features, label_line} if by_rows else set()
    unused = [column for column in range(table.name_columns) if column not in used]
    notes = [*table.notes, *(name_column_note(table, column) for column in unused + identifiers)]
    notes += [
        Message('The column "%(name)s" holds no numbers and is left out.', name=names[column])
        for column in text_columns
    ]
    if labels is not None:
        labels, spelling_notes = spelled_alike(labels)
        notes += spelling_notes
    labels = with_bars(labels, table.row_bars or table.column_bars, len(members), table.class_names)
    return Samples(
        numbers.matrix if by_rows else numbers.matrix.T,
        layout,
        labels,
        feature_names=_feature_names(names, features),
        sample_names=table.row_names if by_rows else table.column_names[table.name_columns :],
        written_in_decimals=numbers.has_decimals,
        reading_notes=tuple(notes),
    )


def _rows_may_be_samples(table: Table, selection: Selection) -> bool:
    """Whether it is a table with names, and nothing says that its rows are features."""
    if selection.samples == "columns" or not (table.column_names or table.row_numbers):
        return False
    return selection.label_column is None or not _names_a_row(selection.label_column, table)


def _names_a_row(name: str, table: Table) -> bool:
    key = name_key(name)
    return key not in map(name_key, table.column_names) and key in map(name_key, table.row_names)


def _layout(table: Table, selection: Selection) -> Layout:
    height, width = table.height, len(table.value_columns)
    if table.row_bars and table.column_bars:
        raise InputError("There are class bars both between rows and between columns. Keep one.")
    if table.row_bars or table.column_bars:
        barred: Layout = "rows" if table.row_bars else "columns"
        if selection.samples not in (None, barred):
            raise InputError(
                "The class bars say --samples %(barred)s, but --samples %(stated)s is set. "
                "Take out one or the other.",
                barred=barred,
                stated=selection.samples,
            )
        return barred
    if selection.samples is not None:
        return selection.samples
    if selection.label_column is not None:
        return "columns" if _names_a_row(selection.label_column, table) else "rows"
    if table.by_rows and not (table.row_names and width > height):
        return "rows"
    if selection.labels is not None:
        count = len(selection.labels)
        if count not in (height, width):
            raise InputError(
                "The number of labels, %(labels)s, fits neither the rows (%(rows)s) nor the "
                "columns (%(columns)s). Give one label a sample.",
                labels=count,
                rows=height,
                columns=width,
            )
        if height != width:
            return "rows" if count == height else "columns"
    if not table.column_names and not table.row_names:
        _refuse_word_columns(table, table.value_columns)
        table.numbers()  # a faulty entry is the more useful thing to hear of first
    raise InputError(
        "Say which way the samples run. %(columns)s samples of %(rows)s features: "
        "--samples columns; %(rows)s samples of %(columns)s features: --samples rows.",
        rows=height,
        columns=width,
    )


def _find(wanted: str, names: Sequence[str], count: int) -> int:
    """The position of the column with this name or, failing that, this number."""
    exact = [at for at, name in enumerate(names) if name == wanted]
    found = exact or [at for at, name in enumerate(names) if name_key(name) == name_key(wanted)]
    numbered = wanted.isascii() and wanted.isdigit() and len(wanted) < 10
    if numbered and 1 <= int(wanted) <= count:
        if found and found != [int(wanted) - 1]:
            raise InputError(
                '"%(name)s" is ambiguous: it is the name of column %(named)s and the number of '
                "another. Give the columns names that are not numbers.",
                name=wanted,
                named=found[0] + 1,
            )
        return int(wanted) - 1
    if len(found) > 1:
        raise InputError(
            'Several columns are named "%(name)s". Give the number of one: %(numbers)s.',
            name=excerpt(wanted),
            numbers=listing(str(at + 1) for at in found),
        )
    if found:
        return found[0]
    if numbered or not names:
        raise InputError(
            'There is no column "%(name)s". Give a number from 1 to %(count)s.',
            name=excerpt(wanted),
            count=count,
        )
    raise InputError(
        'There is no column "%(name)s". The columns are: %(names)s.',
        name=excerpt(wanted),
        names=listing(filter(None, names)),
    )


def _chosen(
    wanted: Sequence[str], names: Sequence[str], count: int, label_line: int | None
) -> list[int]:
    chosen: dict[int, str] = {}
    for name in wanted:
        line = _find(name, names, count)
        if line in chosen or line == label_line:
            raise InputError(
                'The column "%(name)s" is used twice. Name each column once.', name=excerpt(name)
            )
        chosen[line] = name
    return list(chosen)


def _feature_names(names: Sequence[str], features: list[int]) -> tuple[str, ...]:
    chosen = tuple(names[line] for line in features) if names else ()
    # pandas numbers columns from 0 and R prints [,1]: neither is a name.
    unnamed = not all(chosen) or chosen[:1] in [("0",), ("[,1]",), ("[1,]",)]
    return () if unnamed else chosen


def _label_at(table: Table, row: int, column: int) -> str:
    try:
        return label_of(table.rows[row][column])
    except InputError:
        with located(table.place(row, column)):
            raise


def _holds_text(table: Table, column: int) -> bool:
    return all(is_missing(row[column]) or is_name(row[column]) for row in table.rows)


def _refuse_word_columns(table: Table, columns: Sequence[int]) -> None:
    for column in columns:
        if table.height > 1 and all(is_name(row[column]) for row in table.rows):
            raise InputError(
                'Column %(column)s holds words, such as "%(word)s". If they are labels, add '
                "--label-column %(name)s; if not, choose the features with --columns.",
                column=column + 1,
                word=excerpt(text_of(table.rows[0][column])),
                name=_as_argument(table, column),
            )


def _as_argument(table: Table, column: int) -> str:
    name = table.column_names[column] if table.column_names else ""
    return name if name.isidentifier() else str(column + 1)
