"""Turn the blocks of a handout into markup, for one edition.

Only what students see gets a number, so that the numbers of the two editions agree.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from markdown_it import MarkdownIt

from stepwise.core.errors import InputError
from stepwise.core.places import located
from stepwise.documents.derivation import Derivation
from stepwise.documents.handouts.blanks import blanked, hidden_with
from stepwise.documents.handouts.calls import Call
from stepwise.documents.handouts.front_matter import FrontMatter
from stepwise.documents.questions.copies import Copy
from stepwise.documents.questions.question import Question
from stepwise.reading.cells import text_of
from stepwise.reading.problems.settings import choice_of, listed
from stepwise.typesetting import Manuscript, Passage, quote
from stepwise.writing.narration import Narrator
from stepwise.writing.theory import all_sections, sections_for, tell_theory

if TYPE_CHECKING:
    from stepwise.typesetting.pictures import Picture

SKETCH_ROOM = 10


class Composer:
    def __init__(
        self, front: FrontMatter, pieces: Sequence[Passage | Call], edition: str, copy: Copy | None
    ) -> None:
        self._front, self._pieces, self._copy = front, pieces, copy
        self._is_for_students = edition == "student"
        self._calls = [x for x in pieces if isinstance(x, Call) and not x.block.is_private]
        self._attachments: dict[str, object] = {}
        self._sections: list[tuple[str, object]] = []  # the theory so far, with its conventions
        self._last_example: tuple[Derivation | None, int | None] = None, None
        self._counts = Counter[str]()

    def manuscript(self) -> Manuscript:
        look, markup = self._front.presentation, []
        if any(cells := self._front.masthead):
            markup.append("!masthead " + " | ".join(cell and quote(cell) for cell in cells))
        if self._copy:
            markup.insert(0, self._copy.markup(look, is_running=True))
            markup.append(self._copy.markup(look, has_blanks=self._is_for_students))
        for piece in self._pieces:
            if isinstance(piece, Passage):
                markup.append(f"!passage {self._attach(piece)}")
                markup += [f"!depth {level}" for level in _heading_levels(piece.markdown)[-1:]]
            else:
                with piece.block.source.blamed():
                    markup.append(self._markup(piece))
        return Manuscript("\n\n".join(markup), look.lang, self._attachments, look.templates)

    def _markup(self, call: Call) -> str:
        kind, derivation = call.block.kind, call.derivation
        if kind == "theory":
            return self._theory(call)
        if call.question:
            return self._exercise(call, call.question)
        if kind == "data" or derivation is None:
            return "!newpage" if kind == "newpage" else ""
        return (self._example if kind == "problem" else self._figure)(call, derivation)

    def _number(self, kind: str, is_private: bool) -> int | None:
        self._counts[kind] += not is_private
        return None if is_private else self._counts[kind]

    def _theory(self, call: Call) -> str:
        if "section" in call.stated.own:
            with located("section"):
                sections = [
                    choice_of(name, all_sections()) for name in listed(call.stated.own["section"])
                ]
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
        is_whole, is_private = "steps" not in call.stated.own, call.block.is_private
        last, number = self._last_example
        if not (is_continued := not is_whole and last is derivation):
            number = self._number("example", is_private)
            self._last_example = self._last_example if is_private else (derivation, number)
        # What an earlier block left blank in this problem stays blank.
        so_far = (c for c in self._calls if c.block.source.line <= call.block.source.line)
        withheld = _hidden(derivation, (c for c in so_far if c.block.kind == "problem"))
        hidden = withheld if self._is_for_students else set()
        stages = [stage for stage in derivation.stages if stage.steps.keys() <= set(call.shown)]
        return derivation.narrator.narrate(
            "handout/example.jinja",
            number=number,
            title=text_of(call.stated.settings.get("title", "")),
            is_continued=is_continued,
            is_whole=is_whole,
            is_for_students=self._is_for_students,
            theory=derivation.theory(),
            stages=[blanked(derivation, x, hidden, call.room) if hidden else x for x in stages],
            shown=call.shown,
            hidden=hidden,
            figures=self._figures(call, derivation, set(call.shown) if is_private else withheld),
        )

    def _exercise(self, call: Call, question: Question) -> str:
        derivation = question.derivation
        manuscript = question.manuscript(
            "handout/exercise.jinja",
            self._figures(call, derivation, set(derivation.log)) if derivation else {},
            number=self._number("exercise", call.block.is_private),
            title=text_of(call.stated.settings.get("title", "")),
            is_for_students=self._is_for_students,
            theory=derivation.theory() if derivation else "",
        )
        self._attachments |= manuscript.attachments
        return manuscript.markup

    def _figures(self, call: Call, derivation: Derivation, withheld: set[str]) -> dict[str, str]:
        """Return the figures of a working, by name, each with the step that it follows."""
        figures = {}
        kinds = [pair for pair in derivation.figures().items() if pair[1] in call.shown]
        for kind, key in sorted(kinds, key=lambda pair: call.shown.index(pair[1])):
            is_private = call.block.is_private or not withheld.isdisjoint(derivation.steps_in(kind))
            if not (is_private and self._is_for_students):
                figures[self._numbered(derivation.draw(kind), is_private)] = key
        return figures

    def _numbered(self, picture: "Picture", is_private: bool) -> str:
        return self._attach(picture._replace(number=self._number("figure", is_private)))

    def _figure(self, call: Call, derivation: Derivation) -> str:
        own = call.stated.own
        with located("kind"):
            kind = _figure_named(own.get("kind"), derivation)
            picture = derivation.draw(kind)
        drawn = [derivation]
        if kind == "comparison":
            others = (each.derivation for each in self._calls if each.derivation)
            drawn += (other for other in others if other.problem.data == derivation.problem.data)
        shown = derivation.steps_in(kind)
        if self._is_for_students and any(self._withheld(x).intersection(shown) for x in drawn):
            number = self._number("figure", False)
            return derivation.narrator.narrate(
                "handout/sketch.jinja", room=SKETCH_ROOM, number=number
            )
        if "caption" in own:
            picture = picture._replace(caption=quote(text_of(own["caption"])))
        return f"!figure {self._numbered(picture, call.block.is_private)}"

    def _withheld(self, derivation: Derivation) -> set[str]:
        """Return the problem's blank steps, and the exercise answers that no example prints."""
        alike = [call for call in self._calls if _is_same_problem(call.derivation, derivation)]
        examples = [call for call in alike if call.block.kind == "problem"]
        printed = {key for call in examples for key in call.shown}
        return _hidden(derivation, examples) | (_hidden(derivation, alike) - printed)

    def _attach(self, attachment: object) -> str:
        name = str(len(self._attachments) + 1)
        self._attachments[name] = attachment
        return name


def _hidden(derivation: Derivation, calls: Iterable[Call]) -> set[str]:
    """Return the steps of this problem that the blocks keep from students."""
    alike = (call for call in calls if _is_same_problem(call.derivation, derivation))
    return hidden_with(key for call in alike for key in call.blank)


def _figure_named(written: object, derivation: Derivation) -> str:
    """By default, the first that suits the problem."""
    from stepwise import figures

    if written is not None:
        return choice_of(written, figures.all_kinds())
    for kind in figures.suitable(derivation.problem, derivation.log):
        return kind
    raise InputError("No figure suits this problem. Take the block out.")


def _heading_levels(markdown: str) -> list[int]:
    if not re.search(r"(?m)^ {0,3}[#=-]", markdown):
        return []
    tokens = MarkdownIt().disable("inline").parse(markdown)
    return [int(x.tag[1]) for x in tokens if x.type == "heading_open" and not x.level]


def _is_same_problem(first: Derivation | None, second: Derivation) -> bool:
    """Return whether both apply the same method to the same numbers."""
    fields = ("method", "data", "given", "labels")
    return first is not None and all(
        getattr(first.problem, field) == getattr(second.problem, field) for field in fields
    )
