"""The signs and lengths that a student may choose at each step."""

from collections.abc import Sequence
from math import hypot
from operator import mul

from stepwise.core.quantities import Freedom
from stepwise.core.registry import QUANTITIES, is_basis


class _Having:
    """The keys of the quantities that have any of some freedoms."""

    def __init__(self, freedoms: Freedom) -> None:
        self._freedoms = {each for each in map(Freedom, range(8)) if each & freedoms}

    def __contains__(self, key: str) -> bool:
        return key in QUANTITIES and QUANTITIES[key].freedom in self._freedoms


ANY_LENGTH = _Having(Freedom.LENGTH)
ALONG_AXES = _Having(Freedom.AXIS)
SIGNED = _Having(Freedom.AXIS | Freedom.SIGN)
VECTORS = ("raw_eigenvectors", "eigenvectors")
BY_AXIS = ("eigenvalues", *VECTORS)


def is_side(key: str) -> bool:
    """Return whether it is a basis of singular vectors, and not of eigenvectors."""
    return is_basis(key) and key not in VECTORS


def aligned(key: str, values: Sequence[float], target: Sequence[float]) -> list[float]:
    """Return the values with the allowed sign and length that are nearest to the target."""
    product, scale = sum(map(mul, target, values)), 1.0
    if key == "characteristic_polynomial":
        scale = target[0] / values[0]
    elif key in ANY_LENGTH and product:
        scale = product / hypot(*values) ** 2
    elif (key in SIGNED or key == "threshold") and product < 0:
        scale = -1.0
    return [scale * value for value in values]
