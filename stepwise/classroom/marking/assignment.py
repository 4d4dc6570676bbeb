"""The problem or problems that were set, and which of them a submission answers."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path

from stepwise.classroom.marking.exercise import Exercise
from stepwise.classroom.marking.fingerprints import fingerprint
from stepwise.classroom.marking.portable import portable_problem
from stepwise.classroom.marking.roster import (
    ANSWERS,
    NUMBER_WIDTH,
    PROBLEMS,
    RECORD,
    REQUEST,
    Roster,
    set_around,
)
from stepwise.classroom.papers.record import FILE as PAPER
from stepwise.classroom.papers.record import Record, record_in
from stepwise.core.errors import InputError, Message, speaking
from stepwise.core.language import asked_language
from stepwise.documents.cases import solved
from stepwise.documents.questions.copies import Copy
from stepwise.documents.solution import Solution
from stepwise.reading import problem_file_settings, read_problem, read_problem_file
from stepwise.reading.files import Files
from stepwise.reading.problems.problem_files import anchored, problem_from, with_options
from stepwise.reading.problems.settings import names_in
from stepwise.reading.rosters import Student
from stepwise.reading.works.submissions import Submission
from stepwise.saving.output import expanded, named_in

ProblemSource = str | PathLike[str] | Mapping[str, object]


class Allotment:
    """One problem of a folder, and the student who was given it."""

    def __init__(self, exercise: Exercise, student: Student | None) -> None:
        self.exercise, self.student = exercise, student
        self.name = Path(exercise.name).stem

    @property
    def copy(self) -> Copy:
        return Copy(Message("Variant %(number)s", number=self.name), str(self.student or ""))

    def json_fields(self, **content: object) -> dict[str, object]:
        """Return the content after the names of the variant and the student."""
        return {"variant": self.name, "student": self.student and str(self.student), **content}

    @property
    def details(self) -> dict[str, str]:
        """The header fields that identify a returned work's student and problem."""
        student, exercise = self.student or Student(), self.exercise
        email = {"email": student.email} if student.email and not student.id else {}
        problem = f"{exercise.name} ({fingerprint(exercise.problem)})"
        return {"name": student.name, "ID": student.id, **email, "problem": problem}


class Assignment:
    def __init__(
        self,
        problem: ProblemSource,
        options: Mapping[str, object],
        roster: str | PathLike[str] | None = None,
    ) -> None:
        """`problem` is a file, a folder of them, a generated set, settings or a `Solution`."""
        self._options = {name: value for name, value in options.items() if value is not None}
        self._from_files: dict[Path, Exercise] = {}
        # The files and folders that have been read so far, which no output may replace.
        self.inputs = _named_by(self._options, Path())
        self.folder: Path | None = None
        self.common: Exercise | None = None  # for everyone who names no problem of their own
        self.is_a_set = False
        self.roster: Roster | None = None
        self.paper: Record | None = None
        with speaking(options, problem):
            self._read(problem)
            if roster is not None:
                self.roster = Roster(Files().required(roster), self.lang, self.roster)
                self.inputs.append(self.roster.path)

    def _read(self, problem: ProblemSource) -> None:
        if isinstance(problem, Solution):
            if self._options:
                raise InputError("A solved problem takes no options. Give them when it is solved.")
            self.common = Exercise(problem)
            self.inputs += problem.inputs
        elif isinstance(problem, Mapping):
            read = read_problem(with_options(problem, self._options))
            self.common = Exercise(solved(read, names_in(self._options)))
            self.inputs += _named_by(problem, Path())
        elif (path := expanded(problem)).is_dir():
            self.paper = record_in(path)
            home = path if self.paper else set_around(path)
            self.is_a_set = home is not None and not self.paper
            self.folder = home / PROBLEMS if home else path
            self.inputs += self.folder.glob("[!.]*.toml")
            if home and (home / RECORD).is_file():
                self.roster = Roster(home / RECORD)
                self.inputs.append(self.roster.path)
        else:
            self.folder, self.common = path.parent, self._from_file(path)

    @property
    def lang(self) -> str:
        """The language of the documents for the whole class, which is that of the first problem."""
        first = self.common or next(iter(self._from_files.values()), None)
        if first:
            return first.problem.lang
        unread = min(self.folder.glob("[!.]*.toml"), default=None) if self.folder else None
        return asked_language(self._options, unread) or "en"

    @property
    def title(self) -> str:
        """What a gradebook calls it."""
        if self.paper:
            return str(self._options.get("title") or self.paper.title)
        first = self.common or next(iter(self._from_files.values()), None)
        home = self.folder and (self.folder.parent if self.is_a_set else self.folder)
        name = Path(self.common.name).stem if self.common else home and home.resolve().name
        return (first and first.problem.title) or name or "Stepwise"

    def full_marks(self, others: Iterable[float] = ()) -> float:
        """Return the marks that every student can earn, or 0 where that depends on their problem.

        `others` are those of problems that another process has read.
        """
        if self.paper:
            return sum(part.marks or 0 for parts in self.paper.questions for part in parts)
        exercises = [self.common] if self.common else self._from_files.values()
        totals = {sum(each.parts.values()) for each in exercises}
        if not self.common:
            totals.update(others)
        return totals.pop() if len(totals) == 1 else 0

    def allotments(self) -> list[Allotment]:
        """Return the folder's problems: one per student with a roster, or else one per file."""
        assert self.folder is not None
        with speaking(self._options):
            if self.roster and not self.paper:
                files = [(self._inside_folder(s.problem), s) for s in self.roster.students]
                return [Allotment(self._from_file(file), student) for file, student in files]
            paths = sorted(self.folder.glob("[!.]*.toml"), key=lambda p: (len(p.name), p.name))
            if not paths:
                raise InputError("%(folder)s has no problem files.", folder=self.folder)
            return [Allotment(self._from_file(path), None) for path in paths]

    def portable_files(self) -> dict[Path, bytes]:
        """Return what marking needs, with the options applied, for a folder elsewhere."""
        if self.folder is None:
            raise InputError("Save the problem as a file first, and give its name.")
        if self.common:
            return self._portable(self.folder / self.common.name, Path(self.common.name))
        home = self.folder.parent if self.is_a_set or self.paper else self.folder
        records = [home / name for name in (REQUEST, RECORD, PAPER)] if home != self.folder else []
        kept = filter(Path.is_file, [*records, *(home / ANSWERS).glob("*.txt")])
        files = {path.relative_to(home): path.read_bytes() for path in kept}
        for path in sorted(self.folder.glob("[!.]*.toml")):
            files |= self._portable(path, path.relative_to(home))
        return files

    def _portable(self, path: Path, copy: Path) -> dict[Path, bytes]:
        settings = with_options(problem_file_settings(path), anchored(self._options, Files()))
        return portable_problem(copy, settings, path.parent)

    def exercise_for(self, submission: Submission, author: Student | None) -> Exercise:
        """Return the author's problem, or else the one that the work names, or the common one."""
        if named := (author and author.problem) or submission.problem_file:
            return self._named_exercise(str(named), submission.fingerprint)
        if self.common is None:
            raise InputError(
                "%(folder)s is a folder of problems, and none of them is named. Give a problem "
                "file, or name one in each work.",
                folder=self.folder,
            )
        return self.common

    def exercise_in(self, name: str) -> Exercise:
        return self._from_file(self._inside_folder(name))

    def _named_exercise(self, name: str, code: str) -> Exercise:
        path = self._inside_folder(name)
        exercise = self._from_file(path)
        fits = not code or code == fingerprint(exercise.problem)
        # The sheets were made without the options of this run, so try the file as it stands.
        if not fits and code != fingerprint(read_problem_file(path)):
            raise InputError(
                "This sheet was made for another problem than %(own)s, perhaps another week's or "
                'another student\'s. Ask for the right sheet, or delete "(%(code)s)" from this one '
                "to have it marked.",
                own=exercise.name,
                code=code,
            )
        return exercise

    def _inside_folder(self, name: str) -> Path:
        """Return the problem file that a student names. Refuse a path outside the folder."""
        if self.folder is None:
            raise InputError(
                "This work names the problem %(name)r. Give the folder of problem files.", name=name
            )
        path = self.folder / (name if name.lower().endswith(".toml") else f"{name}.toml")
        if self.is_a_set:
            # Accept problems/007.toml, and also 7, which is how a spreadsheet shows 007.
            path = self.folder / f"{path.stem.zfill(NUMBER_WIDTH)}.toml"
        if not (path.resolve().is_relative_to(self.folder.resolve()) and path.is_file()):
            raise InputError(
                "This work names the problem %(name)r, which is not among the problem files.",
                name=name,
            )
        return path

    def _from_file(self, path: Path) -> Exercise:
        known_as = path.absolute()
        if known_as not in self._from_files:
            settings = problem_file_settings(path)
            read = problem_from(settings, path.parent, self._options)
            solution = solved(read, names_in(self._options))
            self.inputs += [known_as, *_named_by(settings, known_as.parent)]
            self._from_files[known_as] = Exercise(solution, path.name)
        return self._from_files[known_as]


def _named_by(settings: Mapping[str, object], folder: Path) -> list[Path]:
    """Return the files that the settings name, and the folders, such as one of images."""
    return list(filter(None, map(Files(folder).existing, named_in(settings.values()))))
