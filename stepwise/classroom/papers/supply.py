"""The data of the blocks that say `generate`: new for each version, and of like difficulty."""

from collections import deque
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from statistics import median

from stepwise.classroom.generating import search
from stepwise.classroom.generating.settings import DEFAULT_SEED, read_request
from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.places import located
from stepwise.core.registry import RESULTS
from stepwise.numbers import entries_in
from stepwise.reading.problems.settings import whole_number

_SAMPLED = 7  # variants, whose median sets the difficulty
_LEEWAY = 0.2
_NEIGHBORS, _MOST_PUT_OFF = 3, 20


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
            self._streams[block], self._drawn[block] = _varied(_alike(search.variants(request))), []
        while len(drawn := self._drawn[block]) <= version:
            drawn.append(next(self._streams[block]).settings)
        return drawn[version]


def _alike(variants: Iterator[search.Variant]) -> Iterator[search.Variant]:
    first = list(islice(variants, _SAMPLED))
    usual = median(map(difficulty, first))
    return (x for x in chain(first, variants) if abs(difficulty(x) - usual) <= _LEEWAY * usual)


def _varied(variants: Iterator[search.Variant]) -> Iterator[search.Variant]:
    """Put off a variant whose axes a recent one has, so that neighbors cannot copy them."""
    waiting: list[search.Variant] = []
    recent = deque[object](maxlen=_NEIGHBORS)

    def axes(variant: search.Variant) -> object:
        step = variant.solution.shown_steps.get("eigenvectors")
        return [round(float(x), 9) for x in step.value[0].entries()] if step else id(variant)

    while True:
        fresh = next((each for each in waiting if axes(each) not in recent), None)
        if not fresh and len(waiting) < _MOST_PUT_OFF:
            try:
                waiting.append(next(variants))
                continue
            except InputError:  # there are no more
                yield from waiting
                raise
        chosen = fresh or waiting[0]
        waiting = [each for each in waiting if each is not chosen]
        recent.append(axes(chosen))
        yield chosen


def difficulty(variant: search.Variant) -> int:
    """Return how many characters it takes to write its results exactly."""
    steps = variant.solution.shown_steps.items()
    values = (
        step.value for key, step in steps if key in RESULTS and RESULTS[key].shape != "labels"
    )
    return sum(len(repr(x)) for value in values for x in entries_in(value) if x.is_exact)
