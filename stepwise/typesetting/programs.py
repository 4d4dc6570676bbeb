"""The two programs of the extra `documents`: pandoc and typst."""

import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from stepwise.core.errors import InputError


def require(package: str) -> Path:
    """Return the folder of a package without importing it, or say how to install it."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise InputError(
            "This document needs the extra `documents`. In the Stepwise folder, run: %(command)s",
            command='pip install ".[documents]"',
        )
    return Path(spec.origin).parent


@contextmanager
def workspace(contents: Mapping[str, bytes]) -> Iterator[Path]:
    """A temporary folder that holds just these files."""
    with TemporaryDirectory() as name:
        for file, content in contents.items():
            Path(name, file).write_bytes(content)
        yield Path(name)


def script(name: str) -> str:
    """The path of one of our Lua programs for pandoc."""
    return str(files("stepwise_templates") / "formats" / "passages" / name)


def pandoc(*arguments: str, source: str, folder: Path | None = None) -> bytes:
    command = [str(require("pypandoc") / "files" / "pandoc"), *arguments]
    run = subprocess.run(command, input=source.encode(), capture_output=True, cwd=folder)
    if run.returncode:
        raise InputError(
            "Pandoc could not convert the document: %(reason)s",
            reason=run.stderr.decode(errors="replace").strip(),
        )
    return run.stdout
