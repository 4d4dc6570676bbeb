"""Putting a set in its folder: all of it or none, and nothing else is touched."""

import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from stepwise import output
from stepwise.errors import InputError
from stepwise.marking.folder import is_inside, listed_in

MANIFEST = ".stepwise-set"  # the files of the set, so that the next one removes nothing else


def require_free(folder: Path, force: bool) -> None:
    with output.writing(folder):
        if folder.exists() and any(folder.iterdir()) and not force:
            raise InputError(
                "%(path)s is not empty. Write somewhere else, or add --force, which replaces an "
                "earlier set and keeps your own files.",
                path=folder,
            )


def write_set(folder: Path, batches: Iterable[Mapping[Path, bytes]], force: bool) -> None:
    """The files are drafted on the same disk, and move into place only once all are made."""
    require_free(folder, force)
    with output.writing(folder):
        target = folder.resolve()
        nearest = next(place for place in (target, *target.parents) if place.exists())
        with tempfile.TemporaryDirectory(dir=nearest, prefix=".stepwise-") as scratch:
            draft = Path(scratch, "new")
            names = _drafted(draft, batches)
            if nearest == target:
                _exchange(folder, draft, Path(scratch, "old"), names)
            else:
                _move(draft, target)


def _drafted(draft: Path, batches: Iterable[Mapping[Path, bytes]]) -> list[Path]:
    names: list[Path] = []
    for batch in batches:
        for name, content in batch.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(content)
            names.append(name)
    (draft / MANIFEST).write_bytes("".join(f"{name.as_posix()}\n" for name in names).encode())
    return [*names, Path(MANIFEST)]


def _exchange(folder: Path, draft: Path, attic: Path, names: Sequence[Path]) -> None:
    earlier = {Path(name) for name in (*listed_in(folder / MANIFEST), MANIFEST)}
    earlier = {name for name in earlier if (folder / name).is_file() and is_inside(folder, name)}
    for name in names:
        is_taken = name not in earlier and (
            (folder / name).exists() or (folder / name).is_symlink()
        )
        if is_taken or not is_inside(folder, name):
            raise InputError(
                "%(path)s is in the way, and no earlier set wrote it. Move it, or write somewhere "
                "else.",
                path=folder / name,
            )
    moves = [(folder / name, attic / str(number)) for number, name in enumerate(earlier)]
    moves += [(draft / name, folder / name) for name in names]
    begun = 0
    try:
        for source, destination in moves:
            begun += 1
            _move(source, destination)
    except BaseException:
        for source, destination in reversed(moves[:begun]):
            if not source.exists():
                destination.replace(source)
        raise
    finally:
        _remove_empty(folder, [*earlier, *names])


def _move(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    source.replace(destination)


def _remove_empty(folder: Path, names: Iterable[Path]) -> None:
    for parent in sorted({p for name in names for p in name.parents[:-1]}, reverse=True):
        with suppress(OSError):
            (folder / parent).rmdir()
