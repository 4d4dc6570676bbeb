"""One variant of a set, with the documents that belong to it."""

from collections.abc import Sequence
from functools import cached_property

from stepwise.classroom.generating.search import Variant
from stepwise.classroom.homework.folders import copy_stem
from stepwise.classroom.marking.assignment import Allotment
from stepwise.classroom.marking.exercise import Exercise, LazyDocument
from stepwise.classroom.marking.roster import NUMBER_WIDTH
from stepwise.classroom.marking.sheets import AnswerSheet
from stepwise.core.registry import RESULTS
from stepwise.documents.document import Document
from stepwise.documents.questions.parts import Part
from stepwise.documents.questions.question import Question
from stepwise.reading.rosters import Student
from stepwise.typesetting import Manuscript
from stepwise.writing.json_output import Writer, dump


class Task(Allotment):
    """One variant. `problem` holds its settings, which `solve` and `check` accept."""

    def __init__(
        self, number: int, variant: Variant, student: Student | None, heading: Sequence[str] = ()
    ) -> None:
        """`heading` has what stands under the title: the course, and when it is due."""
        self.file_name = f"{number:0{NUMBER_WIDTH}}.toml"
        self.problem, self.solution, self._heading = variant.settings, variant.solution, heading
        exercise = Exercise(variant.solution, self.file_name, variant.checker)
        super().__init__(exercise, student and student._replace(problem=self.file_name))
        self.posed = Question(self.solution, [Part(*each) for each in exercise.weights.items()])

    @property
    def stem(self) -> str:
        return copy_stem(self.name, self.student)

    @property
    def question(self) -> Document:
        return LazyDocument(
            self.solution.lang, lambda: self.page, lambda: dump(self.question_fields())
        )

    @property
    def worked_solution(self) -> Document:
        solution = self.solution
        return LazyDocument(solution.lang, self._solved, lambda: solution.render("json"))

    @property
    def answer_sheet(self) -> AnswerSheet:
        return AnswerSheet(self.exercise, self.details)

    @cached_property
    def page(self) -> Manuscript:
        """The question, which is used both in its own sheet and in the combined file."""
        return self.posed.manuscript("homework/question.jinja", {}, **self._head(True))

    def _solved(self) -> Manuscript:
        derivation = self.posed.derivation
        assert derivation
        figures = derivation.figures()
        manuscript = self.posed.manuscript(
            "homework/solution.jinja", figures, theory=derivation.theory(), **self._head(False)
        )
        return manuscript._replace(attachments={kind: derivation.draw(kind) for kind in figures})

    def _head(self, is_for_students: bool) -> dict[str, object]:
        look = self.solution.problem
        return {
            "is_for_students": is_for_students,
            "details": self._heading,
            "running": self.copy.markup(look, is_running=True),
            "whose": self.copy.markup(look, has_blanks=is_for_students),
        }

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
