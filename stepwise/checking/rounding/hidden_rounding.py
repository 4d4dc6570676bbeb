"""How the values that a work does not show may have been rounded on scrap paper."""

from collections.abc import Iterator, Sequence
from math import copysign, floor, isinf
from typing import Any

from stepwise.checking.replay.items import merged, with_one_at
from stepwise.checking.replay.run import Departure, Run, Scenario
from stepwise.core.quantities import LISTS
from stepwise.core.registry import QUANTITIES
from stepwise.core.steps import Step, for_each
from stepwise.numbers import ZERO, Matrix, Rational, Real, entries_in
from stepwise.rules.eigenvectors import Vectors, eigenspace

MEASURED_PLACES = 12
LARGEST_ORDER = 4
MOST_STEPS_BACK = 3


def roundings(keys: Sequence[str], left_out: Sequence[str], places: int) -> Iterator[Scenario]:
    """Yield scenarios that round all steps, all but the polynomial, or one hidden step."""
    # The rounding of a raw eigenvector depends on a length that is not known.
    every = [key for key in keys if key != "raw_eigenvectors"]
    hidden = [[key] for key in reversed(every) if key in left_out][:MOST_STEPS_BACK]
    for chosen in (every, [key for key in every if key != "characteristic_polynomial"], *hidden):
        yield tuple(Departure(key, _rounded, (key, places)) for key in chosen)


def spare_rows(right: Run) -> Iterator[Scenario]:
    """Yield a scenario per row of (A − λI)v = 0 that a student may drop when λ is rounded."""
    key = "gram_eigenvectors" if "gram_eigenvectors" in right.worked else "raw_eigenvectors"
    if right.is_worked(key) and (order := right.values[key][0].height) <= LARGEST_ORDER:
        yield from ((Departure(key, _without_row, (row,)),) for row in range(order))


def rounded_lengths(places: int) -> Iterator[Scenario]:
    """Yield scenarios that divide a vector by a rounded length, such as 1.41 for √2."""
    for pivot in (None, 0, -1):
        yield (Departure("eigenvectors", _over_rounded_length, (pivot, places)),)


def as_fraction(number: Real) -> Real:
    """Return a close fraction, which is far quicker to compute with than a root."""
    return number if isinstance(number, Rational) else _to_places(number, MEASURED_PLACES)


def _to_places(number: Real, places: int) -> Real:
    value = float(number)
    if isinf(value):
        return number
    return Rational(int(copysign(floor(abs(value) * 10**places + 0.5 + 1e-9), value)), 10**places)


def _rounded(_: Run, __: Step[Any], value: Any, key: str, places: int) -> Any:
    def rounded(item: Any) -> Any:
        return merged(item, [_to_places(entry, places) for entry in entries_in(item)])

    return for_each(rounded, value) if QUANTITIES[key].shape in LISTS else rounded(value)


def _without_row(run: Run, step: Step[Any], vectors: Vectors, row: int) -> Vectors:
    problem = step.inputs["problem"]
    rows = [list(map(as_fraction, each)) for each in problem.matrix.rows()]

    def solved(stated: Real, true: Matrix) -> Matrix:
        if not true[row, 0]:
            return true  # the other rows depend on each other, so this one cannot be spared
        eigenvalue = as_fraction(stated)
        idle = [eigenvalue if column == row else ZERO for column in range(len(rows))]
        loosened = problem._replace(matrix=Matrix.of([*rows[:row], idle, *rows[row + 1 :]]))
        basis = eigenspace(loosened, eigenvalue, (), 1).value
        return basis[0] if len(basis) == 1 else true

    return for_each(solved, run.values["eigenvalues"], vectors)


def _over_rounded_length(
    _: Run, step: Step[Any], units: Vectors, pivot: int | None, places: int
) -> Vectors:
    def divided(raw: Matrix, unit: Matrix) -> Matrix:
        raw = with_one_at(raw, pivot)
        return raw / _to_places(raw.dot(unit), places)

    return for_each(divided, step.inputs["vectors"], units)
