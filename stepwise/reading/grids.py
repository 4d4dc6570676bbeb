"""Delimited text and spreadsheets as rows of text cells. Nothing here knows what they mean."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from stepwise import limits
from stepwise.errors import InputError
from stepwise.reading.cells import check_cell_count
from stepwise.reading.files import decode, read_bytes
from stepwise.reading.places import excerpt

SPREADSHEET_ENDINGS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

_DELIMITERS = [",", ";", "\t", "|", " "]
_HEADER_LINES = 40
_HEADER_LENGTH = 100_000
_EMPHASIZED_CELL = r"\| *+(\*\*|[`$])([^|\n]+?)\1(?= *\|)"
_BLOCK_OF_LINES = r"(?s).{1,1000000}[^\n]*\n?"
_SAMPLE_LINES = 30
_SAMPLE_LINE_LENGTH = 1_000


class Row(NamedTuple):
    number: int  # from 1, as an editor or a spreadsheet shows it
    cells: list[str]  # stripped

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def grid_of_text(text: str) -> list[Row]:
    """The rows that are not empty."""
    check_cell_count(text.count("\n"))
    for wide, narrow in ("，,", "；;", "\u3000 "):
        text = text.replace(wide, narrow)
    delimiters = _DELIMITERS
    if declared := re.match(r'"?sep=([^"\n])"?', text):
        text, delimiters = text[declared.end() :], [declared[1]]
    elif _is_decimal_column(text):
        return list(_delimited(text, ";"))
    return list(_delimited(text, *_dialect(text, delimiters)))


def _dialect(text: str, delimiters: list[str]) -> tuple[str, str]:
    """The delimiter and the quote, as the last lines show them. The first ones may be titles."""
    import clevercsv

    lines: list[str] = []
    end = len(text)
    while end > 0 and len(lines) < _SAMPLE_LINES:
        start = text.rfind("\n", 0, end) + 1
        if (line := text[start : min(end, start + _SAMPLE_LINE_LENGTH)].strip(" ")).strip():
            lines.append(line.replace("\0", "?"))
        end = start - 1
    sample = "\n".join(lines).encode(errors="replace").decode()  # an argument may be undecodable
    dialect = clevercsv.Detector().detect(sample, delimiters=delimiters)
    if dialect is None:
        raise InputError("The columns cannot be told apart. Separate them with commas or tabs.")
    return dialect.delimiter or "\t", "'" if dialect.quotechar == "'" else '"'


def _is_decimal_column(text: str) -> bool:
    """Whether lines such as 1,5 are one column with decimal commas, and not two of integers."""
    found = re.fullmatch(
        r"\s*+([^\W\d_][^,;\t|\n]*+\n)?\s*+((?:-?\d++(?:,\d++)?+[^\S\n]*+(?:\n\s*+|\Z))++)", text
    )
    if not found or "," not in (values := found[2]):
        return False
    if "-0," in values or re.search(r",0\d", values):
        return True
    if found[1] and not re.search(r"(?m)^[^,\n]*\d[^,\n]*$", values):
        raise InputError(
            '"%(text)s" is ambiguous: under one heading it may be a decimal or two numbers. Write '
            "decimals with a point, or give both columns a name.",
            text=excerpt(values.split(maxsplit=1)[0]),
        )
    return bool(found[1])


class ClassTable(NamedTuple):
    sheets: list[list[Row]]
    delimiter: str = ""
    encoding: str = "utf-8"


def class_table(path: Path, likeness: Callable[[Row], int]) -> ClassTable:
    """A student a row. Cells may be full of commas, so only the header shows the delimiter."""
    if path.suffix.lower() in SPREADSHEET_ENDINGS:
        return ClassTable([_of_a_class(rows) for _, rows in sheet_rows(path)])
    text, encoding = decode(read_bytes(path))
    opening = "\n".join(text[:_HEADER_LENGTH].split("\n")[:_HEADER_LINES])

    def fit(delimiter: str) -> int:
        with suppress(InputError):
            return max(map(likeness, _of_a_class(_delimited(opening, delimiter))), default=0)
        return 0

    delimiter = max(",;\t|，；", key=fit)
    return ClassTable([_of_a_class(_delimited(text, delimiter))], delimiter, encoding)


def _of_a_class(rows: Iterator[Row]) -> list[Row]:
    grid: list[Row] = []
    for row in rows:
        answers = len(row.cells) - row.cells.count("")
        if len(grid) >= limits.WORKS + _HEADER_LINES or answers > limits.WORK_LINES:
            raise InputError(
                "A class's table may have at most %(rows)s students and %(columns)s columns. "
                "Split it.",
                rows=f"{limits.WORKS:,}",
                columns=f"{limits.WORK_LINES:,}",
            )
        grid.append(row)
    return grid


def sheet_rows(path: Path) -> Iterator[tuple[str, Iterator[Row]]]:
    """The visible sheets that are not empty, with their names."""
    from stepwise.reading.workbooks import sheets_of  # its libraries are slow to import

    return ((name, _filled(enumerate(rows, start=1))) for name, rows in sheets_of(path))


def _delimited(text: str, delimiter: str, quote: str = '"') -> Iterator[Row]:
    check_cell_count(text.count("\n"))
    count = 0
    for block in _blocks(text):
        bare = re.sub(f"{quote}[^{quote}\n]*{quote}", "x", block, count=limits.CELLS)
        if delimiter == " ":
            count += len(bare.split(maxsplit=limits.CELLS))
        else:
            count += bare.count(delimiter) + bare.removesuffix("\n").count("\n") + 1
        check_cell_count(count)
    if delimiter == "|":
        text = re.sub(_EMPHASIZED_CELL, r"|\2", text)
    lines = chain.from_iterable(block.removesuffix("\n").split("\n") for block in _blocks(text))
    reader = csv.reader(
        (line.strip(" ") + "\n" for line in lines),
        delimiter=delimiter,
        quotechar=quote,
        skipinitialspace=True,
    )
    try:
        yield from _filled((reader.line_num, cells) for cells in reader)
    except csv.Error:
        raise InputError(
            "Row %(row)s has a cell that is too long. Look for a quote that is never closed.",
            row=reader.line_num,
        ) from None


def _blocks(text: str) -> Iterator[str]:
    """Whole lines, few enough at a time that a long text is never copied."""
    return (block[0].replace("\0", "\ufffd") for block in re.finditer(_BLOCK_OF_LINES, text))


def _filled(rows: Iterable[tuple[int, Sequence[str]]]) -> Iterator[Row]:
    stripped = lru_cache(maxsize=1 << 16)(str.strip)  # so that a repeated value is stored once
    for number, written in rows:
        if any(cells := list(map(stripped, written))):
            yield Row(number, cells)
