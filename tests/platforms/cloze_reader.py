"""Reads and marks Cloze questions by the rules of Moodle's importer."""

import html
import re
from typing import NamedTuple
from xml.etree import ElementTree

OPENING = re.compile(r"\{(\d*):([A-Z_]+):")


class Alternative(NamedTuple):
    credit: float
    answer: str
    feedback: str

    def matches(self, response):
        """As a short answer: the whole text in any case, where * stands for anything."""
        pieces = (re.escape(x.replace(r"\*", "*")) for x in re.split(r"(?<!\\)\*+", self.answer))
        return re.fullmatch(".*".join(pieces), response.strip(), re.IGNORECASE) is not None


class Field(NamedTuple):
    weight: int
    kind: str
    alternatives: list

    def mark(self, response):
        """The credit and the feedback of the first alternative that matches."""
        for one in self.alternatives:
            if self.kind == "MULTICHOICE":
                matches = shown(one.answer) == response
            else:
                assert self.kind == "SHORTANSWER"
                matches = one.matches(response if isinstance(response, str) else typed(response))
            if matches:
                return one.credit, one.feedback
        return 0, ""


class Question(NamedTuple):
    name: str
    text: str  # with {#1}, {#2} and so on in place of the fields
    fields: list
    solution: str

    def parts(self):
        """The fields of each lettered part, in the order of reading."""
        pieces = re.split(r"<p>\([a-z]\)", self.text)[1:]
        return [[self.fields[int(n) - 1] for n in re.findall(r"\{#(\d+)\}", p)] for p in pieces]


def typed(number):
    return f"{round(number, 6) + 0.0:.6f}".rstrip("0").rstrip(".")


def shown(source):
    return html.unescape(re.sub("<[^>]*>", "", source))


def read_quiz(xml):
    """The path of the category, and the questions."""
    category, *questions = ElementTree.fromstring(xml.encode())
    assert category.get("type") == "category"
    names = re.findall("(?:[^/]|//)+", category.findtext("category/text"))
    return [shown(n.replace("//", "/").strip()) for n in names], list(map(_question, questions))


def _question(element):
    assert element.get("type") == "cloze"
    text, fields = element.findtext("questiontext/text"), []
    assert not re.search(r"\{#\d+\}", text)
    while opening := OPENING.search(text):
        end = re.compile(r"(?<!\\)\}").search(text, opening.end())
        alternatives = re.split(r"(?<!\\)~", text[opening.end() : end.start()])
        fields.append(Field(int(opening[1]), opening[2], list(map(_alternative, alternatives))))
        text = f"{text[: opening.start()]}{{#{len(fields)}}}{text[end.end() :]}"
    name, solution = element.findtext("name/text"), element.findtext("generalfeedback/text")
    return Question(shown(name), text, fields, solution)


def _alternative(source):
    percent, rest = re.fullmatch(r"(?:=|%(\d+)%)(.+)", source).groups()
    answer, *feedback = re.split(r"(?<![\\&])(?<!&amp;)#", rest, maxsplit=1)
    answer, feedback = (
        html.unescape(text).replace(r"\}", "}").replace(r"\#", "#")
        for text in (answer, "".join(feedback))
    )
    return Alternative(int(percent or 100) / 100, answer, feedback)
