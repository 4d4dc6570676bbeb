"""Reads the settings at the top of a handout, in TOML or as YAML's `key: value` lines."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from stepwise.core.errors import InputError
from stepwise.core.method import Method
from stepwise.core.problem import Problem
from stepwise.core.registry import METHODS, NO_METHOD, OPTIONS, all_methods
from stepwise.documents.handouts.notes import Source
from stepwise.reading.cells import text_of
from stepwise.reading.files import Files
from stepwise.reading.problems.reader import blank_problem
from stepwise.reading.problems.settings import known_keys, read_options, taken_by

MASTHEAD = ("title", "course", "author", "date")
_PAIR = re.compile(r"( *)([\w-]+) *:(?: +(.*))?")


class FrontMatter(NamedTuple):
    masthead: list[str]  # in the order of MASTHEAD
    conventions: dict[str, Any]  # as they are written
    files: Files

    def blank(self, method: Method) -> Problem:
        """Return a problem with these conventions and no data."""
        options = read_options(taken_by(method, self.conventions), method, self.files)
        return blank_problem(method, {}, options)

    @property
    def presentation(self) -> Problem:
        """A problem with no method, which carries the language and the templates."""
        return self._replace(conventions={**self.conventions, "symbols": {}}).blank(NO_METHOD)


def read_front_matter(notes: Source, overrides: Mapping[str, object]) -> tuple[FrontMatter, Source]:
    """Return the front matter and the rest of the notes."""
    marks = [line.rstrip() for line in notes.lines]
    start = next((index for index, mark in enumerate(marks) if mark), 0)
    head = notes._replace(line=notes.line + start, lines=[])
    if marks[start] in ("---", "+++"):
        ends = (index for index in range(start + 1, len(marks)) if marks[index] == marks[start])
        with head.blamed():
            if (end := next(ends, None)) is None:
                raise InputError(
                    "The front matter is not closed. End it with %(fence)s.", fence=marks[start]
                )
        head = head._replace(lines=notes.lines[start:end])
        notes = notes._replace(line=notes.line + end + 1, lines=notes.lines[end + 1 :])

    stated = _parse_settings(head)
    files = Files(notes.path.parent)
    with head.blamed():
        stated = _known_settings(_flattened(stated))
        _front_matter(stated, files)
    return _front_matter(stated | _known_settings(overrides), files), notes


def _front_matter(stated: Mapping[str, Any], files: Files) -> FrontMatter:
    masthead = [_text(stated.get(key, "")) for key in MASTHEAD]
    if any(masthead) and not masthead[0]:
        raise InputError("A course, an author or a date needs a title to stand under. Add one.")
    conventions = {key: value for key, value in stated.items() if key not in MASTHEAD}
    front = FrontMatter(masthead, conventions, files)
    for method in METHODS.values():
        front.blank(method)  # refuses a value that is no choice
    return front


def _known_settings(stated: Mapping[str, object]) -> dict[str, Any]:
    fixed = (*MASTHEAD, "lang", "symbols", "templates")
    if stated.keys() - {*fixed, *OPTIONS}:
        all_methods()
    conventions = (name for name, option in OPTIONS.items() if option.is_convention)
    return known_keys(stated, (*fixed, *conventions))


def _text(value: object) -> str:
    return ", ".join(map(text_of, value)) if isinstance(value, list) else text_of(value)


def _flattened(stated: dict[str, Any]) -> dict[str, Any]:
    """Return the settings with those of a `conventions` table moved to the top level."""
    table = stated.get("conventions")
    if not isinstance(table, Mapping):
        return stated
    for key in table.keys() & stated.keys():
        raise InputError("%(key)s is set twice. Keep one.", key=key)
    return {key: value for key, value in stated.items() if key != "conventions"} | {**table}


def _parse_settings(head: Source) -> dict[str, Any]:
    lines = {
        number: line.rstrip()
        for number, line in enumerate(head.lines[1:], head.line + 1)
        if line.strip() and not line.lstrip().startswith("#")
    }
    if not _PAIR.fullmatch(next(iter(lines.values()), "")):
        with head.blamed():
            return head.toml()
    stated: dict[str, Any] = {}
    table = stated
    for number, line in lines.items():
        with Source(head.path, number, []).blamed():
            pair = _PAIR.fullmatch(line)
            if not pair or (pair[1] and table is stated) or (pair[3] or " ")[0] in "{|>":
                raise InputError(
                    "Write this as key: value on one line. The entries of symbols go on indented "
                    "lines of their own."
                )
            indent, key, value = pair.groups()
            table = table if indent else stated
            if key in table:
                raise InputError("%(key)s is set twice. Keep one.", key=key)
            table[key] = _scalar(value) if value else {}
            if not (value or indent):
                table = stated[key]
    return {key: value for key, value in stated.items() if value != {}}


def _scalar(written: str) -> object:
    """Read a YAML value. Backslashes are kept for LaTeX, and so is a # in unquoted prose."""
    if quoted := re.fullmatch(r"""(["'])(.*)\1(?: +#.*)?""", written):
        if quoted[1] == "'":
            return quoted[2].replace("''", "'")
        return re.sub(r'\\(["\\])', r"\1", quoted[2])
    text = re.split(r" +#(?: |$)", written)[0]
    if listed := re.fullmatch(r"\[([^][]+)\]", text):
        return [_scalar(item.strip()) for item in listed[1].split(",")]
    return text
