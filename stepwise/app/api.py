"""The functions that Python users call. Their options are those of docs/options.md."""

from collections.abc import Iterable, Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from stepwise.core.errors import speaking
from stepwise.core.garbage import rarely_collected
from stepwise.documents.cases import solved
from stepwise.documents.document import Document
from stepwise.documents.solution import Solution as Solution
from stepwise.reading import problem_file_settings, read_problem
from stepwise.reading.problems.problem_files import problem_from, with_options
from stepwise.reading.problems.settings import names_in
from stepwise.saving.output import expanded, files_named_in

# Solving does not wait for the checker to load.
if TYPE_CHECKING:
    from stepwise.classroom.homework.sets import Homework
    from stepwise.classroom.marking.assignment import ProblemSource
    from stepwise.classroom.marking.report import Progress, Report
    from stepwise.classroom.marking.sheets import AnswerSheet, ClassSheet
    from stepwise.classroom.papers.paper import Papers
    from stepwise.classroom.papers.supply import Supply
    from stepwise.documents.handouts.handout import Handout
    from stepwise.documents.handouts.problems import Generate


@rarely_collected()
def solve(problem: str | PathLike[str] | Mapping[str, object], **options: object) -> Solution:
    """Solve a problem file, or a mapping with the same keys. The options override it."""
    with speaking(options, problem):
        if isinstance(problem, Mapping):
            solution = solved(read_problem(with_options(problem, options)), names_in(options))
            inputs = files_named_in(problem.values())
        else:
            settings, folder = problem_file_settings(Path(problem)), expanded(problem).parent
            solution = solved(problem_from(settings, folder, options), names_in(options))
            inputs = files_named_in([Path(problem)]) + files_named_in(settings.values(), folder)
    solution.inputs = inputs + files_named_in(options.values())
    return solution


def pca(data: object = None, **options: object) -> Solution:
    """Solve a problem by principal component analysis."""
    return solve({"method": "pca", "data": data}, **options)


def lda(data: object = None, labels: object = None, **options: object) -> Solution:
    """Solve a problem by Fisher's linear discriminant analysis."""
    return solve({"method": "lda", "data": data}, labels=labels, **options)


def klt(data: object = None, **options: object) -> Solution:
    """Solve a problem by the Karhunen-Loève transform."""
    return solve({"method": "klt", "data": data}, **options)


def kpca(data: object = None, **options: object) -> Solution:
    """Solve a problem by kernel principal component analysis."""
    return solve({"method": "kpca", "data": data}, **options)


def eigen(data: object = None, **options: object) -> Solution:
    """Find the eigenvalues and eigenvectors of a square matrix."""
    return solve({"method": "eigen", "data": data}, **options)


def svd(data: object = None, **options: object) -> Solution:
    """Find the singular value decomposition of any matrix."""
    return solve({"method": "svd", "data": data}, **options)


def bayes(data: object = None, labels: object = None, **options: object) -> Solution:
    """Classify by Bayes' rule, with a Gaussian density for each class."""
    return solve({"method": "bayes", "data": data}, labels=labels, **options)


def handout(
    notes: str | PathLike[str],
    *,
    edition: str = "instructor",
    seed: int | None = None,
    **options: object,
) -> "Handout":
    """Make a handout from Markdown notes (docs/handouts.md). Options override the front matter."""
    from stepwise.documents.handouts.handout import Handout, Notes

    with speaking(options, notes):
        return Handout(Notes(Path(notes), options), edition, _first_version(seed))


def _first_version(seed: object) -> "Generate":
    """Return what supplies generated data. The generator loads only if the notes ask for it."""

    @cache
    def supply() -> "Supply":
        from stepwise.classroom.papers.supply import Supply

        return Supply(seed)

    return lambda block, wanted: supply().settings(0, block, wanted)


@rarely_collected()
def papers(
    notes: str | PathLike[str],
    *,
    versions: int | None = None,
    roster: str | PathLike[str] | None = None,
    seed: int | None = None,
    progress: "Progress" = iter,
    **options: object,
) -> "Papers":
    """Make several versions of a paper, or one for each student. See docs/papers.md."""
    from stepwise.classroom.papers.paper import Papers

    with speaking(options, notes):
        return Papers(Path(notes), versions, roster, seed, options, progress)


@rarely_collected()
def generate(
    method: str,
    *,
    count: int | None = None,
    roster: str | PathLike[str] | None = None,
    progress: "Progress" = iter,
    **options: object,
) -> "Homework":
    """Generate a tidy problem for each student. See docs/homework.md for the options.

    The result is a sequence of variants, each with its `problem` and its `solution`. Its `save`
    writes the whole set.
    """
    from stepwise.classroom.homework.sets import Homework

    with speaking(options):
        return Homework(method, count, roster, options, progress)


@rarely_collected()
def check(
    problem: "ProblemSource",
    work: str | PathLike[str] | Iterable[str | PathLike[str]],
    *,
    hint: str = "value",
    roster: str | PathLike[str] | None = None,
    progress: "Progress" = iter,
    **options: object,
) -> "Report":
    """Check hand calculations: text, files, folders, zips or spreadsheets. See docs/checking.md.

    `problem` is a file, a folder of them, a mapping or a `Solution`. `hint` is "where", "why" or
    "value". `progress` wraps the list of works, as `tqdm` does.
    """
    from stepwise.classroom.marking.assignment import Assignment
    from stepwise.classroom.marking.marker import Marking
    from stepwise.classroom.marking.report import Report

    works = [work] if isinstance(work, str | PathLike) else list(work)
    report = Report(Marking(Assignment(problem, options, roster), works, hint), progress)
    _ = report.works  # now, while the problem files are as the caller has them
    return report


def autograder(problem: str | PathLike[str], **options: object) -> bytes:
    """Return the zip for Gradescope of a problem file, a set or a paper. See docs/platforms.md."""
    from stepwise.classroom.marking.assignment import Assignment
    from stepwise.classroom.platforms import gradescope

    assignment = Assignment(problem, options)
    with speaking({"lang": assignment.lang}):
        if not assignment.common:
            assignment.allotments()  # which refuses a faulty problem now, and not at every upload
        name = assignment.common.name if assignment.common else ""
        return gradescope.autograder(assignment.portable_files(), name)


def answer_sheet(problem: "ProblemSource", **options: object) -> "AnswerSheet | ClassSheet":
    """Return a blank work file. As CSV it is a spreadsheet, with a row per student of a set."""
    from stepwise.classroom.marking.assignment import Assignment
    from stepwise.classroom.marking.sheets import AnswerSheet, ClassSheet

    assignment = Assignment(problem, options)
    common = assignment.common
    sheet = AnswerSheet(common) if common else ClassSheet(assignment.allotments())
    sheet.inputs = assignment.inputs
    return sheet


def marking_key(problem: "ProblemSource", **options: object) -> Document:
    """Return each step's marks, its correct value, and the values that common mistakes produce."""
    from stepwise.classroom.marking.assignment import Assignment
    from stepwise.classroom.marking.keys import class_key, problem_key

    assignment = Assignment(problem, options)
    common = assignment.common
    key = problem_key(common) if common else class_key(assignment.allotments())
    key.inputs = assignment.inputs
    return key
