"""Marks each submission against its own problem. One work that fails does not stop a class."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from os import PathLike
from pathlib import Path

from stepwise.classroom.marking.assignment import Assignment
from stepwise.classroom.marking.exercise import Exercise
from stepwise.classroom.marking.feedback import Feedback
from stepwise.classroom.marking.letters import parts_on_sheet, with_lettered_answers
from stepwise.classroom.marking.report import Progress, Report, failure_message
from stepwise.classroom.marking.roster import Roster, names_own_problem
from stepwise.classroom.papers.marking import marked_paper
from stepwise.core.errors import InputError, Message, speaking
from stepwise.core.places import excerpt, located
from stepwise.core.work import Finding
from stepwise.reading.files import Files, naming
from stepwise.reading.rosters import Student
from stepwise.reading.works.answer_tables import ENDINGS
from stepwise.reading.works.submissions import Submission, of_text, read_submissions
from stepwise.saving.output import HINTS


def mark(
    assignment: Assignment, sources: Sequence[str | PathLike[str]], hint: str, progress: Progress
) -> Report:
    with speaking({"lang": assignment.lang}):
        if hint not in HINTS:
            raise InputError("hint is one of %(hints)s.", hints=", ".join(HINTS))
        submissions, paths = _read_sources(sources, assignment.lang)
    roster = assignment.roster
    is_class = len(submissions) > 1 or bool(
        roster and any(path.is_dir() or path.suffix.lower() in ENDINGS for path in paths)
    )
    works, authors = [], []
    for submission in progress(submissions):
        author = None
        try:
            author = roster.author_of(submission) if roster else None
            works.append(_feedback(assignment, submission, author, hint))
        except Exception as error:
            if isinstance(error, InputError) and not is_class:
                # A folder's language is known only after one of its problems has been read.
                with speaking({"lang": assignment.lang}), located(submission.name):
                    raise
            student = str(author) if author else submission.student
            failure = failure_message(error)
            works.append(Feedback(submission.name, student, failure=failure, lang=assignment.lang))
        authors.append(author)
    if roster and is_class:
        works = _with_attendance(works, authors, roster, assignment.lang)
    return Report(works, [*assignment.inputs, *paths], assignment.lang)


def _read_sources(
    sources: Sequence[str | PathLike[str]], lang: str
) -> tuple[list[Submission], list[Path]]:
    """Return the submissions, and the sources that are paths."""
    texts = [str(source) for source in sources if _is_text(source)]
    paths = [Files().required(source) for source in sources if not _is_text(source)]
    submissions = read_submissions(paths, lang) if paths or not texts else []
    for number, text in enumerate(texts, start=1):
        name = "work" if len(texts) == 1 else f"work {number}"
        submissions.append(of_text(text, name))
    return submissions, paths


def _is_text(source: str | PathLike[str]) -> bool:
    """Return whether the source is the text of a work, and not a file name."""
    has_steps = isinstance(source, str) and any(sign in source for sign in "=≈\n")
    return source == "" or (has_steps and Files().existing(source) is None)


def _feedback(
    assignment: Assignment, submission: Submission, author: Student | None, hint: str
) -> Feedback:
    if assignment.paper:
        return marked_paper(assignment.paper, assignment.exercise_in, submission, author, hint)
    exercise = assignment.exercise_for(submission, author)
    work = submission.read(exercise.checker.keys, exercise.problem)
    if assignment.folder:
        work = with_lettered_answers(
            work, exercise, partial(parts_on_sheet, assignment.folder / exercise.name)
        )
    findings = list(map(submission.with_encoding_named, exercise.checker.check(work)))
    if assignment.is_a_set:
        exercise.checker.forget()  # no other student has this variant
    if not findings:
        with naming(submission.guessed_encoding):
            raise InputError("No result or working was found in this work.")
    is_sheet = submission.fingerprint and not exercise.is_weighted
    feedback = Feedback(
        submission.name,
        str(author) if author else submission.student,
        exercise,
        findings,
        hint,
        lang=exercise.problem.lang,
        in_columns=submission.in_columns,
        parts=_parts_of_sheet(exercise, findings) if is_sheet else {},
        statements=work.statements,
    )
    feedback.cautions += submission.encoding_cautions(work, findings)
    if author and submission.problem_file and not names_own_problem(submission, author):
        feedback.cautions.append(
            Message(
                "This work names the problem %(named)s. It was marked against the student's "
                "own, %(own)s.",
                named=excerpt(str(submission.problem_file)),
                own=author.problem,
            )
        )
    return feedback


def _with_attendance(
    works: Sequence[Feedback], authors: Sequence[Student | None], roster: Roster, lang: str
) -> list[Feedback]:
    """Return the works, flagging students who handed in several and adding those with none."""
    counts = Counter(authors)
    for work, author in zip(works, authors, strict=True):
        if author and counts[author] > 1:
            work.cautions.append(Message("This student has several works. Count only one."))
    absent = (str(student) for student in roster.students if not counts[student])
    failure = Message("No work was found for this student.")
    return [*works, *(Feedback(name, name, failure=failure, lang=lang) for name in absent)]


def _parts_of_sheet(exercise: Exercise, findings: Sequence[Finding]) -> dict[str, float]:
    """Return one mark for each step, since an answer sheet asks for them all."""
    steps = {*exercise.asked, *(finding.key for finding in findings)}
    return {key: 1.0 for key in exercise.keys if key in steps}
