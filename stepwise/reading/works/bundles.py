"""The files in a folder or a zip, and whose they are if a course platform has named them."""

import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.reading.files import decode, is_visible, read_bytes, visible_files

_MOODLE = re.compile(
    r"(?:.*/)?(?P<name>[^/]*)_(?P<id>\d+)_assignsubmission_[a-z]+[_/]+(?P<file>.+)"
)
_CANVAS = re.compile(
    r"(?:.*/)?(?P<name>[^/]*?)(?P<late>_(?i:late))?_(?P<id>\d+)_"
    r"(?:\d+_|(?=(?:text|link)\.html$))(?P<file>[^/]+)"
)
_NAMES_ARE_UTF8 = 1 << 11
_DAMAGE = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error)


class Entry(NamedTuple):
    name: PurePath  # only ever a label: nothing is written there
    read: Callable[[int], bytes]  # up to one byte more than it is asked for

    @staticmethod
    def of(path: Path) -> "Entry":
        return Entry(Path(path.name), partial(read_bytes, path))


class Sender(NamedTuple):
    """Who handed a file in, according to the platform."""

    account: str  # the platform, and its number for them: "canvas 1234"
    name: str
    is_late: bool


@contextmanager
def entries_of(source: Path, lang: str) -> Iterator[list[Entry]]:
    if source.is_dir():
        yield [Entry(name, partial(read_bytes, source / name)) for name in visible_files(source)]
        return
    try:
        archive = ZipFile(source)
    except _DAMAGE:
        raise InputError("%(path)s is damaged. Download it again.", path=source.name) from None
    with archive:
        if len(archive.infolist()) > limits.FOLDER_ENTRIES:
            raise _too_large(source)
        reader = _Unpacker(archive)
        members = (member for member in archive.infolist() if not member.is_dir())
        entries = (Entry(_name_of(each, lang), partial(reader.read, each)) for each in members)
        yield [entry for entry in entries if is_visible(entry.name)]
        if reader.unpacked > limits.ARCHIVE_BYTES:
            raise _too_large(source)


class _Unpacker:
    def __init__(self, archive: ZipFile) -> None:
        self._archive, self.unpacked = archive, 0

    def read(self, member: ZipInfo, most: int) -> bytes:
        """Past the limit it returns nothing, since the whole zip is then refused."""
        self.unpacked += min(member.file_size, most + 1)
        if self.unpacked > limits.ARCHIVE_BYTES:
            return b""
        try:
            with self._archive.open(member) as file:
                return file.read(most + 1)
        except _DAMAGE:
            raise InputError("This file is damaged, or locked with a password.") from None


def _too_large(source: Path) -> InputError:
    return InputError(
        "%(path)s holds more than %(count)s files, or %(size)s MB of documents. Split it.",
        path=source.name,
        count=f"{limits.FOLDER_ENTRIES:,}",
        size=f"{limits.ARCHIVE_BYTES // 10**6:,}",
    )


def _name_of(member: ZipInfo, lang: str) -> PurePath:
    name = member.filename
    if not (member.flag_bits & _NAMES_ARE_UTF8 or name.isascii()):
        name = decode(name.encode("cp437"), lang)[0]
    return PurePosixPath(name.replace("\\", "/"))


def by_sender(entries: Sequence[Entry]) -> list[tuple[Sender | None, list[Entry]]]:
    """Group each student's files, under the names that they gave them. Others stand alone."""
    names = [entry.name.as_posix() for entry in entries]
    platform, found = "moodle", list(map(_MOODLE.fullmatch, names))
    if not any(found):
        platform, found = "canvas", list(map(_CANVAS.fullmatch, names))
        # Students' own names, such as hw_3_20231234_li.txt, may look like one sender's files.
        if not all(found) or len({each["id"] for each in found if each}) < min(2, len(found)):
            return [(None, [entry]) for entry in entries]
    groups: dict[object, tuple[Sender | None, list[Entry]]] = {}
    for index, (entry, match) in enumerate(zip(entries, found, strict=True)):
        if match is None:
            groups[index] = None, [entry]
            continue
        is_late = bool(match.groupdict().get("late"))
        sender = Sender(f"{platform} {match['id']}", match["name"], is_late)
        own = entry._replace(name=PurePosixPath(match["file"]))
        groups.setdefault(sender.account, (sender, []))[1].append(own)
    return list(groups.values())
