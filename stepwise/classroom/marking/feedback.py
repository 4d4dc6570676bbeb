"""One student's marked work."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from stepwise.classroom.marking.exercise import Exercise, narrate_for_class
from stepwise.classroom.marking.json_output import works_json
from stepwise.classroom.marking.marks import UNJUDGED, marks_for
from stepwise.classroom.marking.remarks import Remark
from stepwise.core.errors import Message
from stepwise.core.work import Finding
from stepwise.documents.document import Document, Writers
from stepwise.typesetting import Manuscript


def without_ending(name: str) -> str:
    return re.sub(r"(?i)\.(txt|text|md|tex|pdf|docx?|jpe?g|png)$", "", name)


class Doubt(NamedTuple):
    """Something that a person has to look at."""

    line: int | None
    quantity: str | None
    text: str
    reason: Message


class Feedback(Document):
    """The findings and marks of one work. With a `failure` it could not be marked, and has none."""

    def __init__(
        self,
        name: str,
        student: str | None,
        exercise: Exercise | None = None,
        findings: Sequence[Finding] = (),
        hint: str = "value",
        failure: Message | None = None,
        *,
        lang: str,
        in_columns: bool = False,
    ) -> None:
        self.name, self.student, self.exercise = name, student or without_ending(name), exercise
        self.hint, self.failure, self.lang = hint, failure, lang
        self.in_columns = in_columns  # a spreadsheet's row, whose "lines" are its columns
        self.cautions: list[Message] = []  # reasons to look at a work although it is marked
        remarks = (
            [Remark(exercise.problem, f, findings, hint) for f in findings] if exercise else []
        )
        self.errors = [remark for remark in remarks if remark.verdict == "wrong"]
        self.findings = sorted(remarks, key=lambda remark: remark.line)
        self.marks = marks_for(exercise, findings) if exercise else {}

        given = [(earned, out_of) for earned, out_of in self.marks.values() if earned is not None]
        self.out_of = sum(out_of for _, out_of in given)
        is_judged = self.out_of and any(remark.verdict not in UNJUDGED for remark in remarks)
        self.earned = sum(earned for earned, _ in given) if is_judged else None

    @property
    def first_error(self) -> int | None:
        """The line of the earliest wrong step, in the method's order."""
        return self.errors[0].line if self.errors else None

    @property
    def score(self) -> float | None:
        """The share of the marks, or None where nothing could be judged."""
        return None if self.earned is None else self.earned / self.out_of

    @property
    def steps_written(self) -> int:
        return len({remark.quantity for remark in self.findings} - {None})

    @property
    def doubts(self) -> list[Doubt]:
        of_work = [Doubt(None, None, "", each) for each in (self.failure, *self.cautions) if each]
        of_lines = [Doubt(r.line, r.quantity, r.text, r.reason) for r in self.findings if r.reason]
        return of_work + of_lines

    def _manuscript(self) -> Manuscript:
        if self.exercise is None:
            return narrate_for_class("unmarked", self.lang, work=self)
        return self.exercise.narrate("check/feedback.jinja", work=self)

    def _writers(self) -> Writers:
        return {"json": lambda: works_json([self])}

    def __repr__(self) -> str:
        return f"<Feedback on {self.name}: score {self.score}, first error {self.first_error}>"
