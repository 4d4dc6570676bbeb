"""What the tables of a class need of each marked work. It is small, and can pass between cores."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from stepwise.classroom.marking.feedback import Doubt, Feedback, Review
from stepwise.classroom.marking.marks import Mark
from stepwise.core.work import Cause
from stepwise.reading.rosters import Student

UNEXPLAINED = "unexplained"


class Outcome(NamedTuple):
    """Its fields are those of `Feedback`, but for the last four."""

    name: str
    student: str
    author: Student | None
    problem_name: str
    is_handed_in: bool
    is_late: bool
    in_columns: bool
    marks: Mapping[str, Mark]
    score: float | None
    earned: float | None
    out_of: float
    open_marks: float
    steps_written: int
    first_error: int | None
    reviews: Sequence[Review]
    awards: Mapping[str, float]
    comments: Mapping[str, str]
    doubts: Sequence[Doubt]  # those that no person has settled
    errors: Sequence[Sequence[Cause]]  # the causes of each
    step_order: Sequence[str]
    contexts: Mapping[str, Sequence[tuple[int, str, bool]]]  # the lines around each review

    @classmethod
    def of(cls, work: Feedback) -> "Outcome":
        return cls(
            **{name: getattr(work, name) for name in cls._fields[:-4]},
            doubts=[each.doubt for each in work.reviews if each.code not in work.awards],
            errors=[e.causes or [Cause(UNEXPLAINED, e.quantity or "")] for e in work.errors],
            step_order=work.exercise.keys if work.exercise else (),
            contexts={review.code: work.lines_around(review.doubt) for review in work.reviews},
        )
