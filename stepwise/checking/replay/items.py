"""Any quantity as a list of items, each a flat list of numbers, and a claim read against it."""

from collections.abc import Iterator, Sequence
from math import isclose
from typing import Any, NamedTuple

from stepwise.core.quantities import LISTS, Shape
from stepwise.core.steps import OnDemand, for_each
from stepwise.core.work import Claim, Written
from stepwise.numbers import Matrix, Polynomial, Real, entries_in

Entries = tuple[Written | None, ...]
Reading = dict[int, Entries]  # what a claim says of each item


class Item(NamedTuple):
    shape: tuple[int, int]
    entries: Sequence[Real]
    floats: list[float]

    def twins(self) -> list[tuple[int, ...]]:
        """The positions, with those together that a symmetric matrix has written twice."""
        (height, width), values = self.shape, self.floats
        places = range(len(values))
        mirror = [p % width * width + p // width if height == width else p for p in places]
        if not all(isclose(values[p], values[mirror[p]]) for p in places):
            mirror = list(places)
        return [(p,) if mirror[p] == p else (p, mirror[p]) for p in places if p <= mirror[p]]


def _item(value: Real | Polynomial | Matrix) -> Item:
    entries = entries_in(value)
    shape = value.shape if isinstance(value, Matrix) else (len(entries), 1)
    return Item(shape, entries, list(map(float, entries)))


def items_of(value: Any, shape: Shape) -> Sequence[Item]:
    return for_each(_item, value if shape in LISTS else [value])


def with_item(value: Any, shape: Shape, index: int, entries: Sequence[Real | None]) -> Any:
    """The quantity with one item's entries replaced, except where they are None."""
    if shape in LISTS and index >= len(value):
        return value
    if shape not in LISTS:
        return merged(value, entries)
    return OnDemand(len(value), lambda i: merged(value[i], entries) if i == index else value[i])


def with_one_at(vector: Matrix, position: int | None) -> Matrix:
    """Return the vector as it is, or scaled so that this one of its non-zero entries is 1."""
    if position is None:
        return vector
    return vector / [entry for entry in vector.entries() if entry][position]


def merged(old: Real | Polynomial | Matrix, entries: Sequence[Real | None]) -> object:
    mixed = [own if new is None else new for own, new in zip(entries_in(old), entries, strict=True)]
    if isinstance(old, Matrix):
        return Matrix.of(mixed[i : i + old.width] for i in range(0, len(mixed), old.width))
    return Polynomial(mixed) if isinstance(old, Polynomial) else mixed[0]


def readings(
    claim: Claim, shape: Shape, size: tuple[int, int], samples_in_rows: bool
) -> Iterator[Reading]:
    """The ways in which the claim fits items of this size, the likeliest first."""
    rows, length = claim.rows, size[0] * size[1]
    columns = tuple(zip(*rows, strict=True))
    flat = rows[0] if len(rows) == 1 else columns[0] if len(columns) == 1 else None
    index = claim.number or 0

    if claim.positions:
        if max(claim.positions) < length:
            yield {index: _placed(claim.entries, claim.positions, length)}
    elif shape in ("matrix", "matrices", "samples"):
        layouts = (
            (rows,) if shape != "samples" else (rows, columns)[:: 1 if samples_in_rows else -1]
        )
        for layout in layouts:
            if (len(layout), len(layout[0])) == size:
                yield {index: tuple(entry for row in layout for entry in row)}
    elif shape not in LISTS or claim.number is not None:
        if flat and len(flat) == length:
            yield {index: flat}
    elif shape == "numbers":
        if flat:
            yield {i: (entry,) for i, entry in enumerate(flat)}
    else:
        for layout in (rows, columns):
            if len(layout[0]) == length:
                yield dict(enumerate(layout))


def _placed(entries: Sequence[Written], positions: Sequence[int], length: int) -> Entries:
    return tuple(map(dict(zip(positions, entries, strict=True)).get, range(length)))
