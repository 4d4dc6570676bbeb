"""The values that a hand calculation passes through on the way to each step.

They follow from the shapes of the step's inputs, so a new method has them too.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, combinations, combinations_with_replacement
from math import sqrt
from operator import mul
from typing import Any

from stepwise.checking.replay.alternatives import Checks
from stepwise.checking.replay.run import Run
from stepwise.checking.working.symbols import MOST_ENTRIES, grid_of
from stepwise.core import limits
from stepwise.core.method import loaded
from stepwise.core.registry import QUANTITIES, RESULTS
from stepwise.numbers import Matrix, Polynomial
from stepwise.syntax.trees.grids import Grid, as_grid, as_number

STATED = ("data", "new", "matrix")
Rows = list[list[float]]


def working_of(run: Run) -> Iterator[tuple[str, Rows]]:
    """Yield each step with a value of its working. A number has one row of one entry."""
    for key, step in run.worked.items():
        if key in RESULTS and run.is_worked(key) and RESULTS[key].law != "shares":
            with suppress(ArithmeticError, ValueError):
                for name, value in step.inputs.items():
                    yield from ((key, rows) for rows in _from_input(run, key, name, value))
        elif key not in STATED and key not in RESULTS and _is_small(run.values.get(key)):
            yield key, rows_of(run.values[key])
    with suppress(ArithmeticError):  # floats may be too narrow for them
        for key, values in loaded(run.problem.method.checks or Checks()).working(run):
            yield key, _column(list(values))
    if "priors" in run.values:
        yield "data", _column(list(map(float, run.values["priors"])))  # the problem states them
    if "eigenvalues" in run.computed and run.has_at_most(MOST_ENTRIES, "eigenvalues"):
        sums = accumulate(item.floats[0] for item in run.items("eigenvalues"))
        yield "eigenvalues", _column(list(sums))
    if "variance_ratio" in run.computed and run.has_at_most(MOST_ENTRIES, "variance_ratio"):
        shares = [item.floats[0] for item in run.items("variance_ratio")]
        running = list(accumulate(shares))
        for values in (running, [100 * x for x in running]):
            yield "variance_ratio", _column(values)


def _from_input(run: Run, key: str, name: str, value: Any) -> Iterator[Rows]:
    if isinstance(value, Polynomial) and value.degree == 2:
        _, b, c = map(float, value.monic().coefficients)
        yield from ([[x]] for d in (b * b - 4 * c, b * b / 4 - c) for x in (d, sqrt(d)))
    elif _is_small(value):
        if value.width == 1 and name == "mean":
            yield rows_of(value)
            means = run.worked[key].inputs.get("means", ())
            yield from (rows_of(each - value) for each in means)
        elif name == "factor":
            yield from map(rows_of, (value.column_products(), value.row_products()))
        elif name == "samples":
            yield from _of_samples(rows_of(value), QUANTITIES[key].shape == "matrix")
        elif 1 < value.height == value.width <= limits.WRITTEN_ORDER:
            yield from _of_matrix(as_grid(grid_of(value)))
    elif name == "problem":
        yield from _of_eigenproblem(run, value.matrix)
    elif isinstance(value, Sequence) and 0 < len(value) <= limits.WRITTEN_ORDER:
        small = [rows_of(each) for each in value if _is_small(each)]
        yield from _of_several(key, name, small) if len(small) == len(value) else ()


def _is_small(value: object) -> bool:
    return isinstance(value, Matrix) and value.height * value.width <= MOST_ENTRIES


def _of_samples(rows: Rows, has_products: bool) -> Iterator[Rows]:
    columns = _transposed(rows)
    yield rows
    yield _column([sum(column) for column in columns])
    if len(columns) > limits.WRITTEN_ORDER:
        return
    yield [[sum(map(mul, a, b)) for b in columns] for a in columns]
    pairs = combinations_with_replacement(columns, 2)
    yield from (_column(list(map(mul, a, b))) for a, b in pairs)
    yield from ([[x * y for y in row] for x in row] for row in rows if has_products)


def _of_matrix(grid: Grid) -> Iterator[Rows]:
    minors = [as_number(grid.minor(i, i)).middle for i in range(len(grid.rows))]
    rows = [[as_number(x).middle for x in row] for row in grid.rows]
    yield from ([[as_number(x).middle]] for x in (grid.determinant(), grid.trace()))
    yield from (_column(minors), [[sum(minors)]])
    yield [[as_number(x).middle for x in row] for row in grid.adjugate().rows]
    yield _column(means := [sum(row) / len(row) for row in rows])
    yield [[sum(means) / len(means)]]


def _of_eigenproblem(run: Run, matrix: Matrix) -> Iterator[Rows]:
    if matrix.height <= limits.WRITTEN_ORDER:
        rows = rows_of(matrix)
        for value in dict.fromkeys(map(float, run.spectrum)):
            shifted = [[x - value * (i == j) for j, x in enumerate(r)] for i, r in enumerate(rows)]
            yield from (shifted, [[-x for x in row] for row in shifted])


def _of_several(key: str, name: str, values: list[Rows]) -> Iterator[Rows]:
    if name == "members":
        has_products = QUANTITIES[key].shape == "matrices"
        groups = list(map(_centered, values)) if has_products else values
        for rows in (*groups, [row for group in groups for row in group]):
            yield from _of_samples(rows, has_products)
    elif name == "means":
        vectors = [[row[0] for row in rows] for rows in values]
        for a, b in combinations(vectors, 2):
            for p, q in ((1, -1), (-1, 1), (1, 1), (0.5, 0.5)):
                yield _column([p * x + q * y for x, y in zip(a, b, strict=True)])


def _centered(rows: Rows) -> Rows:
    means = [sum(column) / len(rows) for column in _transposed(rows)]
    return [[x - mean for x, mean in zip(row, means, strict=True)] for row in rows]


def along(vector: Sequence[float], run: Run) -> Iterator[tuple[str, float]]:
    """Yield the working that depends on the length that a work has chosen for a direction."""
    square = sum(map(mul, vector, vector))
    yield from (("eigenvectors", value) for value in (square, sqrt(square)))
    for key, step in run.worked.items():
        inputs = step.inputs if key in RESULTS else {}
        if "direction" in inputs and "means" in inputs:
            a, b = (sum(map(mul, vector, map(float, mean.entries()))) for mean in inputs["means"])
            yield from ((key, value) for value in (a, b, a + b, a - b))
        elif "between" in inputs and "inverse" not in inputs:
            for name in {"between", "within"}.intersection(inputs):
                rows = rows_of(inputs[name])
                yield (
                    key,
                    sum(
                        x * sum(map(mul, row, vector)) for x, row in zip(vector, rows, strict=False)
                    ),
                )


def rows_of(matrix: Matrix) -> Rows:
    return [list(map(float, row)) for row in matrix.rows()]


def _column(values: list[float]) -> Rows:
    return [[value] for value in values]


def _transposed(rows: Rows) -> Rows:
    return list(map(list, zip(*rows, strict=True)))
