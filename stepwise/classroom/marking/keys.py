"""Marking keys: at each step its marks, the right value, and the values of common mistakes."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from stepwise.classroom.marking.assignment import Allotment, Assignment
from stepwise.classroom.marking.exercise import Exercise, joined
from stepwise.core.registry import RESULTS
from stepwise.core.work import Cause
from stepwise.documents.document import Document, Writers
from stepwise.typesetting import Manuscript
from stepwise.writing.json_output import Writer, dump


class _Scheme:
    """What a key says of one problem."""

    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise

    @cached_property
    def _mistaken(self) -> dict[str, list[tuple[Cause, Any]]]:
        found = self._exercise.checker.mistaken_values()
        return {key: found.get(key, []) for key in self._exercise.keys}

    def page(self, variant: Allotment | None = None) -> Manuscript:
        return self._exercise.narrate(
            "check/marking_key.jinja", mistaken=self._mistaken, variant=variant
        )

    def steps(self) -> list[dict[str, object]]:
        return list(map(self._step, self._exercise.keys))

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


class MarkingKey(Document):
    def __init__(self, exercise: Exercise) -> None:
        self._scheme, self.lang = _Scheme(exercise), exercise.problem.lang

    def _manuscript(self) -> Manuscript:
        return self._scheme.page()

    def _writers(self) -> Writers:
        return {"json": lambda: dump({"steps": self._scheme.steps()})}


class ClassKey(Document):
    """The marking key of each student, or else of each problem, on a new page."""

    def __init__(self, allotments: Sequence[Allotment]) -> None:
        self.lang = allotments[0].exercise.problem.lang
        self._schemes = [(each, _Scheme(each.exercise)) for each in allotments]

    def _manuscript(self) -> Manuscript:
        return joined([scheme.page(each) for each, scheme in self._schemes])

    def _writers(self) -> Writers:
        return {"json": self._json}

    def _json(self) -> str:
        variants = [
            {"variant": to.name, "student": to.student and str(to.student), "steps": scheme.steps()}
            for to, scheme in self._schemes
        ]
        return dump({"variants": variants})


def key_for(assignment: Assignment) -> MarkingKey | ClassKey:
    common = assignment.common
    return MarkingKey(common) if common else ClassKey(assignment.allotments())
