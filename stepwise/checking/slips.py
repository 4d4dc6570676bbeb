"""Slips of the pen, which alter a few entries of a value and leave the rest."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import hypot, isfinite
from typing import Any

from stepwise.arithmetic import Rational, Real
from stepwise.checking.items import items_of, with_item
from stepwise.checking.matching import ALONG_AXES, ANY_LENGTH, Fit, ItemFit, fit
from stepwise.checking.mistakes import Alternative
from stepwise.checking.replay import Departure, Run
from stepwise.checking.tolerance import coarseness, common_scale, is_near, noise_in
from stepwise.quantities import QUANTITIES
from stepwise.steps import Step
from stepwise.work import Cause, Claim, Written

POWERS_OF_TEN = (10, 0.1, 100, 0.01, 1000, 0.001)
MOST_HIDDEN_ENTRIES = 9

Pairs = Sequence[tuple[Written, float]]


def slips_in(key: str, found: Fit) -> list[str]:
    """The codes of the slips that turn the expected entries into the written ones."""
    if QUANTITIES[key].shape == "numbers":
        pairs = [pair for item in found.items for pair in _pairs(item, item.floats)]
        return _entry_slips(pairs, 0)
    for_items = [_item_slips(key, item) for item in found.items if item.wrong]
    return (
        [code for code in for_items[0] if all(code in codes for codes in for_items)]
        if for_items
        else []
    )


def _pairs(item: ItemFit, values: Sequence[float]) -> Pairs:
    return [(entry, value) for entry, value in zip(item.written, values, strict=True) if entry]


def _item_slips(key: str, item: ItemFit) -> list[str]:
    values, scales, slack = item.floats, [1.0], 0.0
    if key in ANY_LENGTH and key != "characteristic_polynomial":
        length = hypot(*(float(entry.value) for entry in item.written if entry))
        scales, slack = [1.0, length / hypot(*values)], coarseness(item.written)
    if key in (*ALONG_AXES, "direction"):
        scales += [-scale for scale in scales]
    codes = [
        code
        for scale in scales
        for code in _entry_slips(_pairs(item, [scale * value for value in values]), slack)
    ]
    height, width = item.item.shape
    if height == width > 1:
        across = [values[j * width + i] for i in range(height) for j in range(width)]
        if not _mismatches(_pairs(item, across), 0):
            codes = ["transposed"]
    if key in ("eigenvectors", "coefficients") and common_scale(item.written, values) is not None:
        codes.append("not-normalized")
    return list(dict.fromkeys(codes))


def _mismatches(pairs: Pairs, slack: float) -> Pairs:
    noise = noise_in([value for _, value in pairs])
    return [(entry, value) for entry, value in pairs if not is_near(entry, value, noise, slack)]


def _entry_slips(pairs: Pairs, slack: float) -> list[str]:
    wrong = _mismatches(pairs, slack)
    if not wrong or not all(isfinite(value) for _, value in wrong):
        return []

    def reproduces(changed: Sequence[float]) -> bool:
        return not _mismatches([(e, x) for (e, _), x in zip(wrong, changed, strict=True)], slack)

    values = [value for _, value in wrong]
    found = {
        "sign-slip": reproduces([-value for value in values]),
        "reciprocal": all(values) and reproduces([1 / value for value in values]),
        "swapped-entries": len(wrong) == 2 and reproduces(values[::-1]),
        "decimal-point": all(entry.value for entry, _ in wrong)
        and any(reproduces([value * power for value in values]) for power in POWERS_OF_TEN),
    }
    return [code for code, holds in found.items() if holds]


def repeats_another(claim: Claim, run: Run) -> list[str]:
    """The code for an eigenvector that is just an earlier one again, perhaps turned round."""
    if claim.key not in ("raw_eigenvectors", "eigenvectors") or not claim.index:
        return []
    earlier = (claim._replace(index=index) for index in range(claim.index))
    return ["parallel"] if any(fit(other, run).holds for other in earlier) else []


def hidden_slips(run: Run, key: str) -> Iterator[Alternative]:
    """Slips in a small step that the work leaves out. A symmetric matrix stays symmetric."""
    items = run.items(key)
    if sum(len(item.entries) for item in items[: MOST_HIDDEN_ENTRIES + 1]) > MOST_HIDDEN_ENTRIES:
        return
    for index, item in enumerate(items):
        (height, width), values = item.shape, item.floats
        places = range(len(values))
        mirror = [p % width * width + p // width if height == width else p for p in places]
        if any(values[p] != values[mirror[p]] for p in places):
            mirror = list(places)
        groups = sorted({tuple(sorted({p, mirror[p]})) for p in places if values[p]})
        changes: list[tuple[str, tuple[int, ...], Real | None]] = [
            ("reciprocal", tuple(places), None)
        ]
        for group in groups:
            changes.append(("sign-slip", group, Rational(-1)))
            changes += [
                ("decimal-point", group, factor) for factor in (Rational(10), Rational(1, 10))
            ]
        for code, group, factor in changes:
            yield Alternative(
                Cause(code, key), (Departure(key, _slipped, (key, index, group, factor)),)
            )
        for pair in combinations([p for p in places if mirror[p] == p], 2):
            yield Alternative(
                Cause("swapped-entries", key), (Departure(key, _swapped, (key, index, pair)),)
            )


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
        if entries[place]:
            entries[place] = (
                entries[place].reciprocal() if factor is None else entries[place] * factor
            )
    return with_item(value, shape, index, entries)


def _swapped(_: Run, __: Step[Any], value: Any, key: str, index: int, pair: tuple[int, int]) -> Any:
    shape, (first, second) = QUANTITIES[key].shape, pair
    entries = list(items_of(value, shape)[index].entries)
    entries[first], entries[second] = entries[second], entries[first]
    return with_item(value, shape, index, entries)
