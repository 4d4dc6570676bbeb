"""What is handed out before any work comes in: the blank answer sheet, and the marking key."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from stepwise.arithmetic import ONE
from stepwise.checking.judge import Checker
from stepwise.document import Document, Writers
from stepwise.errors import InputError
from stepwise.marking.exercise import Exercise, joined
from stepwise.marking.fingerprints import reference
from stepwise.marking.tables import ExcelDocument, as_csv
from stepwise.problem import Problem
from stepwise.quantities import RESULTS
from stepwise.reading.rosters import Student
from stepwise.rendering.json_output import Writer, dump
from stepwise.rendering.narration import Narrator
from stepwise.typesetting import Manuscript, typeset
from stepwise.work import Cause

_SHEET, _KEY = "check/answer_sheet.jinja", "check/marking_key.jinja"


class Allotment(NamedTuple):
    """One of a folder's problems, and whoever was given it."""

    exercise: Exercise
    student: Student | None

    @property
    def name(self) -> str:
        return Path(self.exercise.name).stem

    @property
    def details(self) -> dict[str, str]:
        """What a returned work must say to find its student and its problem."""
        student, exercise = self.student or Student(), self.exercise
        email = {"email": student.email} if student.email and not student.id else {}
        problem = reference(exercise.name, exercise.problem)
        return {"name": student.name, "ID": student.id, **email, "problem": problem}


class AnswerSheet(Document):
    """As text, a work file to fill in; as CSV, the header of a class's spreadsheet."""

    def __init__(self, exercise: Exercise, details: Mapping[str, str] | None = None) -> None:
        """`details`, such as a name, head the work file."""
        self._exercise, self.lang = exercise, exercise.problem.lang
        self._details = details or {}
        self._marks = exercise.weights if exercise.is_weighted else {}
        self.steps = tuple(exercise.weights)
        is_singular = exercise.problem.method == "lda" and "within_inverse" not in exercise.keys
        if is_singular and not exercise.is_weighted:
            # The steps that a singular Sw takes away would tell that it is singular.
            self.steps = tuple(Checker(replace(exercise.problem, ridge=ONE)).keys)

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
    """It owes nothing to the data, so the variants of a set share it."""
    narrator = Narrator(Problem("eigen", lang=lang, templates=templates), {})
    prompt = narrator.manuscript(_SHEET, steps=(), part=key, marks={key: marks})
    return f"{_as_comment(prompt)}{key} =\n"


def _as_comment(manuscript: Manuscript) -> str:
    return "".join(f"# {line}".rstrip() + "\n" for line in typeset(manuscript, "text").splitlines())


class ClassSheet(ExcelDocument):
    """A spreadsheet to fill in, with a row for each student, or else for each problem."""

    def __init__(self, allotments: Sequence[Allotment]) -> None:
        self.lang = allotments[0].exercise.problem.lang
        self._rows = [each.details for each in allotments]
        sheets = (AnswerSheet(each.exercise) for each in allotments)
        self.steps = tuple(dict.fromkeys(key for sheet in sheets for key in sheet.steps))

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


class MarkingKey(Document):
    def __init__(self, exercise: Exercise) -> None:
        self._exercise, self.lang = exercise, exercise.problem.lang

    @cached_property
    def _mistaken(self) -> dict[str, list[tuple[Cause, Any]]]:
        found = self._exercise.checker.mistaken_values()
        return {key: found.get(key, []) for key in self._exercise.keys}

    def _manuscript(self, variant: Allotment | None = None) -> Manuscript:
        return self._exercise.narrate(_KEY, mistaken=self._mistaken, variant=variant)

    def _writers(self) -> Writers:
        return {"json": lambda: dump({"steps": self._steps()})}

    def _steps(self) -> list[dict[str, object]]:
        return list(map(self._step, self._exercise.keys))

    def _step(self, key: str) -> dict[str, object]:
        exercise, shape = self._exercise, RESULTS[key].shape
        writer = Writer(exercise.problem.digits, {})
        return {
            "quantity": key,
            "marks": exercise.weights.get(key, 0),
            "value": writer.quantity(exercise.values[key], shape),
            "mistakes": [
                {"mistake": cause.code, "step": cause.key, "value": writer.quantity(value, shape)}
                for cause, value in self._mistaken[key]
            ],
        }


class ClassKey(Document):
    """The marking key of each student, or else of each problem, on a new page."""

    def __init__(self, allotments: Sequence[Allotment]) -> None:
        self.lang = allotments[0].exercise.problem.lang
        self._keys = [(each, MarkingKey(each.exercise)) for each in allotments]

    def _manuscript(self) -> Manuscript:
        return joined([key._manuscript(each) for each, key in self._keys])

    def _writers(self) -> Writers:
        return {"json": self._json}

    def _json(self) -> str:
        variants = [
            {"variant": to.name, "student": to.student and str(to.student), "steps": key._steps()}
            for to, key in self._keys
        ]
        return dump({"variants": variants})
