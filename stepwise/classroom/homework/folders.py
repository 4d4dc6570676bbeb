"""What the folders of a generated set and of a paper's versions have in common."""

from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from pathlib import Path

from stepwise.classroom.marking.roster import RECORD
from stepwise.classroom.marking.tables import EXCEL_ENCODING, as_csv
from stepwise.core import limits
from stepwise.core.errors import InputError, speaking
from stepwise.core.places import located
from stepwise.documents.document import Document
from stepwise.reading.problems.settings import choice_of, whole_number
from stepwise.reading.rosters import Student
from stepwise.saving import output
from stepwise.saving.folders import file_stems, write_folder

DEFAULT_COUNT = 10
MANIFEST = ".stepwise-set"

Files = dict[Path, bytes]


def save_set(
    folder: str | PathLike[str],
    format: str,
    force: bool,
    lang: str,
    files: Callable[[str], Iterable[Files]],
) -> None:
    """Write all that `files` gives for the format, or nothing."""
    with speaking({"lang": lang}):
        with located("format"):
            format = choice_of(format, output.SET_FORMATS)
        require_free(path := output.expanded(folder), force)
        write_folder(path, files(format), MANIFEST)


def require_free(folder: Path, force: bool) -> None:
    """Refuse a folder that is not empty, unless `force` is set."""
    with output.writing(folder):
        if folder.exists() and any(folder.iterdir()) and not force:
            raise InputError(
                "%(path)s is not empty. Write somewhere else, or add --force, which replaces an "
                "earlier set and keeps your own files.",
                path=folder,
            )


def copy_count(stated: object, students: int) -> int:
    """Return how many copies to make: as many as are asked for, and one for each student."""
    count = whole_number(
        (students or DEFAULT_COUNT) if stated is None else stated, 1, limits.VARIANTS
    )
    if count < students:
        raise InputError(
            "The roster has %(students)s students, so %(count)s is too few. Take it out.",
            students=students,
            count=count,
        )
    return count


def copy_stem(name: str, student: Student | None) -> str:
    """Return the file name of a copy's sheets. Its own name keeps namesakes apart."""
    whose = student and (student.name or student.id or student.email)
    return file_stems([f"{name}-{whose}"])[0] if whose else name


def made(document: Document, stem: str, format: str) -> Files:
    return document.to_files(Path(stem + output.ending_of(format)), format)


def roster_file(students: Sequence[Student]) -> Files:
    """It leaves out the accounts, which hold for one assignment only."""
    table = as_csv(row[:-1] for row in [Student._fields, *students]).encode(EXCEL_ENCODING)
    return {Path(RECORD): table} if students else {}
