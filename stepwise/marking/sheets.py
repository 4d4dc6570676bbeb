"""What is handed out before any work comes in: the blank answer sheet, and the marking key."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from stepwise.arithmetic import ONE
from stepwise.checking.judge import Checker
from stepwise.document import Document, Writers
from stepwise.marking.exercise import Exercise
from stepwise.marking.tables import as_csv
from stepwise.problem import Problem
from stepwise.quantities import RESULTS
from stepwise.rendering.json_output import Writer, dump
from stepwise.rendering.narration import Narrator
from stepwise.typesetting import Manuscript, typeset
from stepwise.work import Cause

_SHEET = "check/answer_sheet.jinja"


class AnswerSheet(Document):
    """As text, a work file to fill in; as CSV, the header of a class's spreadsheet."""

    def __init__(self, exercise: Exercise, details: Mapping[str, str] | None = None) -> None:
        """With `details`, such as a name, it goes with a question sheet, and has only its parts."""
        self._exercise, self.lang = exercise, exercise.problem.lang
        self._details = details or {}
        self._marks = exercise.weights if exercise.is_weighted else {}
        self.steps = tuple(exercise.weights) if details else exercise.keys
        if not details and exercise.problem.method == "lda" and "within_inverse" not in self.steps:
            # The steps that a singular Sw takes away would tell that it is singular.
            self.steps = tuple(Checker(replace(exercise.problem, ridge=ONE)).keys)

    def _manuscript(self) -> Manuscript:
        return self._exercise.narrate(_SHEET, steps=self.steps, part=None, marks=self._marks)

    def _writers(self) -> Writers:
        return {
            "text": self._work_file,
            "csv": lambda: as_csv([("student", *self.steps)]),
            "json": lambda: dump({"steps": self.steps}),
        }

    def _work_file(self) -> str:
        exercise, templates = self._exercise, self._exercise.problem.templates
        head = exercise.narrate(_SHEET, steps=(), part="head")
        details = "".join(f"{role}: {text}".rstrip() + "\n" for role, text in self._details.items())
        blanks = (_blank(key, self._marks.get(key), self.lang, templates) for key in self.steps)
        return "\n".join(filter(None, [details, _as_comment(head), *blanks]))


@lru_cache(maxsize=64)
def _blank(key: str, marks: float | None, lang: str, templates: Path | None) -> str:
    """It owes nothing to the data, so the variants of a set share it."""
    narrator = Narrator(Problem("eigen", lang=lang, templates=templates), {})
    prompt = narrator.manuscript(_SHEET, steps=(), part=key, marks={key: marks})
    return f"{_as_comment(prompt)}{key} =\n"


def _as_comment(manuscript: Manuscript) -> str:
    return "".join(f"# {line}".rstrip() + "\n" for line in typeset(manuscript, "text").splitlines())


class MarkingKey(Document):
    def __init__(self, exercise: Exercise) -> None:
        self._exercise, self.lang = exercise, exercise.problem.lang

    @cached_property
    def _mistaken(self) -> dict[str, list[tuple[Cause, Any]]]:
        found = self._exercise.checker.mistaken_values()
        return {key: found.get(key, []) for key in self._exercise.keys}

    def _manuscript(self) -> Manuscript:
        return self._exercise.narrate("check/marking_key.jinja", mistaken=self._mistaken)

    def _writers(self) -> Writers:
        return {"json": lambda: dump({"steps": list(map(self._step, self._exercise.keys))})}

    def _step(self, key: str) -> dict[str, object]:
        exercise, shape = self._exercise, RESULTS[key].shape
        writer = Writer(exercise.problem.digits, {})
        return {
            "quantity": key,
            "marks": exercise.weights.get(key, 0),
            "value": writer.quantity(exercise.values[key], shape),
            "mistakes": [
                {"mistake": cause.code, "step": cause.key, "value": writer.quantity(value, shape)}
                for cause, value in self._mistaken[key]
            ],
        }
