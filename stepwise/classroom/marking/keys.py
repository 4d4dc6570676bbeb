"""Marking keys: at each step its marks, the right value, and the values of common mistakes."""

from collections.abc import Sequence

from stepwise.classroom.marking.assignment import Allotment
from stepwise.classroom.marking.exercise import Exercise, LazyDocument
from stepwise.core.registry import RESULTS
from stepwise.documents.document import Document
from stepwise.typesetting import Manuscript, joined
from stepwise.writing.json_output import Writer, dump


def problem_key(exercise: Exercise) -> Document:
    """Return the marking key of one problem."""
    return LazyDocument(
        exercise.problem.lang, lambda: _page(exercise), lambda: dump(_fields(exercise))
    )


def class_key(allotments: Sequence[Allotment]) -> Document:
    """Return the marking keys of all students, or else of all problems, each on a new page."""

    def json() -> str:
        variants = [each.json_fields(**_fields(each.exercise)) for each in allotments]
        return dump({"variants": variants})

    lang = allotments[0].exercise.problem.lang
    return LazyDocument(lang, lambda: joined([_page(a.exercise, a) for a in allotments]), json)


def _page(exercise: Exercise, variant: Allotment | None = None) -> Manuscript:
    by_case = [
        (case, "" if case.solution is None else _told(Exercise(case.solution), "###"))
        for case in exercise.cases
    ]
    steps = "" if by_case else _told(exercise, "##")
    whose = variant.copy.markup(exercise.problem) if variant else ""
    return exercise.narrate("check/marking_key.jinja", steps=steps, by_case=by_case, whose=whose)


def _told(exercise: Exercise, level: str) -> str:
    return exercise.narrator.narrate("check/key_steps.jinja", exercise=exercise, level=level)


def _fields(exercise: Exercise) -> dict[str, object]:
    if not exercise.branches[1:]:
        return {"steps": _steps(exercise)}
    cases = ((case.when, case.solution) for case in exercise.cases)
    return {"cases": [{"when": when, **_fields(Exercise(own))} for when, own in cases if own]}


def _steps(exercise: Exercise) -> list[dict[str, object]]:
    writer = Writer(exercise.problem.digits, {})

    def step(key: str) -> dict[str, object]:
        shape = RESULTS[key].shape
        return {
            "quantity": key,
            "marks": exercise.parts.get(key, 0),
            "value": writer.quantity(exercise.values[key], shape),
            "mistakes": [
                {"mistake": cause.code, "step": cause.key, "value": writer.quantity(value, shape)}
                for cause, value in exercise.mistaken_values[key]
            ],
        }

    return list(map(step, exercise.in_key))
