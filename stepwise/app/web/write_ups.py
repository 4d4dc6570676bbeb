"""The endpoints that read a whole write-up, and mark it statement by statement."""

from pathlib import PurePath

from stepwise.app.web.fragments import as_html, template
from stepwise.app.web.replies import Refusal, Reply, as_json
from stepwise.app.web.requests import Request, choice, file_in, member
from stepwise.app.web.tutoring import exercise_in, remark_json
from stepwise.classroom.marking.exercise import Exercise
from stepwise.classroom.marking.feedback import Feedback, Passage
from stepwise.core.errors import InputError
from stepwise.core.language import asked_language
from stepwise.core.places import located
from stepwise.core.work import FINE
from stepwise.reading.works.bundles import Entry
from stepwise.reading.works.documents import text_of
from stepwise.reading.works.reader import read_work
from stepwise.saving.output import HINTS


def document(request: Request) -> Reply:
    name, content = file_in(request)
    entry = Entry(PurePath(name), lambda most: content[: most + 1])
    with located(name):
        return as_json({"text": text_of(entry, asked_language(request) or "en")[0]})


def mark(request: Request) -> Reply:
    exercise, hint = exercise_in(request), choice(request, "hint", HINTS, "value")
    problem = exercise.problem
    work = read_work(member(request, "text", str), "work", exercise.checker.keys, problem)
    if not (findings := exercise.checker.check(work)):
        raise Refusal(InputError("No result or working was found in this work.").message)
    feedback = Feedback("work", None, exercise, findings, hint, lang=problem.lang, read=work)
    passages = feedback.passages
    # A remark that has something to say is shown even if it shares its statements with another.
    shown = {id(passage.remark) for passage in passages}
    passages += (
        Passage(remark.line, remark.quantity, remark, list(remark.excerpts))
        for remark in feedback.findings
        if id(remark) not in shown and (remark.verdict not in FINE or not remark.excerpts)
    )
    passages.sort(key=lambda passage: passage.line)
    last_of = {id(passage.remark): passage for passage in passages}
    return as_json(
        {
            "html": as_html(exercise.narrate(template("outcome"), work=feedback)),
            "first_error": feedback.first_error,
            "statements": [
                _statement_json(exercise, each, last_of[id(each.remark)] is each)
                for each in passages
            ],
        }
    )


def _statement_json(exercise: Exercise, passage: Passage, is_last: bool) -> dict[str, object]:
    remark = passage.remark
    told = remark_json(exercise, remark)
    written = exercise.narrate(template("passage"), **passage._asdict())
    comment = told["html"] if is_last and remark.verdict not in FINE else ""
    return {**told, "line": passage.line, "html": as_html(written), "comment": comment}
