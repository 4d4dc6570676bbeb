"""The problems of a handout: stated in a block, read from a file, or named earlier."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from stepwise.core.errors import InputError, Message
from stepwise.core.options import PRESENTATION
from stepwise.core.places import excerpt, listing, located
from stepwise.documents import cases
from stepwise.documents.handouts.front_matter import FrontMatter
from stepwise.documents.handouts.notes import Block
from stepwise.documents.solution import Solution
from stepwise.reading import problem_file_settings, read_problem
from stepwise.reading.cells import text_of
from stepwise.reading.files import Files
from stepwise.reading.problems.problem_files import anchored, overridden
from stepwise.reading.problems.settings import keys_of, known_keys, read_method, taken_by

_REFERENCES = ("name", "use", "file", "generate")
_FOR_ALL = ("lang", "templates")
_PRESENTATION = {option.name for option in PRESENTATION}
_OWN_KEYS = {
    "theory": ("section",),
    "data": (),
    "problem": ("steps", "blank", "room"),
    "figure": ("kind", "caption"),
    "exercise": ("statement", "parts", "room"),
}

# Given the number of a block that generates its data, and what it asks for, returns a problem.
Generate = Callable[[int, Mapping[str, object]], Mapping[str, object]]


class Stated(NamedTuple):
    own: dict[str, Any]  # the keys of the block's kind
    settings: Mapping[str, Any] = {}  # of its problem
    conventions: Mapping[str, Any] = {}  # of the front matter
    solution: Solution | None = None


class Problems:
    def __init__(self, front: FrontMatter, generate: Generate, solved: dict[str, Solution]) -> None:
        """`solved` remembers the solutions, which other editions and versions may share."""
        self.inputs: list[Path] = []
        self.named: dict[str, Solution] = {}
        self.look = front.presentation
        self._front, self._files, self._solved = front, front.files, solved
        self._generate, self._generated = generate, count()
        self._named: dict[str, tuple[dict[str, Any], int]] = {}  # with the line that names it

    def read(self, block: Block) -> Stated:
        if block.kind == "newpage":
            if block.settings:
                raise InputError("A newpage block takes no keys. Take them out.")
            return Stated({})
        own_keys = _OWN_KEYS[block.kind]
        stated = known_keys(block.settings, (*own_keys, *_REFERENCES, *keys_of()))
        own = {key: stated.pop(key) for key in own_keys if key in stated}
        name, use, file, wanted = (stated.pop(key, None) for key in _REFERENCES)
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
        if wanted is not None:
            with located("generate"):
                settings = self._with_new_data(settings, wanted)
        self._note_inputs(settings)
        if name is not None:
            self._name(text_of(name), settings, block.source.line)
        elif block.kind == "data":
            raise InputError('A data block prints nothing, so it needs a name: name = "points".')
        is_bare = "method" not in settings if block.kind == "data" else settings.keys() <= {"title"}
        if is_bare and block.kind in ("theory", "data", "exercise"):
            return Stated(own, settings)
        with located(origin) if origin else nullcontext():
            solution = self._solve(settings)
        self.named |= {} if name is None else {text_of(name): solution}
        return Stated(own, settings, self._front.conventions, solution)

    def _with_new_data(self, settings: dict[str, Any], wanted: object) -> dict[str, Any]:
        """Return the settings with data that is tidy under them, and under the front matter's."""
        if not isinstance(wanted, Mapping):
            raise InputError('This must be a table, as in { method = "NAME", features = 2 }.')
        asked = {key: value for key, value in settings.items() if key != "title"} | {**wanted}
        conventions = taken_by(read_method(asked.get("method")), self._front.conventions)
        usual = {k: v for k, v in conventions.items() if k not in _PRESENTATION}
        made = self._generate(next(self._generated), usual | asked)
        return {key: value for key, value in made.items() if key != "weights"} | settings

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

    def _solve(self, settings: dict[str, Any]) -> Solution:
        """Return the solution, which is shared by blocks that differ only in their titles."""
        untitled = {key: value for key, value in settings.items() if key != "title"}
        signature = repr(sorted(untitled.items()))
        if signature not in self._solved:
            folder, conventions = self._files.folder, self._front.conventions
            problem = read_problem(untitled, folder=folder, conventions=conventions)
            self._solved[signature] = cases.solved(problem)
        return self._solved[signature]
