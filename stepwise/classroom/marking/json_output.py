"""Marked works as JSON. See docs/checking.md."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from stepwise.classroom.marking.remarks import Expected, Remark
from stepwise.numbers import Matrix, Polynomial, Real
from stepwise.writing.json_output import Writer, dump

if TYPE_CHECKING:
    from stepwise.classroom.marking.feedback import Feedback


def works_json(works: Sequence["Feedback"]) -> str:
    return dump({"works": list(map(_work, works))})


def _work(work: "Feedback") -> dict[str, object]:
    writers = {each.digits: Writer(each.digits, {}) for each in work.findings}
    findings = [_finding(remark, writers[remark.digits], work.lang) for remark in work.findings]
    return {
        "name": work.name,
        "student": work.student,
        "problem": work.problem_name or None,
        "failure": work.failure and work.failure.in_language(work.lang),
        "first_error": work.first_error,
        "score": work.score,
        "open_marks": work.open_marks,
        "steps_written": work.steps_written,
        "marks": {key: mark._asdict() for key, mark in work.marks.items()},
        "findings": findings,
    }


def _finding(remark: Remark, writer: Writer, lang: str) -> dict[str, object]:
    def value_of(value: Real | Matrix | Polynomial) -> object:
        if isinstance(value, Matrix):
            return writer.quantity(value, "vector" if value.width == 1 else "matrix")
        return writer.quantity(value, "number" if isinstance(value, Real) else "polynomial")

    def expected(item: Expected) -> object:
        entry = item.entry and _from_one(item.entry)
        return {"item": item.item + 1, "entry": entry, "value": value_of(item.value)}

    finding: dict[str, object] = {
        "line": remark.line,
        "kind": remark.kind,
        "quantity": remark.quantity,
        "verdict": remark.verdict,
        "mistakes": remark.mistakes,
        "text": remark.text,
        "notes": remark.notes,
    }
    if (claim := remark.claim) and remark.quotes_numbers:
        rows = [[repr(entry.value) for entry in row] for row in claim.rows]
        finding["read"] = claim.labels or rows
    if remark.reason:
        finding["reason"] = remark.reason.in_language(lang)
    if remark.slip:
        finding["slip"] = remark.slip.kind
    if remark.verdict == "wrong":
        finding["entries"] = [
            [fault.item + 1, *_from_one(entry)]
            for fault in remark.faults
            for entry in fault.entries
        ]
    if remark.explains:
        finding["causes"] = [{"mistake": c.code, "step": c.key} for c in remark.causes]
        check = remark.self_check
        finding["self_check"] = check and {"law": check.law, "found": value_of(check.found)}
    if remark.corrects:
        finding["expected"] = list(map(expected, remark.right_values))
    return finding


def _from_one(entry: tuple[int, int]) -> list[int]:
    return [index + 1 for index in entry]
