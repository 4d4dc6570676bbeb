"""A spreadsheet of answers, with a row for each student and a column for each quantity."""

import re
from collections.abc import Collection, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from stepwise import limits
from stepwise.errors import InputError, Message
from stepwise.problem import Problem
from stepwise.reading import grids
from stepwise.reading.answers import without_decimal_commas
from stepwise.reading.cells import is_missing
from stepwise.reading.details import id_in, role_of
from stepwise.reading.files import naming
from stepwise.reading.grids import Row
from stepwise.reading.lines import RELATION, Line, content_of, is_value, too_long, without_bullet
from stepwise.reading.names import Scope, meanings, targets_of
from stepwise.reading.places import excerpt
from stepwise.reading.printouts import retyped
from stepwise.reading.summaries import is_summary
from stepwise.reading.works import work_of
from stepwise.work import Unreadable, Work

ENDINGS = (".csv", ".tsv", *grids.SPREADSHEET_ENDINGS)

_SURVEYED_ROWS = 20
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    r"(?i)(?:\d{4}-\d\d?-\d\d?|\d+/\d+/\d{2,4}|\d{4}/\d+/\d+|\d+\.\d+\.\d{4}|\d+:\d\d(?::\d\d)?)"
    rf"(?:[ T]\d.*| [ap]m)?|\d\d?[- ]{_MONTH}(?:[- ]\d+)?|{_MONTH}[- ]\d+|(?:\d+年)?\d+月\d+日"
)
_ERROR_OR_DEBIT = re.compile(r"#[A-Z/0]+[!?]|#+|\([\d.]+%?\)")
_DECIMAL = re.compile(r"-?(?![1-9]\d*,\d{3}$)\d+([.,])\d+%?")  # 1,500 may have thousands
_MARKS = re.compile(r"(?i)[(\[][\d./ ]+(?:marks?|points?|pts?|分)[)\]]$")


class AnswerRow(NamedTuple):
    header: list[str]
    row: Row
    details: dict[str, str]  # by role, as `details.role_of` names them
    has_decimal_commas: bool

    @property
    def other_name(self) -> str:
        """What to call a student who gave no name."""
        return self.details.get("id") or self.details.get("email") or f"#{self.row.number}"

    def read(self, name: str, keys: Collection[str], problem: Problem) -> Work:
        if any(self.row.cells[len(self.header) :]):
            raise InputError(
                "Row %(row)s has more cells than the header. Put quotes around any value that "
                "has a comma or a semicolon.",
                row=self.row.number,
            )
        if sum(map(len, self.row.cells)) > limits.WORK_BYTES:
            raise too_long()
        scope = Scope.of(problem, keys)
        lines, damaged = [], []
        for number, (heading, cell) in enumerate(zip_longest(self.header, self.row.cells), 1):
            value = "\n".join(map(content_of, retyped(cell or "").split("\n"))).strip()
            value = "" if is_missing(value) or value == "-" else value.removeprefix("'")
            text = f"{heading} = {cell}"
            if not meanings(heading or "", scope) and not _may_be_answer(heading or "", value):
                continue
            targets = targets_of(heading or "", scope)
            if targets and self.has_decimal_commas:
                value = without_decimal_commas(value, targets[0])
            if damage := _damage(cell or ""):
                key = targets[0].key if targets else None
                damaged.append(Unreadable(number, text, key, damage))
                value = ""
            # An empty cell still shows how the classes are numbered.
            sign = "" if RELATION.match(value) else ":"
            lines.append(Line(number, text, f"{heading}{sign} {value}"))
        work = work_of(lines, name, scope)
        unreadable = sorted([*work.unreadable, *damaged], key=lambda each: each.line)
        return work._replace(unreadable=tuple(unreadable))


def _may_be_answer(heading: str, value: str) -> bool:
    """Whether a cell under a heading that names none of the problem's steps is worth a look."""
    if not value or role_of(heading) or _DATE.fullmatch(value):
        return False
    has_numbers = is_value(value) and any(map(str.isdigit, value))
    return has_numbers or "=" in value or bool(meanings(heading, Scope()))


def _damage(cell: str) -> Message | None:
    """What a spreadsheet has done to the answer, if it can no longer be trusted."""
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


def answer_rows(path: Path) -> tuple[list[AnswerRow], str]:
    """The students of every sheet that has answers, and the file's encoding."""
    sheets, delimiter, encoding = grids.class_table(path, _header_likeness)
    rows = [row for grid in sheets for row in _rows(grid, _has_decimal_commas(grid, delimiter))]
    if not rows:
        with naming(encoding):
            raise InputError(
                "No answers were found. Give a header row with the steps' names, such as name, C, "
                "λ1, and below it a row for each student."
            )
    return rows, encoding


def _has_decimal_commas(grid: list[Row], delimiter: str) -> bool:
    """Excel parts cells with semicolons where decimals have commas. Otherwise the cells show it."""
    marks = [found[1] for row in grid for cell in row.cells if (found := _DECIMAL.fullmatch(cell))]
    return delimiter == ";" or (delimiter != "," and marks.count(",") > marks.count("."))


def _heading(cell: str) -> str:
    if cell.startswith("#") or role_of(cell):
        return cell
    return _MARKS.sub("", without_bullet(content_of(" ".join(cell.split())))).rstrip(" =:?")


def _header_likeness(row: Row) -> int:
    headings = [_heading(cell) for cell in row.cells if cell]
    steps = sum(bool(meanings(each, Scope(method="pca"))) for each in headings)
    return steps and steps + sum(bool(role_of(each)) for each in headings)


def _rows(grid: list[Row], has_decimal_commas: bool) -> Iterator[AnswerRow]:
    top = max(grid[:_SURVEYED_ROWS], key=_header_likeness, default=None)
    if top is None or not _header_likeness(top):
        return
    header = list(map(_heading, top.cells))
    body = [row for row in grid if row.number > top.number and row.cells != top.cells]
    is_counted = all(row.cells[0].isdigit() for row in body)
    if not header[0] and is_counted and {"name", "last", "id"} & set(map(role_of, header)):
        header[0] = "index"  # as pandas writes it
    roles = list(map(role_of, header))
    if not {"name", "first", "last", "id"} & set(roles):
        # The first column that has anything in it then holds the names, unless it is a step.
        columns = zip_longest(header, *(row.cells for row in body[:_SURVEYED_ROWS]))
        first = next(at for at, column in enumerate(columns) if any(column))
        if first < len(header) and not roles[first] and not meanings(header[first], Scope()):
            header[first] = roles[first] = "name"
    for row in body:
        pairs = reversed(list(zip(roles, row.cells, strict=False)))
        details = {role: " ".join(cell.split()) for role, cell in pairs if role and cell}
        if "id" in details:
            details["id"] = id_in(details["id"])
        if not is_summary(next(filter(None, row.cells))) and any(
            map(str.isalnum, "".join(row.cells))
        ):
            yield AnswerRow(header, row, details, has_decimal_commas)
