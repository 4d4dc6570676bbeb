"""What kind of problems a lecturer asks for."""

from collections.abc import Mapping
from typing import Literal, NamedTuple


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
    classes: int  # 1 for a method that uses no labels
    numbers: Literal["rational", "integer", "radical"]
    case: Literal["repeated", "zero", "singular", "disagree"] | None
    limits: Limits
    options: Mapping[str, object]  # the conventions, as in a problem file


def usual_limits(method: str) -> Limits:
    """A polynomial kernel squares the data twice, so its numbers are larger from the start."""
    return Limits(numerator=19_999, eigenvalue=500) if method == "kpca" else Limits()
