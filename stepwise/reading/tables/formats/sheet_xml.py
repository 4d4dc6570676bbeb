"""What only the XML of an XLSX or ODS file tells: a sheet's extent, hidden cells and formulas."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile
from zlib import error as DamagedData

from stepwise.core import limits
from stepwise.core.errors import InputError

_BLOCK_BYTES = 1 << 22
_MOST_ROWS = 1 << 20  # that a spreadsheet can have
_FILLED_CELL = rb'<c r="%s"[^>/]*>\s*<[vif]'
# A formula whose value is an empty text has been worked out.
_BARE_FORMULA = (
    rb'<c r="([A-Z]{1,3})(\d{1,7})"(?![^>]*"str")[^>]*>'
    rb"<f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>"
)
_HIDDEN = rb'hidden="(?:1|true)"|visibility="(?:collapse|filter)"'
_DAMAGE = (BadZipFile, DamagedData, EOFError, OSError, RuntimeError, LookupError, UnicodeError)


class Marks(NamedTuple):
    """A sheet's hidden rows and columns, and its formulas with no value, counted from 1."""

    hidden_rows: set[int]
    hidden_columns: set[int]
    bare_formulas: list[tuple[int, int]]  # saved without a value


def marks_of(content: bytes, sheet: int) -> Marks | None:
    with suppress(*_DAMAGE), ZipFile(io.BytesIO(content)) as archive:
        if "content.xml" in archive.namelist():
            xml = archive.read("content.xml").split(b"<table:table ")[sheet + 1]
            return Marks(_hidden(xml, b"table:table-row"), _hidden(xml, b"table:table-column"), [])
        key = re.findall(rb'sheet [^>]*?:id=("[^"]*")', archive.read("xl/workbook.xml"))[sheet]
        link = rb'<Relationship(?=[^>]* Id=%s)[^>]* Target="(?:/xl/)?([^"]*)' % re.escape(key)
        part = re.findall(link, archive.read("xl/_rels/workbook.xml.rels"))[0]
        xml = archive.read(f"xl/{part.decode()}")
        bare = re.findall(_BARE_FORMULA, xml) if b"<f" in xml else []
        formulas = [(int(row), _column_number(letters)) for letters, row in bare]
        return Marks(_hidden(xml, b"row"), _hidden(xml, b"col"), formulas)
    return None


def _hidden(xml: bytes, tag: bytes) -> set[int]:
    """Return the hidden rows or columns. An element states its place, or follows the last one."""
    hidden: set[int] = set()
    last = 0
    has_any = b"hidden=" in xml or b"visibility=" in xml
    for element in re.findall(rb"<(?:x:)?%s[ >][^>]*" % tag, xml) if has_any else ():
        stated = {name: int(value) for name, value in re.findall(rb'(\w+)="(\d{1,9})"', element)}
        first = max(stated.get(b"r") or stated.get(b"min", 0), last + 1)
        last = max(last, stated.get(b"max", first + stated.get(b"repeated", 1) - 1))
        if re.search(_HIDDEN, element):
            hidden.update(range(first, min(last, _MOST_ROWS) + 1))
    return hidden


def check_extents(content: bytes) -> None:
    """Refuse a workbook before it is loaded, which fills in every gap between its cells."""
    with suppress(*_DAMAGE), ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
            raise InputError(
                "Unpacked, a spreadsheet may have at most %(limit)s MB. Save the data as CSV.",
                limit=limits.UNPACKED_BYTES // 10**6,
            )
        if any(extent > limits.CELLS for extent in _extents(archive)):
            raise InputError(
                "A sheet may have at most %(limit)s cells, counted from A1 to its last value. "
                "Delete stray cells, or keep fewer samples or features.",
                limit=f"{limits.CELLS:,}",
            )


def _extents(archive: ZipFile) -> Iterator[int]:
    for name in archive.namelist():
        if name == "content.xml" or name.startswith("xl/worksheets/"):
            with archive.open(name) as part:
                blocks = iter(partial(part.read, _BLOCK_BYTES), b"")
                yield from (_ods_extents if name == "content.xml" else _xlsx_extents)(blocks)


def _xlsx_extents(blocks: Iterable[bytes]) -> Iterator[int]:
    """Yield lower bounds on the sheet's number of cells, after each block of its XML."""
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
    """Yield a lower bound on a sheet's number of cells, after each row that holds a value."""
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
