"""Writing many files into a folder that people may have worked in: all of them, or none."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from stepwise.core.garbage import rarely_collected
from stepwise.saving import output

LONGEST_NAME = 60
_WINDOWS_DEVICE = r"(?i)con|prn|aux|nul|com\d|lpt\d"

# Called with each earlier file that is about to be replaced or removed. It may raise to refuse.
Guard = Callable[[Path], None]


def file_stems(names: Iterable[str]) -> list[str]:
    """Return file stems that are safe on any system, and unique even where case is ignored."""
    stems: dict[str, str] = {}
    encoding = sys.getfilesystemencoding()  # which in some locales lacks most letters
    for name in names:
        spelled = normalize("NFC", name).encode(encoding, "replace").decode(encoding)
        base = re.sub(r"[^\w-]+", "_", spelled)[:LONGEST_NAME].strip("_-") or "work"
        stem, number = base, 1
        while stem.casefold() in stems or re.fullmatch(_WINDOWS_DEVICE, stem):
            number += 1
            stem = f"{base}-{number}"
        stems[stem.casefold()] = stem
    return list(stems.values())


@rarely_collected()
def write_folder(
    folder: Path,
    batches: Iterable[Mapping[Path, bytes]],
    manifest: str,
    guard: Guard = lambda _: None,
) -> None:
    """Write the files to a draft on the same disk, and move them into place once all are made.

    The `manifest` lists them, so that the next run replaces or removes them and nothing else.
    """
    with output.writing(folder):
        target = folder.resolve()
        nearest = next(place for place in (target, *target.parents) if place.exists())
        with output.scratch(nearest) as scratch:
            draft = scratch / "new"
            names = _write_draft(draft, batches, manifest)
            if nearest == target:
                old = _files_to_replace(folder, names, manifest, guard)
                _exchange(folder, draft, scratch / "old", old, names)
            else:
                _move(draft, target)


def _write_draft(draft: Path, batches: Iterable[Mapping[Path, bytes]], manifest: str) -> list[Path]:
    names: list[Path] = []
    for batch in batches:
        for name, content in batch.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(content)
            names.append(name)
    (draft / manifest).write_bytes("".join(f"{name.as_posix()}\n" for name in names).encode())
    return [*names, Path(manifest)]


def _files_to_replace(
    folder: Path, names: Sequence[Path], manifest: str, guard: Guard
) -> list[Path]:
    """Return the earlier run's files. Refuse if any other file would be overwritten."""
    listing = folder / manifest
    lines = listing.read_text("utf-8", "replace").splitlines() if listing.is_file() else []
    earlier = set(map(Path, [*lines, manifest]))
    # Neither a name nor a link on its way may lead out of the folder.
    parents, root = {name.parent for name in (*names, *earlier)}, folder.resolve()
    inside = {parent for parent in parents if (folder / parent).resolve().is_relative_to(root)}
    coming, old = set(names), []
    for name in dict.fromkeys([*names, *earlier]):
        path, is_inside = folder / name, name.parent in inside
        if is_inside and name in earlier and path.is_file():
            guard(path)
            old.append(name)
        elif name in coming and (not is_inside or os.path.lexists(path)):
            raise output.in_the_way(path)
    return old


def _exchange(
    folder: Path, draft: Path, backup: Path, old: Sequence[Path], names: Sequence[Path]
) -> None:
    """Move the old files to `backup` and the new ones in, and undo that if it is interrupted."""
    moves = [(folder / name, backup / str(number)) for number, name in enumerate(old)]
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
        _remove_empty(folder, [*old, *names])


def _move(source: Path, destination: Path) -> None:
    if not destination.parent.is_dir():
        destination.parent.mkdir(parents=True)
    source.replace(destination)


def _remove_empty(folder: Path, names: Iterable[Path]) -> None:
    parents = {name.parent for name in names}
    subfolders = {above for parent in parents for above in (parent, *parent.parents) if above.name}
    for parent in sorted(subfolders, reverse=True):
        with suppress(OSError):
            (folder / parent).rmdir()
