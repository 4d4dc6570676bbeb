"""The values that a work writes: each on its own, and those that form a list or a table."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import groupby, pairwise
from typing import NamedTuple

from stepwise.checking.working.chains import Cells, Chain, flat, shape_of
from stepwise.syntax.trees.intervals import Interval

LONGEST_GROUP = 60


class Mention(NamedTuple):
    entries: tuple[Interval, ...]
    owners: tuple[Chain, ...]  # for each entry, the chain that writes it
    width: int = 1

    @staticmethod
    def of(chain: Chain, cells: Cells) -> "Mention":
        entries = tuple(flat(cells))
        return Mention(entries, (chain,) * len(entries), len(cells[0]))

    @staticmethod
    def gathered(chains: Sequence[Chain]) -> "Mention":
        """Return the chains' values as the rows of one."""
        pairs = [(entry, chain) for chain in chains for entry in chain.entries]
        entries, owners = zip(*pairs, strict=True)
        return Mention(entries, owners, len(entries) // len(chains))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.entries) // self.width, self.width

    @property
    def chains(self) -> list[Chain]:
        return list(dict.fromkeys(self.owners))

    @property
    def middles(self) -> list[float]:
        return [entry.middle for entry in self.entries]

    @property
    def label(self) -> str:
        """The number in a vector's name, counted from 0."""
        heads = self.owners[0].heads
        number = heads[0].subscript if heads and self.width == 1 else ""
        return str(int(number) - 1) if len(number) == 1 and number in "123456789" else ""

    def part(self, places: slice, width: int = 1) -> "Mention":
        return Mention(self.entries[places], self.owners[places], width)

    def columns(self) -> list["Mention"]:
        return [self.part(slice(j, None, self.width)) for j in range(self.width)]

    def transposed(self) -> "Mention":
        columns = self.columns()
        entries, owners = (
            sum(parts, ()) for parts in zip(*(column[:2] for column in columns), strict=True)
        )
        return Mention(entries, owners, self.shape[0])

    def rows(self) -> list["Mention"]:
        starts = range(0, len(self.entries), self.width)
        return [self.part(slice(start, start + self.width)) for start in starts]

    def diagonal(self) -> "Mention | None":
        height, width = self.shape
        places = range(0, min(height, width) * (width + 1), width + 1)
        are_zero = (x.middle == 0 for at, x in enumerate(self.entries) if at not in places)
        is_diagonal = len(places) > 1 and all(are_zero)
        return self.part(slice(0, places.stop, places.step)) if is_diagonal else None


class Pin(IntEnum):
    """What ties a value to a quantity, and so whether it can be called wrong."""

    VALUE = 0  # only that it is near the right one
    WORDS = 1  # the words around it, or its likeness to the right one
    SYMBOL = 2  # a usual symbol, or agreement in all but an entry or two
    KEY = 3  # the quantity's own name, as an answer sheet has it


class Found(NamedTuple):
    """A mention, and what it is taken to be."""

    key: str
    mention: Mention
    pin: Pin
    item: int | None = None  # None for a whole list, or where it is still open
    positions: tuple[int, ...] = ()
    label: str = ""  # the subscript of its name
    says_unit: bool = False

    @property
    def chain(self) -> Chain:
        return self.mention.owners[0]


def groups_in(chains: Sequence[Chain]) -> Iterator[Mention]:
    members = [c for c in chains if c.values and shape_of(c.cells)[1] == 1 and not c.unknown]
    members = [
        c for c, following in pairwise([*members, None]) if c and _may_be_listed(c, following)
    ]
    groups = dict.fromkeys(map(tuple, (*_rows(members), *_columns(members), *_families(members))))
    for group in groups:
        for _, alike in groupby(group, key=lambda chain: len(chain.cells)):
            if 1 < len(run := list(alike)) <= LONGEST_GROUP and not _counts_up(run):
                yield Mention.gathered(run)
    yield from _tables(members)


def _may_be_listed(chain: Chain, following: Chain | None) -> bool:
    """Return False for a whole number that stands alone among words."""
    is_first = bool(
        following and following.statement.is_listed and following.place == chain.place + 1
    )
    return chain.is_asserted or not chain.statement.lead or chain.statement.is_listed or is_first


def _counts_up(chains: Sequence[Chain]) -> bool:
    """Return whether the values only number the rows or columns of a table."""
    are_bare = all(chain.is_number and not chain.sides[1:] for chain in chains)
    return (
        are_bare
        and len(chains) > 3
        and all(c.entries[0].middle == at for at, c in enumerate(chains, 1))
    )


def _tables(chains: Sequence[Chain]) -> Iterator[Mention]:
    """Yield the last few columns of each block of bare numbers, as a matrix."""
    for block in _blocks([chain for chain in chains if chain.is_number and not chain.sides[1:]]):
        for _, alike in groupby(block, key=len):
            rows = list(alike)
            count = len(rows[0]) if 1 < len(rows) <= LONGEST_GROUP else 0
            for width in range(max(count - 2, 2), count + 1):
                table = Mention.gathered([chain for row in rows for chain in row[-width:]])
                yield table._replace(width=width)


def _by_row(chains: Sequence[Chain]) -> list[list[Chain]]:
    return [list(row) for _, row in groupby(chains, key=lambda chain: chain.statement.row)]


def _rows(chains: Sequence[Chain]) -> Iterator[list[Chain]]:
    """Yield each row's values, and those of a list that runs over several rows."""
    for block in _blocks(chains):
        for row in block:
            yield row
            yield [chain for chain in row if chain.cells[1:]]
            yield [chain for chain in row if chain.sides[1:]]
        yield [chain for row in block for chain in row]


def _blocks(chains: Sequence[Chain]) -> list[list[list[Chain]]]:
    """Return the runs of rows that follow each other."""
    blocks: list[list[list[Chain]]] = []
    for row in _by_row(chains):
        if not blocks or row[0].statement.row > blocks[-1][-1][0].statement.row + 1:
            blocks.append([])
        blocks[-1].append(row)
    return blocks


def _columns(chains: Sequence[Chain]) -> Iterator[list[Chain]]:
    """Yield the columns of each block. They count from the right, as labels are on the left."""
    for block in _blocks(chains):
        for place in range(1, min(max(map(len, block)), LONGEST_GROUP) + 1):
            yield [row[-place] for row in block if len(row) >= place]


def _families(chains: Sequence[Chain]) -> Iterator[list[Chain]]:
    """Yield the values whose names differ only in their numbers, such as y₁, y₂ and y₃."""
    families: defaultdict[object, list[Chain]] = defaultdict(list)
    for chain in chains:
        if chain.sides[1:] and (pattern := chain.pattern):
            families[pattern, len(chain.cells)].append(chain)
    yield from families.values()
