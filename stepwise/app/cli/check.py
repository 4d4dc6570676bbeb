"""`stepwise check`."""

import os
import re
import sys
from glob import glob
from pathlib import Path
from typing import TYPE_CHECKING

import click

from stepwise.app.cli.shared import (
    FILES,
    ProblemCommand,
    deliver,
    output_options,
    problem_options,
    progress_bar,
    protect_standard_input,
)
from stepwise.core.errors import InputError, Message
from stepwise.saving import output

if TYPE_CHECKING:
    from stepwise.classroom.marking.report import Report

FOUND_AN_ERROR = 1
FORMATS = tuple(name for name in output.FORMATS if name != "npy")


@click.command(
    "check",
    cls=ProblemCommand,
    params=[*problem_options(), *output_options(FORMATS, or_folder=True)],
)
@click.argument("problem", type=click.Path(path_type=Path))
@click.argument("works", metavar="WORK...", nargs=-1, shell_complete=FILES)
@click.option(
    "--hint", type=click.Choice(output.HINTS), default="value", help="How much to give away."
)
@click.option("--blank", is_flag=True, help="Write a blank answer sheet, and check nothing.")
@click.option("--key", is_flag=True, help="Write the marking key, and check nothing.")
@click.option(
    "--roster", type=click.Path(path_type=Path), help="The students, as the platform exports them."
)
@click.option(
    "--export",
    type=click.Choice(output.EXPORTS, case_sensitive=False),
    help="Also write the marks for this gradebook. For gradescope, write an autograder.",
)
@click.option("--force", is_flag=True, help="Replace a gradebook, sheet, work or earlier run.")
def command(
    problem: Path,
    works: tuple[str, ...],
    hint: str,
    blank: bool,
    key: bool,
    roster: Path | None,
    export: str | None,
    force: bool,
    path: Path | None,
    format: str | None,
    fragment: bool,
    **options: object,
) -> None:
    """Check hand calculations, and mark a class.

    PROBLEM is a problem file, a folder of them, a generated set or a paper. WORK is a write-up
    (plain text, Markdown, LaTeX, Word, a notebook or HTML), a folder or zip of write-ups, a
    spreadsheet with a row for each student, or - for standard input.

    \b
    stepwise check problem.toml work.txt --hint where
    stepwise check problem.toml submissions -o marks
    stepwise check problem.toml --blank -o sheet.txt
    """
    from stepwise.app import api
    from stepwise.classroom.marking.assignment import Assignment
    from stepwise.classroom.marking.marker import Marking
    from stepwise.classroom.marking.report import Report

    if export == "gradescope":
        if works or blank or key or roster or path is None:
            raise InputError("An autograder takes only the problem, and -o with its name.")
        return _write_autograder(problem, path, force, options)
    if blank + key + bool(works) != 1:
        raise InputError("Give the work to check, or --blank, or --key: one of the three.")
    is_folder = path is not None and bool(works) and _names_a_folder(path)
    if export and not is_folder:
        raise InputError("--export writes into a folder. Name it with -o, as in -o marks.")
    if roster and not works:
        raise InputError("--roster goes with the works to check. Take it out.")
    works = tuple(name for work in works for name in _matches(work))
    if "-" in works:
        protect_standard_input(path)
    if path is not None:
        output.keep_apart(path, map(output.expanded, works))
        if not is_folder:
            format = format or output.format_of(path)
            if not force and (blank or format == "csv" or _holds_work(path)):
                output.refuse_to_replace(path)

    if not works:
        make = api.answer_sheet if blank else api.marking_key
        return deliver(lambda: make(problem, **options), path, format, fragment)

    sources = list(map(_path_or_stdin, works))
    progress = progress_bar("Checking")
    report = Report(Marking(Assignment(problem, options, roster), sources, hint), progress)
    if path is not None and is_folder:
        report.save_folder(
            path,
            format or "markdown",
            export=export,
            fragment=fragment,
            force=force,
            progress=progress,
        )
    else:
        deliver(lambda: report, path, format, fragment)
    if path is not None:
        click.echo(_summary_line(report, path), err=True)
    sys.exit(FOUND_AN_ERROR if report.has_errors else 0)


def _write_autograder(problem: Path, path: Path, force: bool, options: dict[str, object]) -> None:
    from stepwise.app.api import autograder
    from stepwise.classroom.platforms.gradescope import FILE

    content = autograder(problem, **options)
    if _names_a_folder(path):
        with output.writing(path):
            path.mkdir(parents=True, exist_ok=True)
        path /= FILE
    output.keep_apart(path, [problem] if problem.is_file() else [])
    if not force:
        output.refuse_to_replace(path)
    output.write_files({path: content})


def _matches(work: str) -> list[str]:
    """Return the files that match a pattern such as *.txt, which Windows shells do not expand."""
    if sys.platform != "win32" or os.path.lexists(output.expanded(work)):
        return [work]
    return sorted(glob(str(output.expanded(work)), recursive=True)) or [work]  # noqa: PTH207


def _holds_work(path: Path) -> bool:
    """Return whether the file has an unindented "name =" line, which feedback never has."""
    from stepwise.reading.files import read_text

    if path.suffix.lower() != ".txt" or not path.is_file():
        return False
    with read_text(path) as text:
        return re.search(r"(?m)^\S+ *[=≈＝]", text) is not None


def _names_a_folder(path: Path) -> bool:
    return path.is_dir() if path.exists() else not path.suffix


def _path_or_stdin(work: str) -> str | Path:
    from stepwise.reading.files import decode, read_stream

    # The added newline keeps the text from being taken for a file name.
    return decode(read_stream(sys.stdin.buffer))[0] + "\n" if work == "-" else Path(work)


def _summary_line(report: "Report", path: Path) -> str:
    works = report.outcomes
    wrong, doubtful = sum(bool(w.errors) for w in works), sum(bool(w.doubts) for w in works)
    return Message(
        "Wrote %(path)s. Works: %(count)s. With errors: %(wrong)s. To review: %(review)s.",
        path=path,
        count=len(works),
        wrong=wrong,
        review=doubtful,
    ).in_language(report.lang)
