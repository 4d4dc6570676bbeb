"""Whether the numeric sides of one line agree, as in λ1 = (37 + √565)/2 ≈ 30.38."""

from collections.abc import Sequence
from math import isfinite

from stepwise.core.work import Claim, Written

# People go on to another length or sign after a plain =, as in e1 = (3, 4) = (0.6, 0.8).
_RESCALED = ("raw_eigenvectors", "eigenvectors", "direction", "characteristic_polynomial")
_UNITS_APART = 2
_FLOAT_ERROR = 1e-12


def entries_in(claims: Sequence[Claim]) -> list[Written]:
    return [entry for claim in claims for entry in claim.entries]


def may_be_rounded(entry: Written) -> bool:
    return entry.is_rounded or 0 < entry.unit < 1


def rounds_to(exact: Sequence[Claim], rounded: Sequence[Claim]) -> bool:
    precise, rough = entries_in(exact), entries_in(rounded)
    if any(map(may_be_rounded, precise)) or not any(map(may_be_rounded, rough)):
        return False
    return all(
        one.value == other.value or abs(float(one.value) - float(other.value)) <= other.unit
        for one, other in zip(precise, rough, strict=True)
    )


def discord(earlier: Claim, last: Claim) -> float:
    """Return the gap between two sides as a share of their size, or 0 within their rounding."""
    pairs = list(zip(earlier.entries, last.entries, strict=True))
    values = [(float(one.value), float(other.value)) for one, other in pairs]
    if not all(isfinite(x) for pair in values for x in pair):
        return 0
    scales = [1, 0.01] if last.key == "variance_ratio" else [1.0]  # the % may come late
    before, after = max(values, key=lambda pair: abs(pair[0]))
    if last.key in _RESCALED and before and after:
        scales.append(after / before)
    units = [max(map(_rounding, side)) for side in zip(*pairs, strict=True)]
    size = max(abs(x) for _, x in values) or 1

    def gap(scale: float) -> float:
        widest = max(abs(scale * x - y) for x, y in values)
        allowed = _UNITS_APART * (abs(scale) * units[0] + units[1]) + _FLOAT_ERROR * size
        return widest / size if widest > allowed else 0

    return min(map(gap, scales))


def _rounding(entry: Written) -> float:
    if may_be_rounded(entry):
        return entry.unit
    is_long = entry.form == "integer" and abs(float(entry.value)) >= 10
    return entry.unit / 2 / _UNITS_APART if is_long else 0
