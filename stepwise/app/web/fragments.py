"""Renders the templates in templates/web/fragments as pieces of a page."""

from stepwise.core.problem import Problem
from stepwise.typesetting import Manuscript, typeset
from stepwise.writing.narration import Narrator


def template(name: str) -> str:
    return f"web/fragments/{name}.jinja"


def unsolved(problem: Problem, name: str, **values: object) -> Manuscript:
    return Narrator(problem, {}).manuscript(template(name), **values)


def as_html(manuscript: Manuscript) -> str:
    return typeset(manuscript, "html", fragment=True)


def as_text(manuscript: Manuscript) -> str:
    return " ".join(typeset(manuscript, "text").split())
