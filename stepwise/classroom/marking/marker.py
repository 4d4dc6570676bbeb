"""Marks each submission against its own problem. One work that fails does not stop a class."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from os import PathLike
from pathlib import Path

from stepwise.classroom.marking.assignment import Assignment
from stepwise.classroom.marking.exercise import Exercise
from stepwise.classroom.marking.feedback import Feedback
from stepwise.classroom.marking.letters import parts_on_sheet, with_lettered_answers
from stepwise.classroom.marking.roster import names_own_problem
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


class Marking:
    """The works of one run, and the students who have none. Each is marked when it is asked for."""

    def __init__(
        self, assignment: Assignment, sources: Sequence[str | PathLike[str]], hint: str
    ) -> None:
        with speaking({"lang": assignment.lang}):
            if hint not in HINTS:
                raise InputError("hint is one of %(hints)s.", hints=", ".join(HINTS))
            self._submissions, self.paths = _read_sources(sources, assignment.lang)
        self.assignment, self._hint = assignment, hint
        roster, (first, *others) = assignment.roster, self._submissions
        are_many = any(is_bundle(path) or path.suffix.lower() in ENDINGS for path in self.paths)
        self._is_class = bool(others or first.sender or (roster and are_many))
        self._listed = set(roster.students if roster and self._is_class else ())
        self._counts = Counter(map(self._listed_author, self._submissions))
        self._absent = (
            [x for x in roster.students if not self._counts[x]] if roster and self._listed else []
        )
        self.names = [*(each.name for each in self._submissions), *map(str, self._absent)]
        self.marked: dict[int, Feedback] = {}
        self.feedback(0)  # whose problem settles the language

    def feedback(self, index: int) -> Feedback:
        if index not in self.marked:
            count = len(self._submissions)
            if index < count:
                self.marked[index] = self._of_submission(self._submissions[index])
            else:
                self.marked[index] = self._of_absent(self._absent[index - count])
        return self.marked[index]

    def _of_submission(self, submission: Submission) -> Feedback:
        work = mark_one(self.assignment, submission, self._hint, self._is_class)
        if (author := self._listed_author(submission)) and self._counts[author] > 1:
            work.cautions.append(Message("This student has several works. Count only one."))
        return work

    def _of_absent(self, student: Student) -> Feedback:
        failure = Message("No work was found for this student.")
        work = Feedback(str(student), str(student), failure=failure, lang=self.assignment.lang)
        work.author, work.is_handed_in = student, False
        return work

    def _listed_author(self, submission: Submission) -> Student | None:
        if self.assignment.roster and self._listed:
            with suppress(InputError):
                author = self.assignment.roster.author_of(submission)
                return author if author in self._listed else author._replace(account="")
        return None


def failure_message(error: Exception) -> Message:
    if isinstance(error, InputError):
        return error.message
    return Message("Stepwise failed on this work (%(error)s). Mark it by hand.", error=repr(error))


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


def _parts_of_sheet(exercise: Exercise, findings: Sequence[Finding]) -> dict[str, float]:
    """Return one mark for each step, since an answer sheet asks for them all."""
    steps = {*exercise.asked, *(finding.key for finding in findings)}
    return {key: 1.0 for key in exercise.keys if key in steps}
