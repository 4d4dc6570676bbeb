"""The form that all data takes once it is read, whichever way its samples run."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from stepwise.arithmetic import Matrix, Real
from stepwise.errors import InputError, Message
from stepwise.reading.cells import number_of
from stepwise.reading.places import excerpt, located

_BULK_CELLS = 100_000  # from here on, an array of whole numbers repays the import of NumPy


def is_whole_array(value: Any) -> bool:
    """Whether `value` is a plain NumPy array of integers, which needs no look at each cell."""
    return type(value).__name__ == "ndarray" and value.dtype.kind in "iu" and value.size > 0


class Numbers(NamedTuple):
    matrix: Matrix
    has_decimals: bool


class Table(NamedTuple):
    """Rectangular and not empty. The cells become numbers once the labels are taken out."""

    rows: Sequence[Sequence[Any]]
    column_names: tuple[str, ...] = ()
    row_names: tuple[str, ...] = ()
    name_columns: int = 0  # how many columns at the left hold names or an index
    by_rows: bool = False  # whether its form says that each row is a sample
    row_bars: tuple[int, ...] = ()
    column_bars: tuple[int, ...] = ()
    row_numbers: Sequence[int] = ()  # in the file
    frame_index: Sequence[object] = ()  # of a data frame
    class_names: tuple[str, ...] = ()  # of the parts between the bars
    notes: tuple[Message, ...] = ()

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def value_columns(self) -> range:
        return range(self.name_columns, self.width)

    def column(self, column: int) -> list[Any]:
        return [row[column] for row in self.rows]

    def row_number(self, row: int) -> int:
        return self.row_numbers[row] if self.row_numbers else row + 1

    def place(self, row: int, column: int) -> Message:
        number = self.row_number(row)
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
        self, rows: Sequence[int] | None = None, columns: Sequence[int] | None = None
    ) -> Numbers:
        """The cells in these rows and columns; by default, all but the names."""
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
            except InputError:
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
