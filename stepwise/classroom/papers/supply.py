"""The data of the blocks that say `generate`: new for each version, and of like difficulty."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice
from statistics import median

from stepwise.classroom.generating import search
from stepwise.classroom.generating.settings import DEFAULT_SEED, read_request
from stepwise.core import limits
from stepwise.core.places import located
from stepwise.core.registry import RESULTS
from stepwise.numbers import entries_in
from stepwise.reading.problems.settings import whole_number

_SAMPLED = 7  # variants, whose median sets the difficulty
_LEEWAY = 0.2


class Supply:
    """A version depends on the seed and on its place, and not on how many come after it."""

    def __init__(self, seed: object = None) -> None:
        with located("seed"):
            self.seed = whole_number(DEFAULT_SEED if seed is None else seed, 0, limits.SEED)
        self._streams: dict[int, Iterator[search.Variant]] = {}
        self._drawn: dict[int, list[Mapping[str, object]]] = {}

    def settings(
        self, version: int, block: int, wanted: Mapping[str, object]
    ) -> Mapping[str, object]:
        """Return a problem's settings. Versions and generating blocks count from 0."""
        if block not in self._streams:
            stated = {"seed": (1000 * self.seed + block) % limits.SEED, **wanted}
            request = read_request(stated.pop("method", None), stated)
            self._streams[block], self._drawn[block] = _alike(search.variants(request)), []
        while len(drawn := self._drawn[block]) <= version:
            drawn.append(next(self._streams[block]).settings)
        return drawn[version]


def _alike(variants: Iterator[search.Variant]) -> Iterator[search.Variant]:
    first = list(islice(variants, _SAMPLED))
    usual = median(map(difficulty, first))
    return (x for x in chain(first, variants) if abs(difficulty(x) - usual) <= _LEEWAY * usual)


def difficulty(variant: search.Variant) -> int:
    """Return how many characters it takes to write its results exactly."""
    steps = variant.solution.shown_steps.items()
    values = (
        step.value for key, step in steps if key in RESULTS and RESULTS[key].shape != "labels"
    )
    return sum(len(repr(x)) for value in values for x in entries_in(value) if x.is_exact)
