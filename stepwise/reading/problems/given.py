"""The statistics that an exercise states in place of data."""

from collections.abc import Callable, Mapping
from itertools import combinations
from typing import Any

from stepwise.core import limits
from stepwise.core.errors import InputError, Message
from stepwise.core.options import GIVEN
from stepwise.core.places import listing, located, placed
from stepwise.core.problem import Given
from stepwise.numbers import Matrix, Rational
from stepwise.reading.files import Files
from stepwise.reading.problems.consistency import check_rivals
from stepwise.reading.problems.settings import numbers_in, whole_number
from stepwise.reading.problems.sizes import check_square_roots
from stepwise.reading.tables.options import TableOptions
from stepwise.reading.tables.sources import items_of, read_table
from stepwise.reading.tables.table import Table
from stepwise.syntax.brackets import parse_value


def read_given(
    values: Mapping[str, object], method: str, files: Files, options: TableOptions
) -> dict[str, Any]:
    """Return the fields of a `Problem` that the statistics settle."""
    check_rivals(values, combinations(("covariance", "correlation", "autocorrelation"), 2))
    reader = _Reader(files, options)
    notes: list[Message] = []
    readers: dict[str, Callable[[object], object]] = {
        "class_means": reader.means,
        "class_sizes": reader.sizes,
        "class_scatter": reader.scatter_matrices,
        "kernel_matrix": reader.symmetric,
        "correlation": reader.correlation,
    }
    fields: dict[str, Any] = {}
    for name, value in values.items():
        if method not in GIVEN[name]:
            raise InputError(
                "%(method)s cannot start from %(name)s. It can start from: %(usable)s.",
                method=method,
                name=name,
                usable=listing(key for key, methods in GIVEN.items() if method in methods),
            )
        with located(name):
            fields[name] = readers.get(name, reader.scatter)(value)
        notes += placed(name, reader.notes)
        reader.notes.clear()
    given = Given(**fields)
    _check_sizes_match(given)
    return {"given": given, "written_in_decimals": reader.has_decimals, "reading_notes": (*notes,)}


def check_square(table: Table) -> None:
    if table.height != len(table.value_columns):
        raise InputError(
            "The matrix is %(rows)s×%(columns)s, but it must be square.",
            rows=table.height,
            columns=len(table.value_columns),
        )


class _Reader:
    def __init__(self, files: Files, options: TableOptions) -> None:
        self.files, self.options = files, options
        self.notes: list[Message] = []
        self.has_decimals = False

    def means(self, value: object) -> tuple[Matrix, ...]:
        if isinstance(value, str) and "=" in value:
            value = items_of(parse_value(value))
        with read_table(value, self.files, self.options) as table:
            return tuple(map(Matrix.column_of, self._matrix(table).rows()))

    def sizes(self, value: object) -> tuple[int, ...]:
        return tuple(map(whole_number, numbers_in(value)))

    def symmetric(self, value: object) -> Matrix:
        with read_table(value, self.files, self.options._replace(shape="symmetric")) as table:
            check_square(table)
            matrix = self._matrix(table.mirrored())
        if matrix.is_symmetric():
            return matrix
        row, column = next(
            (row, column)
            for row in range(table.height)
            for column in range(row)
            if matrix[row, column] != matrix[column, row]
        )
        raise InputError(
            "The matrix must be symmetric, but its entries (%(column)s, %(row)s) and "
            "(%(row)s, %(column)s) differ.",
            row=row + 1,
            column=column + 1,
        )

    def scatter(self, value: object) -> Matrix:
        matrix = self.symmetric(value)
        check_square_roots([matrix], matrix.height, limits.ROOT_EFFORT)
        if not matrix.is_positive_semidefinite():
            raise InputError(
                "The matrix has a negative eigenvalue, so it cannot be a covariance or scatter "
                "matrix: it must be positive semidefinite. Check its entries, give rounded ones "
                "more digits, or use the method eigen."
            )
        return matrix

    def correlation(self, value: object) -> Matrix:
        matrix = self.scatter(value)
        # Worked out in floats, a diagonal may end in 0.9999999999999998.
        if any(abs(entry - 1) > Rational(1, 10**12) for entry in matrix.diagonal()):
            raise InputError(
                "A correlation matrix has ones on its diagonal. Check its entries, or give it as "
                "covariance."
            )
        return matrix

    def scatter_matrices(self, value: object) -> tuple[Matrix, ...]:
        matrices = []
        for number, item in enumerate(
            items_of(parse_value(value) if isinstance(value, str) else value), start=1
        ):
            with located(f"S{number}"):
                matrices.append(self.scatter(item))
        return tuple(matrices)

    def _matrix(self, table: Table) -> Matrix:
        numbers = table.numbers()
        self.notes += [*table.notes, *table.column_notes()]
        self.has_decimals |= numbers.has_decimals
        return numbers.matrix


def _check_sizes_match(given: Given) -> None:
    per_class = {
        "class_means": given.class_means,
        "class_sizes": given.class_sizes,
        "class_scatter": given.class_scatter,
    }
    counts = {name: len(items) for name, items in per_class.items() if items is not None}
    if len(set(counts.values())) > 1:
        raise InputError(
            "The given statistics differ in the number of classes (%(counts)s). "
            "Give each of them one item a class.",
            counts=listing(f"{name}: {count}" for name, count in counts.items()),
        )
    if counts and min(counts.values()) < 2:
        raise InputError("%(name)s must list at least two classes.", name=next(iter(counts)))
    matrices = {
        "class_means": given.class_means[0] if given.class_means else None,
        **{f"S{number}": matrix for number, matrix in enumerate(given.class_scatter or (), 1)},
        "covariance": given.covariance,
        "autocorrelation": given.autocorrelation,
        "within_scatter": given.within_scatter,
        "between_scatter": given.between_scatter,
    }
    orders = {name: matrix.shape[0] for name, matrix in matrices.items() if matrix is not None}
    if len(set(orders.values())) > 1:
        raise InputError(
            "The given statistics differ in the number of features (%(orders)s). "
            "Check their sizes; class_means has one class a row.",
            orders=listing(f"{name}: {order}" for name, order in orders.items()),
        )
