"""The problem or problems that were set, and the marking of each submission against its own."""

from collections.abc import Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path

from stepwise.errors import InputError, speaking
from stepwise.language import asked_language
from stepwise.marking.exercise import Exercise
from stepwise.marking.feedback import Feedback
from stepwise.marking.report import Progress, Report, failure_message
from stepwise.output import HINTS
from stepwise.reading import problem_file_settings, read_problem, read_problem_file
from stepwise.reading.files import Files
from stepwise.reading.places import located
from stepwise.reading.submissions import Submission, read_submissions
from stepwise.reading.works import read_work
from stepwise.solution import Solution

ProblemSource = str | PathLike[str] | Mapping[str, object]


def _is_text(source: str | PathLike[str]) -> bool:
    """Whether it is a work itself, rather than the name of one."""
    has_steps = isinstance(source, str) and any(sign in source for sign in "=≈\n")
    return source == "" or (has_steps and Files().existing(source) is None)


class Assignment:
    def __init__(self, problem: ProblemSource, options: Mapping[str, object]) -> None:
        """`problem` is a file, a folder of them, a mapping of settings or a `Solution`."""
        self._options = {name: value for name, value in options.items() if value is not None}
        self._from_files: dict[Path, Exercise] = {}
        self._folder: Path | None = None
        self._common: Exercise | None = None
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
            self._folder = path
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
        named = [Files().existing(value) for value in self._options.values()]
        for path in self._from_files:
            named += [path, *map(Files(path.parent).existing, problem_file_settings(path).values())]
        return list(filter(None, named))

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
            submissions.append(Submission(name, partial(read_work, text)))

        works = []
        for submission in progress(submissions):
            try:
                works.append(self._feedback(submission, hint))
            except Exception as error:
                if isinstance(error, InputError) and len(submissions) == 1:
                    with located(submission.name):
                        raise
                failure = failure_message(error)
                works.append(
                    Feedback(submission.name, submission.student, failure=failure, lang=self.lang)
                )
        return Report(works, [*self.inputs, *paths], self.lang)

    def _feedback(self, submission: Submission, hint: str) -> Feedback:
        exercise = self._exercise_of(submission)
        findings = exercise.checker.check(submission.read(exercise.keys, exercise.problem))
        return Feedback(
            submission.name,
            submission.student,
            exercise,
            findings,
            hint,
            lang=exercise.problem.lang,
            in_columns=submission.in_columns,
        )

    def _exercise_of(self, submission: Submission) -> Exercise:
        if submission.problem_file:
            return self._from_file(self._inside_folder(str(submission.problem_file)))
        return self.common

    def _inside_folder(self, name: str) -> Path:
        """The problem file that a student names. It can be nowhere but among the problems."""
        if self._folder is None:
            raise InputError(
                "This work names the problem %(name)r. Give the folder of problem files.", name=name
            )
        path = self._folder / (name if name.lower().endswith(".toml") else f"{name}.toml")
        if not (path.resolve().is_relative_to(self._folder.resolve()) and path.is_file()):
            raise InputError(
                "This work names the problem %(name)r, which is not among the problem files.",
                name=name,
            )
        return path

    def _from_file(self, path: Path) -> Exercise:
        known_as = path.absolute()
        if known_as not in self._from_files:
            solution = Solution(read_problem_file(path, self._options))
            self._from_files[known_as] = Exercise(solution, path.name)
        return self._from_files[known_as]
