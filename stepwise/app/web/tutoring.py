"""The endpoints that ask for a problem's steps, and read and check the answers."""

from collections.abc import Sequence

from stepwise.app.web.boxes import checked_boxes
from stepwise.app.web.fragments import as_html, as_text, template
from stepwise.app.web.replies import Refusal, Reply, as_json
from stepwise.app.web.requests import Request, choice, member, problem_in
from stepwise.classroom.marking.exercise import Exercise
from stepwise.classroom.marking.remarks import Remark
from stepwise.core.registry import RESULTS
from stepwise.core.work import Finding
from stepwise.documents.cases import solved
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
    "labels": "1, 2",
}


def steps(request: Request) -> Reply:
    exercise = _exercise(request)
    keys = exercise.asked_steps
    question = as_html(exercise.narrate(template("question"), asked=keys))
    return as_json({"question": question, "steps": [_step_json(exercise, key) for key in keys]})


def read(request: Request) -> Reply:
    exercise = _exercise(request)
    boxes = {choice(request, "key", _box_keys(exercise)): member(request, "text", str)}
    findings = checked_boxes(boxes, exercise)
    if reason := next((finding.reason for finding in findings if finding.reason), None):
        raise Refusal(reason)
    claims = [finding.claim for finding in findings if finding.claim]
    return as_json({"html": as_html(exercise.narrate(template("as_read"), claims=claims))})


def check(request: Request) -> Reply:
    answers, hint = member(request, "answers", dict), choice(request, "hint", HINTS, "value")
    exercise = _exercise(request)
    keys = _box_keys(exercise)
    boxes = {choice({"key": key}, "key", keys): member(answers, key, str) for key in answers}
    boxes = {key: boxes[key] for key in dict.fromkeys((*exercise.keys, *keys)) if key in boxes}
    findings, box_of = checked_boxes(boxes, exercise), dict(enumerate(boxes, start=1))
    errors = (box_of[finding.line] for finding in findings if finding.verdict == "wrong")
    results = [
        {"key": box_of[finding.line], **_finding_json(exercise, finding, findings, hint)}
        for finding in findings
    ]
    return as_json({"first_error": next(errors, None), "findings": results})


def _exercise(request: Request) -> Exercise:
    return Exercise(solved(problem_in(request)))


def _box_keys(exercise: Exercise) -> Sequence[str]:
    return tuple(dict.fromkeys((*exercise.asked_steps, *exercise.keys)))


def _step_json(exercise: Exercise, key: str) -> dict[str, str]:
    return {
        "key": key,
        "title": prose(exercise.narrate(template("title"), key=key).markup.strip()),
        "prompt": as_html(exercise.narrate(template("prompt"), key=key)),
        "example": _EXAMPLES[RESULTS[key].shape],
    }


def _finding_json(
    exercise: Exercise, finding: Finding, work: Sequence[Finding], hint: str
) -> dict[str, str]:
    remark = Remark(exercise.problem, finding, work, hint)
    return {
        "verdict": remark.verdict,
        "label": as_text(exercise.narrate(template("verdict"), remark=remark)),
        "html": as_html(exercise.narrate(template("finding"), remark=remark)),
    }
