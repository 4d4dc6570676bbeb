"""The functions that Python users call. Their options are those of docs/options.md."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from stepwise.errors import speaking
from stepwise.garbage import rarely_collected
from stepwise.reading import read_problem, read_problem_file
from stepwise.reading.problem_files import with_options
from stepwise.solution import Solution as Solution

# Solving does not wait for the checker to load.
if TYPE_CHECKING:
    from stepwise.handouts.handout import Handout
    from stepwise.homework.sets import Homework
    from stepwise.marking.assignment import ProblemSource
    from stepwise.marking.keys import ClassKey, MarkingKey
    from stepwise.marking.report import Progress, Report
    from stepwise.marking.sheets import AnswerSheet, ClassSheet


@rarely_collected()
def solve(problem: str | PathLike[str] | Mapping[str, object], **options: object) -> Solution:
    """Solve a problem file, or a mapping with the same keys. The options override it."""
    with speaking(options, problem):
        if isinstance(problem, Mapping):
            return Solution(read_problem(with_options(problem, options)))
        return Solution(read_problem_file(Path(problem), options))


def pca(data: object = None, **options: object) -> Solution:
    """Principal component analysis."""
    return solve({**options, "method": "pca", "data": data})


def lda(data: object = None, labels: object = None, **options: object) -> Solution:
    """Fisher's linear discriminant analysis."""
    return solve({**options, "method": "lda", "data": data, "labels": labels})


def klt(data: object = None, **options: object) -> Solution:
    """The Karhunen-Loève transform."""
    return solve({**options, "method": "klt", "data": data})


def kpca(data: object = None, **options: object) -> Solution:
    """Kernel principal component analysis."""
    return solve({**options, "method": "kpca", "data": data})


def eigen(data: object, **options: object) -> Solution:
    """The eigenvalues and eigenvectors of a square matrix."""
    return solve({**options, "method": "eigen", "data": data})


def handout(
    notes: str | PathLike[str], *, edition: str = "instructor", **options: object
) -> "Handout":
    """A file of Markdown notes, as in docs/handouts.md. The options override its front matter."""
    from stepwise.handouts.handout import Handout

    with speaking(options, notes):
        return Handout(Path(notes), edition, options)


@rarely_collected()
def generate(
    method: str,
    *,
    count: int | None = None,
    roster: str | PathLike[str] | None = None,
    progress: "Progress" = iter,
    **options: object,
) -> "Homework":
    """Tidy problems, one for each student. See docs/homework.md for the options.

    The result is a sequence of variants, each with its `problem` and its `solution`. Its `save`
    writes the whole set.
    """
    from stepwise.homework.sets import Homework

    with speaking(options):
        return Homework(method, count, roster, options, progress)


@rarely_collected()
def check(
    problem: "ProblemSource",
    work: str | PathLike[str] | Iterable[str | PathLike[str]],
    *,
    hint: str = "value",
    progress: "Progress" = iter,
    **options: object,
) -> "Report":
    """Check hand calculations: text, files, folders or spreadsheets. See docs/checking.md.

    `problem` is a file, a folder of them, a mapping or a `Solution`. `hint` is "where", "why" or
    "value". `progress` wraps the list of works, as `tqdm` does.
    """
    from stepwise.marking.assignment import Assignment
    from stepwise.marking.marker import mark

    works = [work] if isinstance(work, str | PathLike) else list(work)
    return mark(Assignment(problem, options), works, hint, progress)


def answer_sheet(problem: "ProblemSource", **options: object) -> "AnswerSheet | ClassSheet":
    """A blank work file, or as CSV a class's spreadsheet, which for a set has its rows."""
    from stepwise.marking.assignment import Assignment
    from stepwise.marking.sheets import sheet_for

    return sheet_for(Assignment(problem, options))


def marking_key(problem: "ProblemSource", **options: object) -> "MarkingKey | ClassKey":
    """At each step its marks, the right value, and the values that common mistakes produce."""
    from stepwise.marking.assignment import Assignment
    from stepwise.marking.keys import key_for

    return key_for(Assignment(problem, options))
