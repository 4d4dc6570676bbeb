"""One question: as it is posed, as it is solved part by part, and as it stands in a key."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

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


class Lettered:
    """A part as the templates see it. Its steps are told on demand, and a key needs none."""

    def __init__(self, question: "Question", index: int) -> None:
        part = question.parts[index]
        self._question, self._index, self._room = question, index, part.room
        self.letter, self.find, self.marks = LETTERS[index], part.find, part.marks
        # The lecturer's Markdown, with its values put in.
        self.ask, self.answer = (with_values(x, question.solution) for x in (part.ask, part.answer))

    @cached_property
    def room(self) -> int:
        stages = self._question.stages[self._index]
        return self._room or (room_for(stages) if self.find else _ROOM_FOR_WORDS)

    @cached_property
    def steps(self) -> dict[str, str]:
        """The markup of the steps that it is the first to need."""
        stages = self._question.stages[self._index]
        return {key: _HEADING.sub("", x) for stage in stages for key, x in stage.steps.items()}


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
        return [Lettered(self, index) for index in range(len(self.parts))]

    @cached_property
    def stages(self) -> list[list[Stage]]:
        return list(self._stages())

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
