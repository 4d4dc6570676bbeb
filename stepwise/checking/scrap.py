"""How the values that a work does not show may have been rounded on scrap paper."""

from collections.abc import Callable, Iterator, Sequence
from math import copysign, floor, isinf
from typing import Any

from stepwise.arithmetic import ZERO, Matrix, Rational, Real
from stepwise.checking.items import LISTS, Item, items_of, with_item
from stepwise.checking.replay import Departure, Run, Scenario
from stepwise.quantities import QUANTITIES, Shape
from stepwise.rules.eigenvectors import Vectors, eigenspace
from stepwise.steps import Step, for_each

MOST_ENTRIES = 40  # a larger step is not worked by hand
LARGEST_ORDER = 4
MOST_STEPS_BACK = 3


def rounded_steps(keys: Sequence[str], places: int) -> Scenario:
    """A raw eigenvector is spared, as its rounding depends on a length that is not known."""
    return tuple(
        Departure(key, _rounded, (key, places)) for key in keys if key != "raw_eigenvectors"
    )


def partly_rounded(keys: Sequence[str], left_out: Sequence[str], places: int) -> Iterator[Scenario]:
    yield rounded_steps([key for key in keys if key != "characteristic_polynomial"], places)
    hidden = [key for key in keys if key in left_out]
    yield from (rounded_steps([key], places) for key in hidden[: -MOST_STEPS_BACK - 1 : -1])


def spare_rows(right: Run) -> Iterator[Scenario]:
    """With λ rounded, (A − λI)v = 0 has no solution, and a student leaves one of its rows out."""
    key = "gram_eigenvectors" if "gram_eigenvectors" in right.log else "raw_eigenvectors"
    if key in right.log and (order := right.values[key][0].height) <= LARGEST_ORDER:
        yield from ((Departure(key, _without_row, (row,)),) for row in range(order))


def rounded_lengths(places: int) -> Iterator[Scenario]:
    """A vector divided by 1.41 for √2: as it stood, or with its first or last entry set to 1."""
    for pivot in (None, 0, -1):
        yield (Departure("eigenvectors", _over_rounded_length, (pivot, places)),)


def nudge(key: str, position: int, amount: Real) -> Departure:
    """The same entry of every item moved a little."""
    return Departure(key, _nudged, (key, position, amount))


def _to_places(number: Real, places: int) -> Real:
    value = float(number)
    if isinf(value):
        return number
    return Rational(int(copysign(floor(abs(value) * 10**places + 0.5 + 1e-9), value)), 10**places)


def _changed(value: Any, key: str, change: Callable[[Item], Sequence[Real]]) -> Any:
    shape = QUANTITIES[key].shape
    if shape not in LISTS:
        return with_item(value, shape, 0, change(items_of(value, shape)[0]))
    single: Shape = "number" if shape == "numbers" else "matrix"
    return for_each(lambda x: with_item(x, single, 0, change(items_of(x, single)[0])), value)


def _rounded(_: Run, __: Step[Any], value: Any, key: str, places: int) -> Any:
    return _changed(value, key, lambda item: [_to_places(x, places) for x in item.entries])


def _nudged(_: Run, __: Step[Any], value: Any, key: str, position: int, amount: Real) -> Any:
    def moved(item: Item) -> list[Real]:
        return [x + amount if i == position else x for i, x in enumerate(item.entries)]

    return _changed(value, key, moved)


def _without_row(run: Run, step: Step[Any], vectors: Vectors, row: int) -> Vectors:
    problem = step.inputs["problem"]
    rows = [[_to_places(entry, 12) for entry in each] for each in problem.matrix.rows()]

    def solved(stated: Real, true: Matrix) -> Matrix:
        eigenvalue = _to_places(stated, 12)
        idle = [eigenvalue if column == row else ZERO for column in range(len(rows))]
        loosened = problem._replace(matrix=Matrix.of([*rows[:row], idle, *rows[row + 1 :]]))
        basis = eigenspace(loosened, eigenvalue, (), 1).value
        return basis[0] if len(basis) == 1 else true

    return for_each(solved, run.values["eigenvalues"], vectors)


def _over_rounded_length(
    _: Run, step: Step[Any], units: Vectors, pivot: int | None, places: int
) -> Vectors:
    def divided(raw: Matrix, unit: Matrix) -> Matrix:
        if pivot is not None:
            raw = raw / [entry for entry in raw.entries() if entry][pivot]
        return raw / _to_places(raw.dot(unit), places)

    return for_each(divided, step.inputs["vectors"], units)
