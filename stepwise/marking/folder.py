"""Writing many files into a folder that people may have worked in."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from unicodedata import normalize

from stepwise import output

MANIFEST = ".stepwise-files"  # what the last run wrote, so that the next removes nothing else
LONGEST_NAME = 60
_WINDOWS_DEVICE = r"(?i)con|prn|aux|nul|com\d|lpt\d"


def file_stems(names: Iterable[str]) -> list[str]:
    """A name for each that is safe on any system, and unique even where case is ignored."""
    stems: dict[str, str] = {}
    for name in names:
        base = re.sub(r"[^\w-]+", "_", normalize("NFC", name))[:LONGEST_NAME].strip("_-") or "work"
        stem, number = base, 1
        while stem.casefold() in stems or re.fullmatch(_WINDOWS_DEVICE, stem):
            number += 1
            stem = f"{base}-{number}"
        stems[stem.casefold()] = stem
    return list(stems.values())


def listed_in(manifest: Path) -> list[str]:
    return manifest.read_text("utf-8", "replace").splitlines() if manifest.is_file() else []


def is_inside(folder: Path, name: Path | str) -> bool:
    """Whether neither the name nor a link on its way leads out of the folder."""
    return (folder / name).parent.resolve().is_relative_to(folder.resolve())


class OutputFolder:
    def __init__(self, path: Path, names: Sequence[str], inputs: Sequence[Path], force: bool):
        """`names` are the files to come. With `force`, an earlier run's files make way for them."""
        output.keep_apart(path, inputs)
        self._path, self._names = path, set(names)
        manifest = path / MANIFEST
        with output.writing(path):
            known = dict.fromkeys([*names, *listed_in(manifest)])
            present = [path / n for n in known if (path / n).is_file() and is_inside(path, n)]
            protected = {file.resolve() for file in inputs}
            for file in present:
                output.protect_inputs(file, {file.resolve()} & protected)
                if not force:
                    output.refuse_to_replace(file)
            for file in present:
                file.unlink()
            for folder in sorted({(path / name).parent for name in names}):
                folder.mkdir(parents=True, exist_ok=True)
            manifest.write_text("\n".join(names), "utf-8")

    def write(self, files: Mapping[str, bytes]) -> None:
        for name, content in files.items():
            with output.writing(self._path / name), (self._path / name).open("xb") as file:
                file.write(content)
                if name not in self._names:  # an image, known only once its document is made
                    with (self._path / MANIFEST).open("a", encoding="utf-8") as manifest:
                        manifest.write("\n" + name)
