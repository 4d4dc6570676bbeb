"""The blank answer sheet of one problem, and the blank spreadsheet of a class."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from stepwise.classroom.marking.assignment import Allotment
from stepwise.classroom.marking.exercise import Exercise
from stepwise.classroom.marking.tables import ExcelDocument, as_csv
from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.documents.document import Document, Writers
from stepwise.typesetting import Manuscript, typeset
from stepwise.writing.json_output import dump
from stepwise.writing.narration import Narrator

_SHEET = "check/answer_sheet.jinja"


class AnswerSheet(Document):
    """As text, a work file to fill in; as CSV, the header of a class's spreadsheet."""

    def __init__(self, exercise: Exercise, details: Mapping[str, str] | None = None) -> None:
        """`details`, such as a name, are written at the top of the work file."""
        self._exercise, self.lang = exercise, exercise.problem.lang
        self._details = details or {}
        self._marks = exercise.weights if exercise.is_weighted else {}
        self.steps = exercise.asked_steps

    def _manuscript(self) -> Manuscript:
        return self._exercise.narrate(_SHEET, steps=self.steps, part=None, marks=self._marks)

    def _writers(self) -> Writers:
        return {
            "text": self._work_file,
            "csv": lambda: as_csv([("student", *self.steps)]),
            "json": lambda: dump({"steps": self.steps}),
        }

    def _work_file(self) -> str:
        exercise, templates = self._exercise, self._exercise.problem.templates
        head = exercise.narrate(_SHEET, steps=(), part="head")
        details = "".join(f"{role}: {text}".rstrip() + "\n" for role, text in self._details.items())
        blanks = (_blank(key, self._marks.get(key), self.lang, templates) for key in self.steps)
        return "\n".join(filter(None, [details, _as_comment(head), *blanks]))


@lru_cache(maxsize=64)
def _blank(key: str, marks: float | None, lang: str, templates: Path | None) -> str:
    """Return a step's prompt and empty line. They are the same for all variants of a set."""
    narrator = Narrator(Problem(lang=lang, templates=templates), {})
    prompt = narrator.manuscript(_SHEET, steps=(), part=key, marks={key: marks})
    return f"{_as_comment(prompt)}{key} =\n"


def _as_comment(manuscript: Manuscript) -> str:
    return "".join(f"# {line}".rstrip() + "\n" for line in typeset(manuscript, "text").splitlines())


class ClassSheet(ExcelDocument):
    """A spreadsheet to fill in, with a row for each student, or else for each problem."""

    def __init__(self, allotments: Sequence[Allotment]) -> None:
        self.lang = allotments[0].exercise.problem.lang
        self._rows = [each.details for each in allotments]
        steps = (key for each in allotments for key in each.exercise.asked_steps)
        self.steps = tuple(dict.fromkeys(steps))

    def _manuscript(self) -> Manuscript:
        raise InputError(
            "The blank sheet for a folder of problems is a spreadsheet. Add --format csv, or give "
            "one problem file."
        )

    def _writers(self) -> Writers:
        return {"csv": self._table, "json": lambda: dump({"steps": self.steps, "rows": self._rows})}

    def _table(self) -> str:
        header = [*max(self._rows, key=len), *self.steps]
        return as_csv([header, *(map(row.get, header) for row in self._rows)])
