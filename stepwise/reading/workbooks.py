"""The cells of a workbook's sheets. Their extent is checked first: loading fills in every gap."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from zipfile import BadZipFile, ZipFile
from zlib import error as DamagedData

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from stepwise import limits
from stepwise.errors import InputError
from stepwise.reading.cells import check_cell_count, text_of
from stepwise.reading.files import read_bytes

_BLOCK_BYTES = 1 << 22
_FILLED_CELL = rb'<c r="%s"[^>/]*>\s*<[vif]'


def sheets_of(path: Path) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """The name and the rows, from A1 on, of each visible sheet."""
    content = read_bytes(path)
    if refusal := _excess(content):
        raise refusal
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about in workbook.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                if sheet.start and sheet.end:
                    check_cell_count((sheet.end[0] + 1) * (sheet.end[1] + 1))
                    margin = [""] * sheet.start[1]
                    yield about.name, ([*margin, *map(_shown, row)] for row in sheet.iter_rows())
    except CalamineError:
        raise InputError(
            "This is not a spreadsheet that can be read. Save it again, as XLSX or CSV."
        ) from None


@lru_cache(maxsize=1 << 16, typed=True)
def _shown(cell: object) -> str:
    """Spreadsheets show 15 digits: what they store beyond that is rounding noise."""
    return f"{cell:z.15g}" if isinstance(cell, float) else text_of(cell)


def _excess(content: bytes) -> InputError | None:
    """What is no sound archive is either in the old format, or is refused when it is loaded."""
    with (
        suppress(BadZipFile, DamagedData, EOFError, OSError, RuntimeError, ValueError),
        ZipFile(io.BytesIO(content)) as archive,
    ):
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
            return InputError(
                "Unpacked, a spreadsheet may have at most %(limit)s MB. Save the data as CSV.",
                limit=limits.UNPACKED_BYTES // 10**6,
            )
        if any(extent > limits.CELLS for extent in _extents(archive)):
            return InputError(
                "A sheet may have at most %(limit)s cells, counted from A1 to its last value. "
                "Delete stray cells, or keep fewer samples or features.",
                limit=f"{limits.CELLS:,}",
            )
    return None


def _extents(archive: ZipFile) -> Iterator[int]:
    for name in archive.namelist():
        if name == "content.xml" or name.startswith("xl/worksheets/"):
            with archive.open(name) as part:
                blocks = iter(partial(part.read, _BLOCK_BYTES), b"")
                yield from (_ods_extents if name == "content.xml" else _xlsx_extents)(blocks)


def _xlsx_extents(blocks: Iterable[bytes]) -> Iterator[int]:
    """How many cells the sheet has at least, after each block of its XML."""
    values = width = 0
    for block in blocks:
        values += block.count(b"</v>")
        yield values
        if last := re.match(rb"(?s).*" + _FILLED_CELL % rb"[A-Z]{1,3}(\d{1,9})", block):
            columns = set(re.findall(_FILLED_CELL % rb"([A-Z]{1,3})\d+", block))
            width = max(width, *map(_column_number, columns))
            yield int(last[1]) * width


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(letters[::-1]))


def _ods_extents(blocks: Iterable[bytes]) -> Iterator[int]:
    """How many cells a sheet has at least, after each row that holds a value."""
    height = width = 0
    for block in blocks:
        for row in block.split(b"</table:table-row>")[:-1]:
            if b"<table:table " in row:
                height = width = 0
            height += 1 + _repeats(b"rows", row.rpartition(b"<table:table ")[2])
            if (last := row.rfind(b"office:value-type")) >= 0:
                filled = row[max(row.rfind(b"<table:table-row"), 0) : row.find(b">", last)]
                width = max(
                    width, filled.count(b"<table:table-cell") + _repeats(b"columns", filled)
                )
                yield height * width


def _repeats(axis: bytes, xml: bytes) -> int:
    return sum(int(count) - 1 for count in re.findall(axis + rb'-repeated="(\d{1,18})"', xml))
