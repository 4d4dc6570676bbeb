"""The parts of a question, as a lecturer writes them."""

from collections.abc import Iterator, Mapping, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from stepwise.core.errors import InputError
from stepwise.core.places import excerpt, located
from stepwise.core.registry import RESULTS, results_of
from stepwise.documents.solution import Solution
from stepwise.reading.cells import text_of
from stepwise.reading.problems.settings import known_keys, listed, whole_number
from stepwise.reading.problems.weights import read_marks
from stepwise.syntax.names import Scope, meanings

LETTERS = ascii_lowercase
MOST_ROOM = 40
_KEYS = ("find", "ask", "answer", "marks", "room")


class Part(NamedTuple):
    """One with nothing to `find` is a part in words. `ask` and `answer` are Markdown."""

    find: str | None = None
    marks: float | None = None
    ask: str = ""
    answer: str = ""
    room: int | None = None  # in lines


def read_parts(written: object, solution: Solution | None) -> list[Part]:
    """Return the parts in the lecturer's order. By default: the weighted or main results."""
    if written is None:
        return [Part(key) for key in _usual_keys(solution)]
    entries = written if isinstance(written, list) else listed(written)
    parts = [part for entry in entries for part in _parts_of(entry, solution)]
    if not 0 < len(parts) <= len(LETTERS):
        raise InputError("A question has 1 to %(most)s parts.", most=len(LETTERS))
    found = [part.find for part in parts if part.find]
    for key in (key for at, key in enumerate(found) if key in found[:at]):
        raise InputError("%(key)s is set twice. Keep one.", key=key)
    return parts


def with_marks(parts: Sequence[Part], solution: Solution | None, is_paper: bool) -> list[Part]:
    """Give every part its marks, if it is on a paper or the lecturer has given any."""
    weights = solution.problem.weights if solution is not None else {}
    if not (is_paper or weights or any(part.marks is not None for part in parts)):
        return list(parts)

    def usual(key: str | None) -> float:
        if key is None or solution is None:
            return 1
        return weights.get(key, results_of(solution.problem.method)[key].marks or 1)

    return [part._replace(marks=usual(part.find)) if part.marks is None else part for part in parts]


def askable(solution: Solution) -> list[str]:
    log = solution.branches[0].steps
    return [key for key in log if key in RESULTS and log[key].rule != "stated"]


def keys_of_name(name: str, solution: Solution, keys: Sequence[str]) -> list[str]:
    """Return the steps of any name that a work may use, or of a step's number in the solution."""
    if name.isdecimal() and 0 < int(name) <= len(solution.derivation.stages):
        return list(solution.derivation.stages[int(name) - 1].steps)
    found = meanings(name, Scope.of(solution.problem, keys))
    if len(found) != 1:
        raise InputError(
            '"%(step)s" names no one step of this problem. Write a number from 1 to %(count)s, or '
            "one of: %(steps)s.",
            step=excerpt(name),
            count=len(solution.derivation.stages),
            steps=", ".join(keys),
        )
    return list(dict.fromkeys(target.key for target in found[0]))


def _usual_keys(solution: Solution | None) -> list[str]:
    if solution is None:
        raise InputError("An exercise needs a method, or else parts in words.")
    problem, keys = solution.problem, askable(solution)
    if weighted := [key for key in keys if problem.weights.get(key)]:
        return weighted
    told = [key for key in keys if key in solution.branches[0].shown_steps]
    main = [key for key in told if not results_of(problem.method)[key].is_minor]
    return [key for key in told if key in (problem.find or main or told)]


def _parts_of(entry: object, solution: Solution | None) -> Iterator[Part]:
    stated = known_keys(entry, _KEYS) if isinstance(entry, Mapping) else {"find": entry}
    with located("marks"):
        marks = read_marks(stated["marks"]) if "marks" in stated else None
    with located("room"):
        room = whole_number(stated["room"], 1, MOST_ROOM) if "room" in stated else None
    ask, answer = (str(stated.get(key, "")).strip() for key in ("ask", "answer"))
    part = Part(None, marks, ask, answer, room)
    if "find" not in stated:
        if not ask:
            raise InputError("A part needs find, or else ask for a question in words.")
        yield part
        return
    if solution is None:
        raise InputError("A part with find needs a method and its data. Add them to the block.")
    named = keys_of_name(text_of(stated["find"]), solution, askable(solution))
    if not (keys := [key for key in named if key in RESULTS]):
        raise InputError("Name at least one of: %(steps)s.", steps=", ".join(askable(solution)))
    yield from (
        part._replace(find=key) for key in (keys[-1:] if stated.keys() > {"find"} else keys)
    )
