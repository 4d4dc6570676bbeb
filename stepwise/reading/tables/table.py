"""The form that all data takes once it is read, whichever way its samples run."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple, TypeVar, cast

from stepwise.core.errors import InputError, Message
from stepwise.core.places import excerpt
from stepwise.numbers import Matrix, Real
from stepwise.reading.cells import is_missing, number_of, text_of
from stepwise.reading.tables.grids import Grid
from stepwise.reading.tables.layout import Layout, Role
from stepwise.reading.tables.options import TableOptions
from stepwise.reading.tables.separators import with_decimal_points

T = TypeVar("T")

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
    can_skip_rows: bool = False  # whether the user's options can take a faulty row out

    @classmethod
    def of(cls, grid: Grid, options: TableOptions) -> "Table":
        if not grid.headings and grid.rows:
            grid = with_decimal_points(grid.without_margin(), options.decimal)
        try:
            layout = Layout.of_data(grid, options)
        except InputError as error:
            if not options.is_main and "--" in error.message.text:
                error.message = Message(
                    "%(cause)s Those options are for the data, so edit this table instead.",
                    cause=error.message,
                )
            raise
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

    def all_notes(self, used: Sequence[int | None] = ()) -> Iterator[Message]:
        """Yield the notes, and a sentence for each column that has no values and is not `used`."""
        yield from self.notes
        for at, role in enumerate(self.column_roles):
            name = f'"{excerpt(self.heading(at))}"' if self.heading(at) else at + 1
            if role is Role.SUMMARY and at not in used:
                yield Message("Column %(name)s sums the others up, and is left out.", name=name)
            elif role is not Role.VALUES and at not in used:
                yield Message("Column %(name)s holds no measurements, and is left out.", name=name)

    def heading(self, column: int) -> str:
        return self.column_names[column] if self.column_names else ""

    def mirrored(self) -> "Table":
        """Return the square table with each empty cell filled from across the diagonal."""
        rows, columns = list(map(list, self.rows)), self.value_columns
        for i, j in product(range(len(rows)), repeat=2):
            if is_missing(rows[i][columns[j]]):
                rows[i][columns[j]] = rows[j][columns[i]]
        return self._replace(rows=rows)

    def read(
        self, reader: Callable[[Any], T], rows: Sequence[int], columns: Sequence[int]
    ) -> Iterator[list[T]]:
        """Yield what `reader` makes of the cells, row by row. A refusal names the cell's place."""
        remembered = lru_cache(maxsize=1 << 16, typed=True)(reader)  # real data repeats its values
        for row in rows:
            try:
                yield list(map(remembered, map(self.rows[row].__getitem__, columns)))
            except (InputError, TypeError):  # a cell is faulty, or has no hash
                yield [self._read_one(reader, row, column) for column in columns]

    def _read_one(self, reader: Callable[[Any], T], row: int, column: int) -> T:
        try:
            return reader(self.rows[row][column])
        except InputError as error:
            number = self.row_numbers[row] if self.row_numbers else row + 1
            place = Message("Row %(row)s, column %(column)s", row=number, column=column + 1)
            if name := excerpt(self.heading(column)):
                place = Message('%(place)s ("%(name)s")', place=place, name=name)
            if self.can_skip_rows:
                error.message = Message(
                    "%(cause)s To leave the row out: --skip-rows %(row)s; a column: --columns.",
                    cause=error.message,
                    row=number,
                )
            raise error.at(place) from None

    def numbers(self, rows: Sequence[int] = (), columns: Sequence[int] = ()) -> Numbers:
        """Return the cells in these rows and columns; by default, all the values."""
        rows, columns = rows or range(self.height), columns or self.value_columns
        if is_whole_array(cells := cast(Any, self.rows)):
            return Numbers(Matrix.of_array(cells[list(rows)][:, list(columns)]), False)
        others: set[bool] = set()  # whether the numbers that are no machine integers have decimals

        def value(cell: object) -> Real | int:
            number = number_of(cell)
            whole = number.integer if number.form == "integer" else None
            if whole is not None and abs(whole) < 2**63:
                return whole
            others.add(number.has_decimals and number.integer is None)
            return number.value

        found = list(self.read(value, rows, columns))
        if not others and len(rows) * len(columns) >= _BULK_CELLS:
            import numpy

            return Numbers(Matrix.of_array(numpy.array(found, numpy.int64)), False)
        return Numbers(Matrix.of(found), any(others))
