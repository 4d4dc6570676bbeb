"""Reads a class list from a spreadsheet, or from text with one student per line."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from stepwise.core.errors import InputError
from stepwise.core.places import excerpt, located
from stepwise.reading.details import id_in, name_in, role_of, student_in
from stepwise.reading.files import Files, naming
from stepwise.reading.tables.class_tables import read_class_table
from stepwise.reading.tables.grids import Row
from stepwise.reading.tables.layout import Layout
from stepwise.syntax.tokens import name_key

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


def read_roster(path: Path | str, lang: str = "en") -> list[Student]:
    """Return the students in the order of the file."""
    path = Files().required(path)
    with located(path.name):
        sheets, guess = read_class_table(path, _known_headings, lang)
        with naming(guess):
            return _students(sheets)


def _known_headings(row: Row) -> int:
    roles = [role for role in map(role_of, row.cells) if role]
    return len(roles) if set(roles) & set(_IDENTIFYING) else 0


def _students(sheets: Sequence[Layout]) -> list[Student]:
    students: list[Student] = []
    rows_of: dict[str, int] = {}
    for row, student in (each for sheet in sheets for each in _listed(sheet)):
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


def _listed(sheet: Layout) -> Iterator[tuple[Row, Student]]:
    # An export has the platform's own "ID" or "username" too. Students know the other one.
    columns = sorted(enumerate(sheet.headings), key=lambda c: name_key(c[1]) in ("id", "username"))
    roles = [(at, role) for at, heading in reversed(columns) if (role := role_of(heading))]
    for row in sheet.entries:
        if name_key(row.filled[0]) in _NO_STUDENTS:
            continue
        # A single column may hold "Lovelace, Ada".
        cells = row.fitted(len(columns)).cells if len(columns) > 1 else [", ".join(row.filled)]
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
