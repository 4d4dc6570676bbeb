"""The earlier entries that a work may have gone on with in a rounded form, and by how much."""

from collections.abc import Iterator, Sequence
from math import hypot, isfinite, remainder
from typing import NamedTuple

from stepwise.checking.comparing.fits import Fit, ItemFit
from stepwise.checking.comparing.freedoms import ALONG_AXES, ANY_LENGTH, BY_AXIS, VECTORS
from stepwise.checking.comparing.tolerance import length_of
from stepwise.checking.replay.items import Item
from stepwise.checking.replay.replayer import Replayer
from stepwise.checking.replay.run import Run
from stepwise.checking.rounding.sensitivity import Entry
from stepwise.numbers.decimals import rounding_unit

# The mistaken 2.4 is meant as it stands, while 2.43 may have been rounded.
COARSEST_UNIT = 0.01
FINEST_UNIT = 1e-10


class Uncertainty(NamedTuple):
    entry: Entry
    amount: float


class Uncertainties:
    """Searches backwards from a claim for rounded entries, as far as the written lines."""

    def __init__(
        self, replayer: Replayer, run: Run, lines: Sequence[tuple[str, Fit]], key: str, own: Fit
    ) -> None:
        self._replayer, self._run, self._key = replayer, run, key
        self._written = {(step, item.number): item for step, fit in lines for item in fit.items}
        self._has_own_basis = any(item.mixture for item in self._written.values())
        self._axes: Sequence[int] | None = None
        if key in ALONG_AXES:
            numbers = {item.number for item in own.items}
            self._axes = [axis for i, axis in enumerate(run.axes_of(key)) if i in numbers]
        elif key in ("reconstruction", "mean_squared_error"):
            self._axes = run.values.get("kept")

    def if_hidden_steps_have(self, unit: float) -> list[Uncertainty]:
        """Return the uncertainties if the omitted steps are rounded to `unit`."""
        found: list[Uncertainty] = []
        is_rough: dict[str, bool] = {}

        def has_rough_source(key: str) -> bool:
            uses = sorted(self._replayer.right.node(key).uses, key=self._replayer.order.__getitem__)
            visited = [visit(source) for source in uses]  # every one, since a visit adds to `found`
            return any(visited)

        def visit(key: str) -> bool:
            if key not in is_rough and key in self._run.problem.given:
                found.extend(rounded := list(in_given(key, self._run)))
                is_rough[key] = bool(rounded)
            if key not in is_rough:
                items = self._items(key)
                shown = [self._written.get((key, number)) for number in items]
                is_shown = bool(shown) and all(fit and all(fit.written) for fit in shown)
                is_moved, count = not is_shown and has_rough_source(key), len(found)
                is_moved |= self._has_own_basis and key in VECTORS
                for (number, item), fit in zip(items.items(), shown, strict=True):
                    found.extend(_uncertainties_in(key, number, item, fit, unit, is_moved))
                is_rough[key] = is_moved or len(found) > count
            return is_rough[key]

        has_rough_source(self._key)
        return found

    def _items(self, key: str) -> dict[int, Item]:
        """Return the items of a step that affect the claim, if the step is worked by hand."""
        if key not in self._replayer.by_hand or key not in self._run.values:
            return {}
        items = self._run.carried(key)
        numbers = self._axes if self._axes and key in BY_AXIS else range(len(items))
        return {number: items[number] for number in numbers if number < len(items)}


def in_given(key: str, run: Run) -> Iterator[Uncertainty]:
    """Yield those of a given eigenvalue or axis: its decimals stand for an irrational number."""
    is_rounded = key in run.values and (key in BY_AXIS or key in ALONG_AXES)
    for number, item in enumerate(run.carried(key) if is_rounded else ()):
        if FINEST_UNIT < (unit := rounding_unit(item.entries)) <= COARSEST_UNIT * 1.001:
            for position in range(len(item.entries)):
                yield Uncertainty(Entry(key, number, (position,)), unit / 2)


def _uncertainties_in(
    key: str, number: int, item: Item, fit: ItemFit | None, hidden_unit: float, is_moved: bool
) -> Iterator[Uncertainty]:
    scale = _scale(key, item, fit)
    for positions in item.twins()[key == "characteristic_polynomial" :]:
        value, written = item.floats[positions[0]], fit and fit.written[positions[0]]
        if fit and written:
            is_rough = fit.is_rounded or fit.mixture or (key in ANY_LENGTH and abs(fit.factor) != 1)
            unit = written.unit if is_rough and written.is_rounded else 0
        else:
            is_rough = is_moved or not _ends_within(value / scale, hidden_unit)
            unit = hidden_unit if is_rough else 0
        if 0 < unit <= COARSEST_UNIT * 1.001 and isfinite(value):
            yield Uncertainty(Entry(key, number, positions), scale * unit / 2)


def _ends_within(value: float, unit: float) -> bool:
    return not isfinite(value) or abs(remainder(value, unit)) < 1e-6 * unit


def _scale(key: str, item: Item, fit: ItemFit | None) -> float:
    """Return our scale over the student's, who sets one entry of a hidden vector to 1."""
    if fit and all(fit.written):
        length = length_of(fit.written)
        return (hypot(*item.floats) / length if key in ANY_LENGTH and length else 1) or 1
    return (max(map(abs, item.floats)) if key == "raw_eigenvectors" else 1) or 1
