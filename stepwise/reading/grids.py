"""Delimited text and spreadsheets as rows of text cells. Nothing here knows what they mean."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from stepwise import limits
from stepwise.errors import InputError
from stepwise.reading.cells import text_of
from stepwise.reading.files import read_bytes
from stepwise.reading.places import excerpt
from stepwise.reading.tokens import plain

SPREADSHEET_ENDINGS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

_DELIMITERS = [",", ";", "\t", "|", " "]
_HEADER_LINES = 40
_SAMPLE_LINES = 30
_SAMPLE_LINE_LENGTH = 1_000


class Row(NamedTuple):
    number: int  # from 1, as an editor or a spreadsheet shows it
    cells: list[str]  # stripped


def grid_of_text(text: str) -> list[Row]:
    """The rows that are not empty."""
    import clevercsv

    lines = text.translate({0xFF0C: ",", 0xFF1B: ";", 0x3000: " ", 0: "\ufffd"}).split("\n")
    declared = lines[0].strip('"')[4:] if lines[0].lstrip('"').startswith("sep=") else ""
    if declared:
        lines[0] = ""
    elif _is_decimal_column(lines):
        return grid_of_lines(lines, ";")
    last_lines = islice(filter(str.strip, reversed(lines)), _SAMPLE_LINES)
    sample = "\n".join(line.strip(" ")[:_SAMPLE_LINE_LENGTH] for line in last_lines)
    sample = sample.encode(errors="replace").decode()  # an argument may hold undecodable bytes
    dialect = clevercsv.Detector().detect(sample, delimiters=list(declared) or _DELIMITERS)
    if dialect is None:
        raise InputError("The columns cannot be told apart. Separate them with commas or tabs.")
    delimiter = dialect.delimiter or "\t"
    check_cell_count(text.count(delimiter) if delimiter != " " else len(lines))
    return grid_of_lines(lines, delimiter, "'" if dialect.quotechar == "'" else '"')


def _is_decimal_column(lines: list[str]) -> bool:
    """Whether lines such as 1,5 are one column with decimal commas, and not two of integers."""
    heading, *values = list(filter(None, map(str.strip, lines))) or [""]
    is_headed = heading[:1].isalpha() and not set(heading) & set(",;\t|")
    values = values if is_headed else [heading, *values]
    if not all(re.fullmatch(r"-?\d+(?:,\d+)?", value) for value in values):
        return False
    pairs = [value for value in values if "," in value]
    if any(re.match(r"-0,|.*,0\d", pair) for pair in pairs):
        return True
    if is_headed and pairs and pairs == values:
        raise InputError(
            '"%(text)s" is ambiguous: under one heading it may be a decimal or two numbers. Write '
            "decimals with a point, or give both columns a name.",
            text=excerpt(pairs[0]),
        )
    return is_headed and bool(pairs)


def grid_by_header(text: str, likeness: Callable[[Row], int]) -> tuple[list[Row], str]:
    """The rows and their delimiter, which only the header shows if cells are full of commas."""
    lines = text.replace("\0", "\ufffd").split("\n")

    def fit(delimiter: str) -> int:
        with suppress(InputError):
            return max(map(likeness, grid_of_lines(lines[:_HEADER_LINES], delimiter)), default=0)
        return 0

    delimiter = max(",;\t|，；", key=fit)
    return grid_of_lines(lines, delimiter), delimiter


def grid_of_lines(lines: Iterable[str], delimiter: str, quote: str = '"') -> list[Row]:
    reader = csv.reader(
        (line.strip(" ") + "\n" for line in lines),
        delimiter=delimiter,
        quotechar=quote,
        skipinitialspace=True,
    )
    try:
        return _grid((reader.line_num, cells) for cells in reader)
    except csv.Error:
        raise InputError(
            "Row %(row)s has a cell that is too long. Look for a quote that is never closed.",
            row=reader.line_num,
        ) from None


def grids_of_spreadsheet(path: Path) -> dict[str, list[Row]]:
    """The visible sheets that are not empty, by name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    grids = {}
    try:
        workbook = CalamineWorkbook.from_filelike(_unpackable(path))
        for about in workbook.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                last_row, last_column = sheet.end or (0, 0)
                check_cell_count((last_row + 1) * (last_column + 1))
                rows = sheet.to_python(skip_empty_area=False)
                grids[about.name] = _grid(enumerate((list(map(_shown, r)) for r in rows), start=1))
    except CalamineError:
        raise InputError(
            "This is not a spreadsheet that can be read. Save it again, as XLSX or CSV."
        ) from None
    return {name: grid for name, grid in grids.items() if grid}


def _unpackable(path: Path) -> io.BytesIO:
    from zipfile import BadZipFile, ZipFile

    file = io.BytesIO(read_bytes(path))
    with suppress(BadZipFile, NotImplementedError, UnicodeDecodeError), ZipFile(file) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
            raise InputError(
                "Unpacked, a spreadsheet may have at most %(limit)s MB. Save the data as CSV.",
                limit=limits.UNPACKED_BYTES // 10**6,
            )
    file.seek(0)
    return file


def name_key(name: str) -> str:
    """What stays of a column's name when letter case, width and spacing are set aside."""
    return " ".join(plain(normalize("NFC", name)).casefold().replace("_", " ").split())


def check_cell_count(count: int) -> None:
    if count > limits.CELLS:
        raise InputError(
            "The data may have at most %(limit)s cells. Keep fewer samples or features.",
            limit=f"{limits.CELLS:,}",
        )


def _shown(cell: object) -> str:
    """Spreadsheets show 15 digits: what they store beyond that is rounding noise."""
    return f"{cell:.15g}" if isinstance(cell, float) else text_of(cell)


def _grid(rows: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    grid = []
    count = 0
    for number, written in rows:
        count += len(written)
        check_cell_count(count)
        cells = list(map(str.strip, written))
        if any(cells):
            grid.append(Row(number, cells))
    return grid
