"""The model-labelled works in write_ups/, and how the findings compare with the labels."""

import json
from pathlib import Path
from typing import NamedTuple

import stepwise

FOLDER = Path(__file__).with_name("write_ups")
JUDGED = ("correct", "follows", "wrong")


class Outcome(NamedTuple):
    has_error: bool  # by its label
    fault: str | None  # how the checker's verdict departs from the label
    stated: int  # the results that the work states
    judged: int  # those of them that have a verdict
    unread: int


def works_in(folder=FOLDER):
    return sorted(path.parent for path in folder.rglob("truth.json"))


def truth_of(folder):
    return json.loads((folder / "truth.json").read_text(encoding="utf-8"))


def outcome_of(folder):
    truth = truth_of(folder)
    [work] = stepwise.check(folder / "problem.toml", folder / truth["work"]).works
    judged = [finding for finding in work.findings if finding.verdict in JUDGED]
    results = {finding.quantity for finding in judged if finding.kind == "result"}
    return Outcome(
        has_error=bool(truth["error"]),
        fault=_fault(work.errors[0] if work.errors else None, truth["error"]),
        stated=len(truth["stated"]),
        judged=sum(key in results for key in truth["stated"]),
        unread=len(work.findings) - len(judged),
    )


def _fault(found, labelled):
    if not labelled:
        return found and f"false alarm on line {found.line}: {found.text}"
    if not found:
        return f"missed: {labelled['what']}"
    if not labelled["lines"]:  # Word files, notebooks and web pages have no lines to label
        is_on_step = found.quantity == labelled["step"]
        return None if is_on_step else f"put on {found.quantity}, not {labelled['step']}"
    first, last = labelled["lines"]
    return None if first <= found.line <= last else f"put on line {found.line}, not {first}"


def judged_share(outcomes):
    return sum(each.judged for each in outcomes) / sum(each.stated for each in outcomes)
