"""The values that a run holds, in each form in which a work may write them."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from math import hypot, inf, isfinite
from operator import mul
from typing import NamedTuple

from stepwise.checking.comparing.freedoms import ANY_LENGTH, SIGNED
from stepwise.checking.comparing.matching import factors_of
from stepwise.checking.identifying.working_values import STATED, Rows, rows_of, working_of
from stepwise.checking.replay.items import Item
from stepwise.checking.replay.run import UNWORKABLE, Run
from stepwise.checking.working.symbols import MOST_ENTRIES
from stepwise.core.registry import QUANTITIES, RESULTS
from stepwise.syntax.trees.intervals import NOISE, Interval

# A rounded value may have drifted by this share of the largest entry, and still be recognized.
DRIFT = 0.015
TIGHT_DRIFT = 0.002  # where nothing else suggests that it is that value
_MOST_REMEMBERED = 5_000


class Slot(NamedTuple):
    key: str
    values: tuple[float, ...]
    width: int = 1
    item: int | None = 0  # None where each entry is an item, as in a list of eigenvalues
    positions: tuple[int, ...] = ()  # of the values in the item, or else their items
    is_working: bool = False  # on the way to the step `key`, and no part of its value

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.values) // self.width, self.width

    @property
    def has_free_length(self) -> bool:
        return not self.is_working and self.key in ANY_LENGTH

    def expected(self, entries: Sequence[Interval]) -> Sequence[float]:
        """Return the values with the free sign and length that suit the entries."""
        values = self.values
        if self.is_working or not (
            self.key in SIGNED or self.key in ANY_LENGTH or self.key == "threshold"
        ):
            return values
        middles = [entry.middle for entry in entries]
        if self.key not in ANY_LENGTH:
            return values if sum(map(mul, middles, values)) >= 0 else [-x for x in values]
        # One wrong entry must not spoil the scale, so each in turn gets to set it.
        scales = [
            m / x
            for m, x in zip(middles, values, strict=True)
            if m and abs(x) > DRIFT * hypot(*values)
        ]
        versions = [[scale * x for x in values] for scale in scales[:4]]
        return min(versions, key=lambda version: len(misses(entries, version)), default=values)


class Agreement(NamedTuple):
    slot: Slot
    expected: Sequence[float]
    wrong: Sequence[int]


def misses(entries: Sequence[Interval], values: Sequence[float], drift: float = DRIFT) -> list[int]:
    """Return the positions of the entries that do not stand for their values."""
    largest = min(max(map(abs, values)), 2 * max(abs(entry.middle) for entry in entries))
    share = drift if any(entry.is_rounded for entry in entries) else 100 * NOISE
    floor = largest / 4 if isfinite(largest) else 0
    return [
        at
        for at, (entry, value) in enumerate(zip(entries, values, strict=True))
        if entry.middle != value
        and not abs(entry.middle - value)
        <= share * max(abs(entry.middle), floor) + tolerance(entry, value)
    ]


def is_multiple(entries: Sequence[Interval], values: Sequence[float]) -> bool:
    largest = max(range(len(values)), key=lambda at: abs(values[at]))
    scale = entries[largest].middle / values[largest] if values[largest] else 1
    return bool(scale) and not misses(entries, [scale * value for value in values])


def tolerance(entry: Interval, value: float) -> float:
    """Return how far its own rounding may have moved an entry. Whole numbers may be rounded too."""
    if entry.radius:
        return entry.radius * (1 if entry.radius < 0.1 * abs(entry.middle) else 0.5)
    is_percent = 0.1 <= entry.middle < 1 and entry.exact and entry.written().unit == 0.01
    if is_percent or (abs(entry.middle) >= 10 and value % 1 and not entry.middle % 1):
        return 0.005 if is_percent else 0.5
    return 0.0


class _Index:
    """Slots of one shape, sorted by the size of each of their entries."""

    def __init__(self, slots: Sequence[Slot]) -> None:
        self._slots = slots
        self._of_any_length = [at for at, slot in enumerate(slots) if slot.has_free_length]
        columns = zip(*(slot.values for slot in slots), strict=True)
        self._sizes = [sorted((abs(x), at) for at, x in enumerate(each)) for each in columns]

    def like(self, entries: Sequence[Interval], most_wrong: int) -> list[Slot]:
        """One of any `most_wrong` + 1 entries must agree, so the largest of them are looked up."""
        sizes = sorted(((abs(x.middle), at) for at, x in enumerate(entries)), reverse=True)
        found = set(self._of_any_length)
        for size, at in sizes[: most_wrong + 1] if self._slots else ():
            rounding = max(entries[at].radius, 0.5 if size >= 10 else 0.005)
            reach = 2 * DRIFT * max(size, sizes[0][0] / 4) + rounding if isfinite(size) else 0
            column = self._sizes[at]
            start, end = bisect(column, (size - reach, -1)), bisect(column, (size + reach, inf))
            found.update(place for _, place in column[start:end])
        return [self._slots[place] for place in sorted(found)]


class Layer:
    """The slots of one run."""

    def __init__(self, run: Run, with_working: bool, only: str = "") -> None:
        self.run, self._with_working, self._only = run, with_working, only
        self._indexes: dict[tuple[int, int], _Index] = {}
        self._agreements: dict[object, list[Agreement]] = {}

    @cached_property
    def by_shape(self) -> dict[tuple[int, int], list[Slot]]:
        slots: defaultdict[tuple[int, int], list[Slot]] = defaultdict(list)
        for slot in dict.fromkeys((*self._result_slots(), *self._other_slots())):
            slots[slot.shape].append(slot)
        return dict(slots)

    @cached_property
    def samples(self) -> set[tuple[float, ...]]:
        """The values of the data, and of each of its rows and columns."""
        slots = (slot for each in self.by_shape.values() for slot in each)
        return {slot.values for slot in slots if slot.key in ("data", "matrix")}

    def like(self, entries: Sequence[Interval], width: int, most_wrong: int = 0) -> list[Slot]:
        """Return the slots of this shape that may agree with all but so many of the entries."""
        shape = len(entries) // width, width
        if shape not in self._indexes:
            self._indexes[shape] = _Index(self.by_shape.get(shape, []))
        return self._indexes[shape].like(entries, most_wrong)

    def agreeing(self, entries: Sequence[Interval], width: int, most_wrong: int) -> list[Agreement]:
        """Return the slots that agree with all but so many of the entries.

        A work's values are looked up in every round, and a class writes much the same values.
        """
        written = [(x.middle, x.is_rounded, tolerance(x, 0.5), x.radius) for x in entries]
        if (key := (width, most_wrong, *written)) not in self._agreements:
            if len(self._agreements) > _MOST_REMEMBERED:
                self._agreements.clear()
            versions = ((x, x.expected(entries)) for x in self.like(entries, width, most_wrong))
            found = (Agreement(slot, values, misses(entries, values)) for slot, values in versions)
            self._agreements[key] = [each for each in found if len(each.wrong) <= most_wrong]
        return self._agreements[key]

    @cached_property
    def working_numbers(self) -> dict[str, list[float]]:
        numbers: defaultdict[str, dict[float, None]] = defaultdict(dict)
        for key, rows in self._working:
            if len(rows) * len(rows[0]) <= 9:
                numbers[key].update(dict.fromkeys(x for row in rows for x in row))
        return {key: list(values) for key, values in numbers.items()}

    @cached_property
    def _working(self) -> list[tuple[str, Rows]]:
        return list(working_of(self.run)) if self._with_working else []

    def _result_slots(self) -> Iterator[Slot]:
        run = self.run
        for key in run.computed:
            is_numeric = key in RESULTS and RESULTS[key].shape not in ("labels", "polynomial")
            is_numeric = is_numeric and not RESULTS[key].is_quadric
            if is_numeric and self._only in ("", key):
                with suppress(*UNWORKABLE):
                    if run.has_at_most(MOST_ENTRIES, key):
                        yield from list(_slots_of(key, run))
                        yield from () if self._only else _across_classes(key, run)

    def _other_slots(self) -> Iterator[Slot]:
        stated = (key for key in STATED if key in self.run.computed and self._with_working)
        for key in (key for key in stated if self.run.has_at_most(MOST_ENTRIES, key)):
            yield from _working_slots(key, rows_of(self.run.values[key]))
        for key, rows in self._working:
            yield from _working_slots(key, rows)
        for key, numbers in self.working_numbers.items():
            yield from (Slot(key, (number,), is_working=True) for number in numbers)


class Conventions(Layer):
    """The values at a new point in other books' forms. Alone, one may agree by chance."""

    def __init__(self, right: Run, runs: Iterable[tuple[str, Run]]) -> None:
        super().__init__(right, with_working=False)
        self._runs = runs

    def _result_slots(self) -> Iterator[Slot]:
        return (slot for key, run in self._runs for slot in _across_classes(key, run))


def _working_slots(key: str, rows: Rows) -> Iterator[Slot]:
    item = Item((len(rows), len(rows[0])), (), [x for row in rows for x in row])
    for slot in _matrix_slots(key, 0, item, with_lines=key in STATED or len(rows) != len(rows[0])):
        yield slot._replace(positions=(), is_working=True)


def _slots_of(key: str, run: Run) -> Iterator[Slot]:
    shape, items = QUANTITIES[key].shape, run.items(key)
    if shape == "numbers" or (shape == "scores" and len(items[0].floats) == 1):
        kept = len(run.values[key]) if shape == "scores" else None
        values = [item.floats[0] for item in items][:kept]
        orders = [range(count) for count in range(2, len(values) + 1)]
        for order in (*orders, range(len(values))[::-1], *([at] for at in range(len(values)))):
            yield Slot(key, tuple(values[at] for at in order), 1, None, tuple(order))
            if QUANTITIES[key].law == "shares":
                yield Slot(key, tuple(100 * values[at] for at in order), 1, None, tuple(order))
        return
    for index, item in enumerate(items):
        factors = map(float, factors_of(key, run, index))
        for factor in dict.fromkeys(factors if QUANTITIES[key].factors else map(abs, factors)):
            scaled = item._replace(floats=[factor * x for x in item.floats])
            yield from _matrix_slots(key, index, scaled, with_lines=shape == "samples")
            is_kept = shape != "scores" or index < len(run.values[key])
            parts = [part for part in _parts(key, shape, item, run) if is_kept or len(part) > 2]
            yield from (_slot(key, index, scaled, part) for part in parts)


def _across_classes(key: str, run: Run) -> Iterator[Slot]:
    """Yield the values that the classes have at the one new point, as a list."""
    items = run.items(key)
    if QUANTITIES[key].sizes == "cp" and len(items[0].floats) == 1:
        for factor in map(float, factors_of(key, run, 0)):
            values = tuple(factor * item.floats[0] for item in items)
            yield Slot(key, values, 1, None, tuple(range(len(items))))


def _parts(key: str, shape: str, item: Item, run: Run) -> Iterable[Sequence[int]]:
    """Return the positions of the entries that are written apart from the rest."""
    (height, width), count = item.shape, len(item.floats)
    if key in ANY_LENGTH or count == 1 or (shape == "vectors" and key in SIGNED):
        return ()
    if shape in ("matrix", "matrices"):
        diagonal = range(0, count, width + 1)[: min(height, width)]
        return [*(twins[:1] for twins in item.twins()), diagonal]
    parts: list[Sequence[int]] = [] if shape == "samples" else [[at] for at in range(count)]
    members = list(run.problem.members.values())
    if members and shape == "scores" and height == run.problem.sample_count:
        parts += members
        parts += ([at for each in order for at in each] for order in (members, members[::-1]))
    return parts


def _matrix_slots(key: str, index: int, item: Item, with_lines: bool) -> Iterator[Slot]:
    height, width = item.shape
    yield Slot(key, tuple(item.floats), width if height > 1 else 1, index)
    if with_lines and 1 not in item.shape:
        columns = [range(j, height * width, width) for j in range(width)]
        rows = [range(i * width, (i + 1) * width) for i in range(height)]
        across = [at for column in columns for at in column]
        yield _slot(key, index, item, across)._replace(width=height)
        yield from (_slot(key, index, item, line) for line in (*columns, *rows))


def _slot(key: str, index: int, item: Item, positions: Sequence[int]) -> Slot:
    return Slot(key, tuple(item.floats[at] for at in positions), 1, index, tuple(positions))
