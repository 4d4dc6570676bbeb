"""A table as samples: which way they run, which features they have, and their labels."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

from stepwise.core.errors import InputError, Message
from stepwise.core.places import excerpt, listing
from stepwise.numbers import Matrix
from stepwise.reading.cells import is_name, text_of
from stepwise.reading.tables.headers import columns_named
from stepwise.reading.tables.labels import label_of, spelled_alike, with_bars
from stepwise.reading.tables.layout import Role
from stepwise.reading.tables.options import Orientation, TableOptions
from stepwise.reading.tables.table import Table
from stepwise.syntax.tokens import name_key


class Samples(NamedTuple):
    """The fields of a `Problem` that the data settles."""

    data: Matrix
    samples: Orientation
    labels: tuple[str, ...] | None = None
    feature_names: tuple[str, ...] = ()
    sample_names: tuple[str, ...] = ()
    image_shape: tuple[int, int] | None = None
    written_in_decimals: bool = False
    reading_notes: tuple[Message, ...] = ()


def samples_of(
    table: Table, options: TableOptions, check_size: Callable[[int, int], None]
) -> Samples:
    orientation = _orientation(table, options)
    by_rows, labels, label_line = orientation == "rows", options.labels, None
    table = table._replace(can_skip_rows=by_rows and bool(table.row_numbers))

    def oriented(first: Sequence[int], second: Sequence[int]) -> tuple[Sequence[int], ...]:
        return (first, second) if by_rows else (second, first)

    # A line is a column or a row of the table, whichever holds one feature.
    names, count = (table.column_names, table.width) if by_rows else (table.row_names, table.height)
    members, lines = oriented(range(table.height), table.value_columns)

    if options.label_column is not None:
        label_line = find_column(options.label_column, names, count)
        labels = tuple(chain(*table.read(label_of, *oriented(members, [label_line]))))
    if options.columns is None:
        _refuse_unheaded_words(table, label_line if by_rows else None)
        features = [line for line in lines if line != label_line]
        if options.labels and by_rows and names:
            _refuse_labels_as_feature(table, features, options.labels)
    else:
        features = [find_column(name, names, count) for name in options.columns]
        uses = Counter([label_line, *features])
        if twice := [n for n, at in zip(options.columns, features, strict=True) if uses[at] > 1]:
            raise InputError(
                'The column "%(name)s" is used twice. Name each column once.',
                name=excerpt(twice[-1]),
            )
    if not features or not members:
        raise InputError("No feature is left. Add a column of numbers.")
    check_size(len(members), len(features))
    matrix, has_decimals = table.numbers(*oriented(members, features))
    labels, respellings = spelled_alike(labels) if labels else (labels, [])
    chosen = tuple(names[line] for line in features if names)
    # pandas numbers columns from 0 and R prints [,1]: neither is a name.
    are_named = all(chosen) and chosen[:1] not in [("0",), ("[,1]",), ("[1,]",)]
    headings = tuple(table.column_names[at] for at in table.value_columns if table.column_names)
    return Samples(
        matrix if by_rows else matrix.T,
        orientation,
        with_bars(labels, table.row_bars or table.column_bars, len(members), table.class_names),
        feature_names=chosen if are_named else (),
        sample_names=table.row_names if by_rows else headings,
        written_in_decimals=has_decimals,
        reading_notes=(*table.all_notes([*features, label_line] if by_rows else ()), *respellings),
    )


def _orientation(table: Table, options: TableOptions) -> Orientation:
    height, width = table.height, len(table.value_columns)
    if table.row_bars and table.column_bars:
        raise InputError("There are class bars both between rows and between columns. Keep one.")
    if table.row_bars or table.column_bars:
        barred: Orientation = "rows" if table.row_bars else "columns"
        if options.samples not in (None, barred):
            raise InputError(
                "The class bars say --samples %(barred)s, but --samples %(stated)s is set. "
                "Take out one or the other.",
                barred=barred,
                stated=options.samples,
            )
        return barred
    if options.samples is not None:
        return options.samples
    if options.label_column is not None:
        only_rows = {*map(name_key, table.row_names)} - {*map(name_key, table.column_names)}
        return "columns" if name_key(options.label_column) in only_rows else "rows"
    if table.by_rows and not (table.row_names and width > height):
        return "rows"
    if options.labels is not None:
        count = len(options.labels)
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
        _refuse_unheaded_words(table, None)
        table.numbers()  # report a faulty entry first, if there is one
    raise InputError(
        "Say which way the samples run. %(columns)s samples of %(rows)s features: "
        "--samples columns; %(rows)s samples of %(columns)s features: --samples rows.",
        rows=height,
        columns=width,
    )


def find_column(wanted: str, names: Sequence[str], count: int) -> int:
    """Return the position of the one column with this name or this number."""
    found = columns_named(wanted, names, count)
    if len(found) > 1:
        raise InputError(
            'Several columns have the name or number "%(name)s": %(numbers)s. Give a number that '
            "is no name, or rename them.",
            name=excerpt(wanted),
            numbers=listing(str(at + 1) for at in sorted(found)),
        )
    if not found:
        raise InputError(
            'There is no column "%(name)s". Give a number from 1 to %(count)s. '
            "The columns are: %(names)s.",
            name=excerpt(wanted),
            count=count,
            names=listing(filter(None, names or map(str, range(1, count + 1)))),
        )
    return found.pop()


def _refuse_unheaded_words(table: Table, label_column: int | None) -> None:
    """Refuse a column of words with no heading, since it may or may not be the labels."""
    for at in () if table.column_names or table.height < 2 else range(table.width):
        is_named = at == label_column or Role.NAMES in table.column_roles[at : at + 1]
        if not is_named and all(is_name(row[at]) for row in table.rows):
            raise InputError(
                'Column %(column)s holds words, such as "%(word)s". If they are labels, add '
                "--label-column %(column)s; if not, choose the features with --columns.",
                column=at + 1,
                word=excerpt(text_of(table.rows[0][at])),
            )


def _refuse_labels_as_feature(table: Table, features: list[int], labels: Sequence[str]) -> None:
    for at in features:
        if tuple(text_of(row[at]) for row in table.rows) == labels:
            raise InputError(
                'The column "%(name)s" holds the very labels. As labels: --label-column '
                "%(column)s; as a feature: --columns %(all)s.",
                name=excerpt(table.column_names[at]),
                column=at + 1,
                all=",".join(str(each + 1) for each in features),
            )
