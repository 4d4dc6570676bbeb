"""An autograder for Gradescope: the problems, this very copy of Stepwise, and two scripts."""

import re
import shlex
import sys
from collections.abc import Iterator, Mapping
from importlib import import_module, metadata
from pathlib import Path

from stepwise import __version__
from stepwise.saving.archives import zipped
from stepwise.typesetting import environment

FILE = "gradescope.zip"
COURSE = "course"

_PACKAGES = ("stepwise", "stepwise_templates")


def autograder(course: Mapping[Path, bytes], problem: str = "") -> bytes:
    """`course` holds a set or a paper, or else the file `problem` and those that it names."""

    def script(name: str) -> bytes:
        template = environment().get_template(f"platforms/{name}.jinja")
        python, quoted = sys.version_info[:2], shlex.quote(problem)
        text = template.render(version=__version__, python=python, problem=quoted)
        return text.encode() + b"\n"

    return zipped(
        {
            "setup.sh": script("setup"),
            "run_autograder": script("run_autograder"),
            "requirements.txt": "".join(_requirements()).encode(),
            **{f"{COURSE}/{path.as_posix()}": content for path, content in course.items()},
            **dict(_library()),
        }
    )


def _requirements() -> Iterator[str]:
    for requirement in metadata.requires("stepwise-tutor") or ():
        if ";" not in requirement:  # the others belong to extras
            name = re.split(r"[^\w.-]", requirement)[0]
            yield f"{name}=={metadata.version(name)}\n"


def _library() -> Iterator[tuple[str, bytes]]:
    for package in _PACKAGES:
        root = Path(import_module(package).__path__[0])
        for path in sorted(root.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                yield f"library/{package}/{path.relative_to(root).as_posix()}", path.read_bytes()
