"""A workbook's sheets as grids, with what the cells' values alone do not show."""

import io
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from stepwise.core.errors import InputError, Message
from stepwise.core.places import listing
from stepwise.reading.cells import check_cell_count, is_number, text_of
from stepwise.reading.tables.formats.sheet_xml import Marks, check_extents, marks_of
from stepwise.reading.tables.grids import Grid, Row, filled_rows
from stepwise.reading.tables.layout import no_data
from stepwise.reading.tables.options import TableOptions


class Sheet(NamedTuple):
    name: str
    rows: list[Row]
    marks: Marks | None  # the binary formats do not tell


def sheets_of(content: bytes, wanted: str | None = None) -> Iterator[Sheet]:
    """Yield the visible sheets that are not empty, or the one with the wanted name or number."""
    check_extents(content)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        every = workbook.sheet_names
        names = [s.name for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if wanted is not None:
            names = [name for name in every if name.casefold() == wanted.casefold()]
            names = names or [name for at, name in enumerate(every, 1) if str(at) == wanted]
            if not names:
                raise InputError(
                    "There is no such sheet. The sheets are: %(all)s.", all=listing(every)
                )
        for name in names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            check_cell_count((sheet.end[0] + 1) * (sheet.end[1] + 1) if sheet.end else 0)
            cells: Any = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            rows = {
                number: [c.value if isinstance(c, CellError) else _shown(c) for c in row]
                for number, row in enumerate(cells, 1)
            }
            marks = marks_of(content, every.index(name))
            for row, column in marks.bare_formulas if marks else ():
                shown = rows.setdefault(row, [])
                shown += [""] * (column - len(shown))
                shown[column - 1] = "=…"
            if filled := list(filled_rows(sorted(rows.items()))):
                yield Sheet(name, filled, marks)
    except CalamineError:
        raise InputError(
            "This is not a spreadsheet that can be read. Save it again, as XLSX or CSV."
        ) from None


def grid_of_workbook(content: bytes, options: TableOptions) -> Grid:
    """Return the sheet that the options name, or else the first that holds rows of numbers."""
    if not (sheets := list(sheets_of(content, options.sheet))):
        raise no_data()
    name, rows, marks = max(
        sheets, key=lambda s: sum(any(map(is_number, row.cells)) for row in s.rows[-20:]) > 1
    )
    notes = [Message('The data is that of the sheet "%(name)s".', name=name)] * (len(sheets) > 1)
    if marks is None:
        if options.hidden == "skip":
            raise InputError("This format does not tell which rows are hidden. Save it as XLSX.")
        return Grid(rows, notes=(*notes, Message("Any hidden rows and columns are read too.")))
    columns = {at for at in marks.hidden_columns if any(row.cell(at - 1) for row in rows)}
    hidden = [str(row.number) for row in rows if row.number in marks.hidden_rows]
    where = {"rows": listing(hidden) or "–", "columns": listing(map(str, sorted(columns))) or "–"}
    if not hidden and not columns:
        return Grid(rows, notes=tuple(notes))
    if options.hidden is None:
        raise InputError(
            "The sheet has hidden cells (rows: %(rows)s; columns: %(columns)s). "
            "Read them: --hidden read; leave them out: --hidden skip.",
            **where,
        )
    note = Message("Hidden cells are read too (rows: %(rows)s; columns: %(columns)s).", **where)
    if options.hidden == "skip":
        note = Message("Hidden cells are left out (rows: %(rows)s; columns: %(columns)s).", **where)
        shown = (row for row in rows if row.number not in marks.hidden_rows)
        cut = (
            (r.number, [c for at, c in enumerate(r.cells, 1) if at not in columns]) for r in shown
        )
        rows = list(filled_rows(cut))
    return Grid(rows, notes=(*notes, note))


@lru_cache(maxsize=1 << 16, typed=True)
def _shown(cell: object) -> str:
    """Return the cell as a spreadsheet shows it, with 15 digits. Any more are rounding noise."""
    return f"{cell:z.15g}" if isinstance(cell, float) else text_of(cell)
