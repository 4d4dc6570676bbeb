"""Which format a file's ending asks for, and writing a file whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from stepwise.core.errors import InputError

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
GRADEBOOKS = ("moodle", "canvas")
EXPORTS = (*GRADEBOOKS, "gradescope")
EDITIONS = ("instructor", "student")
HINTS = ("where", "why", "value")  # how much feedback gives away


def expanded(name: str | os.PathLike[str]) -> Path:
    """Expand ~ to the home folder. Unlike pathlib, os.path accepts a name such as ~draft.md."""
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
    """Refuse if the file exists, since someone may have edited it."""
    if path.is_file():
        raise InputError(
            "%(path)s exists, and may have been edited. Write somewhere else, or replace it "
            "with --force.",
            path=path,
        )


def in_the_way(path: Path) -> InputError:
    """The refusal to replace a file that the user did not name."""
    return InputError(
        "%(path)s is in the way, and may be your own work. Move it, or write somewhere else.",
        path=path,
    )


def is_an_input(path: Path) -> InputError:
    return InputError("%(path)s is an input. Write the output to another file.", path=path)


def files_named_in(settings: Iterable[object], folder: Path = Path()) -> list[Path]:
    """The existing files that the settings name, as absolute paths."""
    paths = (folder.absolute() / name for name in named_in(settings))
    return list(filter(os.path.isfile, paths))  # unlike pathlib, it takes a name of any length


def named_in(settings: Iterable[object]) -> Iterator[Path]:
    """Yield each setting that may be the name of a file."""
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
        if path and _is_same_file(path, other):
            raise is_an_input(path)


def _is_same_file(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except (OSError, ValueError):
        return False


def is_stream(path: Path) -> bool:
    """Whether the path is a device or a pipe, which must be written to directly."""
    with writing(path):
        return path.exists() and not path.is_file()


def write_files(files: Mapping[Path, bytes]) -> None:
    """Write the files, which move into place only once all of them are drafted."""
    with ExitStack() as cleanup:
        drafts = {}
        for path, content in files.items():
            with writing(path):
                if is_stream(path):
                    path.write_bytes(content)
                    continue
                target = path.resolve()
                draft = drafts[path] = cleanup.enter_context(scratch(target.parent)) / target.name
                draft.write_bytes(content)
                if target.exists():
                    draft.chmod(target.stat().st_mode)
        for path, draft in drafts.items():
            with writing(path):
                draft.replace(path.resolve())


@contextmanager
def scratch(parent: Path) -> Iterator[Path]:
    """A hidden folder in `parent` for drafts, which is removed however the block ends."""
    folder = parent / f".stepwise-{os.urandom(8).hex()}"
    try:
        # On Windows, a file that is moved out of a private folder stays private.
        folder.mkdir(0o777 if sys.platform == "win32" else 0o700)
        yield folder
    finally:
        try:
            shutil.rmtree(folder, ignore_errors=True)
        except BaseException:  # a signal arrived during the removal
            shutil.rmtree(folder, ignore_errors=True)
            raise


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # the reader closed the pipe, as `head` does
    except OSError as error:
        raise InputError(
            "Cannot write %(path)s: %(reason)s.", path=path, reason=error.strerror
        ) from None
