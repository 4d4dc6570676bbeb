"""The markup as plain HTML, with its formulas left in TeX for a page that runs MathJax."""

from html import escape

from stepwise.typesetting import Manuscript, environment, locating_errors
from stepwise.typesetting.attachments import Attachments
from stepwise.typesetting.formats import markdown
from stepwise.typesetting.formulas.nodes import Run
from stepwise.typesetting.formulas.parser import parse
from stepwise.typesetting.formulas.statements import joined
from stepwise.typesetting.markers import unquote
from stepwise.typesetting.markup import read_blocks, split_prose

# Moodle parses the source, so an entity hides a character from it. MathJax parses the page, so
# its delimiters must also be wrapped in an element.
_ESCAPES = str.maketrans(
    {character: f"&#{ord(character)};" for character in "&<>{}[]#~@"}
    | {character: f"<span>&#{ord(character)};</span>" for character in "\\$"}
)


def page(manuscript: Manuscript) -> tuple[str, dict[str, bytes]]:
    """Return the HTML, and the images that it refers to."""
    blocks = read_blocks(manuscript.markup)
    attached = Attachments(manuscript, blocks, "html", stem="solution")
    with locating_errors(manuscript.templates):
        html = (
            environment(manuscript.templates)
            .get_template("platforms/page.jinja")
            .render(blocks=blocks, attached=attached, prose=prose, tex=_tex)
        )
    return html.strip(), attached.images


def prose(markup: str) -> str:
    parts = split_prose(markup)
    parts[::2] = [unquote(text).translate(_ESCAPES) for text in parts[::2]]
    parts[1::2] = [rf"\({_tex(joined(parse(formula)))}\)" for formula in parts[1::2]]
    return "".join(parts)


def _tex(run: Run) -> str:
    # With its colons, the label in \text{1:NM:=2} would be a field.
    return escape(markdown.math(run), quote=False).replace(":", "&#58;").replace("\n", " ")
