"""The result of comparing a claim with the values of a run."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import hypot

from stepwise.checking.comparing.tolerance import noise_in
from stepwise.checking.replay.items import Entries, Item
from stepwise.core.work import Comparison, Written
from stepwise.numbers import ONE, Real


@dataclass(eq=False)
class ItemFit:
    number: int
    written: Entries
    item: Item
    factor: Real  # the student's sign or scale: `written` should be `factor` times `item`
    wrong: tuple[int, ...]
    mixture: dict[int, float] | None = None  # of axes, where `item` is from another basis

    @cached_property
    def floats(self) -> list[float]:
        factor = float(self.factor)
        return [factor * value for value in self.item.floats]

    def beside(self, values: Sequence[float]) -> list[tuple[Written, float]]:
        """Pair each written entry with its value, leaving out the entries that are not written."""
        return [(entry, value) for entry, value in zip(self.written, values, strict=True) if entry]

    @property
    def distance(self) -> float:
        return hypot(*(float(entry.value) - value for entry, value in self.beside(self.floats)))

    @cached_property
    def is_rounded(self) -> bool:
        """Whether the written numbers differ from the exact ones by more than noise."""
        noise = 10 * noise_in(self.floats)
        return any(abs(float(entry.value) - x) > noise for entry, x in self.beside(self.floats))

    def against_earlier_choice(self, items: Sequence[Item]) -> "ItemFit":
        """Return a fit with every entry wrong, against the sign or basis chosen earlier."""
        item = items[min(self.number, len(items) - 1)]
        factor = ONE if self.mixture else -self.factor
        return ItemFit(self.number, self.written, item, factor, tuple(range(len(self.written))))

    @cached_property
    def comparison(self) -> Comparison:
        entries, factor = self.item.entries, self.factor
        expected = tuple(entries if factor == 1 else (entry * factor for entry in entries))
        return Comparison(self.number, self.item.shape, self.written, expected, self.wrong)


class Fit:
    """The fits of a claim's items. It has none if the claim's shape is impossible."""

    def __init__(self, items: Iterable[ItemFit] = ()) -> None:
        self.items = tuple(items)
        self.wrong_count = sum(len(item.wrong) for item in self.items)
        self.holds = bool(self.items) and not self.wrong_count

    @cached_property
    def comparisons(self) -> tuple[Comparison, ...]:
        return tuple(item.comparison for item in self.items)

    @cached_property
    def is_rounded(self) -> bool:
        return any(item.is_rounded for item in self.items)

    @property
    def floats(self) -> list[list[float]]:
        return [item.floats for item in self.items]

    def is_within(self, share: float) -> bool:
        """Return whether each item is off by at most this share of its length."""
        return all(item.distance <= share * hypot(*item.floats) for item in self.items)


NO_FIT = Fit()
UNDEFINED = Fit()  # the step has no value in this run
