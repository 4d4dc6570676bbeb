"""Reads a class list from a spreadsheet, or from text with one student per line."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from stepwise.core.errors import InputError
from stepwise.core.places import excerpt, located
from stepwise.reading.details import id_in, name_in, role_of, student_in
from stepwise.reading.files import Files, naming
from stepwise.reading.tables.class_tables import POINTS, is_platforms_own, read_class_table
from stepwise.reading.tables.grids import Row
from stepwise.reading.tables.layout import Layout
from stepwise.syntax.tokens import name_key

_IDENTIFYING = ("name", "first", "last", "id", "email")
_STATUS, _LATE = re.compile("(?i)status|状态|狀態"), re.compile(r"(?i)\blate\b|[迟遲]")
_PARTICIPANT = re.compile(r"(?i)(?:participant|[参參][与與加]者) ?(\d+)")


class Student(NamedTuple):
    name: str = ""
    id: str = ""
    email: str = ""
    problem: str = ""  # the file of their variant, once they have one
    account: str = ""  # a platform, and its number for them. Moodle's differs in each assignment

    def number_on(self, platform: str) -> str:
        own, _, number = self.account.partition(" ")
        return number if own == platform else ""

    def __str__(self) -> str:
        return student_in(self._asdict()) or self.email


class ClassList(NamedTuple):
    students: list[Student]  # in the order of the file
    platform: str  # "moodle" for its offline worksheet, "canvas" for its gradebook, or ""
    headings: Sequence[str]
    rows: Mapping[Student, Sequence[str]]
    points: Mapping[int, str]  # in Canvas's row "Points Possible", by column

    def is_late(self, student: Student | None) -> bool:
        """Return whether the status in Moodle's worksheet says so."""
        cells = self.rows.get(student._replace(problem=""), ()) if student else ()
        status = (x for key, x in zip(self.headings, cells, strict=False) if _STATUS.match(key))
        return any(map(_LATE.search, status))


def read_roster(path: Path | str, lang: str = "en") -> list[Student]:
    return read_class_list(path, lang).students


def read_class_list(path: Path | str, lang: str = "en") -> ClassList:
    path = Files().required(path)
    with located(path.name):
        sheets, guess = read_class_table(path, _known_headings, lang)
        with naming(guess):
            listed = _students(sheets)
    headings, students = sheets[0].headings, [student for _, student in listed]
    rows = {student: [*map(row.cell, range(len(headings)))] for row, student in listed}
    possible = (row for row in sheets[0].grid.rows if POINTS in map(name_key, row.filled))
    cells = (pair for row in possible for pair in enumerate(row.cells))
    points = {at: cell for at, cell in cells if re.fullmatch(r"\d+(?:[.,]\d+)?", cell)}
    return ClassList(students, students[0].account.partition(" ")[0], headings, rows, points)


def _known_headings(row: Row) -> int:
    roles = [role for role in map(role_of, row.cells) if role]
    is_worksheet = "identifier" in map(name_key, row.cells)  # it has no names if marking is blind
    return len(roles) if is_worksheet or set(roles) & set(_IDENTIFYING) else 0


def _students(sheets: Sequence[Layout]) -> list[tuple[Row, Student]]:
    students: list[tuple[Row, Student]] = []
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
        students.append((row, student))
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
    keys = list(map(name_key, sheet.headings))
    is_from_canvas = {"id", "section"} <= {*keys} and bool({"student", "lastname"} & {*keys})
    for row in sheet.entries:
        if is_platforms_own(row):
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
        name, account = name_in(details), ""
        if participant := next(filter(None, map(_PARTICIPANT.fullmatch, cells)), None):
            name, account = name or participant[0], f"moodle {participant[1]}"
        elif is_from_canvas:
            account = f"canvas {id_in(cells[keys.index('id')])}"
        if str(student := Student(name, number, email, problem, account)):
            yield row, student
