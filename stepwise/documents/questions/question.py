"""One question: as it is posed, as it is solved part by part, and as it stands in a key."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from stepwise.core.problem import Problem
from stepwise.documents.cases import narrowed
from stepwise.documents.derivation import Derivation
from stepwise.documents.questions.parts import LETTERS, Part
from stepwise.documents.questions.quoting import with_values
from stepwise.documents.solution import Solution
from stepwise.typesetting import Manuscript, Passage
from stepwise.writing.narration import Narrator
from stepwise.writing.stages import Stage, room_for

_ROOM_FOR_WORDS = 5
_HEADING = re.compile(r"(?m)^ *## .*")


class Lettered(NamedTuple):
    """A part as the templates see it."""

    letter: str
    find: str | None
    marks: float | None
    ask: str  # the lecturer's Markdown, with its values put in
    answer: str
    room: int
    steps: dict[str, str]  # the markup of the steps that it is the first to need


class Question:
    def __init__(
        self,
        solution: Solution | None,
        parts: Sequence[Part],
        statement: str = "",
        source: Passage | None = None,
        plain: Problem | None = None,
    ) -> None:
        """`source` is where its Markdown stands. One with no `solution` has the look of `plain`."""
        self.solution, self.parts = solution, parts
        self.problem = (plain or Problem()) if solution is None else solution.problem
        self._source = source or Passage("", 1, Path())
        self.statement = with_values(statement, solution)
        self._attachments: dict[str, object] = {}

    @cached_property
    def derivation(self) -> Derivation | None:
        """Only the steps that the parts need."""
        keys = [part.find for part in self.parts if part.find]
        return None if self.solution is None else narrowed(self.solution, keys)

    @cached_property
    def lettered(self) -> list[Lettered]:
        parts = []
        for letter, part, stages in zip(LETTERS, self.parts, self._stages(), strict=False):
            steps = {key: _HEADING.sub("", x) for stage in stages for key, x in stage.steps.items()}
            room = part.room or (room_for(stages) if part.find else _ROOM_FOR_WORDS)
            ask, answer = (with_values(text, self.solution) for text in (part.ask, part.answer))
            parts.append(Lettered(letter, part.find, part.marks, ask, answer, room, steps))
        return parts

    def _stages(self) -> Iterator[list[Stage]]:
        """Yield, for each part, the steps that lead to it from the parts before."""
        told: set[str] = set()
        for part in self.parts:
            if not part.find or not self.derivation:
                yield []
                continue
            stages = self.derivation.stages_for(part.find, told)
            told.update(key for stage in stages for key in stage.steps)
            yield stages

    @property
    def marks(self) -> float:
        return sum(part.marks or 0 for part in self.parts)

    def manuscript(
        self, template: str, figures: Mapping[str, str] = {}, **values: object
    ) -> Manuscript:
        """`figures` maps the name of each attached figure to the step that it follows."""
        derivation = self.derivation
        narrator = derivation.narrator if derivation else Narrator(self.problem, {})
        shared = {"question": self, "derivation": derivation, "passage": self._passage}
        manuscript = narrator.manuscript(template, figures=figures, **shared | values)
        return manuscript._replace(attachments=self._attachments)

    def _passage(self, markdown: str) -> str:
        """Return the markup that sets the lecturer's Markdown."""
        passage = self._source._replace(markdown=str(markdown))
        self._attachments[name := f"passage-{id(passage)}"] = passage
        return f"!passage {name}"
