"""A table as samples: which way they run, which features they have, and their labels."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from stepwise.arithmetic import Matrix
from stepwise.errors import InputError, Message
from stepwise.reading.cells import is_missing, is_word, number_of, text_of
from stepwise.reading.grids import name_key
from stepwise.reading.headers import name_column_note
from stepwise.reading.numbers import SIGNED_LITERAL
from stepwise.reading.places import excerpt, listing, located
from stepwise.reading.tables import Table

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


def samples_of(table: Table, selection: Selection) -> Samples:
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
    if not features:
        raise InputError("No feature is left beside the labels. Add a column of numbers.")

    if by_rows:
        _refuse_word_columns(table, features)
    numbers = table.numbers(members, features) if by_rows else table.numbers(features, members)
    used = {*features, label_line} if by_rows else set()
    unused = [column for column in range(table.name_columns) if column not in used]
    notes = [*table.notes, *(name_column_note(table, column) for column in unused)]
    labels = _with_bars(labels, table.row_bars or table.column_bars, len(members))
    return Samples(
        numbers.matrix if by_rows else numbers.matrix.T,
        layout,
        labels,
        feature_names=_feature_names(names, features),
        sample_names=table.row_names if by_rows else table.column_names[table.name_columns :],
        written_in_decimals=numbers.has_decimals,
        reading_notes=(*notes, *_lookalike_notes(labels or ())),
    )


def label_of(cell: object) -> str:
    """Labels that are numbers are the same however they were saved: 1, 1.0 or 1.000e+00."""
    if is_missing(cell):
        raise InputError("The label is missing. Fill it in, or take the sample out.")
    text = text_of(cell)
    if "." in text and SIGNED_LITERAL.fullmatch(text):
        whole = number_of(text).integer
        return text if whole is None else str(whole)
    return text


def check_label_count(labels: Sequence[str], count: int) -> None:
    if len(labels) != count:
        raise InputError(
            "The number of labels, %(labels)s, is not the number of samples, %(samples)s. "
            "Give one label a sample.",
            labels=len(labels),
            samples=count,
        )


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
        in_rows = name_key(selection.label_column) in map(name_key, table.row_names)
        return "columns" if in_rows and is_word(selection.label_column) else "rows"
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
    unnamed = all(name.strip("[],").isdigit() for name in chosen) and chosen[:1] in [
        ("0",),
        ("[,1]",),
        ("[1,]",),
    ]
    return () if unnamed or not all(chosen) else chosen


def _label_at(table: Table, row: int, column: int) -> str:
    try:
        return label_of(table.rows[row][column])
    except InputError:
        with located(table.place(row, column)):
            raise


def _refuse_word_columns(table: Table, columns: Sequence[int]) -> None:
    for column in columns:
        if table.height > 1 and all(is_word(row[column]) for row in table.rows):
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


def _with_bars(
    labels: tuple[str, ...] | None, bars: tuple[int, ...], count: int
) -> tuple[str, ...] | None:
    spans = list(pairwise([0, *bars, count]))
    if labels is None:
        numbered = (str(n) for n, (start, end) in enumerate(spans, 1) for _ in range(start, end))
        return tuple(numbered) if bars else None
    check_label_count(labels, count)
    changes = tuple(at for at in range(1, count) if labels[at] != labels[at - 1])
    if bars and changes != bars:
        raise InputError(
            "The labels do not change where the class bars are. Keep one or the other."
        )
    return labels


def _lookalike_notes(labels: Sequence[str]) -> list[Message]:
    first_spelling: dict[str, str] = {}
    return [
        Message(
            'The labels "%(first)s" and "%(second)s" count as different classes.',
            first=first_spelling[name_key(label)],
            second=label,
        )
        for label in dict.fromkeys(labels)
        if first_spelling.setdefault(name_key(label), label) != label
    ]
