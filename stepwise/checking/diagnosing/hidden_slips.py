"""Slips of the pen in a small step that the work leaves out."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from typing import Any

from stepwise.checking.comparing.tolerance import DIRECTIONS
from stepwise.checking.replay.alternatives import Alternative, at
from stepwise.checking.replay.items import items_of, with_item
from stepwise.checking.replay.run import Run
from stepwise.core.registry import QUANTITIES
from stepwise.core.steps import Step
from stepwise.core.work import Claim, Written
from stepwise.numbers import Rational, Real

MOST_ENTRIES = 9
MOST_STEPS_BACK = 3
FEWEST_DIGITS = 4
FACTORS = (
    ("sign-slip", Rational(-1)),
    ("decimal-point", Rational(10)),
    ("decimal-point", Rational(1, 10)),
)


def hidden_slips(
    claim: Claim, run: Run, sources: Collection[str], left_out: Sequence[str]
) -> Iterator[Alternative]:
    """Yield possible slips in omitted steps, unless the claim is so short that any may fit."""
    if sum(map(_digit_count, claim.entries)) >= FEWEST_DIGITS:
        keys = [key for key in left_out if key in sources and key != "raw_eigenvectors"]
        for key in keys[-MOST_STEPS_BACK:]:
            if key in run.computed and run.has_at_most(MOST_ENTRIES, key):
                yield from _slips_at(run, key)


def has_enough_digits(claim: Claim) -> bool:
    """Return whether the claim has enough digits, besides any free length, to name a guess."""
    counts = sorted(map(_digit_count, claim.entries), reverse=True)
    is_direction = claim.key in DIRECTIONS and not claim.positions
    vectors = min(len(claim.rows), len(claim.rows[0])) if is_direction else 0
    return sum(counts[vectors:]) >= FEWEST_DIGITS


def _digit_count(entry: Written) -> int:
    if entry.is_rounded and entry.unit:
        return len(str(round(abs(float(entry.value)) / entry.unit)))
    # A fraction or a root is exact, so even a short one is unlikely to fit by chance.
    return len(repr(abs(entry.value)))


def _slips_at(run: Run, key: str) -> Iterator[Alternative]:
    for index, item in enumerate(run.items(key)):
        groups = item.twins()
        yield at("reciprocal", key, _slipped, key, index, range(len(item.floats)), None)
        for group in groups:
            if item.floats[group[0]]:
                yield from (at(code, key, _slipped, key, index, group, x) for code, x in FACTORS)
        for pair in combinations([group[0] for group in groups if len(group) == 1], 2):
            yield at("swapped-entries", key, _swapped, key, index, pair)


def _slipped(
    _: Run,
    __: Step[Any],
    value: Any,
    key: str,
    index: int,
    places: Sequence[int],
    factor: Real | None,
) -> Any:
    shape = QUANTITIES[key].shape
    entries = list(items_of(value, shape)[index].entries)
    for place in places:
        if entry := entries[place]:
            entries[place] = entry.reciprocal() if factor is None else entry * factor
    return with_item(value, shape, index, entries)


def _swapped(_: Run, __: Step[Any], value: Any, key: str, index: int, pair: tuple[int, int]) -> Any:
    shape, (first, second) = QUANTITIES[key].shape, pair
    entries = list(items_of(value, shape)[index].entries)
    entries[first], entries[second] = entries[second], entries[first]
    return with_item(value, shape, index, entries)
