"""Gives each row and column of a grid one role, on the evidence of the values."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from itertools import groupby, takewhile

from stepwise.core.errors import InputError, Message
from stepwise.core.places import listing
from stepwise.core.steps import for_each
from stepwise.reading.cells import is_missing, is_name, is_number, text_of
from stepwise.reading.tables.grids import Grid, Row
from stepwise.reading.tables.headers import (
    columns_named,
    count_names,
    find_header,
    has_known_heading,
)
from stepwise.reading.tables.options import TableOptions
from stepwise.reading.tables.shapes import PERIOD, SURVEYED_ROWS, Shape, counts_from, meaning
from stepwise.reading.tables.summaries import Suspect, find_summaries, statistic_named

_LONG_COUNT = 10  # without a heading, so many rows that count up may be an index


class Role(Enum):
    HEADER = "the row that names the columns"
    REMARK = "a title, a comment or a line of units"
    SUMMARY = "a row or a column that sums others up"
    VALUES = "a column of numbers"
    NAMES = "a column that tells the rows apart"
    WORDS = "any other column without numbers"


def no_data() -> InputError:
    return InputError("There are no numbers here. Give a matrix, a list of points or a table.")


class Layout:
    """The roles of a grid's rows and columns. A row that has none is one of the `entries`."""

    def __init__(self, grid: Grid, options: TableOptions, header: Row | None, shape: Shape) -> None:
        self.grid, self.options, self.shape = grid, options, shape
        self.headings = tuple(header.cells) if header else grid.headings
        self.row_roles: dict[int, Role] = {}
        self.column_roles: list[Role] = []
        self.entries = [row for row in grid.rows if row.number not in options.skip_rows]
        if header:
            top, cells = header.number, header.cells
            self._assign(Role.HEADER, [header])
            self._assign(
                Role.REMARK, (r for r in self.entries if r.number < top or r.cells == cells)
            )

    @classmethod
    def of_class(cls, grid: Grid, known_headings: Callable[[Row], int]) -> "Layout | None":
        """Lay out a table with a student in each row. In doubt, a row is a student's."""
        header = max(grid.rows[:SURVEYED_ROWS], key=known_headings, default=None)
        if header is None or not known_headings(header):
            return None
        self = cls(grid, TableOptions(), header, Shape.of(grid.rows, len(header.cells)))
        self._assign(Role.REMARK, (r for r in self.entries if r.is_comment and not r.filled[1:]))
        self._assign_summary_rows(None, are_features=False)
        return self

    @classmethod
    def of_data(cls, grid: Grid, options: TableOptions) -> "Layout":
        """Lay out a table of numbers, and refuse it where two readings remain."""
        skipped, kept = options.skip_rows, options.keep_rows
        if unfit := (skipped & kept) | ((skipped | kept) - {row.number for row in grid.rows}):
            raise InputError("Row %(row)s is empty, or is both skipped and kept.", row=min(unfit))
        rows = [row for row in grid.rows if row.number not in skipped]
        shape = Shape.of(rows, len(grid.headings))
        is_open = shape.numeric and not grid.headings and options.header is not False
        self = cls(grid, options, find_header(rows, shape, options) if is_open else None, shape)
        self._assign(Role.REMARK, self._remarks())
        if not self.entries or not shape.width:
            raise no_data()
        self.entries = [row.fitted(shape.width) for row in self.entries]
        if 0 < len(self.headings) < shape.width:
            self._head_row_names()
        wanted, has_samples = options.label_column, options.shape == "samples"
        label = min(
            columns_named(wanted, self.headings, shape.width) if wanted else (), default=None
        )
        by_columns = options.samples == "columns" or bool(wanted and label is None)
        self.shape = shape._replace(numeric=sorted({*shape.numeric} - {label, *grid.nominal}))
        for row in self._assign_summary_rows(label, by_columns) if has_samples else ():
            raise InputError(
                'Row %(row)s, "%(text)s", looks like a summary but may be a sample. '
                "A summary: --skip-rows %(row)s; a sample: --keep-rows %(row)s.",
                **row.cited,
            )
        is_leading = True
        for column in range(shape.width):
            role = self._column_role(column, is_leading and column < shape.width - 1)
            self.column_roles.append(role)
            is_leading = is_leading and (role is not Role.VALUES or column == label)
        if has_samples and self.headings:
            self._assign_summary_columns(label, are_features=not by_columns)
        return self

    def notes(self) -> Iterator[Message]:
        """Yield a sentence for each block of rows that is left out, and for a first row 0, 1, 2."""
        if skipped := listing(map(str, sorted(self.options.skip_rows))):
            yield Message("These rows are left out, as asked: %(rows)s.", rows=skipped)
        for role, rows in groupby(self.grid.rows, lambda row: self.row_roles.get(row.number)):
            first, *others = rows
            if others and role is Role.REMARK:
                yield Message(
                    'Rows %(row)s to %(last)s, from "%(text)s" on, are text and are left out.',
                    **first.cited,
                    last=others[-1].number,
                )
            elif role in (Role.REMARK, Role.SUMMARY):
                for row in (first, *others):
                    yield Message(
                        'Row %(row)s, "%(text)s", is not a sample and is left out.', **row.cited
                    )
        if self.shape.width > 1 and counts_from(0, self.headings or self.entries[0].cells):
            if not self.headings:
                yield Message(
                    "Row %(row)s counts from 0, but is read as data.", row=self.entries[0].number
                )
            elif not self.grid.headings:
                yield Message("The first row counts from 0, and is read as the header.")

    def _assign(self, role: Role, rows: Iterable[Row]) -> None:
        if numbers := {row.number for row in rows} - self.options.keep_rows:
            self.row_roles |= dict.fromkeys(numbers, role)
            self.entries = [row for row in self.entries if row.number not in numbers]

    def _remarks(self) -> Iterator[Row]:
        """Yield the comments, the text above the entries, and the text below them."""
        is_caption, rows = self.shape.is_caption, [r for r in self.entries if not r.is_comment]
        if rows and not self.grid.headings:
            yield from (row for row in self.entries if row.is_comment)
            yield from takewhile(lambda row: is_caption(row) or self._is_units(row), rows)
        closing = takewhile(
            lambda r: is_caption(r) or statistic_named("".join(r.filled[:1])), rows[::-1]
        )
        yield from filter(is_caption, closing)

    def _is_units(self, row: Row) -> bool:
        """Return whether a row of names describes the columns, and is not a sample with gaps."""
        if not self.headings or not count_names(row, self.shape, TableOptions()):
            return False
        if has_known_heading(row, TableOptions()) or any(meaning("cell", c) for c in row.cells):
            return not any(map(is_number, self.shape.values(row)))
        # A sample has one of the labels, or a name in a column of names.
        others = [other for other in self.entries if other is not row]
        columns = (
            (cell, [o.cell(at) for o in others]) for at, cell in enumerate(row.cells) if cell
        )
        return not any(
            is_number(cell)
            or cell in column
            or (is_name(column[-1]) and len({*column}) == len(column))
            for cell, column in columns
            if column
        )

    def _head_row_names(self) -> None:
        """Complete a header that lacks its first name, as R and pandas print it."""
        left, first = [row.cells[0] for row in self.entries], self.entries[0]
        is_counted = counts_from(0, left) or counts_from(1, left)
        are_groups = all(re.fullmatch(r"\d{3}", row.cells[1]) for row in self.entries)
        is_split = is_counted and are_groups and self.grid.delimiter == ","  # 1,200 and 2,500
        if not self.options.header and (is_split or not (is_counted or all(map(is_name, left)))):
            raise InputError(
                'The header names %(count)s columns, but row %(row)s, "%(text)s", has one more. '
                "If the first column names the rows, add --header. If not, name every column, and "
                "put quotes around any number that has a comma.",
                count=len(self.headings),
                **first.cited,
            )
        self.headings = ("", *self.headings)

    def _assign_summary_rows(self, label: int | None, are_features: bool) -> list[Row]:
        """Return the rows that may be summaries as well as entries."""
        rows, shape, suspects = self.entries, self.shape, {}
        worded = sorted({*range(shape.width)} - {*shape.numeric} | {0})
        has_names = 0 not in shape.numeric or any(meaning("heading", h) for h in self.headings[:1])
        for at, row in enumerate(rows):
            cells = (row.name, *map(row.cell, worded))
            words = [cell for cell in cells if isinstance(cell, str) and cell[:1].isalpha()]
            if word := next(filter(statistic_named, words), None):
                # A class may have any label, and a person any first name.
                is_label = label is not None and row.cell(label) == word and at < len(rows) - 1
                is_person = len(words) > 1 and statistic_named(word, ("certain",)) != "other"
                suspects[at] = Suspect(word, are_features or is_label or is_person)
            elif has_names and len(rows) - at < SURVEYED_ROWS and is_missing(row.cell(0)):
                suspects[at] = Suspect("", True)
        if rows[3:] and not words and rows[-1].number - 1 > rows[-2].number == rows[-3].number + 1:
            suspects[len(rows) - 1] = Suspect("", True)  # it stands apart, below an empty row
        lines = for_each(shape.values, rows)
        found = find_summaries(lines, suspects) if suspects or not are_features else {}
        self._assign(Role.SUMMARY, (rows[at] for at in found if found[at]))
        doubtful = (rows[at] for at in found if not found[at])
        return [row for row in doubtful if row.number not in self.options.keep_rows]

    def _assign_summary_columns(self, label: int | None, are_features: bool) -> None:
        columns = [at for at, r in enumerate(self.column_roles) if r is Role.VALUES and at != label]
        names = enumerate(self.headings[column] for column in columns)
        if suspects := {at: Suspect(n, are_features) for at, n in names if statistic_named(n)}:
            lines = [[row.cells[column] for row in self.entries] for column in columns]
            for at, is_sure in find_summaries(lines, suspects).items():
                if not is_sure:
                    raise InputError(
                        "Column %(column)s looks like a summary but may be a sample. Take it out, "
                        "or rename it.",
                        column=columns[at] + 1,
                    )
                self.column_roles[columns[at]] = Role.SUMMARY

    def _column_role(self, column: int, is_leading: bool) -> Role:
        word = meaning("heading", self.headings[column]) if self.headings else None
        cells = for_each(lambda row: text_of(row.cells[column]), self.entries)
        is_long = is_leading and not self.headings and len(cells) >= _LONG_COUNT
        may_count = word or (is_long and counts_from(1, cells))
        are_periods = len(cells) > 1 and all(map(PERIOD.fullmatch, cells))
        if column in self.shape.numeric and is_number(cells[0]) and not (may_count or are_periods):
            return Role.VALUES
        uses = Counter(cells)  # labels repeat, and each is judged once
        gaps = sum(uses[cell] for cell in filter(is_missing, uses))
        names = len(cells) if are_periods else sum(uses[cell] for cell in filter(is_name, uses))
        are_distinct = len(uses) == len(cells) and not gaps
        if is_leading and are_distinct and 2 * names > len(cells):
            return Role.NAMES
        if (names + gaps == len(cells) and (names or self.headings)) or column in self.grid.nominal:
            return Role.WORDS
        if not (may_count and are_distinct) or any("." in c and is_number(c) for c in cells):
            return Role.VALUES
        if word == "identifier" or (word == "index" and is_leading):
            return Role.NAMES
        numbers = [int(cell) for cell in cells if re.fullmatch(r"\d{1,20}", cell)]
        if len(numbers) < len(cells):
            return Role.VALUES
        if word and max(numbers) - min(numbers) < len(numbers) * (1 + is_leading):
            return Role.NAMES  # they count the rows, with few gaps if any
        are_codes = numbers == sorted(numbers) or len({*map(len, cells)}) == 1 < len(cells[0]) - 1
        rest = ",".join(str(at + 1) for at in self.shape.numeric if at > column)
        is_open = not self.options.columns and self.options.samples != "columns" and "," in rest
        if is_leading and is_open and (are_codes if word else counts_from(1, cells)):
            raise InputError(
                "Column %(column)s may number the rows or be a feature. It numbers them: "
                "--columns %(rest)s; a feature: --columns %(column)s,%(rest)s.",
                column=column + 1,
                rest=rest,
            )
        return Role.VALUES
