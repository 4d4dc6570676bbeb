"""A handout's block, with its settings read and its problem solved."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from stepwise.core.errors import InputError
from stepwise.core.places import located
from stepwise.documents.derivation import Derivation
from stepwise.documents.handouts.notes import Block
from stepwise.documents.handouts.problems import Problems, Stated
from stepwise.documents.questions.parts import (
    MOST_ROOM,
    askable,
    keys_of_name,
    read_parts,
    with_marks,
)
from stepwise.documents.questions.question import Question
from stepwise.documents.solution import Solution
from stepwise.reading.problems.settings import listed, taken_by, whole_number
from stepwise.typesetting import Passage
from stepwise.writing.stages import Stage

# Finding the unit eigenvectors begins with these steps.
_EIGENVECTORS = ("gram_eigenvectors", "raw_eigenvectors")


class Call(NamedTuple):
    """Steps are named by their keys."""

    block: Block
    stated: Stated
    derivation: Derivation | None = None
    shown: Sequence[str] = ()
    blank: Sequence[str] = ()  # for an exercise, the steps that the student has to work
    room: int | None = None
    question: Question | None = None

    @property
    def solution(self) -> Solution | None:
        return self.stated.solution

    def problem_file(self) -> dict[str, Any]:
        """Return the settings by which its exercise is marked: none, if it has no method."""
        if self.solution is None or self.question is None:
            return {}
        problem, parts = self.solution.problem, self.question.parts
        usual = taken_by(problem.method, self.stated.conventions)
        kept = {*problem.conventions, "symbols", "digits", "number_form", "lang"}
        settings = {name: value for name, value in usual.items() if name in kept}
        layout = {"samples": problem.samples} if problem.data and "samples" in usual else {}
        weights = {part.find: part.marks for part in parts if part.find}
        return {**settings, **layout, **self.stated.settings, "weights": weights}


def read_call(block: Block, problems: Problems, is_paper: bool) -> Call:
    stated = problems.read(block)
    own, solution = stated.own, stated.solution
    with located("room"):
        room = whole_number(own["room"], 1, MOST_ROOM) if "room" in own else None
    if block.kind == "exercise":
        return _exercise(Call(block, stated, room=room), problems, is_paper)
    if solution is None:
        return Call(block, stated)
    derivation = solution.derivation
    shown = _keys(derivation.stages) if block.kind == "problem" else []
    if "steps" in own:
        with located("steps"):
            shown = _keys(_stages_named(own["steps"], solution))
    with located("blank"):
        blank = _keys(_stages_named(own.get("blank", []), solution))
        if not set(blank) <= set(shown):
            raise InputError("Only a step that is shown can be left blank. Add it to steps.")
    return Call(block, stated, derivation, shown, blank, room)


def _exercise(call: Call, problems: Problems, is_paper: bool) -> Call:
    own, solution, source = call.stated.own, call.solution, call.block.source
    with located("parts"):
        parts = with_marks(read_parts(own.get("parts"), solution), solution, is_paper)
    parts = [part._replace(room=part.room or call.room) for part in parts]
    place = Passage("", source.line, source.path.parent)
    with located("statement"):
        question = Question(solution, parts, str(own.get("statement", "")), place, problems.look)
    with located("parts"):
        worked = [key for part in question.lettered for key in part.steps]
    return call._replace(
        derivation=question.derivation, shown=worked, blank=worked, question=question
    )


def _stages_named(written: object, solution: Solution) -> list[Stage]:
    derivation = solution.derivation
    told = [key for key in askable(solution) if key in derivation.log]
    keys = {key for name in listed(written) for key in keys_of_name(name, solution, told)}
    wanted = {*keys, *(_EIGENVECTORS if "eigenvectors" in keys else ())}
    return [stage for stage in derivation.stages if wanted & stage.steps.keys()]


def _keys(stages: Iterable[Stage]) -> list[str]:
    return [key for stage in stages for key in stage.steps]
