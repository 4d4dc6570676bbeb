"""The algebra of written matrices. A vector is turned whichever way an operation needs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from typing import NamedTuple

from stepwise.core import limits
from stepwise.syntax.trees.intervals import ONE, ZERO, Interval, NoValueError, Scalar, plus, times


class Grid(NamedTuple):
    rows: tuple[tuple[Scalar, ...], ...]

    @staticmethod
    def of(rows: Iterable[Iterable[Scalar]]) -> Grid:
        return Grid(tuple(map(tuple, rows)))

    @staticmethod
    def diagonal_of(entries: Sequence[Scalar]) -> Grid:
        if (order := len(entries)) > limits.EIGEN_ORDER:
            raise NoValueError
        return Grid.of([ZERO] * i + [x] + [ZERO] * (order - i - 1) for i, x in enumerate(entries))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def is_vector(self) -> bool:
        return 1 in self.shape

    @property
    def entries(self) -> list[Scalar]:
        return [entry for row in self.rows for entry in row]

    @property
    def T(self) -> Grid:
        return Grid(tuple(zip(*self.rows, strict=True)))

    def map(self, change: Callable[[Scalar], Scalar]) -> Grid:
        return Grid.of(map(change, row) for row in self.rows)

    def determinant(self) -> Scalar:
        first, *rest = self._square().rows
        if not rest:
            return first[0]
        return total(times(entry, self._cofactor(0, j)) for j, entry in enumerate(first))

    def adjugate(self) -> Grid:
        places = range(len(self._square().rows))
        return Grid.of((self._cofactor(j, i) for j in places) for i in places)

    def trace(self) -> Scalar:
        return total(row[i] for i, row in enumerate(self._square().rows))

    def minor(self, i: int, j: int) -> Scalar:
        rows = tuple(row[:j] + row[j + 1 :] for at, row in enumerate(self.rows) if at != i)
        return Grid(rows).determinant() if rows else ONE

    def _cofactor(self, i: int, j: int) -> Scalar:
        return -self.minor(i, j) if (i + j) % 2 else self.minor(i, j)

    def _square(self) -> Grid:
        if not len(self.rows) == len(self.rows[0]) <= limits.WRITTEN_ORDER:
            raise NoValueError
        return self


Value = Scalar | Grid


def total(terms: Iterable[Scalar]) -> Scalar:
    return reduce(plus, terms)


def as_number(value: Value) -> Interval:
    if not isinstance(value, Interval):
        raise NoValueError
    return value


def as_grid(value: Value) -> Grid:
    return value if isinstance(value, Grid) else Grid(((value,),))


def negated(value: Value) -> Value:
    return value.map(lambda entry: -entry) if isinstance(value, Grid) else -value


def added(left: Value, right: Value) -> Value:
    if not isinstance(left, Grid) and not isinstance(right, Grid):
        return plus(left, right)
    left, right = as_grid(left), as_grid(right)
    if left.shape != right.shape and left.is_vector:
        right = right.T
    if right.is_vector and not left.is_vector:
        right = _repeated(right.entries, *left.shape)
    if left.shape != right.shape:
        raise NoValueError
    return Grid.of(map(plus, *rows) for rows in zip(left.rows, right.rows, strict=True))


def _repeated(vector: Sequence[Scalar], height: int, width: int) -> Grid:
    """Return a copy of the vector for each sample, as in X - μ. A square leaves the way open."""
    if height == width:
        raise NoValueError
    return Grid.of([vector] * height) if len(vector) == width else Grid.of([vector] * width).T


def multiplied(left: Value, right: Value) -> Value:
    if not isinstance(left, Grid):
        return right.map(partial(times, left)) if isinstance(right, Grid) else times(left, right)
    if not isinstance(right, Grid):
        return multiplied(right, left)
    if left.shape[1] != right.shape[0]:
        is_turned = right.is_vector and right.shape[1] == left.shape[1] > 1
        left, right = (left, right.T) if is_turned or not left.is_vector else (left.T, right)
    (height, inner), width = left.shape, right.shape[1]
    if inner != right.shape[0] or height * inner * width > limits.WRITTEN_PRODUCTS:
        raise NoValueError
    columns = right.T.rows
    product = Grid.of((total(map(times, row, column)) for column in columns) for row in left.rows)
    return product.rows[0][0] if height == width == 1 else product


def divided(value: Value, divisor: Value) -> Value:
    number = as_number(divisor)

    def quotient(entry: Scalar) -> Scalar:
        return entry / number if isinstance(entry, Interval) else times(entry, ONE / number)

    return value.map(quotient) if isinstance(value, Grid) else quotient(value)


def inverse(value: Value) -> Value:
    if isinstance(value, Grid):
        return divided(value.adjugate(), value.determinant())
    return ONE / as_number(value)


def length(value: Value) -> Interval:
    return as_number(total(times(entry, entry) for entry in as_grid(value).entries)).root()
