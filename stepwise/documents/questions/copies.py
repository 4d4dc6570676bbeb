"""Whose copy a set of questions is, and the key to all the copies."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from stepwise.core.errors import Message
from stepwise.core.problem import Problem
from stepwise.documents.questions.question import Question
from stepwise.typesetting import Manuscript, joined, quote
from stepwise.writing.narration import Narrator


class Copy(NamedTuple):
    """A version of a paper or a variant of a set."""

    name: Message
    student: str = ""

    def markup(self, look: Problem, *, is_running: bool = False, has_blanks: bool = False) -> str:
        """Return its heading, or with `is_running` the head of its pages."""
        name = self.name
        if self.student:
            name = Message("%(place)s: %(cause)s", place=name, cause=self.student)
        return Narrator(look, {}).narrate(
            "questions/whose.jinja",
            name=quote(name.in_language(look.lang)),
            is_running=is_running,
            has_blanks=has_blanks and not self.student,
        )


def key_to(
    copies: Sequence[tuple[Copy, Sequence[Question]]], title: str, seed: int, look: Problem
) -> Manuscript:
    """Return the marks of each part, and then every copy's answers with no working."""

    def numbered(template: str, questions: Sequence[Question]) -> Iterable[Manuscript]:
        for number, question in enumerate(questions, start=1):
            yield question.manuscript(template, number=str(number) if questions[1:] else "")

    head = Narrator(look, {}).manuscript("questions/key_head.jinja", title=title, seed=seed)
    rows = (each.markup.strip() for each in numbered("questions/key_marks.jinja", copies[0][1]))
    pieces = [head._replace(markup="\n".join([head.markup.strip(), *rows]))]
    for copy, questions in copies:
        pieces.append(head._replace(markup=copy.markup(look)))
        pieces += numbered("questions/key_answers.jinja", questions)
    return joined(pieces, "")
