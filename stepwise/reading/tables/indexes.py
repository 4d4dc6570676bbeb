"""Refuses pandas values that would be paired differently by index and by position."""

from collections.abc import Sequence
from typing import Any

from stepwise.core.errors import InputError
from stepwise.reading.tables.labels import label_of


def index_of(value: object, axis: str = "index") -> list[Any]:
    """Return the index of a series or of a data frame, and [] for any other value."""
    return list(getattr(value, axis, ())) if hasattr(value, "iloc") else []


def check_paired(name: str, value: object, index: Sequence[object]) -> None:
    """Refuse a value for each row of the data if its index disagrees with the data's `index`."""
    if _disagree(index_of(value), list(index)):
        raise InputError(
            "The index of %(name)s disagrees with that of the data, so they may be paired in two "
            "ways. Add .loc[data.index] to pair them by index, or .to_numpy() to pair them by "
            "position.",
            name=name,
        )


def check_in_class_order(name: str, value: object, classes: Sequence[str]) -> None:
    if _disagree(list(map(label_of, index_of(value))), list(classes)):
        raise InputError(
            "The index of %(name)s disagrees with the order in which the classes first appear. "
            "Give a list in that order.",
            name=name,
        )


def _disagree(first: list[Any], second: list[Any]) -> bool:
    """Return whether two indexes of one length share labels, but are not the same."""
    return len(first) == len(second) and first != second and not set(first).isdisjoint(second)
