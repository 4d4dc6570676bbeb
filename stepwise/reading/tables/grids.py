"""Delimited text as rows of cells. Nothing here knows what the cells mean."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress, islice
from typing import Any, NamedTuple

from stepwise.core.errors import InputError, Message
from stepwise.core.places import excerpt
from stepwise.reading.cells import check_cell_count, is_missing

SPREADSHEET_ENDINGS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

_COMMENT = re.compile(r"[#%]+(?: |$)|//")
_DITTO = "〃"
_SURVEYED_LINES = 300
# Each delimiter, with the gaps that stand for it. Of those that fit equally well, the first wins.
_DELIMITERS = [
    (";", "；"),
    ("\t", r" *\t *|(?<![ ,])  +(?![ ,])"),
    ("\t", "\t"),
    ("\t", r" *\t[\t ]*|  +"),
    ("|", "|"),
    (",", ","),
    (",", "，"),
    (" ", "[\t\u3000]"),
]


class Row(NamedTuple):
    number: int  # from 1, as an editor or a spreadsheet shows it
    cells: Sequence[Any]  # stripped text, or a data frame's values
    name: str = ""  # in a data frame's index

    @property
    def filled(self) -> list[str]:
        cells = (cell for cell in self.cells if isinstance(cell, str) or not is_missing(cell))
        return list(filter(None, map(str, (self.name, *cells))))

    @property
    def is_comment(self) -> bool:
        return isinstance(first := self.cells[0], str) and _COMMENT.match(first) is not None

    @property
    def cited(self) -> dict[str, object]:
        return {"row": self.number, "text": excerpt(" ".join(self.filled))}

    def cell(self, column: int) -> Any:
        return self.cells[column] if column < len(self.cells) else ""

    def fitted(self, width: int) -> "Row":
        if any(self.cells[width:]):
            raise InputError(
                "Row %(row)s has more cells than the table has columns. Put quotes around any "
                "value that has a comma or a semicolon.",
                row=self.number,
            )
        if len(self.cells) == width:
            return self
        return self._replace(cells=[*map(self.cell, range(width))])


class Grid(NamedTuple):
    rows: list[Row]  # none is empty
    delimiter: str = ""
    headings: tuple[str, ...] = ()  # where the format declares them
    nominal: tuple[int, ...] = ()  # the columns that it declares to hold no measurements
    notes: tuple[Message, ...] = ()

    def without_margin(self) -> "Grid":
        """Return the grid without the columns that are empty in all rows but titles."""
        wide = [row for row in self.rows if len(row.cells) - row.cells.count("") > 1] or self.rows
        width = max(len(row.cells) for row in wide)
        empty = {at for at in range(width) if not any(row.cell(at) for row in wide)}
        cut = ([c for at, c in enumerate(row.cells) if c or at not in empty] for row in self.rows)
        return (
            self._replace(rows=[*map(Row, (r.number for r in self.rows), cut)]) if empty else self
        )


def _regularity(rows: list[Row]) -> tuple[int, bool, int]:
    """Return how many rows with digits share a width, if any header has it, and the decimals."""
    split = [r.cells for r in rows if (r.cells[1:] or "," in r.cells[0]) and not r.is_comment]
    has_digits = [bool(cells[1:] and re.search(r"\d", "".join(cells))) for cells in split]
    widths = Counter(map(len, compress(split, has_digits)))
    width, count = max(widths.items(), key=lambda pair: pair[::-1], default=(0, 0))
    above = split[: has_digits.index(True) if count else 0][-1:]
    decimals = (
        re.fullmatch(r"[-\d ,.]*[.,]\d+", cell)
        for cells in split
        if cells[1:]
        for cell in cells[:20]
    )
    return count, all(len(cells) == width for cells in above), sum(map(bool, decimals))


def grid_of_text(text: str, fit: Callable[[list[Row]], Any] | None = None) -> Grid:
    """Split the text at the delimiter under which its opening rows are most regular, or `fit`."""
    check_cell_count(text.count("\n"))
    ways = [(sign, sign) for sign in ",;\t|，；"] if fit else _DELIMITERS
    if declared := re.match(r'"?sep=([^"\n])"?', text):
        text, ways = text[declared.end() :], [(declared[1], declared[1])]
    lines = islice(re.finditer(r"(.{1,1000}).*", text), _SURVEYED_LINES)
    surveyed = "\n".join(line[0] if fit else line[1] for line in lines)[:100_000]
    delimiter, gap = max(ways, key=lambda way: (fit or _regularity)(_split(surveyed, *way)))
    if delimiter not in "\t " and '"' not in text:  # refuse early if cells are easy to count
        check_cell_count(text.count(delimiter))
    return Grid(_split(text, delimiter, gap), delimiter)


def _split(text: str, delimiter: str, gap: str) -> list[Row]:
    if gap != delimiter and delimiter in "\t ":
        text = re.sub(r"\n +| +(?=\n)", lambda found: found[0].strip(" "), text.strip(" "))
    text = re.sub(gap, delimiter, text) if gap != delimiter else text
    ends = re.escape(delimiter) + r"\n"
    has_single_quotes = "'" in text and re.search(f"(?<![^{ends}]) *'[^'\n]*'(?![^{ends}])", text)
    quote = "'" if has_single_quotes else '"'
    if delimiter == "|":  # Markdown's emphasis
        text = re.sub(r"\| *+(\*\*|[`$])([^|\n]+?)\1(?= *\|)", r"|\2", text)
    if quote in text:  # one that opens no quoted cell would swallow the rows below it
        inside, end = f"(?:[^{quote}]|{quote}{quote})*+", f" *+(?![^{ends}])"
        quoted = f"{quote}(?:(?!{end}){inside}|{inside}(?<![{ends}])){quote}{end}"
        stray = f"(?<![^{ends}])(?:( *+{quoted})| *+{quote}({end})?)"
        text = re.sub(stray, lambda found: found[1] or ("”" if found[2] is None else _DITTO), text)
    lines = (line[0].replace("\0", "\ufffd") for line in re.finditer(r".*\n?", text))
    reader = csv.reader(lines, delimiter=delimiter, quotechar=quote, skipinitialspace=True)
    try:
        return list(filled_rows((reader.line_num, cells) for cells in reader))
    except csv.Error:
        raise InputError("Row %(row)s has a cell that is too long.", row=reader.line_num) from None


def filled_rows(rows: Iterable[tuple[int, Sequence[str]]]) -> Iterator[Row]:
    """Yield the rows that hold more than a drawn line, with their ditto marks filled in."""
    stripped = lru_cache(maxsize=1 << 16)(str.strip)  # so that a repeated value is stored once
    above: list[str] = []
    count = 0
    for number, written in rows:
        check_cell_count(count := count + len(written))
        cells = list(map(stripped, written))
        if (_DITTO in cells or '"' in cells) and len(above) == len(cells):
            cells = [a if c in (_DITTO, '"') else c for a, c in zip(above, cells, strict=True)]
        if "".join(cells).strip("-_=:+` ") or max(map(len, cells), default=0) == 1:
            yield Row(number, above := cells)
