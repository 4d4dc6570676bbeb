"""One student's marked work."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from stepwise.classroom.marking.exercise import Exercise, narrate_for_class
from stepwise.classroom.marking.json_output import works_json
from stepwise.classroom.marking.marks import Mark, marks_for
from stepwise.classroom.marking.remarks import Remark
from stepwise.core.errors import Message
from stepwise.core.work import FINE, UNJUDGED, Excerpt, Finding, Statement
from stepwise.documents.document import Document, Writers
from stepwise.typesetting import Manuscript


def without_ending(name: str) -> str:
    return re.sub(r"(?i)\.(txt|text|md|tex|pdf|docx?|ipynb|html?|jpe?g|png)$", "", name)


def _weight(remark: Remark) -> tuple[int, bool]:
    return (*FINE, *UNJUDGED, "wrong").index(remark.verdict), remark.is_carried


class Doubt(NamedTuple):
    """Something that a person has to look at."""

    line: int | None
    quantity: str | None
    text: str
    reason: Message


class Passage(NamedTuple):
    """Statements that stand together on one line, and have the same verdict."""

    line: int
    quantity: str | None  # if they are all results of one step
    remark: Remark
    excerpts: list[Excerpt]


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
        parts: Mapping[str, float] = {},
        statements: Sequence[Statement] = (),
    ) -> None:
        self.name, self.student, self.exercise = name, student or without_ending(name), exercise
        self.hint, self.failure, self.lang = hint, failure, lang
        self.in_columns = in_columns  # a spreadsheet's row, whose "lines" are its columns
        self.cautions: list[Message] = []  # reasons to look at a work although it is marked
        self._statements = statements
        remarks = []
        if exercise:
            remarks = [Remark(exercise.problem, finding, findings, hint) for finding in findings]
        self.findings = sorted(remarks, key=lambda remark: remark.line)
        self.marks = marks_for(exercise, parts or exercise.parts, findings) if exercise else {}

    @property
    def problem_name(self) -> str:
        return self.exercise.name if self.exercise else ""

    @property
    def errors(self) -> list[Remark]:
        return [remark for remark in self.findings if remark.verdict == "wrong"]

    @property
    def is_judged(self) -> bool:
        return any(remark.verdict not in UNJUDGED for remark in self.findings)

    @property
    def out_of(self) -> float:
        return sum(mark.out_of for mark in self.marks.values())

    @property
    def open_marks(self) -> float:
        return sum(mark.open for mark in self.marks.values())

    @property
    def earned(self) -> float | None:
        earned = sum(mark.earned or 0 for mark in self.marks.values())
        return earned if self.out_of and self.is_judged else None

    @property
    def first_error(self) -> int | None:
        """The line of the earliest error that no other error caused."""
        return self.errors[0].line if self.errors else None

    @property
    def score(self) -> float | None:
        """The share of the marks, or None where nothing could be judged."""
        return None if self.earned is None else self.earned / self.out_of

    @property
    def steps_written(self) -> int:
        return len({remark.quantity for remark in self.findings if remark.kind == "result"})

    @property
    def steps(self) -> list[tuple[str, Remark | None, Mark | None]]:
        """Each step that is written or has marks, with the remark that says most about it."""
        telling: dict[str | None, Remark] = {}
        for remark in sorted(self.findings, key=_weight, reverse=True):
            if remark.kind == "result" or remark.verdict == "wrong":
                telling.setdefault(remark.quantity, remark)
        keys = self.exercise.checker.keys if self.exercise else ()
        return [
            (k, telling.get(k), self.marks.get(k)) for k in keys if k in {*telling, *self.marks}
        ]

    @property
    def passages(self) -> list[Passage]:
        """The work's statements in the order written, each once, under the gravest remark on it."""
        gravest: dict[int, tuple[Remark, Excerpt]] = {}
        for remark in sorted(self.findings, key=_weight, reverse=True):
            for excerpt in remark.excerpts:
                gravest.setdefault(id(excerpt.sides), (remark, excerpt))
        places = {side: at for at, each in enumerate(self._statements) for side in each.sides}

        def place(pair: tuple[Remark, Excerpt]) -> tuple[int, int]:
            first = pair[1].sides[0]
            return first.line, places.get(first, len(places))

        def label(pair: tuple[Remark, Excerpt]) -> tuple[int, tuple[int, bool]]:
            return pair[1].sides[0].line, _weight(pair[0])

        passages = []
        for (line, _), pairs in groupby(sorted(gravest.values(), key=place), key=label):
            remarks, excerpts = zip(*pairs, strict=True)
            steps = {remark.quantity if remark.kind == "result" else None for remark in remarks}
            quantity = steps.pop() if len(steps) == 1 else None
            passages.append(Passage(line, quantity, remarks[0], list(excerpts)))
        return passages

    @property
    def doubts(self) -> list[Doubt]:
        of_work = [Doubt(None, None, "", each) for each in (self.failure, *self.cautions) if each]
        of_lines = [Doubt(r.line, r.quantity, r.text, r.reason) for r in self.findings if r.reason]
        return of_work + of_lines

    def _manuscript_for(self, format: str) -> Manuscript:
        return self.manuscript(format)

    def manuscript(self, format: str, question: int | None = None) -> Manuscript:
        """`question` is its number, where it is one of a paper's."""
        if self.exercise is None:
            return narrate_for_class("unmarked", self.lang, work=self)
        shows_work = format not in ("text", "markdown")
        return self.exercise.narrate(
            "check/feedback.jinja", work=self, shows_work=shows_work, question=question
        )

    def _writers(self) -> Writers:
        return {"json": lambda: works_json([self])}

    def __repr__(self) -> str:
        return f"<Feedback on {self.name}: score {self.score}, first error {self.first_error}>"
