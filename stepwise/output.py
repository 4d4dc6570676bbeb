"""Which format a file's ending asks for, and writing a file whole or not at all."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from stepwise.errors import InputError

ENDINGS = {
    ".txt": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".tex": "latex",
    ".json": "json",
    ".csv": "csv",
    ".npy": "npy",
}
FORMATS = tuple(dict.fromkeys(ENDINGS.values()))


def format_of(path: Path) -> str:
    if path.suffix.lower() not in ENDINGS:
        raise InputError(
            "The ending of %(path)s names no format. Use one of %(endings)s, or give the format.",
            path=path,
            endings=", ".join(ENDINGS),
        )
    return ENDINGS[path.suffix.lower()]


def protect_inputs(path: Path | None, settings: Iterable[object], folder: Path = Path()) -> None:
    """Refuse to write over a file that one of the settings names."""
    named = (folder / value for value in settings if isinstance(value, str | Path))
    if path is not None and any(_is_same_file(path, other) for other in named):
        raise InputError("%(path)s is an input. Write the output to another file.", path=path)


def _is_same_file(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except (OSError, ValueError):
        return False


def write_file(path: Path, content: bytes) -> None:
    """An existing file is replaced only by a complete new one."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # a device or a pipe, which cannot be replaced
            return
        target = path.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".stepwise-") as folder:
            draft = Path(folder, target.name)
            draft.write_bytes(content)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        raise InputError(
            "Cannot write %(path)s: %(reason)s.", path=path, reason=error.strerror
        ) from None
