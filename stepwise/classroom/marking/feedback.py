"""One student's marked work."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from itertools import groupby
from typing import NamedTuple

from stepwise.classroom.marking.exercise import Exercise, narrate_for_class
from stepwise.classroom.marking.json_output import works_json
from stepwise.classroom.marking.marks import Mark, marks_for
from stepwise.classroom.marking.remarks import Remark
from stepwise.core.errors import Message
from stepwise.core.work import FINE, UNJUDGED, Excerpt, Finding, Work
from stepwise.documents.document import Document, Writers
from stepwise.documents.questions.parts import LETTERS
from stepwise.reading.rosters import Student
from stepwise.typesetting import Manuscript

_CONTEXT = 2  # lines on each side of one that is in doubt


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


class Review(NamedTuple):
    """A doubt, with the marks that hang on it."""

    doubt: Doubt
    code: str  # by which a person's decision finds it again
    marks: float
    parts: Mapping[str, Mark]  # whose open marks those are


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
        read: Work | None = None,
    ) -> None:
        self.name, self.student, self.exercise = name, student or without_ending(name), exercise
        self.hint, self.failure, self.lang = hint, failure, lang
        self.in_columns = in_columns  # a spreadsheet's row, whose "lines" are its columns
        self.cautions: list[Message] = []  # reasons to look at a work although it is marked
        self.author: Student | None = None  # if a roster or a platform says who it is
        self.is_handed_in, self.is_late = True, False
        self.files: Sequence[tuple[str, int]] = ()  # each with its first line
        self.full_marks = 0.0  # of the assignment, in case this work could not be marked
        self.awards: dict[str, float] = {}  # by a person, for each review's code
        self.comments: dict[str, str] = {}  # a person's words to the student, likewise
        self._read = read or Work(name)
        remarks = []
        if exercise:
            remarks = [Remark(exercise.problem, finding, findings, hint) for finding in findings]
        self.findings = sorted(remarks, key=lambda remark: remark.line)
        self.marks = marks_for(exercise, parts or exercise.parts, findings) if exercise else {}
        self._open_at_first = [key for key, mark in self.marks.items() if mark.open]
        self._unseen: list[Doubt] = []
        if (line := self._read.first_picture) and self._open_unwritten():
            reason = Message("A picture cannot be read. It may hold what is missing.")
            self._unseen.append(Doubt(line, None, self._read.lines[line].strip(), reason))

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
        return sum(mark.out_of for mark in self.marks.values()) or self.full_marks

    @property
    def open_marks(self) -> float:
        if not self.is_judged:
            return 0 if self.awards else self.out_of
        return sum(mark.open for mark in self.marks.values())

    @property
    def earned(self) -> float | None:
        if not self.is_judged:
            return sum(self.awards.values()) if self.awards and self.out_of else None
        return sum(mark.earned or 0 for mark in self.marks.values()) if self.out_of else None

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
        statements = enumerate(self._read.statements)
        places = {side: at for at, each in statements for side in each.sides}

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
        of_lines = [Doubt(r.line, r.quantity, r.text, r.reason) for r in self.findings if r.reason]
        mended = (r for r in self.errors if r.quantity in self._open_at_first)
        reason = Message("A later line puts this right. Decide which of them counts.")
        of_lines += (Doubt(r.line, r.quantity, r.text, reason) for r in mended)
        doubts = self._doubts_on_the_whole + self._unseen + of_lines
        reason = Message("This step was not found, but the working may hold it.")
        return doubts or [Doubt(None, key, "", reason) for key in self._open_at_first]

    @property
    def _doubts_on_the_whole(self) -> list[Doubt]:
        return [Doubt(None, None, "", each) for each in (self.failure, *self.cautions) if each]

    @cached_property
    def reviews(self) -> list[Review]:
        """The doubts. A part's open marks hang on the first that is about it, or could be."""
        doubts = self.doubts
        hanging: list[dict[str, Mark]] = [{} for _ in doubts]
        for key, mark in self.marks.items() if self.is_judged and doubts else ():
            if mark.open:
                about = [doubt.quantity for doubt in doubts]
                nearest = (x for x in (key, key.rstrip(LETTERS), None, about[0]) if x in about)
                hanging[about.index(next(nearest))][key] = mark
        reviews, seen = [], Counter[object]()
        for index, (doubt, parts) in enumerate(zip(doubts, hanging, strict=True)):
            is_whole = not (self.is_judged or index)
            marks = self.out_of if is_whole else sum(mark.open for mark in parts.values())
            same = (self.name, *doubt[:3], doubt.reason.in_language("en") * (not doubt.line))
            seen[same] += 1
            # The letter keeps a spreadsheet from reading it as a number.
            code = "r" + sha256(repr((same, seen[same])).encode()).hexdigest()[:9]
            reviews.append(Review(doubt, code, marks, parts))
        return reviews

    def as_failed(self, failure: Message) -> "Feedback":
        failed = Feedback(self.name, self.student, failure=failure, lang=self.lang)
        failed.author, failed.is_late, failed.full_marks = self.author, self.is_late, self.out_of
        return failed

    def award(self, review: Review, marks: float) -> None:
        self.awards[review.code] = marks
        for key, mark in review.parts.items():
            earned = (mark.earned or 0) + marks * mark.open / review.marks
            self.marks[key] = Mark(earned, mark.out_of)

    def allow_for(self, unread: Sequence[Message]) -> None:
        """Leave the parts that are not written to a person, since an unread file may hold them."""
        if unread:
            self._open_unwritten()
        self.cautions[:0] = unread

    def _open_unwritten(self) -> bool:
        """Leave the parts that are not written to a person, and return whether there are any."""
        missing = [key for key in self._unwritten() if not self.marks[key].earned]
        for key in missing:
            self.marks[key] = Mark(None, self.marks[key].out_of, self.marks[key].out_of)
        return bool(missing)

    def _unwritten(self) -> list[str]:
        return [key for key, remark, mark in self.steps if mark and not remark]

    def lines_around(self, doubt: Doubt) -> list[tuple[int, str, bool]]:
        """Return the lines near a doubt, each with its number and whether it is in doubt."""
        if doubt.line is None:
            return []
        last = doubt.line + doubt.text.count("\n")
        lines = self._read.lines
        near = (at for at in range(doubt.line - _CONTEXT, last + _CONTEXT + 1) if lines.get(at))
        return [(at, lines[at], doubt.line <= at <= last) for at in near]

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
