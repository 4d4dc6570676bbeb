"""Marks one document that answers all the questions of a paper."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from stepwise.classroom.marking.exercise import Exercise, narrate_for_class
from stepwise.classroom.marking.feedback import Doubt, Feedback
from stepwise.classroom.marking.letters import with_lettered_answers
from stepwise.classroom.marking.marks import Mark
from stepwise.classroom.papers.record import Record, problem_name
from stepwise.core.errors import InputError, Message
from stepwise.core.places import listing
from stepwise.core.problem import Problem
from stepwise.core.work import FINE, Finding, Work
from stepwise.documents.questions.parts import LETTERS, Part
from stepwise.reading.details import HEADING_LINES
from stepwise.reading.rosters import Student
from stepwise.reading.works.reader import read_work
from stepwise.reading.works.sections import Lines, Section, parts_of, sections_of, version_in
from stepwise.reading.works.submissions import Submission
from stepwise.typesetting import Manuscript, joined

_IN_WORDS = Message("This part is answered in words, so a person has to mark it.")
_NO_VALUE = Message("No value could be read in the answer to this part.")
_NO_HEADING = Message("A heading is missing, so this may belong to another question.")


class Answer(NamedTuple):
    """To one question. Its `feedback` is on the parts that have something to find."""

    parts: Sequence[Part]
    feedback: Feedback | None
    left: dict[str, Doubt]  # the parts that a person has to mark, by letter
    is_attempted: bool

    def letters(self) -> dict[str | None, str]:
        """Return the letter of each step that is asked for."""
        return {part.find: x for x, part in zip(LETTERS, self.parts, strict=False) if part.find}

    def marks(self) -> dict[str, Mark]:
        marks = {}
        for letter, part in zip(LETTERS, self.parts, strict=False):
            worth = part.marks or 0
            if self.feedback and part.find and letter not in self.left:
                marks[letter] = self.feedback.marks.get(part.find, Mark(0, worth))
            else:
                marks[letter] = Mark(None, worth, worth)
        return marks


class PaperFeedback(Feedback):
    """Its marks go by question and letter, as "2b"."""

    def __init__(
        self, read: Work, student: str | None, version: str, answers: Sequence[Answer], lang: str
    ) -> None:
        super().__init__(read.name, student, lang=lang, read=read)
        self.version, self.answers = version, answers
        own = [answer.feedback for answer in answers if answer.feedback]
        self.findings = sorted((x for each in own for x in each.findings), key=lambda x: x.line)
        numbered = enumerate((answer.marks() for answer in answers), start=1)
        self.marks = {f"{n}{letter}": marks[letter] for n, marks in numbered for letter in marks}

    @property
    def problem_name(self) -> str:
        return self.version

    @property
    def is_judged(self) -> bool:
        return any(answer.is_attempted for answer in self.answers)

    @property
    def doubts(self) -> list[Doubt]:
        doubts = self._doubts_on_the_whole
        for number, answer in enumerate(self.answers, start=1):
            letters = answer.letters()
            for doubt in answer.feedback.doubts if answer.feedback else ():
                doubts.append(doubt._replace(quantity=f"{number}{letters.get(doubt.quantity, '')}"))
            doubts += answer.left.values()
            if not answer.is_attempted:
                missing = Message("No answer to question %(number)s was found.", number=number)
                doubts.append(Doubt(None, str(number), "", missing))
        return sorted(doubts, key=lambda doubt: doubt.line or 0)

    def _unwritten(self) -> list[str]:
        unwritten = []
        for number, answer in enumerate(self.answers, start=1):
            written = {x.quantity for x in answer.feedback.findings} if answer.feedback else set()
            parts = zip(LETTERS, answer.parts, strict=False)
            unwritten += [f"{number}{x}" for x, part in parts if part.find not in written - {None}]
        return unwritten

    def _manuscript_for(self, format: str) -> Manuscript:
        pieces = [narrate_for_class("paper", self.lang, work=self)]
        for number, answer in enumerate(self.answers, start=1):
            if answer.feedback and answer.feedback.findings:
                pieces.append(answer.feedback.manuscript(format, question=number))
        return joined(pieces, "")


def marked_paper(
    record: Record,
    exercise_in: Callable[[str], Exercise],
    submission: Submission,
    author: Student | None,
    hint: str,
) -> PaperFeedback:
    """`exercise_in` reads a problem file of the paper, given its name."""
    lines = submission.read((), Problem(lang=record.lang)).lines
    version = (author and author.problem) or _version_of(lines, record)
    questions = dict(enumerate(record.questions, start=1))
    exercises = {
        number: exercise_in(problem_name(version, number))
        for number, parts in questions.items()
        if any(part.find for part in parts)
    }
    sections = sections_of(lines, len(questions), submission.files, partial(_right, exercises))
    answers = [
        _answer(number, parts, exercises.get(number), sections[number], hint)
        if number in sections
        else Answer(parts, None, {}, is_attempted=False)
        for number, parts in questions.items()
    ]
    student = str(author) if author else submission.student
    return PaperFeedback(Work(submission.name, lines), student, version, answers, record.lang)


def _right(exercises: Mapping[int, Exercise], number: int, lines: Lines) -> list[int]:
    """Return the lines that have a right result of the question."""
    if number not in exercises or not lines:
        return []
    findings = exercises[number].checker.check(_read(lines, exercises[number]))
    return [each.line for each in findings if each.kind == "result" and each.verdict in FINE]


def _version_of(lines: Lines, record: Record) -> str:
    named = version_in(list(lines.values())[:HEADING_LINES]) or ""
    versions = {name.lstrip("0"): name for name in record.versions}
    if version := versions.get(named.lstrip("0")) or (
        not record.versions[1:] and record.versions[0]
    ):
        return version
    raise InputError(
        'This work does not say which version it answers. Head it with a line such as "Version '
        '%(first)s". The versions are: %(versions)s.',
        first=record.versions[0],
        versions=listing(record.versions),
    )


def _answer(
    number: int, parts: Sequence[Part], exercise: Exercise | None, section: Section, hint: str
) -> Answer:
    lines, by_letter = section.lines, dict(zip(LETTERS, parts, strict=False))
    spans = parts_of(lines, list(by_letter))

    def doubt(letter: str, reason: Message) -> Doubt:
        own = spans.get(letter) or sorted(lines)
        return Doubt(own[0], f"{number}{letter}", _text(lines, own).strip(), reason)

    left = {letter: doubt(letter, _IN_WORDS) for letter, part in by_letter.items() if not part.find}
    if exercise is None:
        return Answer(parts, None, left, True)
    prose = {at for letter in left for at in spans.get(letter, ())}
    steps = {letter: part.find for letter, part in by_letter.items() if part.find}
    work = _read({at: line for at, line in lines.items() if at not in prose}, exercise)
    work = with_lettered_answers(work, exercise, lambda: steps)
    findings = exercise.checker.check(work)
    if not section.has_sure_ends:
        findings = tuple(map(_unaccused, findings))
    feedback = Feedback("", None, exercise, findings, hint, lang=exercise.problem.lang, read=work)
    for letter, step in steps.items():
        mark = feedback.marks.get(step)
        if mark and not (mark.earned or mark.open or any(each.key == step for each in findings)):
            if not section.has_sure_ends:
                left[letter] = doubt(letter, _NO_HEADING)
            elif letter in spans:
                left[letter] = doubt(letter, _NO_VALUE)
    return Answer(parts, feedback, left, True)


def _unaccused(finding: Finding) -> Finding:
    if finding.verdict != "wrong":
        return finding
    return Finding(finding.line, finding.text, finding.key, "unreadable", reason=_NO_HEADING)


def _read(lines: Lines, exercise: Exercise) -> Work:
    text = _text(lines, range(1, max(lines, default=0) + 1))
    return read_work(text, "", exercise.checker.keys, exercise.problem)


def _text(lines: Mapping[int, str], numbers: Sequence[int]) -> str:
    return "\n".join(lines.get(at, "") for at in numbers)
