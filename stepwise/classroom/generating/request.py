"""What kind of problems a lecturer asks for. `--help` reads this, so it imports nothing heavy."""

from collections.abc import Mapping
from typing import NamedTuple

from stepwise.core.method import Method, loaded

NUMBERS = ("rational", "integer", "radical")

CASES = ("repeated", "zero", "singular", "disagree", "overlap")


class Limits(NamedTuple):
    """The largest size of a data entry, and of each part of a number that the solution logs."""

    entry: int = 9
    numerator: int = 999
    denominator: int = 200
    radicand: int = 200
    eigenvalue: int = 200  # its numerator and its denominator


class Request(NamedTuple):
    method: Method
    seed: int
    features: int
    size: int
    classes: int  # 1 for a problem with no labels
    numbers: str
    case: str | None
    limits: Limits
    options: Mapping[str, object]  # the conventions, as in a problem file
    rank: int = 0  # how many eigenvalues are not zero

    @property
    def pairs_samples(self) -> bool:
        return loaded(self.method.recipe).pairs_samples(self.options, self.size, self.features)
