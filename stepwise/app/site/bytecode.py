"""Compiles the site's packs. It runs in Pyodide, under Node.js, when the site is built."""

import marshal
import warnings
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from tempfile import gettempdir
from zipfile import ZIP_DEFLATED, ZipFile

_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # the header of a .pyc that has no source
_HAS_LEAN_FORM = ("sympy/", "mpmath/", "numpy/")  # they run without their long docstrings


def compiled_templates() -> dict[str, bytes]:
    """Answer a few requests of each kind, and return the files in which Jinja keeps its work."""
    import_module("stepwise.app.web.warm")
    folder = Path(gettempdir())
    return {f"tmp/{x.relative_to(folder)}": x.read_bytes() for x in folder.glob("_jinja*/*")}


def precompile(source: str, target: str, is_first: bool) -> None:
    warnings.simplefilter("ignore")
    with ZipFile(source) as old, ZipFile(target, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            content = old.read(name)
            if name.endswith(".py"):
                level = 2 if name.startswith(_HAS_LEAN_FORM) else 0
                code = compile(content, name, "exec", dont_inherit=True, optimize=level)
                name, content = f"{name}c", MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
            new.writestr(name, content)
        for name, content in compiled_templates().items() if is_first else ():
            new.writestr(name, content)
