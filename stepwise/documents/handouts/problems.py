"""The problems of a handout: stated in a block, read from a file, or named earlier."""

from pathlib import Path
from typing import Any

from stepwise.core.errors import InputError, Message
from stepwise.core.places import excerpt, listing, located
from stepwise.documents import cases
from stepwise.documents.derivation import Derivation
from stepwise.documents.handouts.front_matter import FrontMatter
from stepwise.documents.handouts.notes import Block
from stepwise.reading import problem_file_settings, read_problem
from stepwise.reading.cells import text_of
from stepwise.reading.files import Files
from stepwise.reading.problems.problem_files import anchored, overridden
from stepwise.reading.problems.settings import keys_of, known_keys, read_method, taken_by

_REFERENCES = ("name", "use", "file")
_FOR_ALL = ("lang", "templates")
_OWN_KEYS = {
    "theory": ("section",),
    "data": (),
    "problem": ("steps", "blank", "room"),
    "figure": ("kind", "caption"),
    "exercise": ("parts", "room"),
}


class Problems:
    def __init__(self, front: FrontMatter) -> None:
        self.inputs: list[Path] = []
        self._front, self._files = front, front.files
        self._named: dict[str, tuple[dict[str, Any], int]] = {}  # with the line that names it
        self._solved: dict[str, Derivation] = {}

    def read(self, block: Block) -> tuple[dict[str, Any], Derivation | None]:
        """Return the block's own settings, and its solved problem if it states one."""
        if block.kind == "newpage":
            if block.settings:
                raise InputError("A newpage block takes no keys. Take them out.")
            return {}, None
        own_keys = _OWN_KEYS[block.kind]
        stated = known_keys(block.settings, (*own_keys, *_REFERENCES, *keys_of()))
        own = {key: stated.pop(key) for key in own_keys if key in stated}
        name, use, file = (stated.pop(key, None) for key in _REFERENCES)
        for key in stated.keys() & _FOR_ALL:
            raise InputError(
                "%(key)s holds for the whole handout. Move it to the front matter.", key=key
            )
        if use is not None and file is not None:
            raise InputError(
                "%(first)s and %(second)s cannot both be set. Keep one.", first="use", second="file"
            )
        inherited, origin = self._inherited(use, file)
        stated = anchored(stated, self._files)
        if "method" in stated:
            inherited = taken_by(read_method(stated["method"]), inherited)
        settings = overridden(inherited, stated)
        self._note_inputs(settings)
        if name is not None:
            self._name(text_of(name), settings, block.source.line)
        elif block.kind == "data":
            raise InputError('A data block prints nothing, so it needs a name: name = "points".')
        is_bare = not settings if block.kind == "theory" else "method" not in settings
        if is_bare and block.kind in ("theory", "data"):
            return own, None
        if origin is None:
            return own, self._solve(settings)
        with located(origin):
            return own, self._solve(settings)

    def _inherited(self, use: object, file: object) -> tuple[dict[str, Any], Message | str | None]:
        if file is not None:
            with located("file"):
                path = self._files.required(file)
                settings = anchored(problem_file_settings(path), Files(path.parent))
            self.inputs.append(path)
            return {key: value for key, value in settings.items() if key not in _FOR_ALL}, path.name
        if use is None:
            return {}, None
        if (name := text_of(use)) not in self._named:
            with located("use"):
                raise InputError(
                    'No block above is named "%(name)s". The names so far are: %(names)s.',
                    name=excerpt(name),
                    names=listing(self._named) or "-",
                )
        settings, line = self._named[name]
        origin = Message('"%(name)s" of line %(line)s', name=excerpt(name), line=line)
        return {key: value for key, value in settings.items() if key != "title"}, origin

    def _name(self, name: str, settings: dict[str, Any], line: int) -> None:
        if name in self._named:
            raise InputError(
                'The block at line %(line)s is named "%(name)s" already. Choose another name.',
                line=self._named[name][1],
                name=excerpt(name),
            )
        self._named[name] = settings, line

    def _note_inputs(self, settings: dict[str, Any]) -> None:
        values = (*settings.values(), *settings.get("given", {}).values())
        self.inputs += (value for value in values if isinstance(value, Path))

    def _solve(self, settings: dict[str, Any]) -> Derivation:
        """Return the derivation, which is shared by blocks that differ only in their titles."""
        untitled = {key: value for key, value in settings.items() if key != "title"}
        signature = repr(sorted(untitled.items()))
        if signature not in self._solved:
            folder, conventions = self._files.folder, self._front.conventions
            problem = read_problem(untitled, folder=folder, conventions=conventions)
            self._solved[signature] = cases.solved(problem).derivation
        solved = self._solved[signature]
        if "title" not in settings:
            return solved
        return solved.titled(text_of(settings["title"]))
