"""One chain of equalities, with what checking it has shown."""

import re
from dataclasses import dataclass, field
from enum import IntEnum
from math import isfinite
from typing import TYPE_CHECKING

from stepwise.core.work import Side, Slip, Statement
from stepwise.syntax.trees.grids import Grid, Value, as_grid
from stepwise.syntax.trees.intervals import Interval, Terms
from stepwise.syntax.trees.nodes import Node, is_constant, is_plain_number, spelling

if TYPE_CHECKING:
    from stepwise.checking.identifying.mentions import Mention

Cells = tuple[tuple[Interval, ...], ...]
_INTRODUCES = re.compile(r"(?:^(?:is|are|and|or)|[为為是和或得]|values|roots)$")


class Certainty(IntEnum):
    """What it takes to call a slip wrong."""

    SUSPECT = 1  # a wrong result must go back to it
    LIKELY = 2  # its value must be none of the solution's
    CERTAIN = 3


@dataclass(eq=False)
class Chain:
    statement: Statement
    sides: tuple[Side, ...]
    place: int  # among the work's chains
    heads: tuple[Node, ...] = ()  # the names that it begins with
    values: tuple[Cells, ...] = ()  # each reading of its last side in numbers
    earlier: tuple[Cells, ...] = ()  # the readings of the first side that has any
    last: int = 0  # the index of the side that `values` or `polynomial` is from
    line: int = 0  # where its numbers begin
    polynomial: tuple[Interval, ...] = ()  # in one unknown, the highest power first
    unknown: str = ""
    is_substituted: bool = False  # whether that stands for a multiple of λ, as after t = λ/8
    equations: list[list[Interval]] = field(default_factory=list)  # the rows of a linear system
    zero: Terms | None = None  # what its last equation says is zero, if that has unknowns
    form: Terms | None = None  # its last side that has unknowns
    is_system: bool = False  # whether it is a matrix or a row of an elimination
    is_verified: bool = False  # whether a link of it was found to hold
    slip: Slip | None = None
    certainty: Certainty = Certainty.SUSPECT
    # What identifying it has shown.
    step: str = ""
    is_explained: bool = False  # whether its value is one of the solution's
    siblings: "Mention | None" = None  # the list or column that it is the wrong entry of

    @property
    def cells(self) -> Cells:
        return self.values[0]

    @property
    def entries(self) -> list[Interval]:
        return flat(self.cells) if self.values else list(self.polynomial)

    @property
    def is_number(self) -> bool:
        return bool(self.values) and shape_of(self.cells) == (1, 1)

    @property
    def is_percentage(self) -> bool:
        return self.worked_sides[-1].node.kind == "percent"

    @property
    def is_finite(self) -> bool:
        return all(isfinite(entry.middle) for entry in self.entries)

    @property
    def is_row(self) -> bool:
        node = self.sides[self.last].node
        return node.kind == "array" and len(node.parts) == 1

    @property
    def is_ragged(self) -> bool:
        node = self.sides[self.last].node
        arrays = (each for each in (node, *node.parts) if each.kind == "array")
        return any(len({len(row.parts) for row in array.parts}) > 1 for array in arrays)

    @property
    def is_answer(self) -> bool:
        """Whether a verb or a list introduces it, as in "the roots are 6 and 1"."""
        lead = self.statement.lead
        return bool(_INTRODUCES.search(lead[-1])) if lead else self.statement.is_listed

    @property
    def is_asserted(self) -> bool:
        """Whether it states a value. A bare whole number mostly counts or labels something."""
        is_related = bool(self.sides[1:]) or self.sides[0].relation in ("=", "≈", "∝")
        if self.sides[0].relation in ("<", ">", "≤", "≥", "≠") and not self.sides[1:]:
            return False  # something is only compared with it
        return (
            is_related
            or not self.is_number
            or self.entries[0].is_rounded
            or not is_plain_number(self.sides[0].node)
            or self.is_answer
        )

    @property
    def has_both_signs(self) -> bool:
        return bool(self.values[1:]) and "±" in spelling(self.sides[self.last].node)

    @property
    def pattern(self) -> str:
        """Its first side without the numbers in its names, if it has any."""
        first = self.sides[0].node
        pattern, count = re.subn(r"\d+", "#", spelling(first))
        return pattern if count and not is_constant(first) else ""

    @property
    def worked_sides(self) -> tuple[Side, ...]:
        """Its sides up to the one that has its value."""
        return self.sides[: self.last + 1]

    @property
    def is_open_ended(self) -> bool:
        """Whether something unread may belong to its value, as "divided by √2" does."""
        return self.statement.has_loose_end and self.sides[self.last] is self.statement.sides[-1]

    @property
    def is_rough(self) -> bool:
        return any(side.relation in ("≈", "→") for side in self.worked_sides)

    def note(self, slip: Slip, certainty: Certainty) -> None:
        """Keep the first slip, since a false link says most. Another may confirm it."""
        self.slip, self.certainty = self.slip or slip, max(self.certainty, certainty)

    def suspected(self, slip: Slip) -> "Chain":
        self.note(slip, Certainty.SUSPECT)
        return self


def cells_of(value: Value) -> Cells | None:
    """Return the numbers of a value, with a vector as a column. One with an unknown has none."""
    grid: Grid = as_grid(value)
    rows = (grid.T if len(grid.rows) == 1 else grid).rows
    numbers = tuple(tuple(x for x in row if isinstance(x, Interval)) for row in rows)
    return numbers if sum(map(len, numbers)) == len(rows) * len(rows[0]) else None


def flat(cells: Cells) -> list[Interval]:
    return [entry for row in cells for entry in row]


def transposed(cells: Cells) -> Cells:
    return tuple(zip(*cells, strict=True))


def shape_of(cells: Cells) -> tuple[int, int]:
    return len(cells), len(cells[0])
