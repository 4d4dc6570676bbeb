"""A class's works, from files, folders, zips and spreadsheets. A bad one fails when it is read."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple, NoReturn

from stepwise.core import limits
from stepwise.core.errors import InputError, Message
from stepwise.core.places import placed
from stepwise.core.problem import Problem
from stepwise.core.work import Finding, Work
from stepwise.reading.details import HEADING_LINES, details_in, problem_in, student_in
from stepwise.reading.files import Files, encoding_notes, with_encoding
from stepwise.reading.works import answer_tables
from stepwise.reading.works.bundles import Entry, Sender, by_sender, entries_of
from stepwise.reading.works.documents import text_of
from stepwise.reading.works.reader import read_work
from stepwise.syntax.trees.macros import expanded


class Submission(NamedTuple):
    name: str  # the file's, or the student's; no two are the same
    reader: Callable[[str, Collection[str], Problem], Work]
    details: Mapping[str, str] = {}  # what it says about itself, by role
    in_columns: bool = False  # a spreadsheet's row
    guessed_encoding: str | None = None
    sender: Sender | None = None
    files: Sequence[tuple[str, int]] = ()  # that it is made of, each with its first line
    unread: Sequence[Message] = ()  # why others of the student's files are not among them

    @property
    def student(self) -> str | None:
        return student_in(self.details)

    @property
    def problem_file(self) -> Path | None:
        """The problem file that the work names. A student wrote it, so it may point anywhere."""
        name, _ = problem_in(self.details)
        return Path(name) if name else None

    @property
    def fingerprint(self) -> str:
        """The fingerprint of the problem that the sheet was made for, or "" if it has none."""
        return problem_in(self.details)[1]

    def read(self, keys: Collection[str], problem: Problem) -> Work:
        """Return the work, or raise `InputError` if its file cannot be read."""
        return self.reader(self.name, keys, problem)

    def with_encoding_named(self, finding: Finding) -> Finding:
        """Return the finding. If its line is unread, it names an encoding that was guessed."""
        reason = finding.reason and with_encoding(finding.reason, self.guessed_encoding)
        return finding._replace(reason=reason)

    def encoding_cautions(self, work: Work, findings: Sequence[Finding]) -> list[Message]:
        """Return a caution if a wrong guess at the encoding may have hidden a result."""
        read = {finding.line for finding in findings if finding.claim or finding.reason}
        others = (line for at, line in work.lines.items() if at not in read)
        may_hide = any("=" in line and not line.isascii() for line in others)
        return encoding_notes(self.guessed_encoding) if may_hide else []


def read_submissions(sources: Sequence[Path], lang: str = "en") -> list[Submission]:
    """Find the works in files, folders, zips, and spreadsheets with one student per row.

    A few Greek letters cannot show their encoding, but the course's language can.
    """
    found = (each for source in sources for each in _in_source(Files().required(source), lang))
    submissions = list(islice(found, limits.WORKS + 1))
    if not submissions:
        raise InputError("There is no work to check. Name a work file, a folder or a spreadsheet.")
    if len(submissions) > limits.WORKS:
        raise InputError(
            "One run may check at most %(limit)s works. Split them.", limit=f"{limits.WORKS:,}"
        )
    return _with_unique_names(submissions)


def read_upload(folder: Path, sender: Sender, lang: str) -> Submission:
    """Return the files of a folder as one student's work."""
    with entries_of(folder, lang) as entries:
        return _of_sender(sender, entries, lang)


def is_bundle(source: Path) -> bool:
    return source.is_dir() or source.suffix.lower() == ".zip"


def _in_source(source: Path, lang: str) -> Iterator[Submission]:
    if is_bundle(source):
        with entries_of(source, lang) as entries:
            works = [entry for entry in entries if entry.name.suffix.lower() != ".toml"]
            for sender, own in by_sender(works):
                yield _of_sender(sender, own, lang) if sender else _of_file(own[0], lang)
    elif source.suffix.lower() in answer_tables.ENDINGS:
        yield from _of_table(source, lang)
    elif source.suffix.lower() != ".toml":
        yield _of_file(Entry.of(source), lang)


def _of_table(path: Path, lang: str) -> list[Submission]:
    try:
        rows, guess = answer_tables.answer_rows(path, lang)
    except InputError as error:
        return [Submission(path.name, partial(_refuse, error))]
    return [
        Submission(row.student, row.read, row.details, in_columns=True, guessed_encoding=guess)
        for row in rows
    ]


def _of_file(entry: Entry, lang: str) -> Submission:
    try:
        text, guess = _text_of(entry, lang)
    except InputError as error:
        return Submission(entry.name.as_posix(), partial(_refuse, error))
    return of_text(text, entry.name.as_posix())._replace(guessed_encoding=guess)


def _of_sender(sender: Sender, entries: Sequence[Entry], lang: str) -> Submission:
    """Return all of a student's files as one work, whose lines are counted through."""
    name = f"{sender.name}_{sender.account.split()[1]}"
    texts: list[str] = []
    files, unread, details, guessed, line = [], [], dict[str, str](), None, 1
    for entry in entries:
        try:
            text, guess = _text_of(entry, lang)
            # A LaTeX document's preamble and end must not swallow the other files.
            text = expanded(text) if entries[1:] and "\\begin{document}" in text else text
        except InputError as error:
            unread += placed(entry.name.as_posix(), [error.message])
            continue
        texts.append(text.rstrip() + "\n\n")
        files.append((entry.name.as_posix(), line))
        line += texts[-1].count("\n")
        details, guessed = {**of_text(text, name).details, **details}, guessed or guess
    if not texts and unread:
        refusal = InputError("%(cause)s", cause=unread[0])
        return Submission(name, partial(_refuse, refusal), sender=sender)
    reader = partial(read_work, "".join(texts))
    return Submission(name, reader, details, False, guessed, sender, files, unread)


def of_text(text: str, name: str) -> Submission:
    details: dict[str, str] = {}
    for line in text.split("\n", HEADING_LINES)[:HEADING_LINES]:
        details = details_in(line) | details
    if not problem_in(details)[0].lower().endswith(".toml"):
        details.pop("problem", None)  # "Problem: 3" names no file
    return Submission(name, partial(read_work, text), details)


def _text_of(entry: Entry, lang: str) -> tuple[str, str | None]:
    if entry.name.suffix.lower() in answer_tables.ENDINGS:
        # It may as well be a roster, or the gradebook of an earlier run.
        raise InputError(
            "A spreadsheet in a folder is not read. If it has answers, name it itself."
        )
    return text_of(entry, lang)


def _refuse(error: InputError, *_: object) -> NoReturn:
    raise error


def _with_unique_names(submissions: list[Submission]) -> list[Submission]:
    """Make the names unique, by adding the students' IDs or else numbers."""
    counts = Counter(each.name for each in submissions)
    taken: Counter[str] = Counter()
    renamed = []
    for each in submissions:
        name = each.name
        if counts[name] > 1 and each.student and each.student.startswith(name):
            name = each.student
        stem = name
        while taken[name] or (name != each.name and name in counts):
            taken[stem] += 1
            name = f"{stem} ({taken[stem]})"
        taken[name] += 1
        renamed.append(each._replace(name=name))
    return renamed
