"""Putting a set in its folder, where nothing but an earlier set is ever replaced."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from stepwise.core.errors import InputError
from stepwise.saving import output
from stepwise.saving.folders import write_folder

MANIFEST = ".stepwise-set"


def require_free(folder: Path, force: bool) -> None:
    with output.writing(folder):
        if folder.exists() and any(folder.iterdir()) and not force:
            raise InputError(
                "%(path)s is not empty. Write somewhere else, or add --force, which replaces an "
                "earlier set and keeps your own files.",
                path=folder,
            )


def write_set(folder: Path, batches: Iterable[Mapping[Path, bytes]], force: bool) -> None:
    require_free(folder, force)
    write_folder(folder, batches, MANIFEST)
