"""The endpoints that ask for a problem's steps, and read and check the answers."""

from collections.abc import Sequence

from stepwise.app.web.boxes import read_boxes
from stepwise.app.web.fragments import as_html, as_text, template
from stepwise.app.web.replies import Refusal, Reply, as_json
from stepwise.app.web.requests import Request, choice, member, problem_in
from stepwise.classroom.marking.exercise import Exercise
from stepwise.classroom.marking.remarks import Fault, Remark
from stepwise.core.registry import RESULTS
from stepwise.core.work import Finding
from stepwise.documents.solution import Solution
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
    work, _ = read_boxes(boxes, exercise)
    if work.unreadable:
        raise Refusal(work.unreadable[0].reason)
    return as_json({"html": as_html(exercise.narrate(template("as_read"), claims=work.claims))})


def check(request: Request) -> Reply:
    answers, hint = member(request, "answers", dict), choice(request, "hint", HINTS, "value")
    exercise = _exercise(request)
    keys = _box_keys(exercise)
    boxes = {choice({"key": key}, "key", keys): member(answers, key, str) for key in answers}
    work, box_of = read_boxes(boxes, exercise)
    findings = exercise.checker.check(work)
    errors = (box_of[finding.line] for finding in findings if finding.verdict == "wrong")
    results = [
        {"key": box_of[finding.line], **_finding_json(exercise, finding, findings, hint)}
        for finding in findings
    ]
    return as_json({"first_error": next(errors, None), "findings": results})


def _exercise(request: Request) -> Exercise:
    return Exercise(Solution(problem_in(request)))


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
    wrong = _wrong_places(finding, remark.faults)
    return {
        "verdict": remark.verdict,
        "label": as_text(exercise.narrate(template("verdict"), remark=remark)),
        "html": as_html(exercise.narrate(template("finding"), remark=remark, wrong=wrong)),
    }


def _wrong_places(finding: Finding, faults: Sequence[Fault]) -> list[tuple[int, int]]:
    """Return the row and column of each wrong entry, in the layout that the student used."""
    wrong = {
        id(each.written[at])
        for each in (*finding.against_own, *finding.against_right)
        for at in each.wrong
        for fault in faults
        if fault.item == each.number
        and fault.entries == [divmod(place, each.shape[1]) for place in each.wrong]
    }
    rows = finding.claim.rows if finding.claim else ()
    return [(i, j) for i, row in enumerate(rows) for j, each in enumerate(row) if id(each) in wrong]
