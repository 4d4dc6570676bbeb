"""How far a step's value moves when one entry of an earlier step is off, measured by rerunning."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from stepwise.checking.comparing.freedoms import aligned
from stepwise.checking.diagnosing.undefined_steps import ROOT_STEPS
from stepwise.checking.replay.replayer import Replayer
from stepwise.checking.replay.run import UNWORKABLE, Scenario, Substitution
from stepwise.checking.rounding import hidden_rounding
from stepwise.numbers import Rational

NUDGE = Rational(1, 2000)
MOST_REMEMBERED_EFFECTS = 20_000


class Entry(NamedTuple):
    key: str
    number: int
    positions: tuple[int, ...]  # two, where a symmetric matrix has it twice


class Sensitivity:
    """Measures slopes, which do not depend on a work's rounding and so serve a whole class."""

    def __init__(self, replayer: Replayer) -> None:
        self.replayer = replayer
        self.slopes = lru_cache(MOST_REMEMBERED_EFFECTS)(self._measure)

    def _measure(self, base: Scenario, entry: Entry, key: str, number: int) -> Sequence[float]:
        """Return the slope of each entry of one item of `key`, or nothing if there is none."""
        routes: list[Scenario] = []
        if entry.key in ROOT_STEPS and "raw_eigenvectors" in self.replayer.leading_to(key):
            routes += hidden_rounding.spare_rows(self.replayer.right)
        slopes = (self._along(base, route, entry, key, number) for route in routes or [()])
        return [max(each) for each in zip(*filter(None, slopes), strict=True)]

    def _along(
        self, base: Scenario, route: Scenario, entry: Entry, key: str, number: int
    ) -> Sequence[float]:
        start = self.replayer.run(base, key)
        # A move to one side may make the eigenvalues complex.
        for move in (NUDGE, -NUDGE):
            with suppress(*UNWORKABLE):
                entries = start.carried(entry.key)[entry.number].entries
                moved = (
                    hidden_rounding.as_fraction(x) + (move if position in entry.positions else 0)
                    for position, x in enumerate(entries)
                )
                nudge = Substitution(entry.key, entry.number, moved)
                run = self.replayer.run((*base, *route, nudge), key)
                if run.gaps.isdisjoint(self.replayer.leading_to(key)):
                    before = start.items(key)[number].floats
                    after = aligned(key, run.items(key)[number].floats, before)
                    return [abs(x - y) / float(NUDGE) for x, y in zip(after, before, strict=True)]
        return ()
