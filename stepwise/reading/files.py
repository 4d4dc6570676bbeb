"""Finding the files that a problem names, and getting their text."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path, PurePath
from typing import BinaryIO, NamedTuple

from stepwise.core import limits
from stepwise.core.errors import InputError, Message
from stepwise.saving.output import expanded

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# The first one of each language is the fallback.
_CODE_PAGES = {
    "en": ("cp1252", "cp1250", "cp1251", "gb18030", "big5", "cp932", "euc-kr"),
    "zh-Hans": ("gb18030",),
    "zh-Hant": ("big5",),
}

# A single word, or anything that ends like a file's name, and that no typed value looks like.
_FILE_NAME = (
    r"(?!sqrt|根)(?:[~./\\]*[^\W\d][\w./\\:-]*|[^\n\[{]*\.[a-zA-Z][a-zA-Z0-9]{0,4}(?<!\.T))"
)


class Files(NamedTuple):
    """Where a problem's relative paths start, and whether it may name files at all."""

    folder: Path = Path()
    allowed: bool = True

    def existing(self, value: object) -> Path | None:
        """Return the file or folder that `value` names, if there is one."""
        if not self.allowed or not isinstance(value, str | os.PathLike) or not value:
            return None
        path = self.folder / expanded(value)
        # Unlike pathlib, os.path takes any text: too long, or with a null.
        return path if os.path.exists(path) else None  # noqa: PTH110

    def named(self, value: object) -> Path | None:
        """Return the file or folder that `value` names, or None if it is the data itself."""
        looks_named = isinstance(value, os.PathLike) or (
            isinstance(value, str) and len(value) < 1000 and re.fullmatch(_FILE_NAME, value.strip())
        )
        return self.required(value) if looks_named else self.existing(value)

    def required(self, value: object) -> Path:
        if not self.allowed:
            raise InputError("Files cannot be read here. Give the values themselves.")
        path = self.existing(value)
        if path is None:
            raise InputError(
                'There is no such file or folder: "%(path)s". Check the name.',
                path=self.folder / str(value),
            )
        return path


def visible_files(folder: Path) -> list[Path]:
    """Return the files under `folder` that are not hidden, as relative paths in natural order."""
    try:
        entries = list(islice(folder.rglob("*"), limits.FOLDER_ENTRIES + 1))
        if len(entries) > limits.FOLDER_ENTRIES:
            raise InputError(
                "%(folder)s holds more than %(limit)s files and folders. Name a smaller folder.",
                folder=folder,
                limit=f"{limits.FOLDER_ENTRIES:,}",
            )
        names = [file.relative_to(folder) for file in entries if file.is_file()]
    except OSError as error:
        raise InputError("The file cannot be read: %(reason)s.", reason=error.strerror) from None
    return list(filter(is_visible, sorted(names, key=_natural_order)))


def is_visible(name: PurePath) -> bool:
    is_hidden = any(re.match(r"\.(?!\.$)|__MACOSX|~\$", part) for part in name.parts)
    return not is_hidden and name.name.casefold() not in ("thumbs.db", "desktop.ini")


def _natural_order(name: Path) -> tuple[list[list[str | int]], Path]:
    """Return a sort key that puts s2 before s10."""
    parts = (re.split(r"([0-9]+)", part.casefold()) for part in name.parts)
    return [[int(run) if at % 2 else run for at, run in enumerate(part)] for part in parts], name


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        within_limit(path.stat().st_size)
        with path.open("rb") as file:
            return read_stream(file, most)
    except OSError as error:
        raise InputError("The file cannot be read: %(reason)s.", reason=error.strerror) from None


def read_stream(stream: BinaryIO, most: int = limits.FILE_BYTES) -> bytes:
    """Read up to `most` + 1 bytes, so that the caller can tell if there are too many."""
    content = stream.read(most + 1)
    within_limit(len(content))
    return content


def within_limit(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise InputError(
            "A file may have at most %(limit)s MB. Keep fewer samples or features.",
            limit=limits.FILE_BYTES // 10**6,
        )


@contextmanager
def read_text(path: Path, encoding: str | None = None) -> Iterator[str]:
    text, guess = decode(read_bytes(path), encoding=encoding)
    with naming(guess):
        yield text


@contextmanager
def naming(guess: str | None) -> Iterator[None]:
    """Make a refusal raised inside name the encoding that was guessed."""
    try:
        yield
    except InputError as error:
        error.message = with_encoding(error.message, guess)
        raise


def encoding_notes(guess: str | None) -> list[Message]:
    note = Message(
        "The file was read as %(encoding)s. If that is wrong, save it as UTF-8.", encoding=guess
    )
    return [note] if guess else []


def with_encoding(cause: Message, guess: str | None) -> Message:
    notes = encoding_notes(guess)
    return Message("%(cause)s %(note)s", cause=cause, note=notes[0]) if notes else cause


def decode(content: bytes, lang: str = "en", encoding: str | None = None) -> tuple[str, str | None]:
    """Return the text, with plain newlines, and its encoding if that is a guess."""
    import chardet

    name = encoding or chardet.detect(
        content,
        max_bytes=limits.FILE_BYTES,
        include_encodings=(*_UNICODE, *_CODE_PAGES[lang]),
        no_match_encoding=_CODE_PAGES[lang][0],
    ).get("encoding")
    if name is None and b"\0" in content:
        raise InputError("This is not a text file. Save the data as CSV, XLSX, ODS or .npy.")
    name = name or "utf-8"  # a terminal's colour codes make a short text look binary
    try:
        text = io.TextIOWrapper(
            io.BytesIO(content), name, "strict" if encoding else "replace"
        ).read()
    except (LookupError, ValueError):
        raise InputError("The file cannot be read as %(encoding)s.", encoding=name[:40]) from None
    is_known = encoding or name.lower().startswith(("ascii", "utf"))
    return text.removeprefix("\ufeff"), None if is_known else name.lower()
