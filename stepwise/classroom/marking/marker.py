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
from stepwise.reading.details import name_in
from stepwise.reading.files import Files, naming
from stepwise.reading.rosters import Student
from stepwise.reading.works.answer_tables import ENDINGS
from stepwise.reading.works.submissions import Submission, is_bundle, of_text, read_submissions
from stepwise.saving.output import HINTS


def mark(
    assignment: Assignment, sources: Sequence[str | PathLike[str]], hint: str, progress: Progress
) -> Report:
    with speaking({"lang": assignment.lang}):
        if hint not in HINTS:
            raise InputError("hint is one of %(hints)s.", hints=", ".join(HINTS))
        submissions, paths = _read_sources(sources, assignment.lang)
    roster = assignment.roster
    are_many = any(is_bundle(path) or path.suffix.lower() in ENDINGS for path in paths)
    is_class = len(submissions) > 1 or bool(submissions[0].sender or (roster and are_many))
    works = [mark_one(assignment, each, hint, is_class) for each in progress(submissions)]
    if roster and is_class:
        works = _with_attendance(works, roster, assignment.lang)
    full_marks = assignment.full_marks
    for work in works:
        work.full_marks = full_marks
    inputs = [*assignment.inputs, *paths]
    listed = roster.listed if roster else None
    return Report(works, inputs, assignment.lang, assignment.title, listed)


def mark_one(
    assignment: Assignment, submission: Submission, hint: str, is_in_a_class: bool = True
) -> Feedback:
    """In a class, a work that fails is left for review. Alone, it is refused."""
    roster, author = assignment.roster, None
    try:
        author = roster.author_of(submission) if roster else None
        work = _feedback(assignment, submission, author, hint)
    except Exception as error:
        if isinstance(error, InputError) and not is_in_a_class:
            # A folder's language is known only after one of its problems has been read.
            with speaking({"lang": assignment.lang}), located(submission.name):
                raise
        student = str(author) if author else submission.student
        failure = failure_message(error)
        work = Feedback(submission.name, student, failure=failure, lang=assignment.lang)
    work.author, work.files = author if roster else _as_stated(submission), submission.files
    if sender := submission.sender:
        work.student, work.is_late = str(work.author or sender.name), sender.is_late
    work.is_late |= bool(roster and roster.listed.is_late(author))
    work.allow_for(submission.unread)
    return work


def _as_stated(submission: Submission) -> Student | None:
    """Return the student as the work and its platform name them, where there is no roster."""
    details, sender = submission.details, submission.sender
    student = Student(name_in(details), details.get("id", ""), details.get("email", ""))
    if sender:
        is_legible = not sender.account.startswith("canvas")  # which runs the words together
        name = sender.name if is_legible else student.name or sender.name
        student = student._replace(name=name, account=sender.account)
    return student if any(student) else None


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
        read=work,
    )
    feedback.cautions += submission.encoding_cautions(work, findings)
    is_allotted = author and author.problem and submission.problem_file
    if author and is_allotted and not names_own_problem(submission, author):
        feedback.cautions.append(
            Message(
                "This work names the problem %(named)s. It was marked against the student's "
                "own, %(own)s.",
                named=excerpt(str(submission.problem_file)),
                own=author.problem,
            )
        )
    return feedback


def _with_attendance(works: Sequence[Feedback], roster: Roster, lang: str) -> list[Feedback]:
    """Return the works, flagging students who handed in several and adding those with none."""

    students = set(roster.students)

    def as_listed(author: Student | None) -> Student | None:
        return author if not author or author in students else author._replace(account="")

    counts = Counter(as_listed(work.author) for work in works)
    for work in works:
        if work.author and counts[as_listed(work.author)] > 1:
            work.cautions.append(Message("This student has several works. Count only one."))
    absent, failure = [], Message("No work was found for this student.")
    for student in (each for each in roster.students if not counts[each]):
        absent.append(Feedback(str(student), str(student), failure=failure, lang=lang))
        absent[-1].author, absent[-1].is_handed_in = student, False
    return [*works, *absent]


def _parts_of_sheet(exercise: Exercise, findings: Sequence[Finding]) -> dict[str, float]:
    """Return one mark for each step, since an answer sheet asks for them all."""
    steps = {*exercise.asked, *(finding.key for finding in findings)}
    return {key: 1.0 for key in exercise.keys if key in steps}
