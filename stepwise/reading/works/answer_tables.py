"""A spreadsheet of answers, with a row for each student and a column for each quantity."""

import re
from collections.abc import Collection, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from stepwise.core import limits
from stepwise.core.errors import InputError, Message
from stepwise.core.places import excerpt
from stepwise.core.problem import Problem
from stepwise.core.registry import METHODS
from stepwise.core.work import Unreadable, Work
from stepwise.reading.cells import is_missing
from stepwise.reading.details import id_in, name_in, role_of
from stepwise.reading.files import naming
from stepwise.reading.tables.class_tables import read_class_table
from stepwise.reading.tables.grids import SPREADSHEET_ENDINGS, Grid, Row
from stepwise.reading.tables.layout import Layout
from stepwise.reading.works.reader import read_answers
from stepwise.reading.works.text import too_long, with_decimal_points
from stepwise.syntax.names import Scope, cues_in, meanings, name_refusal, targets_of
from stepwise.syntax.tokens import plain

ENDINGS = (".csv", ".tsv", *SPREADSHEET_ENDINGS)

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    r"(?i)(?:\d{4}-\d\d?-\d\d?|\d+/\d+/\d{2,4}|\d{4}/\d+/\d+|\d+\.\d+\.\d{4}|\d+:\d\d(?::\d\d)?)"
    rf"(?:[ T]\d.*| [ap]m)?|\d\d?[- ]{_MONTH}(?:[- ]\d+)?|{_MONTH}[- ]\d+|(?:\d+年)?\d+月\d+日"
)
_ERROR_OR_DEBIT = re.compile(r"#[A-Z/0]+[!?]|#+|\([\d.]+%?\)")
_DECIMAL = re.compile(r"-?(?![1-9]\d*,\d{3}$)\d+([.,])\d+%?")  # 1,500 may have thousands
_PAIR = re.compile(r"\(-?\d+,-?\d+\)|\[-?\d+,-?\d+(?:; *-?\d+,-?\d+)*\]")
_AROUND_A_NAME = re.compile(
    r"(?i)^(?:(?:q(?:uestion)?|part|step) ?\d+[.:)]?|\(?(?:\d{1,2}[a-z]?|[a-z])[.)]) +"
    r"|[(\[][\d./ ]+(?:marks?|points?|pts?|分)[)\]]$"
)
# The scope for recognizing headings before the problem is known.
_ANY_SCOPE = Scope.of_any(next(iter(METHODS.values())))


class AnswerRow(NamedTuple):
    header: list[str]
    row: Row
    details: dict[str, str]  # by role, as `details.role_of` names them
    has_decimal_commas: bool

    @property
    def student(self) -> str:
        """The student's name, or else their ID, their email address or the row's number."""
        known = name_in(self.details) or self.details.get("id") or self.details.get("email")
        return known or f"#{self.row.number}"

    def read(self, name: str, keys: Collection[str], problem: Problem) -> Work:
        cells = self.row.fitted(len(self.header)).cells
        if sum(map(len, cells)) > limits.WORK_BYTES:
            raise too_long()
        scope = Scope.of(problem, keys)
        answers, refused = [], []
        for number, (heading, cell) in enumerate(zip(self.header, cells, strict=True), 1):
            value = "" if is_missing(cell) or cell == "-" else cell.strip().removeprefix("'")
            if not meanings(heading, scope) and not _may_be_answer(heading, value):
                continue
            targets = targets_of(heading, scope)
            key = targets[0].key if targets else None
            if self.has_decimal_commas and key != "new_class" and not _PAIR.fullmatch(value):
                value = with_decimal_points(value)
            if damage := _damage(cell):
                refused.append(Unreadable(number, f"{heading} = {cell}", key, damage))
            elif not meanings(heading, scope) and not cues_in(heading, scope):
                reason = name_refusal(heading, scope).message
                refused.append(Unreadable(number, f"{heading} = {cell}", None, reason))
            else:
                answers.append((number, f"{heading} {'' if value[:1] in '=≈' else '= '}{value}"))
        work = read_answers(answers, name, keys, problem)
        return work._replace(unreadable=(*work.unreadable, *refused))


def _may_be_answer(heading: str, value: str) -> bool:
    """Return whether a cell may hold an answer, although its heading names no step."""
    return not role_of(heading) and any(map(str.isdigit, value)) and not _DATE.fullmatch(value)


def _damage(cell: str) -> Message | None:
    """Return a message if a spreadsheet has turned the answer into a date or an error."""
    if _DATE.fullmatch(cell):
        return Message(
            '"%(text)s" is a date or a time, which is what a spreadsheet makes of a fraction such '
            "as 2/5. Format the column as text, and type the value again.",
            text=excerpt(cell),
        )
    if _ERROR_OR_DEBIT.fullmatch(cell):
        return Message(
            '"%(text)s" is how a spreadsheet shows an error, or perhaps a negative number. Format '
            "the column as text, and type the value again.",
            text=excerpt(cell),
        )
    return None


def answer_rows(path: Path, lang: str) -> tuple[list[AnswerRow], str | None]:
    """Return the students of every sheet that has answers, and the encoding if that is a guess."""
    sheets, guess = read_class_table(path, _known_headings, lang)
    rows = [row for sheet in sheets for row in _rows(sheet)]
    if not rows:
        with naming(guess):
            raise InputError(
                "No answers were found. Give a header row with the steps' names, such as name, C, "
                "λ1, and below it a row for each student."
            )
    return rows, guess


def _has_decimal_commas(grid: Grid) -> bool:
    """Return whether decimals have commas, as semicolons or else most of the cells show."""
    marks = [found[1] for r in grid.rows for cell in r.cells if (found := _DECIMAL.fullmatch(cell))]
    return grid.delimiter == ";" or (grid.delimiter != "," and marks.count(",") > marks.count("."))


def _heading(cell: str) -> str:
    if cell.startswith("#") or role_of(cell):
        return cell
    return _AROUND_A_NAME.sub("", plain(" ".join(cell.split()))).strip(" =:?$")


def _known_headings(row: Row) -> int:
    headings = [_heading(cell) for cell in row.cells if cell]
    steps = sum(bool(meanings(each, _ANY_SCOPE)) for each in headings)
    return steps and steps + sum(bool(role_of(each)) for each in headings)


def _rows(sheet: Layout) -> Iterator[AnswerRow]:
    header, body = list(map(_heading, sheet.headings)), sheet.entries
    has_decimal_commas = _has_decimal_commas(sheet.grid)
    is_counted = all(row.cells[0].isdigit() for row in body)
    if not header[0] and is_counted and {"name", "last", "id"} & set(map(role_of, header)):
        header[0] = "index"  # as pandas writes it
    roles = list(map(role_of, header))
    if not {"name", "first", "last", "id"} & set(roles):
        # The first column that has anything in it then holds the names, unless it is a step.
        columns = zip_longest(header, *(row.cells for row in body))
        first = next(at for at, column in enumerate(columns) if any(column))
        if first < len(header) and not roles[first] and not meanings(header[first], Scope.of_any()):
            header[first] = roles[first] = "name"
    for row in body:
        pairs = reversed(list(zip(roles, row.cells, strict=False)))
        details = {role: " ".join(cell.split()) for role, cell in pairs if role and cell}
        if "id" in details:
            details["id"] = id_in(details["id"])
        if any(map(str.isalnum, "".join(row.cells))):
            yield AnswerRow(header, row, details, has_decimal_commas)
