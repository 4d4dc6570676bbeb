"""Which format a file's ending asks for, and writing a file whole or not at all."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from stepwise.errors import InputError

ENDINGS = {
    ".txt": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".tex": "latex",
    ".html": "html",
    ".htm": "html",
    ".pdf": "pdf",
    ".docx": "docx",
    ".json": "json",
    ".csv": "csv",
    ".npy": "npy",
}
FORMATS = ("text", "markdown", "latex", "beamer", "html", "pdf", "docx", "json", "csv", "npy")
BINARY_FORMATS = ("pdf", "docx", "npy")
SET_FORMATS = tuple(name for name in FORMATS if name not in ("csv", "npy"))  # for many documents
EXPORTS = ("moodle",)
EDITIONS = ("instructor", "student")
HINTS = ("where", "why", "value")  # how much feedback gives away


def expanded(name: str | os.PathLike[str]) -> Path:
    """With ~ as the home folder. Unlike pathlib, os.path lets a name such as ~draft.md stand."""
    return Path(os.path.expanduser(name))  # noqa: PTH111


def format_of(path: Path) -> str:
    if path.suffix.lower() not in ENDINGS:
        raise InputError(
            "The ending of %(path)s names no format. Use one of %(endings)s, or give the format.",
            path=path,
            endings=", ".join(ENDINGS),
        )
    return ENDINGS[path.suffix.lower()]


def ending_of(format: str) -> str:
    format = "latex" if format == "beamer" else format
    return next(ending for ending, name in ENDINGS.items() if name == format)


def refuse_to_replace(path: Path) -> None:
    """For a file that people go on to edit."""
    if path.is_file():
        raise InputError(
            "%(path)s exists, and may have been edited. Write somewhere else, or replace it "
            "with --force.",
            path=path,
        )


def protect_inputs(path: Path | None, settings: Iterable[object], folder: Path = Path()) -> None:
    """Refuse to write over a file that one of the settings names."""
    if path is not None and any(_is_same_file(path, folder / name) for name in named_in(settings)):
        raise InputError("%(path)s is an input. Write the output to another file.", path=path)


def named_in(settings: Iterable[object]) -> Iterator[Path]:
    """Each setting that may be the name of a file."""
    for value in settings:
        if isinstance(value, Mapping):  # each of the given statistics may be a file
            yield from named_in(value.values())
        elif isinstance(value, str | Path):
            yield expanded(value)


def keep_apart(path: Path | None, inputs: Iterable[Path]) -> None:
    """Refuse to write over an input, or into a folder of them."""
    for other in inputs:
        if path and other.is_dir() and path.resolve().is_relative_to(other.resolve()):
            raise InputError(
                "%(path)s is among the inputs, where it would be taken for one. "
                "Write somewhere else.",
                path=path,
            )
        protect_inputs(path, [other])


def _is_same_file(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except (OSError, ValueError):
        return False


def is_stream(path: Path) -> bool:
    """A device or a pipe, which cannot be replaced and has nothing beside it."""
    with writing(path):
        return path.exists() and not path.is_file()


def write_file(path: Path, content: bytes) -> None:
    """An existing file is replaced only by a complete new one."""
    with writing(path):
        if is_stream(path):
            path.write_bytes(content)
            return
        target = path.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".stepwise-") as folder:
            draft = Path(folder, target.name)
            draft.write_bytes(content)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # the reader has seen enough
    except OSError as error:
        raise InputError(
            "Cannot write %(path)s: %(reason)s.", path=path, reason=error.strerror
        ) from None
