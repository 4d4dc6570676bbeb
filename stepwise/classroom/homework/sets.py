"""A set of variants, and the files that it is saved as."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from os import PathLike
from pathlib import Path
from typing import overload

import tomli_w

from stepwise.classroom.generating import search
from stepwise.classroom.generating.settings import read_request, settings_of
from stepwise.classroom.homework.tasks import Task
from stepwise.classroom.marking.exercise import LazyDocument, joined
from stepwise.classroom.marking.report import Progress
from stepwise.classroom.marking.roster import ANSWERS, PROBLEMS, RECORD, REQUEST
from stepwise.classroom.marking.tables import EXCEL_ENCODING, as_csv
from stepwise.core import limits
from stepwise.core.errors import InputError, Message, speaking
from stepwise.core.language import asked_language
from stepwise.core.places import located
from stepwise.documents.document import Document
from stepwise.reading.problems.settings import choice_of, whole_number
from stepwise.reading.rosters import Student, read_roster
from stepwise.saving import output
from stepwise.saving.folders import write_folder
from stepwise.typesetting import Manuscript
from stepwise.writing.json_output import dump

DEFAULT_COUNT = 10
MANIFEST = ".stepwise-set"

Files = dict[Path, bytes]


class Homework(Sequence[Task]):
    def __init__(
        self,
        method: str,
        count: object,
        roster: str | PathLike[str] | None,
        settings: Mapping[str, object],
        progress: Progress,
    ) -> None:
        self.request = read_request(method, settings)
        students = (
            [] if roster is None else read_roster(Path(roster), asked_language(settings) or "en")
        )
        numbers = range(1, _count(count, len(students)) + 1)
        found = search.variants(self.request)
        self._variants = [next(found) for _ in progress(numbers)]
        self._tasks = [Task(*each) for each in zip_longest(numbers, self._variants, students)]
        self.lang = self[0].solution.lang

    def __len__(self) -> int:
        return len(self._tasks)

    @overload
    def __getitem__(self, index: int) -> Task: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[Task]: ...

    def __getitem__(self, index: int | slice) -> Task | Sequence[Task]:
        return self._tasks[index]

    @property
    def questions(self) -> Document:
        """Every question sheet, a page each."""
        return LazyDocument(
            self.lang,
            lambda: joined([task.page for task in self]),
            lambda: dump({"variants": [task.question_fields() for task in self]}),
        )

    @property
    def key(self) -> Document:
        """The answers to every part of every variant, with no working."""

        def manuscript() -> Manuscript:
            head = self[0].exercise.narrate("homework/key.jinja", theory="", seed=self.request.seed)
            entries = [t.exercise.narrate("homework/key_entry.jinja", variant=t) for t in self]
            return joined([head, *entries], "")

        return LazyDocument(
            self.lang, manuscript, lambda: dump({"variants": [task.key_fields() for task in self]})
        )

    def save(
        self,
        folder: str | PathLike[str],
        format: str = "markdown",
        *,
        export: str | None = None,
        force: bool = False,
        progress: Progress = iter,
    ) -> None:
        """Write the whole set or nothing. With `force`, it replaces an earlier set's files."""
        with speaking({"lang": self.lang}):
            with located("format"):
                format = choice_of(format, output.SET_FORMATS)
            with located("export"):
                export = export and choice_of(export, output.EXPORTS)
            require_free(path := output.expanded(folder), force)
            write_folder(path, self._files(format, export, progress), MANIFEST)

    def _files(self, format: str, export: str | None, progress: Progress) -> Iterator[Files]:
        def made(document: Document, name: str) -> Files:
            return document.to_files(Path(name + output.ending_of(format)), format)

        for task in progress(self):
            yield {Path(PROBLEMS, task.file_name): tomli_w.dumps(task.problem).encode()}
            yield made(task.question, f"students/questions/{task.stem}")
            yield {Path(ANSWERS, f"{task.stem}.txt"): task.answer_sheet.to_bytes("text")}
            yield made(task.worked_solution, f"solutions/{task.stem}")
        yield made(self.questions, "students/questions")
        yield made(self.key, "key")
        record = {
            "method": self.request.method.name,
            "count": len(self),
            **settings_of(self.request),
        }
        yield {Path(REQUEST): tomli_w.dumps(record).encode()}
        if students := [task.student for task in self if task.student]:
            yield {Path(RECORD): as_csv([Student._fields, *students]).encode(EXCEL_ENCODING)}
        if export:
            from stepwise.classroom.platforms.moodle import moodle_xml

            title = self[0].solution.problem.title or self.request.method.name.upper()
            name = Message("%(title)s, seed %(seed)s", title=title, seed=self.request.seed)
            quiz = moodle_xml(self._variants, name.in_language(self.lang))
            yield {Path("moodle.xml"): quiz.encode()}

    def __repr__(self) -> str:
        return (
            f"<Homework: {len(self)} variants of {self.request.method}, seed {self.request.seed}>"
        )


def require_free(folder: Path, force: bool) -> None:
    """Refuse a folder that is not empty, unless `force` is set."""
    with output.writing(folder):
        if folder.exists() and any(folder.iterdir()) and not force:
            raise InputError(
                "%(path)s is not empty. Write somewhere else, or add --force, which replaces an "
                "earlier set and keeps your own files.",
                path=folder,
            )


def _count(stated: object, students: int) -> int:
    with located("count"):
        stated = (students or DEFAULT_COUNT) if stated is None else stated
        count = whole_number(stated, 1, limits.VARIANTS)
    if count < students:
        raise InputError(
            "The roster has %(students)s students, so count = %(count)s is too few. Take it out.",
            students=students,
            count=count,
        )
    return count
