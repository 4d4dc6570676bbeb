"""Estimates whose rows and columns have sizes of their own, as features in different units do.

One error bound for such a matrix would swamp its small entries.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import numpy

from stepwise.numbers.floats.estimate import UNDERFLOW, Array, Estimate, quietly
from stepwise.numbers.real import Real


class Equilibrated(Estimate):
    """diag(rows)·core·diag(columns). The scales are powers of two, which multiply exactly."""

    @quietly
    def __init__(self, rows: Array, core: Estimate, columns: Array) -> None:
        self.rows, self.core, self.columns = rows, core, columns
        inherited = core.error * float(rows.max() * columns.max())
        super().__init__(rows[:, None] * core.array * columns, inherited)

    def _radii(self, rows: Any, columns: Any) -> Any:
        if not self.is_known:
            return self.error
        return self.core.error * self.rows[rows] * self.columns[columns] + UNDERFLOW

    def transposed(self) -> Estimate:
        return Equilibrated(self.columns, self.core.transposed(), self.rows)

    def scaled(self, factor: Real) -> Estimate:
        return Equilibrated(self.rows, self.core.scaled(factor), self.columns)


@quietly
def rescaled(rows: Array, matrix: Estimate, columns: Array) -> Estimate:
    """diag(rows)·matrix·diag(columns), with one error bound."""
    inherited = matrix.inherited and matrix.error * float(rows.max() * columns.max())
    return Estimate(rows[:, None] * matrix.array * columns, inherited)


def product(left: Estimate, right: Estimate) -> Estimate:
    if isinstance(right, Equilibrated):
        rows, core = _absorb(left, tuple(right.rows))
        return Equilibrated(rows, right.core.multiplied_by(core), right.columns)
    if isinstance(left, Equilibrated):
        if (left.columns == 1).all():
            return Equilibrated(left.rows, right.multiplied_by(left.core), numpy.ones(right.width))
        return product(right.transposed(), left.transposed()).transposed()
    return right.multiplied_by(left)


def stack(vectors: list[Estimate]) -> Estimate:
    """The matrix with these vectors as its rows. It keeps the scales that they share."""
    scaled = [vector for vector in vectors if isinstance(vector, Equilibrated)]
    if len(scaled) < len(vectors) or any(vector.rows is not scaled[0].rows for vector in scaled):
        return Estimate.stack(vectors)
    core = Estimate.stack([vector.core for vector in scaled])
    return Equilibrated(numpy.concatenate([v.columns for v in scaled]), core, scaled[0].rows)


@lru_cache(maxsize=4)
@quietly
def _absorb(matrix: Estimate, scales: tuple[float, ...]) -> tuple[Array, Estimate]:
    """Return row scales and a core whose product is matrix·diag(scales)."""
    columns, ones = numpy.array(scales), numpy.ones(matrix.height)
    if isinstance(matrix, Equilibrated):
        return matrix.rows, rescaled(ones, matrix.core, matrix.columns * columns)
    if matrix.inherited:
        return ones, rescaled(ones, matrix, columns)
    rows = numpy.ldexp(1.0, numpy.frexp(abs(matrix.array * columns).max(axis=1))[1])
    return rows, rescaled(1 / rows, matrix, columns)
