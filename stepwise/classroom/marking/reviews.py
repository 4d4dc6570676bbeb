"""The list of what a person has to decide, and their decisions when it is read again."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from stepwise.classroom.marking.feedback import Feedback
from stepwise.classroom.marking.outcomes import Outcome
from stepwise.classroom.marking.tables import Cell, as_csv, header_of, names_of
from stepwise.core.errors import InputError, Message
from stepwise.core.language import LANGUAGES
from stepwise.core.places import excerpt, located
from stepwise.reading.problems.weights import read_marks
from stepwise.reading.tables.class_tables import read_class_table
from stepwise.reading.tables.grids import Row
from stepwise.syntax.tokens import name_key

FILE = "review.csv"
_COLUMNS = (
    *(Message("student"), Message("work"), Message("line"), Message("quantity")),
    *(Message("text"), Message("reason"), Message("open_marks")),
    *(_AWARDED := Message("awarded"), _COMMENT := Message("comment"), _CODE := Message("code")),
)
_ROUNDING = 1e-4  # of the open marks, as they are written

Decision = Mapping[str, str]  # a row's cells, by their English headings
Decisions = Mapping[str, tuple[int, Decision]]  # by code, each with the number of its row


def review_table(works: Sequence[Outcome], decisions: Decisions, lang: str) -> str:
    """Earlier decisions that fit nothing now are kept, and do not count."""
    reviews = [(work, review) for work in works for review in work.reviews]
    codes = {review.code for _, review in reviews}
    stale = [decision for code, (_, decision) in decisions.items() if code not in codes]
    keys = list({review.doubt.quantity or "" for _, review in reviews} - {""})
    steps = dict(zip(keys, names_of("step", keys, lang), strict=True))
    rows: list[Sequence[Cell]] = [
        (
            *(work.student, work.name, line, key and steps[key], text, reason.in_language(lang)),
            *(review.marks or None, work.awards.get(review.code)),
            *(work.comments.get(review.code), review.code),
        )
        for work, review in reviews
        for line, key, text, reason in [review.doubt]
    ]
    reason = Message("This is no longer in doubt, or the work has changed. It does not count.")
    outdated = ({**each, "reason": reason.in_language(lang), "open_marks": ""} for each in stale)
    rows += ([each.get(str(column), "") for column in _COLUMNS] for each in outdated)
    return as_csv([header_of(lang, *_COLUMNS), *rows])


def settle(work: Feedback, decisions: Decisions) -> None:
    """Give a work the marks and comments that a person has filled in."""
    for review in (each for each in work.reviews if each.code in decisions) if decisions else ():
        row, decision = decisions[review.code]
        if comment := decision.get(str(_COMMENT)):
            work.comments[review.code] = comment
        if awarded := decision.get(str(_AWARDED)):
            with located(FILE), located(Message("Row %(row)s", row=row)):
                work.award(review, _marks_in(awarded, review.marks))


def _marks_in(cell: str, most: float) -> float:
    try:
        marks = read_marks(cell.replace(",", "."))
    except InputError:
        marks = None
    if marks is None or marks > most + _ROUNDING:
        raise InputError(
            'The marks awarded here must be a number from 0 to %(most)s, not "%(text)s".',
            most=f"{most:g}",
            text=excerpt(cell),
        )
    return min(marks, most)


def read_decisions(path: Path, lang: str) -> Decisions:
    english = {name_key(x.in_language(each)): str(x) for x in _COLUMNS for each in LANGUAGES}

    def known(row: Row) -> int:
        return sum(name_key(cell) in english for cell in row.cells)

    decisions: dict[str, tuple[int, Decision]] = {}
    for sheet in read_class_table(path, known, lang)[0]:
        headings = [english.get(name_key(heading), "") for heading in sheet.headings]
        for row in sheet.entries:
            cells = {heading: row.cell(at) for at, heading in enumerate(headings)}
            if not (cells.get(str(_AWARDED)) or cells.get(str(_COMMENT))):
                continue
            if not cells.get(str(_CODE)):
                raise InputError(
                    "Row %(row)s is filled in but has lost its code. Put the code back.",
                    row=row.number,
                )
            decisions[cells[str(_CODE)].lower()] = row.number, cells
    return decisions
