"""Gauss-Jordan elimination that remembers its row operations."""

from __future__ import annotations

from typing import Any, Generic, Literal, NamedTuple, TypeVar

from stepwise.numbers.polynomial import Polynomial
from stepwise.numbers.real import ONE, Real

Entry = TypeVar("Entry", Real, Polynomial)


class RowOperation(NamedTuple):
    """swap: row ↔ other.  scale: row ← own·row.  add: row ← own·row + multiple·other.

    reduce: simplify the row's polynomials with the equation that their letter satisfies.
    """

    kind: Literal["swap", "scale", "add", "reduce"]
    row: int
    other: int = 0
    own: Any = ONE
    multiple: Any = ONE


class Stage(NamedTuple, Generic[Entry]):
    """Row operations that can be done at once, and the matrix after them."""

    operations: tuple[RowOperation, ...]
    rows: list[list[Entry]]


class Elimination(Generic[Entry]):
    def __init__(self, rows: list[list[Entry]]) -> None:
        self.start: list[list[Entry]] = rows
        self.rows: list[list[Entry]] = rows
        self.stages: list[Stage[Entry]] = []
        self.pivots: tuple[int, ...] = ()

    def perform(self, changes: dict[RowOperation, list[Entry]]) -> None:
        if changes:
            changed = {operation.row: row for operation, row in changes.items()}
            self.rows = [changed.get(i, row) for i, row in enumerate(self.rows)]
            self.stages.append(Stage(tuple(changes), self.rows))

    def take_pivot(self, row: int, column: int) -> int:
        """Bring `row` up to the next pivot position, and return that position."""
        top = len(self.pivots)
        self.pivots += (column,)
        if row != top:
            self.rows = list(self.rows)
            self.rows[top], self.rows[row] = self.rows[row], self.rows[top]
            self.stages.append(Stage((RowOperation("swap", top, row),), self.rows))
        return top


def eliminate(rows: list[list[Real]]) -> Elimination[Real]:
    """Bring the rows to reduced echelon form, with the plainest pivots, as a person would."""
    work = Elimination(rows)
    for column in range(len(rows[0])):
        candidates = [i for i in range(len(work.pivots), len(rows)) if work.rows[i][column]]
        if not candidates:
            continue
        best = min(candidates, key=lambda i: work.rows[i][column].exactness)
        top = work.take_pivot(best, column)
        if (pivot := work.rows[top][column]) != 1:
            scale = pivot.reciprocal()
            work.perform(
                {RowOperation("scale", top, own=scale): [e * scale for e in work.rows[top]]}
            )
        work.perform(
            {
                RowOperation("add", i, top, multiple=-row[column]): [
                    own - row[column] * other
                    for own, other in zip(row, work.rows[top], strict=True)
                ]
                for i, row in enumerate(work.rows)
                if i != top and row[column]
            }
        )
    return work
