"""A set of variants as a Moodle XML file. See docs/quizzes.md."""

import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape

from stepwise.classroom.generating.search import Variant
from stepwise.classroom.platforms import cloze
from stepwise.classroom.platforms.mathjax import page
from stepwise.classroom.platforms.quiz import QuizQuestion
from stepwise.typesetting import environment, quote
from stepwise.typesetting.markers import unquote

_LONGEST_TITLE = 200  # Moodle cuts a name at 255 characters, and what follows must survive
_CODE_LENGTH = 8


def moodle_xml(variants: Sequence[Variant], title: str) -> str:
    """Return the XML of a category with a Cloze question for each variant.

    An import adds to any category of the same name, so `title` is followed by a hash of the
    questions.
    """
    questions = list(map(_question, variants))
    code = sha256(json.dumps(questions).encode()).hexdigest()[:_CODE_LENGTH]
    name = escape(unquote(quote(title))[:_LONGEST_TITLE].strip(), quote=False) + f" ({code})"
    for number, question in enumerate(questions, 1):
        question["name"] = f"{name} {number:0{len(str(len(questions)))}}"
    # A single slash separates categories. A space keeps a doubled one from the slash before it.
    category = "$course$/top/" + " " * name.startswith("/") + name.replace("/", "//")
    template = environment().get_template("platforms/moodle.jinja")
    return template.render(category=category, questions=questions) + "\n"


def _question(variant: Variant) -> dict[str, object]:
    solution, images = page(variant.solution.derivation.manuscript())
    files = {file: b64encode(image).decode() for file, image in images.items()}
    question = QuizQuestion(variant)
    parts = question.parts
    weights = cloze.whole_weights([x.marks for x in parts], [x.box_count for x in parts])
    text = question.html(lambda place, answer: cloze.field(weights[place], answer))
    return {"text": text, "solution": solution, "files": files}
