"""The endpoints that ask for a problem's steps, and read and check the answers."""

import re
from collections.abc import Sequence
from itertools import cycle, islice

from stepwise.app.web.boxes import checked_boxes, grid_shapes, is_incomplete
from stepwise.app.web.fragments import as_html, as_text, template
from stepwise.app.web.replies import Refusal, Reply, as_json
from stepwise.app.web.requests import Request, choice, member, problem_in
from stepwise.classroom.marking.exercise import Exercise
from stepwise.classroom.marking.fingerprints import fingerprint
from stepwise.classroom.marking.remarks import Remark
from stepwise.classroom.marking.tables import names_of
from stepwise.core.errors import Message
from stepwise.core.problem import Problem
from stepwise.core.quantities import LISTS
from stepwise.core.registry import RESULTS
from stepwise.core.work import Finding
from stepwise.documents.cases import narrowed, solved
from stepwise.saving.output import HINTS
from stepwise.typesetting.formats.html import prose

_EXAMPLES = {
    "number": "2/5",
    "numbers": "3, 1/2",
    "vector": "(1, 2)",
    "vectors": "[1 2; 3 4]",
    "scores": "[1 2 3]",
    "matrix": "[1 2; 3 4]",
    "matrices": "[1 2; 3 4], [5 6; 7 8]",
    "samples": "[1 2 3; 4 5 6]",
    "polynomial": "λ^2 - 3λ + 2",
}


def steps(request: Request) -> Reply:
    exercise = exercise_in(request)
    keys = exercise.asked_steps
    return as_json(
        {
            "code": fingerprint(exercise.problem),
            "question": as_html(exercise.narrate(template("question"), asked=keys)),
            "steps": [_step_json(exercise, key) for key in keys],
        }
    )


def working(request: Request) -> Reply:
    """Return the sentences that open a step's working, and the whole of it."""
    exercise = exercise_in(request)
    key = choice(request, "key", _box_keys(exercise))
    if key not in exercise.values or exercise.cases:
        raise Refusal(Message("This step is not worked on its own. See the whole solution."))
    stages = narrowed(exercise.branches[0], [key]).stages
    told = next((stage.steps for stage in stages if key in stage.steps), {})
    markup = re.sub(r"(?m)^ *##.*", "", "\n\n".join(told.values())).strip()
    pieces = {"idea": re.split(r"\$\$|\n\s*\n", markup)[0], "html": markup}
    return as_json(
        {name: as_html(exercise.narrate(template("markup"), text=x)) for name, x in pieces.items()}
    )


def read(request: Request) -> Reply:
    exercise = exercise_in(request)
    boxes = {choice(request, "key", _box_keys(exercise)): member(request, "text", str)}
    findings = checked_boxes(boxes, exercise)
    if reason := next((finding.reason for finding in findings if finding.reason), None):
        raise Refusal(reason)
    claims = [finding.claim for finding in findings if finding.claim]
    return as_json({"html": as_html(exercise.narrate(template("as_read"), claims=claims))})


def check(request: Request) -> Reply:
    answers, hints = member(request, "answers", dict), member(request, "hints", dict, {})
    usual = choice(request, "hint", HINTS, "value")
    exercise = exercise_in(request)
    keys = _box_keys(exercise)
    boxes = {choice({"key": key}, "key", keys): member(answers, key, str) for key in answers}
    boxes = {key: boxes[key] for key in dict.fromkeys((*exercise.keys, *keys)) if key in boxes}
    findings = checked_boxes(boxes, exercise)
    results: list[dict[str, object]] = []
    for number, key in enumerate(boxes, start=1):
        own, hint = [x for x in findings if x.line == number], choice(hints, key, HINTS, usual)
        is_short = is_incomplete(exercise, key, own)
        for finding in own:
            remark = Remark(exercise.problem, finding, findings, hint)
            told = remark_json(exercise, remark, is_short)
            results.append({"key": key, "mistakes": _mistakes(exercise, finding), **told})
    errors = (each["key"] for each in results if each["verdict"] == "wrong")
    return as_json({"first_error": next(errors, None), "findings": results})


def exercise_in(request: Request) -> Exercise:
    return Exercise(solved(problem_in(request)))


def _box_keys(exercise: Exercise) -> Sequence[str]:
    return tuple(dict.fromkeys((*exercise.asked_steps, *exercise.keys)))


def _step_json(exercise: Exercise, key: str) -> dict[str, object]:
    def item(index: int, rows: int, columns: int) -> dict[str, object]:
        name = exercise.narrate(template("item"), key=key, index=index)
        written = as_text(name) if RESULTS[key].shape in LISTS else ""
        return {"html": prose(name.markup.strip()), "name": written, "shape": [rows, columns]}

    return {
        "key": key,
        "title": prose(exercise.narrate(template("title"), key=key).markup.strip()),
        "prompt": as_html(exercise.narrate(template("prompt"), key=key)),
        "example": _example(exercise.problem, key),
        "grid": [item(index, *shape) for index, shape in grid_shapes(exercise, key).items()],
    }


def _example(problem: Problem, key: str) -> str:
    if RESULTS[key].shape == "labels":
        return ", ".join(
            islice(cycle(problem.classes), min(problem.new.height, 3) if problem.new else 1)
        )
    if RESULTS[key].is_quadric:
        form = "x1^2 + 2x2" if problem.feature_count > 1 else "x^2 + 2x"
        return f"{form} = 3" if RESULTS[key].is_equation else f"g1 = {form}; g2 = 3 - {form}"
    return _EXAMPLES[RESULTS[key].shape]


def _mistakes(exercise: Exercise, finding: Finding) -> list[dict[str, str]]:
    """Return the mistake, if only one fits."""
    if finding.verdict != "wrong" or len(finding.causes) != 1:
        return []
    (name,) = names_of("mistake", finding.mistakes, exercise.problem.lang, as_words=True)
    return [{**finding.causes[0]._asdict(), "name": name}]


def remark_json(exercise: Exercise, remark: Remark, is_short: bool = False) -> dict[str, str]:
    values = {"remark": remark, "is_incomplete": is_short}
    return {
        "verdict": "incomplete" if is_short else remark.verdict,
        "label": as_text(exercise.narrate(template("verdict"), **values)),
        "html": as_html(exercise.narrate(template("finding"), **values)),
    }
