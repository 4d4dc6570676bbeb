"""A set of variants as a QTI 1.2 package for Canvas. See docs/quizzes.md."""

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256

from stepwise.classroom.generating.search import Variant
from stepwise.classroom.platforms import spellings
from stepwise.classroom.platforms.mathjax import page
from stepwise.classroom.platforms.quiz import Box, Menu, QuizQuestion
from stepwise.saving.archives import zipped
from stepwise.typesetting import environment, quote
from stepwise.typesetting.markers import unquote

_LONGEST_TITLE = 200


def canvas_package(variants: Sequence[Variant], title: str) -> bytes:
    """Return a quiz that draws one of the variants, each a question with many blanks."""
    questions = list(map(QuizQuestion, variants))
    items = [_item(question, each) for question, each in zip(questions, variants, strict=True)]
    # Canvas overwrites a quiz that was imported under the same identifier.
    ident = "q" + sha256(json.dumps([title, items]).encode()).hexdigest()[:16]
    values = {
        "ident": ident,
        "title": unquote(quote(title))[:_LONGEST_TITLE],
        "points": f"{sum(part.marks for part in questions[0].parts):g}",
        "items": items,
    }
    names = {"imsmanifest.xml": "qti_manifest", f"{ident}/{ident}.xml": "qti"}
    render = environment().get_template
    return zipped(
        {path: render(f"platforms/{x}.jinja").render(values).encode() for path, x in names.items()}
    )


def _item(question: QuizQuestion, variant: Variant) -> dict[str, object]:
    blanks: dict[str, list[str]] = {}

    def blank(_: int, answer: Box | Menu) -> str:
        blanks[name := f"box{len(blanks) + 1}"] = _accepted(answer)
        return f"[{name}]"

    text = question.html(blank, is_weighted=False)
    solution, images = page(variant.solution.derivation.manuscript())
    for name, image in images.items():  # as course files, students could open them
        source = f"data:image/svg+xml;base64,{b64encode(image).decode()}"
        solution = solution.replace(f"@@PLUGINFILE@@/{name}", source)
    return {"text": _inline(text), "solution": _inline(solution), "blanks": blanks}


def _accepted(answer: Box | Menu) -> list[str]:
    """Canvas gives every listed answer full marks, so no mistake is listed."""
    if isinstance(answer, Menu):
        return [unquote(quote(answer.right))]
    value, tolerance = float(answer.right), answer.tolerance
    longer = spellings.decimals(value, 1e-4, spellings.PLACES + 1)
    forms = [*spellings.exact(answer.right), *spellings.decimals(value, tolerance), *longer]
    return list(dict.fromkeys(forms))


def _inline(html: str) -> str:
    """Return the displays with other delimiters, since square brackets mark a blank."""
    return re.sub(r"<p>\\\[(.*)\\\]</p>", r"<p>\\(\\displaystyle \1\\)</p>", html)
