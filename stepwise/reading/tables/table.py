"""The form that all data takes once it is read, whichever way its samples run."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from stepwise.core.errors import InputError, Message
from stepwise.core.places import excerpt, located
from stepwise.numbers import Matrix, Real
from stepwise.reading.cells import is_missing, number_of, text_of
from stepwise.reading.tables.layout import Layout, Role

_BULK_CELLS = 100_000  # from here on, an array of whole numbers repays the import of NumPy


def is_whole_array(value: Any) -> bool:
    """Return whether `value` is a plain NumPy array of integers, whose cells need no parsing."""
    return type(value).__name__ == "ndarray" and value.dtype.kind in "iu" and value.size > 0


class Numbers(NamedTuple):
    matrix: Matrix
    has_decimals: bool


class Table(NamedTuple):
    """A non-empty rectangle of cells, which become numbers once the labels are taken out."""

    rows: Sequence[Sequence[Any]]
    column_names: tuple[str, ...] = ()
    row_names: tuple[str, ...] = ()
    column_roles: Sequence[Role] = ()  # if none is given, all hold values
    by_rows: bool = False  # whether its form says that each row is a sample
    row_bars: tuple[int, ...] = ()
    column_bars: tuple[int, ...] = ()
    row_numbers: Sequence[int] = ()  # in the file
    class_names: tuple[str, ...] = ()  # of the parts between the bars
    notes: tuple[Message, ...] = ()

    @classmethod
    def of(cls, layout: Layout) -> "Table":
        rows, roles = layout.entries, layout.column_roles
        named = (at for at in range(len(roles)) if roles[at] is Role.NAMES)
        column = next((at for at in named if not text_of(rows[0].cells[at]).isdigit()), None)
        names = [row.name if column is None else row.name or row.cells[column] for row in rows]
        return cls(
            [row.cells for row in rows],
            layout.headings,
            tuple(map(text_of, names)) if all(names) else (),
            roles,
            by_rows=bool(layout.headings) and "[,1]" not in layout.headings,  # as R prints a matrix
            row_numbers=[row.number for row in rows],
            notes=(*layout.grid.notes, *layout.notes()),
        )

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def value_columns(self) -> list[int]:
        roles = self.column_roles or [Role.VALUES] * self.width
        return [at for at, role in enumerate(roles) if role is Role.VALUES]

    def column_notes(self, used: Sequence[int | None] = ()) -> Iterator[Message]:
        """Yield a sentence for each column that holds no values and has no other use."""
        for at, role in enumerate(self.column_roles):
            name = excerpt(self.column_names[at]) if self.column_names else ""
            column = f'"{name}"' if name else at + 1
            if role is Role.SUMMARY and at not in used:
                yield Message("Column %(name)s sums the others up, and is left out.", name=column)
            elif role is not Role.VALUES and at not in used:
                yield Message(
                    "Column %(name)s holds no measurements, and is left out.", name=column
                )

    def mirrored(self) -> "Table":
        """Return the square table with each empty cell filled from across the diagonal."""
        rows, columns = list(map(list, self.rows)), self.value_columns
        for i, j in product(range(len(rows)), repeat=2):
            if is_missing(rows[i][columns[j]]):
                rows[i][columns[j]] = rows[j][columns[i]]
        return self._replace(rows=rows)

    def place(self, row: int, column: int) -> Message:
        number = self.row_numbers[row] if self.row_numbers else row + 1
        name = self.column_names[column] if self.column_names else ""
        if not name:
            return Message("Row %(row)s, column %(column)s", row=number, column=column + 1)
        return Message(
            'Row %(row)s, column %(column)s ("%(name)s")',
            row=number,
            column=column + 1,
            name=excerpt(name),
        )

    def numbers(
        self,
        rows: Sequence[int] | None = None,
        columns: Sequence[int] | None = None,
        *,
        is_data: bool = False,
    ) -> Numbers:
        """Return the cells in these rows and columns; by default, all the values."""
        rows = range(self.height) if rows is None else rows
        columns = self.value_columns if columns is None else columns
        cells: Any = self.rows
        if is_whole_array(cells):
            return Numbers(Matrix.of_array(cells[list(rows)][:, list(columns)]), False)
        has_decimals, is_whole = False, True

        def value(cell: object) -> Real | int:
            nonlocal has_decimals, is_whole
            number = number_of(cell)
            whole = number.integer if number.form == "integer" else None
            if whole is not None and abs(whole) < 2**63:
                return whole
            is_whole = False
            has_decimals = has_decimals or (number.has_decimals and number.integer is None)
            return number.value

        remembered = lru_cache(maxsize=1 << 16, typed=True)(value)  # real data repeats its values

        def placed(row: int, column: int) -> Real | int:
            try:
                return value(cells[row][column])
            except InputError as error:
                if is_data and self.row_numbers:
                    error.message = Message(
                        "%(cause)s To leave the row out: --skip-rows %(row)s; a column: --columns.",
                        cause=error.message,
                        row=self.row_numbers[row],
                    )
                with located(self.place(row, column)):
                    raise

        def values(row: int) -> list[Real | int]:
            try:
                return list(map(remembered, map(cells[row].__getitem__, columns)))
            except (InputError, TypeError):  # a cell is faulty, or has no hash
                return [placed(row, column) for column in columns]

        found = list(map(values, rows))
        if is_whole and len(rows) * len(columns) >= _BULK_CELLS:
            import numpy

            return Numbers(Matrix.of_array(numpy.array(found, numpy.int64)), False)
        return Numbers(Matrix.of(found), has_decimals)
