"""The Python code that the site loads, in packs: one at the start, and the others when needed."""

import io
import re
import subprocess
import sys
import tarfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from importlib.resources import files
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from stepwise.core.errors import InputError, Message, print_notes
from stepwise.saving.archives import zipped

PYODIDE = "314.0.8"
_PLATFORM = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")
_RUNTIME = (
    *("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    *("pyodide-lock.json", "python_stdlib.zip"),
)
# Each pack but the first is named after the module whose import calls for it.
PACKS = {
    "core": ("sympy", "mpmath", "python-flint", "jinja2", "polib", "tomli-w", "threadpoolctl"),
    "numpy": ("numpy",),
    "python_calamine": ("python-calamine",),
    "chardet": ("chardet",),
}
_UNUSED = re.compile(
    r"(?:^|/)(?:tests?|benchmarks|__pycache__|f2py|include)/|\.(?:pyi|pyx|pxd|a|h|c|cpp|lua)$"
    r"|\.dist-info/(?!.*(?:LICEN[CS]E|COPYING|licenses/))|\.data/"
)


def engine_files(downloads: Path) -> dict[str, bytes]:
    """Return the runtime and the packs. What `downloads` lacks is fetched into it."""
    engine = _runtime(downloads)
    for pack, projects in PACKS.items():
        contents = dict(each for name in projects for each in _wheel(name, downloads))
        if pack == "core":
            contents |= dict(_own_files())
        engine[f"{pack}.zip"] = zipped({k: v for k, v in contents.items() if not _UNUSED.search(k)})
    engine = _precompiled(engine)
    with ThreadPoolExecutor() as threads:
        solid = threads.map(_solid, [engine.pop(f"{pack}.zip") for pack in PACKS])
        return engine | {f"{pack}.tar.xz": each for pack, each in zip(PACKS, solid, strict=True)}


def _solid(archive: bytes) -> bytes:
    """Return a zip's files compressed as one stream, which is 40% smaller."""
    buffer = io.BytesIO()
    with (
        ZipFile(io.BytesIO(archive)) as source,
        tarfile.open(mode="w:xz", fileobj=buffer) as target,
    ):
        for member in source.infolist():
            header = tarfile.TarInfo(member.filename)
            header.size = member.file_size
            target.addfile(header, source.open(member))
    return buffer.getvalue()


def _runtime(downloads: Path) -> dict[str, bytes]:
    archive = downloads / f"pyodide-{PYODIDE}.tgz"
    if not archive.is_file():
        command = ["pack", f"pyodide@{PYODIDE}", "--pack-destination", str(downloads)]
        _fetch(archive.name, [which("npm") or "npm", *command])
    try:
        with tarfile.open(archive) as package:
            members = ((name, package.extractfile(f"package/{name}")) for name in _RUNTIME)
            return {name: member.read() for name, member in members if member}
    except (tarfile.TarError, EOFError, KeyError, OSError):
        raise _damaged(archive) from None


def _wheel(project: str, downloads: Path) -> Iterator[tuple[str, bytes]]:
    """Yield the files of a dependency: the installed version, unless it has compiled code."""
    installed = metadata.distribution(project)
    is_pinned = "Root-Is-Purelib: true" in (installed.read_text("WHEEL") or "")
    pattern = f"{project.replace('-', '_')}-{installed.version if is_pinned else ''}*"

    def found() -> list[Path]:
        return sorted(x for x in downloads.glob(pattern) if x.stem.endswith(("any", "wasm32")))

    if not found():
        ours = metadata.requires("stepwise-tutor") or ()
        allowed = next((each for each in ours if each.startswith(project)), project)
        command = ["download", "--no-deps", "--only-binary", ":all:", "-d", str(downloads)]
        wanted = f"{project}=={installed.version}" if is_pinned else allowed
        _fetch(project, [sys.executable, "-m", "pip", *command, *_PLATFORM, wanted])
    try:
        with ZipFile(found()[-1]) as wheel:
            yield from ((x.filename, wheel.read(x)) for x in wheel.infolist() if not x.is_dir())
    except BadZipFile:
        raise _damaged(found()[-1]) from None


def _own_files() -> Iterator[tuple[str, bytes]]:
    """Yield Stepwise itself, and MarkupSafe, which has no wheel for browsers and runs without."""
    for package in ("stepwise", "stepwise_templates", "markupsafe"):
        root = Path(str(files(package)))
        for path in sorted(root.rglob("*.*")):
            if path.is_file() and path.suffix not in (".so", ".pyd"):
                yield f"{package}/{path.relative_to(root).as_posix()}", path.read_bytes()
    for each in metadata.files("markupsafe") or ():
        if each.name.startswith("LICENSE"):
            yield each.as_posix(), each.read_binary()


def _fetch(name: str, command: Sequence[str]) -> None:
    try:
        subprocess.run(command, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        raise InputError(
            "%(name)s could not be fetched. That takes npm, pip and a network, or else "
            "--downloads with a folder that holds it.",
            name=name,
        ) from None


def _damaged(path: Path) -> InputError:
    return InputError("%(path)s is damaged. Download it again.", path=path)


def _precompiled(engine: dict[str, bytes]) -> dict[str, bytes]:
    """Compile the packs in the browser's own Python, so that no visitor has to."""
    if not (node := which("node")):
        print_notes([Message("Without Node.js, the site takes longer to start.")], "en")
        return engine
    with TemporaryDirectory() as folder:
        for name, content in engine.items():
            Path(folder, name).write_bytes(content)
        script = files("stepwise_templates") / "web" / "site" / "precompile.mjs"
        run = subprocess.run([node, str(script), folder, *PACKS], capture_output=True)
        if run.returncode:
            cause = run.stderr.decode(errors="replace").strip()[-500:]
            raise InputError("The engine does not run in Node.js: %(cause)s", cause=cause)
        return {name: Path(folder, name).read_bytes() for name in engine}
