"""Fit a table to a width, in whatever unit a format measures its cells."""

from collections.abc import Callable
from typing import NamedTuple

from stepwise.typesetting.markers import ROUNDED


class Column(NamedTuple):
    cells: tuple[str, ...]
    width: float
    is_wrapped: bool
    is_numeric: bool

    def room(self, line_width: float) -> float:
        """Return the width at which a cell breaks. Unless the column is wrapped, none should."""
        return self.width if self.is_wrapped else 3 * line_width


def numeric_columns(rows: list[list[str]]) -> list[bool]:
    return [_is_numeric(cells) for cells in zip(*rows, strict=True)]


def _is_numeric(cells: tuple[str, ...]) -> bool:
    """Whether the column under this header holds only numbers and formulas."""
    return all(
        cell[0] == cell[-1] == "$" or not cell.strip(f"0123456789.-/% ⋮⋯…{ROUNDED}")
        for cell in cells[1:]
        if cell
    )


def fit_table(
    rows: list[list[str]], measure: Callable[[str], float], room: float, gap: float
) -> list[list[Column]]:
    """Split a table into tables that each fit, and that each repeat the first column."""
    columns = list(zip(*rows, strict=True))
    widths = [max(map(measure, cells)) for cells in columns]

    def column(index: int, limit: float) -> Column:
        cells, width = columns[index], widths[index]
        return Column(cells, min(width, limit), width > limit, _is_numeric(cells))

    others = sum(widths[1:]) + gap * (len(columns) - 1)
    stub = column(0, max(room - others, room / 3))
    tables = [[stub]]
    for index in range(1, len(columns)):
        added = column(index, room - stub.width - gap)
        used = sum(column.width + gap for column in tables[-1])
        if len(tables[-1]) > 1 and used + added.width > room:
            tables.append([stub])
        tables[-1].append(added)
    return tables
