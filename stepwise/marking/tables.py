"""A class's gradebook, mistakes and review list, as CSV."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Sequence

from stepwise.marking.feedback import Feedback
from stepwise.work import Cause

EXCEL_ENCODING = "utf-8-sig"
UNEXPLAINED = "unexplained"
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")

Cell = str | int | float | None


def as_csv(rows: Iterable[Iterable[Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: Cell) -> str | int | None:
    if isinstance(value, float):
        return f"{round(value, 4):.12g}"
    if not isinstance(value, str):
        return value
    text = "".join(c if c.isprintable() else " " for c in value).strip()
    # Where Excel parts cells at semicolons, whatever follows one starts a cell too.
    return ";".join(
        "'" + part if part.lstrip(' "').startswith(_FORMULA_STARTS) else part
        for part in text.split(";")
    )


def gradebook(works: Sequence[Feedback]) -> str:
    exercises = dict.fromkeys(work.exercise for work in works if work.exercise)
    marked = {key for work in works for key in work.marks}
    keys = dict.fromkeys(key for exercise in exercises for key in exercise.keys if key in marked)
    header = [
        *("student", "work", "problem", "score", "marks", "out_of", "steps_written"),
        *("errors", "first_error", "to_review", *keys),
    ]

    def row(work: Feedback) -> list[Cell]:
        return [
            *(work.student, work.name, work.exercise.name if work.exercise else None),
            *(work.score, work.earned, None if work.earned is None else work.out_of),
            *(work.steps_written, len(work.errors), work.first_error, len(work.doubts)),
            *(work.marks[key].earned if key in work.marks else None for key in keys),
        ]

    return as_csv([header, *map(row, works)])


def count_mistakes(works: Sequence[Feedback]) -> list[tuple[Cause, int]]:
    """How many works make each mistake at each step, the commonest first."""
    counts: Counter[Cause] = Counter()
    for work in works:
        made = (e.causes or [Cause(UNEXPLAINED, e.quantity or "")] for e in work.errors)
        counts.update([*dict.fromkeys(cause for causes in made for cause in causes)])
    return counts.most_common()


def mistakes(works: Sequence[Feedback]) -> str:
    rows = ((cause.key, cause.code, count) for cause, count in count_mistakes(works))
    return as_csv([("quantity", "mistake", "students"), *rows])


def review(works: Sequence[Feedback]) -> str:
    rows = (
        (work.student, work.name, doubt.line, doubt.quantity, doubt.text, str(doubt.reason))
        for work in works
        for doubt in work.doubts
    )
    return as_csv([("student", "work", "line", "quantity", "text", "reason"), *rows])
