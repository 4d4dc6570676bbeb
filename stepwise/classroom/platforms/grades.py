"""A class's marks, as the files that Moodle and Canvas import. See docs/platforms.md."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from stepwise.classroom.marking.outcomes import Outcome
from stepwise.classroom.marking.tables import EXCEL_ENCODING
from stepwise.core.errors import InputError
from stepwise.core.places import excerpt
from stepwise.reading.rosters import ClassList, Student
from stepwise.syntax.tokens import name_key

Files = dict[Path, bytes]

_GRADE = "grade|成[绩績]|分[数數]|[评評得]分"
_MAXIMUM = "maximum grade|[最满滿].?(?:成[绩績]|.?分.?)"
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_FORMULA = re.compile(r"[=+@]|-\S")
_CANVAS_IDENTITY = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")


def moodle_grades(works: Sequence[Outcome], roster: ClassList | None) -> Files:
    """Return the worksheet filled in, if it is the roster. Else, one that either import takes."""
    graded = _by_student(works)
    if roster and roster.platform == "moodle":
        rows = _filled_worksheet(roster, graded)
    else:
        rows = [["Identifier", "Full name", "ID number", "Email address", "Grade"]]
        rows[0].append("Last modified (grade)")
        for student, work in graded.items():
            number = student.number_on("moodle")
            who = (number and f"Participant {number}", student.name, student.id, student.email)
            rows.append([*who, _grade(work), "-"])
    return {Path("moodle.csv"): _as_csv(rows).encode(EXCEL_ENCODING)}


def _filled_worksheet(
    roster: ClassList, graded: Mapping[Student, Outcome | None]
) -> list[list[str]]:
    at, maximum_at = (_column(roster, heading) for heading in (_GRADE, _MAXIMUM))
    by_account = {student.account: work for student, work in graded.items()}
    rows = [list(roster.headings)]
    for student, cells in roster.rows.items():
        if not _NUMBER.fullmatch(maximum := cells[maximum_at]):
            raise InputError('The maximum grade "%(text)s" is no number.', text=excerpt(maximum))
        grade = _grade(by_account.get(student.account), maximum)
        grade = grade.replace(".", ",") if "," in maximum else grade
        rows.append([*cells[:at], grade or cells[at], *cells[at + 1 :]])
    return rows


def _column(worksheet: ClassList, heading: str) -> int:
    for at, each in enumerate(worksheet.headings):
        if re.fullmatch(heading, name_key(each)):
            return at
    raise InputError(
        "The worksheet has no maximum grade. Set the assignment's grade type to Point, and "
        "download it again."
    )


def moodle_feedback(works: Sequence[Outcome], files: Sequence[Files]) -> dict[str, bytes]:
    """Return each student's feedback, under the name by which Moodle finds them."""
    named: dict[str, bytes] = {}
    for work, own in zip(works, files, strict=True):
        if work.author and work.is_handed_in and (number := work.author.number_on("moodle")):
            name = re.sub(r"[\W_]+", " ", work.author.name).strip()
            folder = f"{name}_{number}_assignsubmission_file_"
            named |= {f"{folder}/feedback-{path.name}": content for path, content in own.items()}
    return named


def canvas_grades(works: Sequence[Outcome], title: str, roster: ClassList | None) -> Files:
    """Return one column of a gradebook: the roster's of this title, or else a new one."""
    heading, earlier = title, dict[str, str]()
    points = f"{max(work.out_of for work in works):g}"
    if roster and roster.platform == "canvas":
        titles = [re.sub(r" ?\(\d+\)$", "", name_key(each)) for each in roster.headings]
        if titles.count(name_key(title)) == 1:
            at = titles.index(name_key(title))
            heading, points = roster.headings[at], roster.points.get(at) or points
            earlier = {student.account: cells[at] for student, cells in roster.rows.items()}
    rows = [[*_CANVAS_IDENTITY, heading], ["Points Possible", "", "", "", "", points]]
    for student, work in _by_student(works).items():
        # An empty cell would clear a grade that is in Canvas already.
        grade = _grade(work, points) or earlier.get(student.account, "")
        rows.append(
            [student.name, student.number_on("canvas"), student.id, student.email, "", grade]
        )
    return {Path("canvas.csv"): _as_csv(rows).encode()}


def _by_student(works: Sequence[Outcome]) -> dict[Student, Outcome | None]:
    """Return each known student's work, or None if they have several."""
    counts = Counter(work.author for work in works)
    return {work.author: None if counts[work.author] > 1 else work for work in works if work.author}


def _grade(work: Outcome | None, maximum: str = "") -> str:
    """Return the grade, which is empty while any marks are open."""
    if work is None or work.score is None or work.open_marks:
        return ""
    out_of = float(maximum.replace(",", ".")) if maximum else work.out_of
    return f"{round(work.score * out_of, 2):g}"


def _as_csv(rows: Iterable[Iterable[str]]) -> str:
    """Unlike our own tables, these change a cell as little as they can: the platform stores it."""
    text = io.StringIO()
    csv.writer(text).writerows(["'" * bool(_FORMULA.match(x)) + x for x in row] for row in rows)
    return text.getvalue()
