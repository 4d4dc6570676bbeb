"""A set of variants as a Moodle XML file. See docs/moodle.md."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape

from stepwise.generating.search import Variant
from stepwise.homework.mathjax import page
from stepwise.homework.moodle_question import Question
from stepwise.typesetting import environment, quote
from stepwise.typesetting.markers import unquote

_LONGEST_TITLE = 200  # Moodle cuts a name at 255 characters, and the number must survive


def moodle_xml(variants: Sequence[Variant], title: str) -> str:
    """A category named `title`, which holds a Cloze question for each variant."""
    name = escape(unquote(quote(title))[:_LONGEST_TITLE].strip(), quote=False)
    digits = len(str(len(variants)))
    questions = [
        _question(variant, f"{name} {number:0{digits}}")
        for number, variant in enumerate(variants, 1)
    ]
    # A single slash parts categories, and a space keeps a doubled one from the slash before it.
    category = "$course$/top/" + " " * name.startswith("/") + name.replace("/", "//")
    template = environment().get_template("moodle/quiz.jinja")
    return template.render(category=category, questions=questions) + "\n"


def _question(variant: Variant, name: str) -> dict[str, object]:
    solution, images = page(variant.solution.derivation.manuscript())
    files = {file: b64encode(image).decode() for file, image in images.items()}
    return {"name": name, "text": Question(variant).html(), "solution": solution, "files": files}
