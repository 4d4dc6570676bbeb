"""A class at a glance, as one web page."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from math import isclose

from stepwise.classroom.marking.exercise import narrate_for_class
from stepwise.classroom.marking.marks import Mark
from stepwise.classroom.marking.outcomes import Outcome
from stepwise.classroom.marking.tables import count_mistakes, marked_keys
from stepwise.typesetting import environment
from stepwise.typesetting.markers import unquote

FILE = "class.html"


def class_page(works: Sequence[Outcome], feedback_files: Sequence[str], lang: str) -> str:
    outcomes = {
        key: Counter(_outcome(work.marks[key]) for work in works if key in work.marks)
        for key in marked_keys(works)
    }
    body = narrate_for_class(
        "overview",
        lang,
        works=works,
        files=feedback_files,
        outcomes=outcomes,
        mistakes=count_mistakes(works),
    )
    page = environment().get_template("check/overview_page.jinja")
    return page.render(lang=lang, body=unquote(body.markup, escape))


def _outcome(mark: Mark) -> str:
    if mark.open:
        return "open"
    return "full" if isclose(mark.earned or 0, mark.out_of) else "some" if mark.earned else "none"
