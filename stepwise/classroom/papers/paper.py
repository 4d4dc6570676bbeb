"""A paper in several versions, and the files that it is saved as."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from itertools import count, islice, product, zip_longest
from os import PathLike
from pathlib import Path
from string import ascii_uppercase

from stepwise.classroom.homework.folders import (
    Files,
    copy_count,
    copy_stem,
    made,
    roster_file,
    save_set,
)
from stepwise.classroom.marking.exercise import LazyDocument
from stepwise.classroom.marking.portable import portable_problem
from stepwise.classroom.marking.report import Progress
from stepwise.classroom.marking.roster import NUMBER_WIDTH, PROBLEMS
from stepwise.classroom.papers.record import FILE, Record, problem_name
from stepwise.classroom.papers.supply import Supply
from stepwise.core.cores import spread
from stepwise.core.errors import InputError, Message
from stepwise.core.language import asked_language
from stepwise.core.places import located
from stepwise.documents.document import Document
from stepwise.documents.handouts.handout import Handout, Notes
from stepwise.documents.questions.copies import Copy, key_to
from stepwise.reading.rosters import Student, read_roster
from stepwise.writing.json_output import dump


class Version:
    def __init__(self, name: str, student: Student | None, make: Callable[[str], Handout]) -> None:
        self.name, self.student, self._make = name, student, make
        self.solutions = make("instructor")

    @cached_property
    def paper(self) -> Handout:
        """The student's edition."""
        return self._make("student")


class Papers:
    def __init__(
        self,
        path: Path,
        versions: object,
        roster: str | PathLike[str] | None,
        seed: object,
        overrides: Mapping[str, object],
        progress: Progress,
    ) -> None:
        notes = Notes(path, overrides)
        self._look, self.title = notes.front.presentation, notes.front.masthead[0] or path.stem
        self.lang = self._look.lang
        students = (
            []
            if roster is None
            else read_roster(Path(roster), asked_language(overrides) or self.lang)
        )
        with located("versions"):
            names = list(islice(_names(bool(students)), copy_count(versions, len(students))))
        supply = Supply(seed)
        self.seed = supply.seed

        def version(index: int, name: str, student: Student | None) -> Version:
            copy = Copy(Message("Version %(name)s", name=name), str(student or ""))
            make = partial(Handout, notes, generate=partial(supply.settings, index), copy=copy)
            own = student and student._replace(problem=name)
            return Version(name, own, make)

        listed = list(zip_longest(range(len(names)), names, students))
        self.versions = [version(*each) for each in progress(listed)]
        self.inputs = self.versions[0].solutions.inputs
        if not self.versions[0].paper.questions:
            raise InputError("A paper needs an exercise block that students see. Add one.")

    @property
    def key(self) -> Document:
        """The marks, and the answers of every version."""
        copies = [(each.solutions.copy, each.solutions.questions) for each in self.versions]
        return LazyDocument(
            self.lang,
            lambda: key_to([(c, q) for c, q in copies if c], self.title, self.seed, self._look),
            lambda: dump({"versions": [each.name for each in self.versions]}),
        )

    def save(
        self,
        folder: str | PathLike[str],
        format: str = "markdown",
        *,
        force: bool = False,
        progress: Progress = iter,
    ) -> None:
        """Write every file or none. With `force`, it replaces the files of an earlier run."""
        save_set(folder, format, force, self.lang, partial(self._files, progress=progress))

    def _files(self, format: str, progress: Progress) -> Iterator[Files]:
        def own_files(version: Version) -> Files:
            stem = copy_stem(version.name, version.student)
            files = made(version.paper, f"students/{stem}", format)
            files |= made(version.solutions, f"solutions/{stem}", format)
            for number, settings in enumerate(version.solutions.problems, start=1):
                path = Path(PROBLEMS, problem_name(version.name, number))
                files |= portable_problem(path, settings) if settings else {}
            return files

        yield from spread(own_files, self.versions, progress)
        yield made(self.key, "key", format)
        parts = [list(question.parts) for question in self.versions[0].solutions.questions]
        record = Record(self.title, self.lang, [each.name for each in self.versions], parts)
        yield {Path(FILE): record.to_toml().encode()}
        yield roster_file([each.student for each in self.versions if each.student])

    def __repr__(self) -> str:
        return f"<Papers: {len(self.versions)} versions of {self.title}, seed {self.seed}>"


def _names(are_numbers: bool) -> Iterator[str]:
    """Yield 001, 002, … for a roster, and otherwise A, B, …, Z, AA, …"""
    for size in count(1):
        if are_numbers:
            yield f"{size:0{NUMBER_WIDTH}}"
        else:
            yield from map("".join, product(ascii_uppercase, repeat=size))
