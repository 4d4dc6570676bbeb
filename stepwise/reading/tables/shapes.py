"""The evidence on which rows and columns get their roles: a typical entry, and known words."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from stepwise.reading.cells import is_missing, is_name, is_number, is_word
from stepwise.reading.tables.grids import Row
from stepwise.syntax.tokens import heading_key

SURVEYED_ROWS = 20
PERIOD = re.compile(r"(?:19|20)\d\d/(?:19|20)?\d\d?")  # a season or a month, and no fraction


class Shape(NamedTuple):
    width: int
    numeric: list[int]  # the columns that mostly hold numbers

    @classmethod
    def of(cls, rows: Sequence[Row], width: int = 0) -> "Shape":
        """Survey rows from top to bottom. The table has the width that holds the most numbers."""
        rows = [row for row in rows if not row.is_comment] or rows
        surveyed = [row.cells for row in rows[:: -1 - len(rows) // SURVEYED_ROWS]]
        numbers = [(len(c), at) for c in surveyed for at, cell in enumerate(c) if is_number(cell)]
        widths = Counter(length for length, _ in numbers)
        width = width or max(widths, key=lambda each: (widths[each], each), default=0)
        typical = [
            cells for cells in surveyed if len(cells) == width and any(map(is_number, cells))
        ]
        filled = [
            sum(not is_missing(cell) for cell in column) for column in zip(*typical, strict=True)
        ]
        votes = Counter(at for length, at in numbers if length == width)
        votes -= Counter(0 for cells in typical if PERIOD.fullmatch(str(cells[0])))
        return cls(width, sorted(at for at in votes if 2 * votes[at] >= filled[at]))

    def values(self, row: Row) -> list[Any]:
        return [row.cell(at) for at in self.numeric]

    def is_complete(self, row: Row) -> bool:
        return all(map(is_number, self.values(row)))

    def is_caption(self, row: Row) -> bool:
        """Return whether the row is text ("2023 marks", not "12 kg") and not shaped as an entry."""
        is_keyed = str(row.cells[0]).endswith(":") and not any(map(is_number, row.cells))
        if len(row.cells) == self.width and (row.filled[1:] or self.width == 1) and not is_keyed:
            return False
        texts = [
            is_name(c) or (is_word(c) and re.search(r"^\d.*[^\W\d]{3}", c)) for c in row.filled
        ]
        return any(texts[:1]) and 2 * sum(map(bool, texts)) > len(texts)


def counts_from(start: int, cells: Sequence[object]) -> bool:
    return all(cell == str(count) for count, cell in enumerate(cells, start))


def meaning(section: str, text: str) -> str | None:
    """Return the name of the list that has this word, in a section of `words.toml`."""
    found = _words()[section].fullmatch(heading_key(text))
    return found.lastgroup if found else None


@cache
def _words() -> dict[str, re.Pattern[str]]:
    import tomllib

    sections = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
    return {
        section: re.compile("|".join(f"(?P<{k}>{'|'.join(words)})" for k, words in lists.items()))
        for section, lists in sections.items()
    }
