"""The eigenvalues and eigenspaces of the right run, and of those with a work's own errors."""

from collections.abc import Sequence
from contextlib import suppress
from math import hypot, isfinite

from stepwise.checking.comparing.freedoms import VECTORS
from stepwise.checking.identifying.slots import DRIFT, misses
from stepwise.checking.replay.run import UNWORKABLE, Run
from stepwise.checking.working.systems import orthonormal, residual
from stepwise.syntax.trees.intervals import Interval

RAW, UNIT = VECTORS
_MOST_VECTORS = 8
_LENGTH_DRIFT = 0.02


def is_unit(entries: Sequence[Interval]) -> bool:
    length, radius = hypot(*(x.middle for x in entries)), hypot(*(x.radius for x in entries))
    if any(abs(x.middle) == 1 and not x.is_rounded for x in entries):
        return length == 1  # an entry that was set to 1 leaves no room for others
    return abs(length - 1) <= _LENGTH_DRIFT + radius / 2


class Eigensystems:
    def __init__(self, runs: Sequence[Run]) -> None:
        # Any further eigenvalues are the zeros of a larger matrix, which a work need not use.
        self.order = len(runs[0].computed.get("eigenvalues", ())) if runs else 0
        self.values: list[list[float]] = []  # of each run
        self.vectors: list[list[float]] = []  # of the last run that has any
        self._spaces: list[tuple[list[int], list[list[float]]]] = []  # items, and their basis
        for run in runs:
            with suppress(*UNWORKABLE):
                self.values.append([item.floats[0] for item in run.items("eigenvalues")])
            with suppress(*UNWORKABLE):
                self._add_spaces(run)

    def _add_spaces(self, run: Run) -> None:
        items = run.items(RAW if RAW in run.computed else UNIT)
        self.vectors = vectors = [items[at].floats for at in range(min(len(items), _MOST_VECTORS))]
        spectrum = list(map(float, run.spectrum or run.values["eigenvalues"]))
        is_defective = len(set(spectrum)) == len(vectors) < len(spectrum) <= _MOST_VECTORS
        spectrum = list(dict.fromkeys(spectrum)) if is_defective else spectrum[: len(vectors)]
        for value in dict.fromkeys(spectrum):
            family = [at for at, each in enumerate(spectrum) if each == value]
            self._spaces.append((family, orthonormal(vectors[at] for at in family)))

    def items_of_value(self, number: Interval) -> list[int]:
        """Return the eigenvalues that a number stands for: several, if it is a repeated one."""
        for values in self.values:
            largest = max((abs(x) for x in values if isfinite(x)), default=0)
            gaps = [0 if x == number.middle else abs(x - number.middle) for x in values]
            least = min(gaps)
            is_near = least <= 1e-3 * largest * number.is_rounded
            if is_near or not misses([number], [values[gaps.index(least)]]):
                return [at for at, gap in enumerate(gaps) if gap == least]
        return []

    def items_of_vector(self, entries: Sequence[Interval]) -> list[int]:
        """Return the eigenvectors that span the eigenspace in which a vector lies."""
        vector = [entry.middle for entry in entries]
        length, radius = hypot(*vector), hypot(*(entry.radius for entry in entries))
        slack = min(radius, 0.1 * length) + DRIFT * length if radius else 1e-9 * length
        for family, basis in self._spaces if length else ():
            if basis and len(basis[0]) == len(vector) and hypot(*residual(vector, basis)) <= slack:
                return family
        return []
