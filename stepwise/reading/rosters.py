"""A class list, from a spreadsheet or from text with a student a line."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from stepwise.errors import InputError
from stepwise.reading import grids
from stepwise.reading.details import id_in, name_in, role_of, student_in
from stepwise.reading.files import Files, naming
from stepwise.reading.grids import Row
from stepwise.reading.places import excerpt, located
from stepwise.reading.summaries import is_summary
from stepwise.reading.tokens import name_key

_SURVEYED_ROWS = 20
_IDENTIFYING = ("name", "first", "last", "id", "email")
# Learning platforms add these rows to their exports.
_NO_STUDENTS = ("points possible", "student, test", "test student")


class Student(NamedTuple):
    name: str = ""
    id: str = ""
    email: str = ""
    problem: str = ""  # the file of their variant, once they have one

    def __str__(self) -> str:
        return student_in(self._asdict()) or self.email


def read_roster(path: Path | str) -> list[Student]:
    """The students in the order of the file."""
    path = Files().required(path)
    with located(path.name):
        table = grids.class_table(path, _header_likeness)
        with naming(table.encoding):
            return _students(table.sheets)


def _header_likeness(row: Row) -> int:
    roles = [role for role in map(role_of, row.cells) if role]
    return len(roles) if set(roles) & set(_IDENTIFYING) else 0


def _students(sheets: Sequence[list[Row]]) -> list[Student]:
    students: list[Student] = []
    rows_of: dict[str, int] = {}
    for row, student in (each for grid in sheets for each in _listed(grid)):
        if (key := name_key(student.id or student.email)) in rows_of:
            raise InputError(
                'Rows %(first)s and %(second)s both have "%(id)s". List each student once.',
                first=rows_of[key],
                second=row.number,
                id=excerpt(student.id or student.email),
            )
        if key:
            rows_of[key] = row.number
        students.append(student)
    if not students:
        raise InputError(
            "No students were found. Give a header row with name or ID, and below it a row for "
            "each student."
        )
    return students


def _listed(grid: list[Row]) -> Iterator[tuple[Row, Student]]:
    top = max(grid[:_SURVEYED_ROWS], key=_header_likeness, default=None)
    if top is None or not _header_likeness(top):
        return
    # An export has the platform's own "ID" or "username" too. Students know the other one.
    columns = sorted(enumerate(top.cells), key=lambda c: name_key(c[1]) in ("id", "username"))
    roles = [(at, role) for at, heading in reversed(columns) if (role := role_of(heading))]
    for row in grid:
        if row.number <= top.number or row.cells == top.cells or _is_no_student(row):
            continue
        cells = _fitted(row, len(top.cells))
        details = {role: " ".join(cells[at].split()) for at, role in roles if cells[at]}
        number = id_in(details.get("id", ""))
        if re.fullmatch(r"(?i)\d[.,]\d+e\+\d+", number):
            raise InputError(
                'Row %(row)s has the ID "%(id)s", which a spreadsheet has rounded. Format the '
                "column as text, and enter the IDs again.",
                row=row.number,
                id=number,
            )
        email, problem = details.get("email", ""), details.get("problem", "")
        if str(student := Student(name_in(details), number, email, problem)):
            yield row, student


def _is_no_student(row: Row) -> bool:
    first = name_key(next(filter(None, row.cells))).rstrip(":")
    is_remark = first.startswith("#") and sum(map(bool, row.cells)) == 1
    is_rule = not "".join(row.cells).strip("-=_+:` ")
    return is_remark or is_rule or is_summary(first) or first in _NO_STUDENTS


def _fitted(row: Row, width: int) -> list[str]:
    if width == 1:
        return [", ".join(filter(None, row.cells))]  # as in Lovelace, Ada
    if any(row.cells[width:]):
        raise InputError(
            "Row %(row)s has more cells than the header. Put quotes around any value that "
            "has a comma or a semicolon.",
            row=row.number,
        )
    return row.cells + [""] * width
