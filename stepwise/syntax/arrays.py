"""Vectors, matrices and lists of them, as they were written."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from stepwise.core.errors import InputError
from stepwise.core.places import excerpt
from stepwise.syntax.literals import Number
from stepwise.syntax.parameters import could_be_declared, name_of


class Array(NamedTuple):
    """A vector holds entries, and a matrix holds its rows. A word stays text: it may be a label."""

    items: tuple["Value", ...]
    bars: tuple[int, ...] = ()  # for each class bar, the number of items before it
    is_point: bool = False  # written as (1, 2)
    lists_points: bool = False
    names: tuple[str, ...] = ()  # written before the items of a list, as in x1 = (1, 2)

    @property
    def is_vector(self) -> bool:
        return not any(isinstance(item, Array) for item in self.items)

    @property
    def is_column(self) -> bool:
        return all(
            isinstance(row, Array) and row.is_vector and len(row.items) == 1 for row in self.items
        )

    def rows(self) -> tuple["Array", ...]:
        """The rows of a matrix. A vector is a single row."""
        if self.is_vector:
            return (self,)
        rows = tuple(row for row in self.items if isinstance(row, Array) and row.is_vector)
        if all(row.is_point for row in rows) and rows:
            check_rectangular([len(x.items) if isinstance(x, Array) else 1 for x in self.items])
        if len(rows) < len(self.items):
            raise InputError(
                "The brackets do not form one matrix. Write [1 2; 3 4], [[1, 2], [3, 4]] or a list "
                "of points, with | between classes."
            )
        check_rectangular([len(row.items) for row in rows])
        return rows

    def column_bars(self) -> tuple[int, ...]:
        first, *others = self.rows()
        for number, row in enumerate(others, start=2):
            if row.bars != first.bars:
                raise InputError(
                    "The class bars of row %(row)s are not where those of row 1 are. Line them up.",
                    row=number,
                )
        return first.bars

    def row_bars(self) -> tuple[int, ...]:
        return () if self.is_vector else self.bars

    def transposed(self) -> "Array":
        columns = zip(*(row.items for row in self.rows()), strict=True)
        return Array(
            tuple(Array(column, self.row_bars()) for column in columns), self.column_bars()
        )


Value: TypeAlias = Number | str | Array


def each_number(value: Value, change: Callable[[Number], Number]) -> Value:
    if isinstance(value, Array):
        return value._replace(items=tuple(each_number(item, change) for item in value.items))
    return change(as_number(value))


def as_number(value: Value) -> Number:
    if isinstance(value, str):
        raise not_a_number(value)
    if isinstance(value, Array):
        raise InputError("A single number must stand here, not a vector or a matrix.")
    return value


def not_a_number(text: str) -> InputError:
    refusal = InputError(
        '"%(text)s" is not a number. Write one such as 3, -0.25, 2/5 or sqrt(2).',
        text=excerpt(text),
    )
    if not could_be_declared(text):
        return refusal
    return InputError(
        '%(cause)s If it is a parameter, say where it lies, as in --assume "%(name)s > 0".',
        cause=refusal.message,
        name=name_of(text),
    )


def check_rectangular(lengths: list[int]) -> None:
    for number, length in enumerate(lengths, start=1):
        if length != lengths[0]:
            raise InputError(
                "Row %(row)s has length %(length)s, but row 1 has length %(expected)s. "
                "Give every row the same number of entries.",
                row=number,
                length=length,
                expected=lengths[0],
            )
