"""One variant of a set, with the documents that belong to it."""

from functools import cached_property

from stepwise.classroom.generating.search import Variant
from stepwise.classroom.marking.assignment import Allotment
from stepwise.classroom.marking.exercise import Exercise, LazyDocument
from stepwise.classroom.marking.roster import NUMBER_WIDTH
from stepwise.classroom.marking.sheets import AnswerSheet
from stepwise.core.registry import RESULTS
from stepwise.documents.document import Document
from stepwise.reading.rosters import Student
from stepwise.saving.folders import file_stems
from stepwise.typesetting import Manuscript
from stepwise.writing.json_output import Writer, dump


class Task(Allotment):
    """One variant. `problem` holds its settings, which `solve` and `check` accept."""

    def __init__(self, number: int, variant: Variant, student: Student | None) -> None:
        self.file_name = f"{number:0{NUMBER_WIDTH}}.toml"
        self.problem, self.solution = variant.settings, variant.solution
        exercise = Exercise(variant.solution, self.file_name, variant.checker)
        super().__init__(exercise, student and student._replace(problem=self.file_name))

    @property
    def stem(self) -> str:
        """The file name of its sheets. The number keeps students with the same name apart."""
        student = self.student
        whose = student and (student.name or student.id or student.email)
        return file_stems([f"{self.name}-{whose}"])[0] if whose else self.name

    @property
    def question(self) -> Document:
        return LazyDocument(
            self.solution.lang, lambda: self.page, lambda: dump(self.question_fields())
        )

    @property
    def worked_solution(self) -> Document:
        solution = self.solution
        return LazyDocument(
            solution.lang,
            lambda: solution.derivation.manuscript("homework/solution.jinja", variant=self),
            lambda: solution.render("json"),
        )

    @property
    def answer_sheet(self) -> AnswerSheet:
        return AnswerSheet(self.exercise, self.details)

    @cached_property
    def page(self) -> Manuscript:
        """The question, which is used both in its own sheet and in the combined file."""
        return self.exercise.narrate("homework/question.jinja", variant=self, theory="")

    def question_fields(self) -> dict[str, object]:
        return self.json_fields(problem=self.problem)

    def key_fields(self) -> dict[str, object]:
        writer, values = Writer(self.solution.problem.digits, {}), self.exercise.values
        results = {
            key: writer.quantity(values[key], RESULTS[key].shape) for key in self.exercise.weights
        }
        return self.json_fields(results=results)

    def __repr__(self) -> str:
        return f"<Variant {self.name} of {self.problem['method']}: {self.problem['data']}>"
