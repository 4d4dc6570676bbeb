"""The problem or problems that were set, and the marking of each submission against its own."""

from collections import Counter
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path

from stepwise.errors import InputError, Message, speaking
from stepwise.language import asked_language
from stepwise.marking.exercise import Exercise
from stepwise.marking.feedback import Feedback
from stepwise.marking.fingerprints import fingerprint
from stepwise.marking.letters import with_lettered_answers
from stepwise.marking.report import Progress, Report, failure_message
from stepwise.marking.roster import (
    NUMBER_WIDTH,
    PROBLEMS,
    RECORD,
    Roster,
    names_own_problem,
    set_around,
)
from stepwise.marking.sheets import Allotment, AnswerSheet, ClassKey, ClassSheet, MarkingKey
from stepwise.output import HINTS
from stepwise.reading import problem_file_settings, read_problem, read_problem_file
from stepwise.reading.answer_tables import ENDINGS
from stepwise.reading.files import Files
from stepwise.reading.places import excerpt, located
from stepwise.reading.problem_files import problem_from
from stepwise.reading.rosters import Student
from stepwise.reading.submissions import Submission, of_text, read_submissions
from stepwise.solution import Solution

ProblemSource = str | PathLike[str] | Mapping[str, object]


def _is_text(source: str | PathLike[str]) -> bool:
    """Whether it is a work itself, rather than the name of one."""
    has_steps = isinstance(source, str) and any(sign in source for sign in "=≈\n")
    return source == "" or (has_steps and Files().existing(source) is None)


class Assignment:
    def __init__(self, problem: ProblemSource, options: Mapping[str, object]) -> None:
        """`problem` is a file, a folder of them, a generated set, settings or a `Solution`."""
        self._options = {name: value for name, value in options.items() if value is not None}
        self._from_files: dict[Path, Exercise] = {}
        self._named = list(map(Files().existing, self._options.values()))
        self._folder: Path | None = None
        self._common: Exercise | None = None
        self._is_a_set = False
        self._roster: Roster | None = None
        with speaking(options, problem):
            self._read(problem)

    def _read(self, problem: ProblemSource) -> None:
        if isinstance(problem, Solution):
            if self._options:
                raise InputError("A solved problem takes no options. Give them when it is solved.")
            self._common = Exercise(problem)
        elif isinstance(problem, Mapping):
            self._common = Exercise(Solution(read_problem({**problem, **self._options})))
        elif (path := Path(problem).expanduser()).is_dir():
            home = set_around(path)
            self._is_a_set = home is not None
            self._folder = home / PROBLEMS if home else path
            if home and (home / RECORD).is_file():
                self._roster = Roster(home / RECORD)
        else:
            self._folder, self._common = path.parent, self._from_file(path)

    @property
    def common(self) -> Exercise:
        """The problem of everyone who names none of their own."""
        if self._common is None:
            raise InputError(
                "%(folder)s is a folder of problems, and none of them is named. Give a problem "
                "file, or name one in each work.",
                folder=self._folder,
            )
        return self._common

    @property
    def lang(self) -> str:
        """The language of what concerns the whole class: that of the first problem."""
        first = self._common or next(iter(self._from_files.values()), None)
        return first.problem.lang if first else asked_language(self._options) or "en"

    @property
    def inputs(self) -> list[Path]:
        """The problem files, and the files that they and the options name."""
        return list(filter(None, [*self._named, self._roster.path if self._roster else None]))

    def answer_sheet(self) -> AnswerSheet | ClassSheet:
        return AnswerSheet(self._common) if self._common else ClassSheet(self._allotments())

    def marking_key(self) -> MarkingKey | ClassKey:
        return MarkingKey(self._common) if self._common else ClassKey(self._allotments())

    def _allotments(self) -> list[Allotment]:
        assert self._folder is not None
        with speaking(self._options):
            if self._roster:
                files = [(self._inside_folder(s.problem), s) for s in self._roster.students]
                return [Allotment(self._from_file(file), student) for file, student in files]
            paths = sorted(self._folder.glob("[!.]*.toml"), key=lambda p: (len(p.name), p.name))
            if not paths:
                raise InputError("%(folder)s has no problem files.", folder=self._folder)
            return [Allotment(self._from_file(path), None) for path in paths]

    def mark(self, sources: Sequence[str | PathLike[str]], hint: str, progress: Progress) -> Report:
        with speaking({"lang": self.lang}):
            return self._mark(sources, hint, progress)

    def _mark(
        self, sources: Sequence[str | PathLike[str]], hint: str, progress: Progress
    ) -> Report:
        if hint not in HINTS:
            raise InputError("hint is one of %(hints)s.", hints=", ".join(HINTS))
        texts = [str(source) for source in sources if _is_text(source)]
        paths = [Files().required(source) for source in sources if not _is_text(source)]
        submissions = read_submissions(paths) if paths or not texts else []
        for number, text in enumerate(texts, start=1):
            name = "work" if len(texts) == 1 else f"work {number}"
            submissions.append(of_text(text, name))

        is_class = len(submissions) > 1 or bool(
            self._roster and any(path.is_dir() or path.suffix.lower() in ENDINGS for path in paths)
        )
        works, authors = [], []
        for submission in progress(submissions):
            author = None
            try:
                author = self._roster.author_of(submission) if self._roster else None
                works.append(self._feedback(submission, author, hint))
            except Exception as error:
                if isinstance(error, InputError) and not is_class:
                    with located(submission.name):
                        raise
                student = str(author) if author else submission.student
                works.append(self._unmarked(submission.name, student, failure_message(error)))
            authors.append(author)
        if self._roster and is_class:
            works = self._with_attendance(works, authors, self._roster)
        return Report(works, [*self.inputs, *paths], self.lang)

    def _feedback(self, submission: Submission, author: Student | None, hint: str) -> Feedback:
        named = author.problem if author else submission.problem_file
        exercise = self._exercise_for(submission, str(named)) if named else self.common
        work = submission.read(exercise.keys, exercise.problem)
        if self._folder:
            work = with_lettered_answers(work, exercise, self._folder / exercise.name)
        findings = exercise.checker.check(work)
        if self._is_a_set:
            exercise.checker.forget()  # each variant is one student's
        feedback = Feedback(
            submission.name,
            str(author) if author else submission.student,
            exercise,
            findings,
            hint,
            lang=exercise.problem.lang,
            in_columns=submission.in_columns,
        )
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

    def _exercise_for(self, submission: Submission, name: str) -> Exercise:
        path, code = self._inside_folder(name), submission.fingerprint
        exercise = self._from_file(path)
        fits = not code or code == fingerprint(exercise.problem)
        # An option changes how the sheets are marked, and not what they were made for.
        if not fits and code != fingerprint(read_problem_file(path)):
            raise InputError(
                "This sheet was made for another problem than %(own)s, perhaps another week's or "
                'another student\'s. Ask for the right sheet, or delete "(%(code)s)" from this one '
                "to have it marked.",
                own=exercise.name,
                code=code,
            )
        return exercise

    def _unmarked(self, name: str, student: str | None, failure: Message) -> Feedback:
        return Feedback(name, student, failure=failure, lang=self.lang)

    def _with_attendance(
        self, works: Sequence[Feedback], authors: Sequence[Student | None], roster: Roster
    ) -> list[Feedback]:
        """Whoever returned no work, or several, is listed for review."""
        counts = Counter(authors)
        for work, author in zip(works, authors, strict=True):
            if author and counts[author] > 1:
                work.cautions.append(Message("This student has several works. Count only one."))
        absent = (str(student) for student in roster.students if not counts[student])
        failure = Message("No work was found for this student.")
        return [*works, *(self._unmarked(name, name, failure) for name in absent)]

    def _inside_folder(self, name: str) -> Path:
        """The problem file that a student names. It can be nowhere but among the problems."""
        if self._folder is None:
            raise InputError(
                "This work names the problem %(name)r. Give the folder of problem files.", name=name
            )
        path = self._folder / (name if name.lower().endswith(".toml") else f"{name}.toml")
        if self._is_a_set:
            # 7, as a spreadsheet shows 007, or problems/007.toml.
            path = self._folder / f"{path.stem.zfill(NUMBER_WIDTH)}.toml"
        if not (path.resolve().is_relative_to(self._folder.resolve()) and path.is_file()):
            raise InputError(
                "This work names the problem %(name)r, which is not among the problem files.",
                name=name,
            )
        return path

    def _from_file(self, path: Path) -> Exercise:
        known_as = path.absolute()
        if known_as not in self._from_files:
            settings = problem_file_settings(path)
            solution = Solution(problem_from(settings, path.parent, self._options))
            self._named += [known_as, *map(Files(known_as.parent).existing, settings.values())]
            self._from_files[known_as] = Exercise(solution, path.name)
        return self._from_files[known_as]
