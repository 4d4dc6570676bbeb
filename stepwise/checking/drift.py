"""How far a value may drift because earlier ones were rounded."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from stepwise.arithmetic import UNBOUNDED, Rational, Real, rounded
from stepwise.checking.items import LISTS, items_of, with_item
from stepwise.checking.matching import Fit
from stepwise.checking.replay import Departure, Run, Scenario
from stepwise.checking.tolerance import coarseness, is_near
from stepwise.quantities import QUANTITIES
from stepwise.steps import Step
from stepwise.work import Claim

USUAL_PLACES = (2, 3, 4)
# Whatever was rounded before, a value further off than this share of its size is wrong.
MOST_DRIFT = 0.03
MOST_ROUNDED_ITEMS = 8


def unwritten_rounding(keys: Sequence[str]) -> Iterator[Scenario]:
    """Ways in which the steps that a work leaves out may have been rounded on scrap paper."""
    groups = [*([key] for key in keys[::-1][:3]), keys] if len(keys) > 1 else [keys]
    for places in USUAL_PLACES:
        for group in filter(None, groups):
            yield tuple(Departure(key, _rounded, (key, places)) for key in group)


def _rounded(_: Run, __: Step[Any], value: Any, key: str, places: int) -> Any:
    def round_entry(entry: Real) -> Real:
        return (
            entry
            if entry is UNBOUNDED
            else Rational(*Fraction(rounded(entry, places)).as_integer_ratio())
        )

    shape = QUANTITIES[key].shape
    items = items_of(value, shape)
    for index in range(min(len(items), MOST_ROUNDED_ITEMS) if shape in LISTS else 1):
        value = with_item(value, shape, index, list(map(round_entry, items[index].entries)))
    return value


def is_distinctive(claim: Claim) -> bool:
    """Whether the claim has too many digits to agree with one of many guesses by chance."""
    return sum(len(repr(entry.value)) for row in claim.rows for entry in row) >= 4


def has_only_drifted(fits: Sequence[Fit], share: float, size: float) -> bool:
    """Whether each written decimal lies among the fits' values, give or take a share of `size`."""
    if not all(fit.items for fit in fits):
        return False
    for versions in zip(*(fit.items for fit in fits), strict=False):
        written = versions[0].written
        slack = min(coarseness(written) + share * size, MOST_DRIFT * size)
        for entry, *values in zip(written, *(item.floats for item in versions), strict=True):
            middle, reach = (max(values) + min(values)) / 2, (max(values) - min(values)) / 2
            if entry and not is_near(entry, middle, 0, reach + slack if coarseness(written) else 0):
                return False
    return True
