"""Tables with a student in each row: rosters, and spreadsheets of answers."""

from collections.abc import Callable
from pathlib import Path

from stepwise.core import limits
from stepwise.core.errors import InputError, Message, print_notes
from stepwise.core.places import placed
from stepwise.reading.files import decode, encoding_notes, read_bytes
from stepwise.reading.tables.grids import SPREADSHEET_ENDINGS, Grid, Row, grid_of_text
from stepwise.reading.tables.layout import Layout, Role
from stepwise.reading.tables.shapes import SURVEYED_ROWS
from stepwise.syntax.tokens import name_key

POINTS = "points possible"
_NO_STUDENTS = {POINTS, "student, test", "test student", "manual posting", "muted"}


def is_platforms_own(row: Row) -> bool:
    """Return whether a course platform has added the row to its export."""
    return not _NO_STUDENTS.isdisjoint(map(name_key, row.filled))


def read_class_table(
    path: Path, known_headings: Callable[[Row], int], lang: str
) -> tuple[list[Layout], str | None]:
    """Return each sheet that has a known header, and the encoding if that is a guess."""

    def known(row: Row) -> int:
        return known_headings(row._replace(cells=row.cells[: limits.WORK_LINES]))

    content, guess = read_bytes(path), None
    if path.suffix.lower() in SPREADSHEET_ENDINGS:
        from stepwise.reading.tables.formats.workbooks import sheets_of  # slow to import

        grids = [Grid(sheet.rows) for sheet in sheets_of(content)]
    else:  # its cells may be full of commas, so only the header shows the delimiter
        text, guess = decode(content)
        grids = [grid_of_text(text, lambda rows: max(map(known, rows[:SURVEYED_ROWS]), default=0))]
    for rows, *_ in grids:
        is_too_wide = any(row.filled[limits.WORK_LINES :] for row in rows)
        if is_too_wide or len(rows) > limits.WORKS + SURVEYED_ROWS:
            raise InputError(
                "A class's table may have at most %(rows)s students and %(columns)s columns. "
                "Split it.",
                rows=f"{limits.WORKS:,}",
                columns=f"{limits.WORK_LINES:,}",
            )
    sheets = list(filter(None, (Layout.of_class(grid, known_headings) for grid in grids)))
    notes = [
        Message('Row %(row)s, "%(text)s", is no student and is left out.', **row.cited)
        for sheet in sheets
        for row in sheet.grid.rows
        if sheet.row_roles.get(row.number) is Role.SUMMARY and not is_platforms_own(row)
    ]
    print_notes(placed(path.name, [*encoding_notes(guess), *notes]), lang)
    return sheets, guess
