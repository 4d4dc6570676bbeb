"""A user's own templates, which may have come with someone else's problem file."""

from collections.abc import Callable
from pathlib import Path, PurePath
from traceback import walk_tb
from types import ModuleType

import jinja2
from jinja2.sandbox import SandboxedEnvironment

from stepwise.core.errors import InputError

_ORIGINALS = "stepwise/"  # reaches our template, even where theirs has its name
_WRITERS = ("save", "save_folder")


class Sandbox(SandboxedEnvironment):
    def is_safe_attribute(self, obj: object, attr: str, value: object) -> bool:
        """Allow less than Jinja does, since some public methods reach files or evaluate text."""
        packages = {kind.__module__.partition(".")[0] for kind in type(obj).__mro__}
        if isinstance(obj, PurePath):
            return attr in ("name", "stem", "suffix")
        if isinstance(obj, ModuleType | jinja2.Environment | jinja2.runtime.Context):
            return False
        is_plain = packages <= {"builtins", "abc", "collections", "typing", "jinja2", "stepwise"}
        is_harmless = isinstance(value, str | int | float) or (is_plain and attr not in _WRITERS)
        return is_harmless and super().is_safe_attribute(obj, attr, value)


class Loader(jinja2.BaseLoader):
    def __init__(self, folder: Path, ours: jinja2.BaseLoader) -> None:
        self._folder, self._ours = folder, ours

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str | None, Callable[[], bool]]:
        theirs = self._read_override(template)
        if theirs is None:
            source, file, _ = self._ours.get_source(environment, template.removeprefix(_ORIGINALS))
        else:
            source, file = theirs, str(self._folder / template)
        return source, file, lambda: self._read_override(template) == theirs

    def _read_override(self, template: str) -> str | None:
        path = self._folder / template
        if template.startswith(_ORIGINALS) or path.suffix != ".jinja" or not path.is_file():
            return None
        if not path.resolve().is_relative_to(self._folder):
            raise InputError("The template %(path)s lies outside its folder.", path=path)
        try:
            return path.read_text("utf-8-sig")
        except (OSError, UnicodeError):
            raise InputError("Cannot read the template %(path)s as UTF-8.", path=path) from None


def refuse_if_theirs(error: Exception, folder: Path) -> None:
    """Raise an `InputError` with the file and line, if a template in `folder` caused the error."""
    if isinstance(error, InputError):
        return
    places = [
        (Path(frame.f_code.co_filename), line) for frame, line in walk_tb(error.__traceback__)
    ]
    for path, line in reversed(places):
        if path.suffix == ".jinja" and path.is_relative_to(folder.resolve()):
            is_missing = isinstance(error, jinja2.TemplateNotFound)
            raise InputError(
                "The template %(path)s fails at line %(line)s: %(reason)s",
                path=folder / path.relative_to(folder.resolve()),
                line=line,
                reason=repr(error) if is_missing else str(error).partition("\n")[0],
            ) from None
    if isinstance(error, ValueError):
        raise InputError(
            "A template in %(path)s wrote faulty markup: %(reason)s", path=folder, reason=error
        ) from None
