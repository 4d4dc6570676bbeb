"""Turn the blocks of a handout into markup, for one edition."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from stepwise.core.errors import InputError
from stepwise.core.places import located
from stepwise.documents.derivation import Derivation
from stepwise.documents.handouts import selection
from stepwise.documents.handouts.blanks import blanked, hidden_with, room_for
from stepwise.documents.handouts.front_matter import FrontMatter
from stepwise.documents.handouts.notes import Block
from stepwise.documents.handouts.problems import Problems
from stepwise.reading.cells import text_of
from stepwise.reading.problems.settings import choice_of, listed, whole_number
from stepwise.typesetting import Manuscript, Passage, quote
from stepwise.writing.narration import Narrator
from stepwise.writing.stages import Stage
from stepwise.writing.theory import all_sections, sections_for, tell_theory

MOST_ROOM, SKETCH_ROOM = 40, 10


class Call(NamedTuple):
    """A block with its settings read and its problem solved. Steps are named by their keys."""

    block: Block
    own: dict[str, Any]
    derivation: Derivation | None
    shown: list[str]
    blank: list[str]  # for an exercise, the steps that the student has to work
    parts: list[str]
    room: int | None


def read_call(block: Block, problems: Problems) -> Call:
    own, derivation = problems.read(block)
    with located("room"):
        room = whole_number(own["room"], 1, MOST_ROOM) if "room" in own else None
    if derivation is None or block.kind not in ("problem", "exercise"):
        return Call(block, own, derivation, [], [], [], room)
    if block.kind == "exercise":
        with located("parts"):
            parts = selection.parts_named(own.get("parts"), derivation)
        worked = _keys(selection.stages_up_to(parts[-1], derivation))
        shown = parts if derivation.problem.detail == "brief" else worked
        return Call(block, own, derivation, shown, worked, parts, room)
    shown = _keys(derivation.stages)
    if "steps" in own:
        with located("steps"):
            shown = _keys(selection.stages_named(own["steps"], derivation))
    with located("blank"):
        blank = _keys(selection.stages_named(own.get("blank", []), derivation))
        if not set(blank) <= set(shown):
            raise InputError("Only a step that is shown can be left blank. Add it to steps.")
    return Call(block, own, derivation, shown, blank, [], room)


class Composer:
    def __init__(self, front: FrontMatter, pieces: Sequence[Passage | Call], edition: str) -> None:
        self._front, self._pieces = front, pieces
        self._is_for_students = edition == "student"
        self._calls = [piece for piece in pieces if isinstance(piece, Call)]
        self._attachments: dict[str, object] = {}
        self._sections: list[tuple[str, object]] = []  # the theory so far, with its conventions
        self._examples: list[Derivation] = []
        self._exercises = 0

    def manuscript(self) -> Manuscript:
        front, markup = self._front, []
        if any(front.masthead):
            markup.append(
                "!masthead " + " | ".join(cell and quote(cell) for cell in front.masthead)
            )
        for piece in self._pieces:
            if isinstance(piece, Passage):
                markup.append(f"!passage {self._attach(piece)}")
            else:
                with piece.block.source.blamed():
                    markup.append(self._markup(piece))
        shared = front.presentation
        return Manuscript("\n\n".join(markup), shared.lang, self._attachments, shared.templates)

    def _markup(self, call: Call) -> str:
        kind, derivation = call.block.kind, call.derivation
        if kind == "theory":
            return self._theory(call)
        if kind == "data" or derivation is None:
            return "!newpage" if kind == "newpage" else ""
        write = {"problem": self._example, "exercise": self._exercise, "figure": self._figure}[kind]
        return write(call, derivation)

    def _theory(self, call: Call) -> str:
        if "section" in call.own:
            with located("section"):
                sections = [choice_of(name, all_sections()) for name in listed(call.own["section"])]
        elif call.derivation:
            sections = sections_for(call.derivation.problem)
        else:
            raise InputError(
                "Set section to one of: %(sections)s.", sections=", ".join(all_sections())
            )
        markup = []
        for section in sections:
            own = call.derivation and call.derivation.problem
            problem = own or self._front.blank(all_sections()[section])
            options = map(problem.__getitem__, ("divisor", "standardize", "within"))
            setting = problem.samples, problem.symbols, *options
            told = [name for name, other in self._sections if other == setting and name != section]
            markup.append(tell_theory(Narrator(problem, {}), [section], told))
            self._sections.append((section, setting))
        return "\n\n".join(markup)

    def _example(self, call: Call, derivation: Derivation) -> str:
        is_whole = "steps" not in call.own
        is_continued = not is_whole and any(
            each.log is derivation.log for each in self._examples[-1:]
        )
        if not is_continued:
            self._examples.append(derivation)
        # What an earlier block left blank in this problem stays blank.
        so_far = self._calls[: self._calls.index(call) + 1]
        hidden = self._hidden(derivation, (c for c in so_far if c.block.kind == "problem"))
        return derivation.narrator.narrate(
            "handout/example.jinja",
            number=len(self._examples),
            is_continued=is_continued,
            is_whole=is_whole,
            theory=derivation.theory(),
            **self._working(call, derivation, hidden),
        )

    def _exercise(self, call: Call, derivation: Derivation) -> str:
        self._exercises += 1
        rooms = dict.fromkeys(call.parts, 0)
        if self._is_for_students:
            spans = selection.stages_for_each(call.parts, derivation)
            rooms = {key: call.room or room_for(stages) for key, stages in spans.items()}
        return derivation.narrator.narrate(
            "handout/exercise.jinja",
            number=self._exercises,
            parts=rooms,
            is_solved=not self._is_for_students,
            is_whole=False,
            theory=derivation.theory(),
            **({} if self._is_for_students else self._working(call, derivation, set())),
        )

    def _working(self, call: Call, derivation: Derivation, hidden: set[str]) -> dict[str, object]:
        stages = [stage for stage in derivation.stages if stage.steps.keys() <= set(call.shown)]
        if hidden:
            stages = [blanked(derivation, stage, hidden, call.room) for stage in stages]
        figures = {
            self._attach(derivation.draw(kind)): key
            for kind, key in derivation.figures().items()
            if key in call.shown and hidden.isdisjoint(derivation.steps_in(kind))
        }
        return {"stages": stages, "shown": call.shown, "hidden": hidden, "figures": figures}

    def _figure(self, call: Call, derivation: Derivation) -> str:
        with located("kind"):
            kind = selection.figure_named(call.own.get("kind"), derivation)
            picture = derivation.draw(kind)
        drawn = [derivation]
        if kind == "comparison":
            others = (each.derivation for each in self._calls if each.derivation)
            drawn += (other for other in others if other.problem.data == derivation.problem.data)
        if any(self._withheld(each).intersection(derivation.steps_in(kind)) for each in drawn):
            return derivation.narrator.narrate("handout/sketch.jinja", room=SKETCH_ROOM)
        if "caption" in call.own:
            picture = picture._replace(caption=quote(text_of(call.own["caption"])))
        return f"!figure {self._attach(picture)}"

    def _withheld(self, derivation: Derivation) -> set[str]:
        """Return the problem's blank steps, and the exercise answers that no example prints."""
        alike = [call for call in self._calls if _is_same_problem(call.derivation, derivation)]
        examples = [call for call in alike if call.block.kind == "problem"]
        printed = {key for call in examples for key in call.shown}
        return self._hidden(derivation, examples) | (self._hidden(derivation, alike) - printed)

    def _hidden(self, derivation: Derivation, calls: Iterable[Call]) -> set[str]:
        if not self._is_for_students:
            return set()
        alike = (call for call in calls if _is_same_problem(call.derivation, derivation))
        return hidden_with(key for call in alike for key in call.blank)

    def _attach(self, attachment: object) -> str:
        name = str(len(self._attachments) + 1)
        self._attachments[name] = attachment
        return name


def _keys(stages: Iterable[Stage]) -> list[str]:
    return [key for stage in stages for key in stage.steps]


def _is_same_problem(first: Derivation | None, second: Derivation) -> bool:
    """Return whether both apply the same method to the same numbers."""
    fields = ("method", "data", "given", "labels")
    return first is not None and all(
        getattr(first.problem, field) == getattr(second.problem, field) for field in fields
    )
