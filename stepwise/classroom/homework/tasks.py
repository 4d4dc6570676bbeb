"""One variant of a set, with the documents that belong to it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from stepwise.classroom.generating.search import Variant
from stepwise.classroom.marking.assignment import Allotment
from stepwise.classroom.marking.exercise import Exercise
from stepwise.classroom.marking.roster import NUMBER_WIDTH
from stepwise.classroom.marking.sheets import AnswerSheet
from stepwise.core.registry import RESULTS
from stepwise.documents.document import Document, Writers
from stepwise.reading.rosters import Student
from stepwise.saving.folders import file_stems
from stepwise.typesetting import Manuscript
from stepwise.writing.json_output import Writer, dump


class Sheet(Document):
    """A document made of a manuscript and of its content as JSON, each only when asked for."""

    def __init__(
        self, lang: str, manuscript: Callable[[], Manuscript], json: Callable[[], str]
    ) -> None:
        self.lang, self._write, self._json = lang, manuscript, json

    def _manuscript(self) -> Manuscript:
        return self._write()

    def _writers(self) -> Writers:
        return {"json": self._json}


class Task:
    """`problem` holds the settings of its problem file, which `solve` and `check` take too."""

    def __init__(self, number: int, variant: Variant, student: Student | None) -> None:
        self.name = str(number).zfill(NUMBER_WIDTH)
        self.file_name = f"{self.name}.toml"
        self.problem, self.solution = variant.settings, variant.solution
        self.student = student and student._replace(problem=self.file_name)
        self.exercise = Exercise(variant.solution, self.file_name, variant.checker)

    @property
    def stem(self) -> str:
        """What its sheets are called. The number keeps namesakes apart."""
        student = self.student
        whose = student and (student.name or student.id or student.email)
        return file_stems([f"{self.name}-{whose}"])[0] if whose else self.name

    @property
    def question(self) -> Sheet:
        return Sheet(self.solution.lang, lambda: self.page, lambda: dump(self.question_fields()))

    @property
    def worked_solution(self) -> Sheet:
        solution = self.solution
        return Sheet(
            solution.lang,
            lambda: solution.derivation.manuscript("homework/solution.jinja", variant=self),
            lambda: solution.render("json"),
        )

    @property
    def answer_sheet(self) -> AnswerSheet:
        return AnswerSheet(self.exercise, Allotment(self.exercise, self.student).details)

    @cached_property
    def page(self) -> Manuscript:
        """The question, which stands both by itself and in the file to print."""
        return self.exercise.narrate("homework/question.jinja", variant=self, theory="")

    def question_fields(self) -> dict[str, Any]:
        return {**self._whose(), "problem": self.problem}

    def key_fields(self) -> dict[str, Any]:
        writer, values = Writer(self.solution.problem.digits, {}), self.exercise.values
        results = {
            key: writer.quantity(values[key], RESULTS[key].shape) for key in self.exercise.weights
        }
        return {**self._whose(), "results": results}

    def _whose(self) -> dict[str, Any]:
        return {"variant": self.name, "student": self.student and str(self.student)}

    def __repr__(self) -> str:
        return f"<Variant {self.name} of {self.problem['method']}: {self.problem['data']}>"
