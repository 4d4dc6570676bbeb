"""The formats, and the way from a manuscript to each."""

from stepwise.typesetting.attachments import Attachments
from stepwise.typesetting.manuscript import Manuscript
from stepwise.typesetting.markup import read_blocks
from stepwise.typesetting.templating import environment, locating_errors

TEXT_FORMATS = ("text", "markdown", "latex", "beamer", "html")
FORMATS = (*TEXT_FORMATS, "pdf", "docx")


def typeset(manuscript: Manuscript, format: str, *, fragment: bool = False) -> str:
    """Return the document in one of `TEXT_FORMATS`. A `fragment` is for pasting into another."""
    return _written(manuscript, format, fragment, stem=None)[0]


def typeset_files(
    manuscript: Manuscript, format: str, *, fragment: bool = False, stem: str | None = None
) -> tuple[bytes, dict[str, bytes]]:
    """Return a file in one of `FORMATS`, and any images to save beside it, named after `stem`."""
    with locating_errors(manuscript.templates):
        if format == "pdf":
            from stepwise.typesetting.formats.typst import to_pdf

            return to_pdf(manuscript), {}
        if format == "docx":
            from stepwise.typesetting.formats.word import to_docx

            return to_docx(manuscript), {}
    text, images = _written(manuscript, format, fragment, stem)
    return text.encode(), images


def stylesheet() -> str:
    """Return the CSS, with its font, for a page that shows HTML fragments."""
    return environment().get_template("formats/html/style.jinja").render() + "\n"


def _written(
    manuscript: Manuscript, format: str, fragment: bool, stem: str | None
) -> tuple[str, dict[str, bytes]]:
    if format not in TEXT_FORMATS:
        raise ValueError(f"Unknown format {format!r}")
    with locating_errors(manuscript.templates):
        blocks = read_blocks(manuscript.markup)
        attached = Attachments(manuscript, blocks, format, stem)
        template = environment(manuscript.templates).get_template(
            f"formats/{format}/document.jinja"
        )
        text = template.render(
            blocks=blocks, attached=attached, lang=manuscript.lang, fragment=fragment
        )
    return text.strip("\n") + "\n", attached.images
