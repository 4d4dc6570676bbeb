"""The signs and lengths that a student may choose at each step."""

from collections.abc import Sequence
from math import hypot
from operator import mul

ANY_LENGTH = ("raw_eigenvectors", "direction", "characteristic_polynomial")
# Each item of these belongs to an eigenvector, and turns with it.
ALONG_AXES = (
    *("raw_eigenvectors", "eigenvectors", "singular_vectors", "coefficients"),
    *("projection", "loadings", "new_projection"),
)
SIGNED = (*ALONG_AXES, "direction")
VECTORS = ("raw_eigenvectors", "eigenvectors")
BY_AXIS = ("eigenvalues", *VECTORS)


def aligned(key: str, values: Sequence[float], target: Sequence[float]) -> list[float]:
    """The values in the sign and length, of those that the step allows, nearest to the target."""
    product, scale = sum(map(mul, target, values)), 1.0
    if key == "characteristic_polynomial":
        scale = target[0] / values[0]
    elif key in ANY_LENGTH and product:
        scale = product / hypot(*values) ** 2
    elif (key in SIGNED or key == "threshold") and product < 0:
        scale = -1.0
    return [scale * value for value in values]
