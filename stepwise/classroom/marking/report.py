"""The result of a check: one student's feedback, or a class's summary and gradebook."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

from stepwise.classroom.marking import overview, reviews, tables
from stepwise.classroom.marking.exercise import LazyDocument, narrate_for_class
from stepwise.classroom.marking.feedback import Feedback, without_ending
from stepwise.classroom.marking.json_output import works_json
from stepwise.classroom.marking.marker import Marking, failure_message
from stepwise.classroom.marking.outcomes import Outcome
from stepwise.classroom.marking.remarks import Remark
from stepwise.classroom.platforms import grades
from stepwise.core.cores import spread
from stepwise.core.errors import InputError
from stepwise.core.places import located
from stepwise.documents.document import Document, Writers
from stepwise.reading.problems.settings import choice_of
from stepwise.saving import output
from stepwise.saving.archives import zipped
from stepwise.saving.folders import file_stems, write_folder
from stepwise.typesetting import Manuscript

Progress = Callable[[Sequence[Any]], Iterable[Any]]
Files = dict[Path, bytes]

MANIFEST = ".stepwise-files"


class Report(tables.ExcelDocument):
    def __init__(self, marking: Marking, progress: Progress = iter) -> None:
        self._marking, self._assignment, self._progress = marking, marking.assignment, progress
        self.lang, self.inputs = self._assignment.lang, self._assignment.inputs
        self._assignment.inputs += marking.paths  # the list grows as works name their problems
        self._decisions: reviews.Decisions = {}

    @cached_property
    def works(self) -> list[Feedback]:
        works = list(map(self._marking.feedback, self._progress(range(len(self._marking.names)))))
        full_marks = self._assignment.full_marks()
        for work in works:
            work.full_marks = full_marks
        return works

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return [outcome for outcome, _ in self._finished(None, self._progress)]

    def _finished(
        self, write: Callable[[Feedback, int], Files] | None, progress: Progress
    ) -> Iterator[tuple[Outcome, Files]]:
        """Mark and write the works on all cores."""

        def finished(index: int, full_marks: float = 0) -> tuple[Outcome, Files]:
            work = self._marking.feedback(index)
            work.full_marks = full_marks or work.full_marks
            reviews.settle(work, self._decisions)
            try:
                return Outcome.of(work), write(work, index) if write else {}
            except Exception as error:
                work = work.as_failed(failure_message(error))
                return Outcome.of(work), write(work, index) if write else {}

        def if_marked(index: int) -> tuple[tuple[Outcome, Files] | None, Sequence[Path]]:
            known = len(self.inputs)
            is_marked = self._marking.feedback(index).marks
            return finished(index) if is_marked else None, self.inputs[known:]

        indices = range(len(self._marking.names))
        done, newly_read = zip(*spread(if_marked, indices, progress), strict=True)
        self._assignment.inputs += chain.from_iterable(newly_read)  # by other processes, too
        # What an unmarked work is out of is known only once all the problems have been read.
        for index in (index for index in indices if not done[index]):
            self._marking.feedback(index)
        full_marks = self._assignment.full_marks(each[0].out_of for each in done if each)
        return (done[index] or finished(index, full_marks) for index in indices)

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
        return any(work.errors for work in self.outcomes)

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
        folder = output.expanded(path)
        input_names = cache(lambda: {file.resolve().name for file in self.inputs})

        def guard(file: Path) -> None:
            if file.name in input_names():  # by now, every work has named its problem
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
                with located(reviews.FILE):
                    self._decisions = reviews.read_decisions(folder / reviews.FILE, self.lang)
            for work in self._marking.marked.values():  # which a caller may hold
                reviews.settle(work, self._decisions)
            write_folder(folder, self._files(format, export, fragment, progress), MANIFEST, guard)

    def _files(
        self, format: str, export: str | None, fragment: bool, progress: Progress
    ) -> Iterator[dict[Path, bytes]]:
        def files(document: Document, stem: str) -> dict[Path, bytes]:
            return document.to_files(
                Path(stem + output.ending_of(format)), format, fragment=fragment
            )

        lang, stems = self.lang, file_stems(map(without_ending, self._marking.names))
        done = list(self._finished(lambda work, at: files(work, f"feedback/{stems[at]}"), progress))
        works = self.outcomes = [outcome for outcome, _ in done]
        feedback = [made for _, made in done]
        yield from feedback
        for name, table in {
            "gradebook.csv": tables.gradebook(works, lang),
            "mistakes.csv": tables.mistakes(works, lang),
            reviews.FILE: reviews.review_table(works, self._decisions, lang),
        }.items():
            yield {Path(name): table.encode(tables.EXCEL_ENCODING)}
        yield files(LazyDocument(lang, self._summary, self._writers()["json"]), "summary")
        links = [f"feedback/{stem}{output.ending_of(format)}" for stem in stems]
        yield {
            Path(overview.FILE): overview.class_page(works, links, lang).encode(errors="replace")
        }
        roster = self._assignment.roster.listed if self._assignment.roster else None
        if export == "canvas":
            yield grades.canvas_grades(works, self._assignment.title, roster)
        elif export == "moodle":
            yield grades.moodle_grades(works, roster)
            if named := grades.moodle_feedback(works, feedback):
                yield {Path("moodle-feedback.zip"): zipped(named)}

    def _manuscript_for(self, format: str) -> Manuscript:
        return self._summary() if self._marking.names[1:] else self.works[0]._manuscript_for(format)

    def _summary(self) -> Manuscript:
        mistakes = tables.count_mistakes(self.outcomes)
        return narrate_for_class("summary", self.lang, works=self.outcomes, mistakes=mistakes)

    def _writers(self) -> Writers:
        return {
            "json": lambda: works_json(self.works),
            "csv": lambda: tables.gradebook(self.outcomes, self.lang),
        }

    def __repr__(self) -> str:
        wrong = sum(bool(work.errors) for work in self.outcomes)
        return f"<Report: {len(self.outcomes)} checked, {wrong} with errors>"
