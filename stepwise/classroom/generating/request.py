"""What kind of problems a lecturer asks for. `--help` reads this, so it imports nothing heavy."""

from collections.abc import Mapping
from typing import NamedTuple

NUMBERS = ("rational", "integer", "radical")

# Each teaching case, and the methods that can show it.
CASES = {
    "repeated": ("pca", "klt", "eigen"),
    "zero": ("pca", "lda", "klt", "eigen"),
    "singular": ("lda",),
    "disagree": ("pca", "lda"),
}


class Limits(NamedTuple):
    """The largest size of a data entry, and of each part of a number that the solution logs."""

    entry: int = 9
    numerator: int = 999
    denominator: int = 200
    radicand: int = 200
    eigenvalue: int = 200  # its numerator and its denominator


class Request(NamedTuple):
    method: str
    seed: int
    features: int
    size: int
    classes: int  # 1 for a problem with no labels
    numbers: str
    case: str | None
    limits: Limits
    options: Mapping[str, object]  # the conventions, as in a problem file

    @property
    def freedom(self) -> int:
        """How many directions the samples can span, once their means are taken off."""
        if self.method == "eigen":
            return self.size
        if self.method == "lda" or self.options.get("matrix") == "within":
            return self.size - self.classes
        is_raw = self.options.get("matrix") == "autocorrelation"
        return self.size - (not is_raw and self.options.get("center_kernel") is not False)

    @property
    def usual_rank(self) -> int:
        """How many eigenvalues are not zero, unless the case makes one more of them so."""
        if self.method == "lda":
            return min(self.features, self.classes - 1)
        is_lifted = self.options.get("kernel") == "poly"
        return min(self.freedom, self.features * (2 if is_lifted else 1))

    @property
    def rank(self) -> int:
        return self.usual_rank - (self.case == "zero")


def usual_limits(method: str) -> Limits:
    """A polynomial kernel squares the data twice, so its numbers are larger from the start."""
    return Limits(numerator=19_999, eigenvalue=500) if method == "kpca" else Limits()
