"""The result of a check: one student's feedback, or a class's summary and gradebook."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from stepwise.classroom.marking import overview, reviews, tables
from stepwise.classroom.marking.exercise import LazyDocument, narrate_for_class
from stepwise.classroom.marking.feedback import Feedback, without_ending
from stepwise.classroom.marking.json_output import works_json
from stepwise.classroom.marking.remarks import Remark
from stepwise.classroom.platforms import grades
from stepwise.core.errors import InputError, Message
from stepwise.core.places import located
from stepwise.documents.document import Document, Writers
from stepwise.reading.problems.settings import choice_of
from stepwise.reading.rosters import ClassList
from stepwise.saving import output
from stepwise.saving.archives import zipped
from stepwise.saving.folders import file_stems, write_folder
from stepwise.typesetting import Manuscript

Progress = Callable[[Sequence[Any]], Iterable[Any]]

MANIFEST = ".stepwise-files"


def failure_message(error: Exception) -> Message:
    if isinstance(error, InputError):
        return error.message
    return Message("Stepwise failed on this work (%(error)s). Mark it by hand.", error=repr(error))


class Report(tables.ExcelDocument):
    def __init__(
        self,
        works: Iterable[Feedback],
        inputs: Sequence[Path],
        lang: str,
        title: str = "",
        roster: ClassList | None = None,
    ) -> None:
        self.works, self.inputs, self.lang = list(works), inputs, lang
        self._title, self._roster = title, roster
        self._stale: Sequence[reviews.Decision] = ()

    @property
    def findings(self) -> list[Remark]:
        return self._only_work.findings

    @property
    def first_error(self) -> int | None:
        return self._only_work.first_error

    @property
    def score(self) -> float | None:
        return self._only_work.score

    @property
    def _only_work(self) -> Feedback:
        if len(self.works) != 1:
            raise AttributeError(f"This report has {len(self.works)} works. Ask one of its works.")
        return self.works[0]

    @property
    def has_errors(self) -> bool:
        return any(work.errors for work in self.works)

    def save_folder(
        self,
        path: str | PathLike[str],
        format: str = "markdown",
        *,
        export: str | None = None,
        fragment: bool = False,
        force: bool = False,
        progress: Progress = iter,
    ) -> None:
        """Write the class's tables and pages, and everyone's feedback.

        Marks that a person has awarded in the folder's review.csv count, and stay in it.
        """
        folder, protected = output.expanded(path), {file.resolve().name for file in self.inputs}

        def guard(file: Path) -> None:
            if file.name in protected:
                output.keep_apart(file, self.inputs)
            if not force:
                output.refuse_to_replace(file)

        with self._speaking():
            if format not in output.SET_FORMATS:
                raise InputError(
                    "Feedback cannot be written as %(format)r. Use one of %(formats)s.",
                    format=format,
                    formats=", ".join(output.SET_FORMATS),
                )
            with located("export"):
                export = export and choice_of(export, output.GRADEBOOKS)
            output.keep_apart(folder, self.inputs)
            if (folder / reviews.FILE).is_file():
                self._stale = reviews.settle(self.works, folder / reviews.FILE, self.lang)
            write_folder(folder, self._files(format, export, fragment, progress), MANIFEST, guard)

    def _files(
        self, format: str, export: str | None, fragment: bool, progress: Progress
    ) -> Iterator[dict[Path, bytes]]:
        def files(document: Document, stem: str) -> dict[Path, bytes]:
            return document.to_files(
                Path(stem + output.ending_of(format)), format, fragment=fragment
            )

        works, lang, for_moodle = self.works, self.lang, []
        stems = file_stems(without_ending(work.name) for work in works)
        for index, stem in progress([*enumerate(stems)]):
            try:
                made = files(works[index], f"feedback/{stem}")
            except Exception as error:
                works[index] = works[index].as_failed(failure_message(error))
                made = files(works[index], f"feedback/{stem}")
            for_moodle.append(made if export == "moodle" else {})
            yield made
        for name, table in {
            "gradebook.csv": tables.gradebook(works, lang),
            "mistakes.csv": tables.mistakes(works, lang),
            reviews.FILE: reviews.review_table(works, self._stale, lang),
        }.items():
            yield {Path(name): table.encode(tables.EXCEL_ENCODING)}
        yield files(LazyDocument(lang, self._summary, self._writers()["json"]), "summary")
        links = [f"feedback/{stem}{output.ending_of(format)}" for stem in stems]
        yield {
            Path(overview.FILE): overview.class_page(works, links, lang).encode(errors="replace")
        }
        if export == "canvas":
            yield grades.canvas_grades(works, self._title, self._roster)
        elif export == "moodle":
            yield grades.moodle_grades(works, self._roster)
            if feedback := grades.moodle_feedback(works, for_moodle):
                yield {Path("moodle-feedback.zip"): zipped(feedback)}

    def _manuscript_for(self, format: str) -> Manuscript:
        return self.works[0]._manuscript_for(format) if len(self.works) == 1 else self._summary()

    def _summary(self) -> Manuscript:
        mistakes = tables.count_mistakes(self.works)
        return narrate_for_class("summary", self.lang, works=self.works, mistakes=mistakes)

    def _writers(self) -> Writers:
        return {
            "json": lambda: works_json(self.works),
            "csv": lambda: tables.gradebook(self.works, self.lang),
        }

    def __repr__(self) -> str:
        wrong = sum(bool(work.errors) for work in self.works)
        return f"<Report: {len(self.works)} checked, {wrong} with errors>"
