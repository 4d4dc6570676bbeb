"""Slips of the pen, which alter a few entries of a value and leave the rest."""

from collections.abc import Sequence
from math import hypot, isfinite

from stepwise.checking.comparing.fits import Fit, ItemFit
from stepwise.checking.comparing.freedoms import ANY_LENGTH, SIGNED, VECTORS
from stepwise.checking.comparing.matching import fit_if_defined
from stepwise.checking.comparing.tolerance import (
    coarseness,
    common_scale,
    is_near,
    length_of,
    noise_in,
)
from stepwise.checking.replay.run import Run
from stepwise.core.registry import QUANTITIES, is_basis
from stepwise.core.work import Claim, Written

POWERS_OF_TEN = (10, 0.1, 100, 0.01, 1000, 0.001)

Pairs = Sequence[tuple[Written, float]]


def slips_in(key: str, found: Fit) -> list[str]:
    """Return the codes of the slips that turn the expected entries into the written ones."""
    if QUANTITIES[key].shape == "numbers":
        pairs = [pair for item in found.items for pair in item.beside(item.floats)]
        return _entry_slips(pairs, 0)
    for_items = [_item_slips(key, item) for item in found.items if item.wrong]
    first = for_items[0] if for_items else []
    return [code for code in first if all(code in codes for codes in for_items)]


def _item_slips(key: str, item: ItemFit) -> list[str]:
    values, scales, slack = item.floats, [1.0], 0.0
    if key in ANY_LENGTH and key != "characteristic_polynomial" and any(values):
        length = length_of(item.written)
        scales, slack = [1.0, length / hypot(*values)], coarseness(item.written)
    if key in SIGNED:
        scales += [-scale for scale in scales]
    versions = [item.beside([scale * value for value in values]) for scale in scales]
    codes = []
    if all(_mismatches(pairs, slack) for pairs in versions):
        codes = [code for pairs in versions for code in _entry_slips(pairs, slack)]
    height, width = item.item.shape
    if height == width > 1:
        across = [values[j * width + i] for i in range(height) for j in range(width)]
        if not _mismatches(item.beside(across), 0):
            codes = ["transposed"]
    if key in SIGNED and not _mismatches(item.beside([-value for value in values]), 0):
        return ["sign-slip"]  # which is one only where the problem gives the axes
    if (is_basis(key) or key == "coefficients") and common_scale(item.written, values) is not None:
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
    """Return ["parallel"] if the eigenvector repeats an earlier one, with either sign."""
    if claim.key not in VECTORS or not claim.number:
        return []
    earlier = (claim._replace(number=index) for index in range(claim.number))
    return ["parallel"] if any(fit_if_defined(other, run).holds for other in earlier) else []
