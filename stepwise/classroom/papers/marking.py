"""Marks one document that answers all the questions of a paper."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from stepwise.classroom.marking.exercise import Exercise, narrate_for_class
from stepwise.classroom.marking.feedback import Doubt, Feedback
from stepwise.classroom.marking.letters import with_lettered_answers
from stepwise.classroom.marking.marks import Mark
from stepwise.classroom.papers.record import Record, problem_name
from stepwise.core.errors import InputError, Message
from stepwise.core.places import listing
from stepwise.core.problem import Problem
from stepwise.core.work import Work
from stepwise.documents.questions.parts import LETTERS, Part
from stepwise.reading.details import HEADING_LINES
from stepwise.reading.rosters import Student
from stepwise.reading.works.reader import read_work
from stepwise.reading.works.sections import Lines, parts_of, sections_of, version_in
from stepwise.reading.works.submissions import Submission
from stepwise.typesetting import Manuscript, joined

_IN_WORDS = Message("This part is answered in words, so a person has to mark it.")


class Answer(NamedTuple):
    """To one question. Its `feedback` is on the parts that have something to find."""

    parts: Sequence[Part]
    feedback: Feedback | None
    words: dict[str, Doubt]  # by letter
    is_attempted: bool

    def letters(self) -> dict[str | None, str]:
        """Return the letter of each step that is asked for."""
        return {part.find: x for x, part in zip(LETTERS, self.parts, strict=False) if part.find}

    def marks(self) -> dict[str, Mark]:
        def mark(part: Part) -> Mark:
            worth = part.marks or 0
            if part.find and self.feedback:
                return self.feedback.marks.get(part.find, Mark(0, worth))
            return Mark(None, worth, worth) if self.is_attempted else Mark(0, worth)

        return dict(zip(LETTERS, map(mark, self.parts), strict=False))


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
        doubts = [doubt for doubt in super().doubts if doubt.line is None]
        for number, answer in enumerate(self.answers, start=1):
            letters = answer.letters()
            for doubt in answer.feedback.doubts if answer.feedback else ():
                doubts.append(doubt._replace(quantity=f"{number}{letters.get(doubt.quantity, '')}"))
            doubts += answer.words.values()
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
    sections = sections_of(lines, len(record.questions))
    answers = []
    for number, parts in enumerate(record.questions, start=1):
        has_steps = any(part.find for part in parts)
        exercise = exercise_in(problem_name(version, number)) if has_steps else None
        answers.append(
            _answer(number, parts, exercise, sections.get(number, {}), hint, record.lang)
        )
    student = str(author) if author else submission.student
    feedback = PaperFeedback(Work(submission.name, lines), student, version, answers, record.lang)
    feedback.cautions += (
        Message("No answer to question %(number)s was found.", number=number)
        for number, answer in enumerate(answers, start=1)
        if not answer.is_attempted
    )
    return feedback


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
    number: int,
    parts: Sequence[Part],
    exercise: Exercise | None,
    lines: Lines,
    hint: str,
    lang: str,
) -> Answer:
    by_letter = dict(zip(LETTERS, parts, strict=False))
    spans = parts_of(lines, list(by_letter))
    in_words = [letter for letter, part in by_letter.items() if not part.find and lines]
    words = {
        letter: Doubt(own[0], f"{number}{letter}", _text(lines, own).strip(), _IN_WORDS)
        for letter in in_words
        for own in [spans.get(letter) or list(lines)]
    }
    if exercise is None or not lines:
        return Answer(parts, None, words, bool(lines))
    prose = {at for letter in in_words for at in spans.get(letter, ())}
    kept = {at: line for at, line in lines.items() if at not in prose}
    text = _text(kept, range(1, max(lines) + 1))
    work = read_work(text, "", exercise.checker.keys, exercise.problem)
    steps = {letter: part.find for letter, part in by_letter.items() if part.find}
    work = with_lettered_answers(work, exercise, lambda: steps)
    findings = exercise.checker.check(work)
    feedback = Feedback("", None, exercise, findings, hint, lang=lang, read=work)
    return Answer(parts, feedback, words, True)


def _text(lines: Mapping[int, str], numbers: Sequence[int]) -> str:
    return "\n".join(lines.get(at, "") for at in numbers)
