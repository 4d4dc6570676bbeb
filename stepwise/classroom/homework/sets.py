"""A set of variants, and the files that it is saved as."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import zip_longest
from os import PathLike
from pathlib import Path
from typing import overload

import tomli_w

from stepwise.classroom.generating import search
from stepwise.classroom.generating.settings import read_request, settings_of
from stepwise.classroom.homework.folders import Files, copy_count, made, roster_file, save_set
from stepwise.classroom.homework.tasks import Task
from stepwise.classroom.marking.exercise import LazyDocument
from stepwise.classroom.marking.portable import portable_problem
from stepwise.classroom.marking.report import Progress
from stepwise.classroom.marking.roster import ANSWERS, PROBLEMS, REQUEST
from stepwise.core.cores import spread
from stepwise.core.errors import Message, speaking
from stepwise.core.language import asked_language
from stepwise.core.places import located
from stepwise.documents.document import Document
from stepwise.documents.questions.copies import key_to
from stepwise.reading.cells import text_of
from stepwise.reading.problems.settings import choice_of
from stepwise.reading.rosters import read_roster
from stepwise.saving import output
from stepwise.typesetting import Manuscript, joined
from stepwise.writing.json_output import dump

_HEADING = ("course", "due")


class Homework(Sequence[Task]):
    def __init__(
        self,
        method: str,
        count: object,
        roster: str | PathLike[str] | None,
        settings: Mapping[str, object],
        progress: Progress,
    ) -> None:
        self._heading = {key: text_of(settings[key]) for key in _HEADING if settings.get(key)}
        self.request = read_request(
            method, {k: v for k, v in settings.items() if k not in _HEADING}
        )
        students = (
            [] if roster is None else read_roster(Path(roster), asked_language(settings) or "en")
        )
        with located("count"):
            numbers = range(1, copy_count(count, len(students)) + 1)
        found = search.variants(self.request)
        self._variants = [next(found) for _ in progress(numbers)]
        self.lang = self._variants[0].solution.lang
        due = Message("Due: %(date)s", date=self._heading.get("due")).in_language(self.lang)
        heading = [due if key == "due" else text for key, text in self._heading.items()]
        listed = zip_longest(numbers, self._variants, students)
        self._tasks = [
            Task(number, variant, student, heading) for number, variant, student in listed
        ]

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
            look = self[0].solution.problem
            title = look.title or look.method.title.in_language(self.lang)
            return key_to([(x.copy, [x.posed]) for x in self], title, self.request.seed, look)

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
        with speaking({"lang": self.lang}), located("export"):
            export = export and choice_of(export, output.EXPORTS)
        files = partial(self._files, export=export, progress=progress)
        save_set(folder, format, force, self.lang, files)

    def _files(self, format: str, export: str | None, progress: Progress) -> Iterator[Files]:
        records: Files = {}  # what marking reads, besides the problems

        def own_files(task: Task) -> tuple[Manuscript, Files]:
            return task.page, {
                Path(PROBLEMS, task.file_name): tomli_w.dumps(task.problem).encode(),
                Path(ANSWERS, f"{task.stem}.txt"): task.answer_sheet.to_bytes("text"),
                **made(task.question, f"students/questions/{task.stem}", format),
                **made(task.worked_solution, f"solutions/{task.stem}", format),
            }

        for at, (page, files) in enumerate(spread(own_files, self._tasks, progress)):
            self._tasks[at].page = page  # for the combined sheet, in case another core wrote it
            yield files
        yield made(self.questions, "students/questions", format)
        yield made(self.key, "key", format)
        record = {
            "method": self.request.method.name,
            "count": len(self),
            **self._heading,
            **settings_of(self.request),
        }
        records[Path(REQUEST)] = tomli_w.dumps(record).encode()
        records |= roster_file([task.student for task in self if task.student])
        yield dict(records)
        if export == "gradescope":
            from stepwise.classroom.platforms import gradescope

            for task in self:
                records[Path(ANSWERS, f"{task.stem}.txt")] = task.answer_sheet.to_bytes("text")
                records |= portable_problem(Path(PROBLEMS, task.file_name), task.problem)
            yield {Path(gradescope.FILE): gradescope.autograder(records)}
        elif export:
            yield self._quiz(export)

    def _quiz(self, platform: str) -> Files:
        from stepwise.classroom.platforms.canvas import canvas_package
        from stepwise.classroom.platforms.moodle import moodle_xml

        title = self[0].solution.problem.title or self.request.method.name.upper()
        name = Message("%(title)s, seed %(seed)s", title=title, seed=self.request.seed)
        if platform == "canvas":
            return {Path("canvas.zip"): canvas_package(self._variants, name.in_language(self.lang))}
        return {
            Path("moodle.xml"): moodle_xml(self._variants, name.in_language(self.lang)).encode()
        }

    def __repr__(self) -> str:
        return (
            f"<Homework: {len(self)} variants of {self.request.method}, seed {self.request.seed}>"
        )
