"""The two programs of the extra `documents`: pandoc and typst."""

import subprocess
from importlib.util import find_spec
from pathlib import Path

from stepwise.errors import InputError


def require(package: str) -> Path:
    """The folder of a package of the extra, found without the cost of importing it."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise InputError(
            "This document needs the extra `documents`. In the Stepwise folder, run: %(command)s",
            command='pip install ".[documents]"',
        )
    return Path(spec.origin).parent


def pandoc(*arguments: str, source: str, folder: Path | None = None) -> bytes:
    command = [str(require("pypandoc") / "files" / "pandoc"), *arguments]
    run = subprocess.run(command, input=source.encode(), capture_output=True, cwd=folder)
    if run.returncode:
        raise InputError(
            "Pandoc could not convert the document: %(reason)s",
            reason=run.stderr.decode(errors="replace").strip(),
        )
    return run.stdout
