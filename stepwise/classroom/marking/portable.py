"""A problem file with copies of the files that it names, so that its folder can move."""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

import tomli_w

from stepwise.reading.files import Files, visible_files
from stepwise.reading.problems.problem_files import anchored, toml_value


def portable_problem(
    path: Path, settings: Mapping[str, object], origin: Path = Path()
) -> dict[Path, bytes]:
    """`origin` is the folder at which the settings' relative paths start."""
    files: dict[Path, bytes] = {}

    def stored(value: object) -> object:
        if isinstance(value, Mapping):
            return {key: stored(each) for key, each in value.items()}
        if not isinstance(value, Path):
            return value if isinstance(value, bool | float) else toml_value(value)
        names = visible_files(value) if value.is_dir() else [Path()]
        contents = {name: (value / name).read_bytes() for name in names}
        # Problems that name the same file share a copy, and namesakes do not clash.
        copy = Path(sha256(b"".join(contents.values())).hexdigest()[:8], value.name)
        files.update({path.parent / copy / name: each for name, each in contents.items()})
        return copy.as_posix()

    absolute = anchored(settings, Files(origin))
    text = tomli_w.dumps({key: stored(value) for key, value in absolute.items()})
    return files | {path: text.encode()}
