"""A class's gradebook and mistakes, as CSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from stepwise.classroom.marking.exercise import narrate_for_class
from stepwise.classroom.marking.outcomes import Outcome
from stepwise.core.errors import Message
from stepwise.core.work import Cause
from stepwise.documents.document import Document
from stepwise.reading.rosters import Student

EXCEL_ENCODING = "utf-8-sig"
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")

Cell = str | int | float | None


class ExcelDocument(Document):
    def to_bytes(self, format: str, *, fragment: bool = False) -> bytes:
        if format == "csv":
            return self.render(format).encode(EXCEL_ENCODING)
        return super().to_bytes(format, fragment=fragment)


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
    # Some locales of Excel split cells at semicolons, so what follows one must not start a formula.
    # A Unicode minus sign starts none, and keeps [-1 2; -3 4] readable.
    text = re.sub(r"(; *)[-－]", "\\1\N{MINUS SIGN}", text)
    return ";".join(
        "'" + part if part.lstrip(' "').startswith(_FORMULA_STARTS) else part
        for part in text.split(";")
    )


def header_of(lang: str, *headings: Message) -> list[str]:
    return [heading.in_language(lang) for heading in headings]


def names_of(kind: str, codes: Iterable[str], lang: str, as_words: bool = False) -> list[str]:
    """Return the names of steps or mistakes. An English table has the codes as names."""
    if lang == "en" and not as_words:
        return list(codes)
    return narrate_for_class("names", lang, kind=kind, codes=codes).markup.strip().splitlines()


def marked_keys(works: Sequence[Outcome]) -> list[str]:
    """Return the parts that have marks in any work, in the order of the solution."""
    orders = dict.fromkeys(tuple(work.step_order) for work in works)
    marked = dict.fromkeys(key for work in works for key in work.marks)
    steps = (key for order in orders for key in order if key in marked)
    return list(dict.fromkeys(steps) | marked)


def gradebook(works: Sequence[Outcome], lang: str) -> str:
    keys = marked_keys(works)
    header = header_of(
        lang,
        *(Message("student"), Message("work"), Message("problem")),
        *(Message("score"), Message("marks"), Message("out_of"), Message("steps_written")),
        *(Message("errors"), Message("first_error"), Message("to_review"), Message("open_marks")),
        *(Message("id"), Message("email"), Message("late")),
    )

    def row(work: Outcome) -> list[Cell]:
        author = work.author or Student()
        return [
            *(work.student, work.name, work.problem_name or None),
            *(work.score, work.earned, None if work.earned is None else work.out_of),
            *(
                work.steps_written,
                len(work.errors),
                work.first_error,
                len(work.doubts),
                float(work.open_marks),
            ),
            *(author.id, author.email, 1 if work.is_late else None),
            *(work.marks[key].earned if key in work.marks else None for key in keys),
        ]

    return as_csv([header + names_of("step", keys, lang), *map(row, works)])


def count_mistakes(works: Sequence[Outcome]) -> list[tuple[Cause, int]]:
    """Return how many works make each mistake at each step, the most common first."""
    counts: Counter[Cause] = Counter()
    for work in works:
        counts.update([*dict.fromkeys(cause for causes in work.errors for cause in causes)])
    return counts.most_common()


def mistakes(works: Sequence[Outcome], lang: str) -> str:
    counts = dict(count_mistakes(works))
    steps = names_of("step", (cause.key for cause in counts), lang)
    names = names_of("mistake", (cause.code for cause in counts), lang)
    header = header_of(lang, Message("quantity"), Message("mistake"), Message("students"))
    return as_csv([header, *zip(steps, names, counts.values(), strict=True)])
