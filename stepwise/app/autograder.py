"""Marks one student's upload inside Gradescope. Run as: autograder ROOT PROBLEM."""

import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from stepwise.classroom.marking.assignment import Assignment
from stepwise.classroom.marking.feedback import Feedback
from stepwise.classroom.marking.marker import mark_one
from stepwise.classroom.marking.tables import names_of
from stepwise.classroom.platforms.gradescope import COURSE
from stepwise.core.errors import Message
from stepwise.reading.works.bundles import Sender
from stepwise.reading.works.submissions import read_upload


def main(root: Path, problem: str) -> None:
    assignment = Assignment(root / "source" / COURSE / problem, {})
    user, *_ = json.loads((root / "submission_metadata.json").read_bytes())["users"] or [{}]
    sender = Sender(f"gradescope {user.get('id', 0)}", user.get("name") or "", False)
    upload = read_upload(root / "submission", sender, assignment.lang)
    # The account says who it is, whatever the work claims.
    known = {"name": sender.name, "id": user.get("sid") or "", "email": user.get("email") or ""}
    upload = upload._replace(details={"problem": upload.details.get("problem", ""), **known})
    results = _results(partial(mark_one, assignment, upload), assignment.lang)
    (root / "results").mkdir(exist_ok=True)
    (root / "results" / "results.json").write_text(json.dumps(results), "utf-8")


def _results(marked: Callable[[str], Feedback], lang: str) -> dict[str, object]:
    work = marked("why")
    names = names_of("step", work.marks, lang, as_words=True)
    parts = [
        {"name": name, "score": round(mark.earned or 0, 2), "max_score": mark.out_of}
        for name, mark in zip(names, work.marks.values(), strict=True)
    ]
    corrected = {
        "name": Message("The right values").in_language(lang),
        "output": marked("value").render("text"),
        "visibility": "after_due_date",
    }
    return {
        "score": round(work.earned or 0, 2),
        "output": work.render("text"),
        **dict.fromkeys(("output_format", "test_output_format"), "text"),  # and never HTML
        "tests": [*parts, corrected],
    }


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
