"""The text of a Word file, a notebook or a web page, with its formulas in LaTeX."""

import json
from codecs import BOM_UTF16_BE, BOM_UTF16_LE

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.reading.files import decode
from stepwise.reading.works.bundles import Entry
from stepwise.reading.works.text import too_long

_PICTURE_STARTS = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_PICTURE_ENDINGS = (".pdf", ".png", ".jpg", ".jpeg", ".heic", ".webp", ".tif", ".tiff", ".bmp")
_OTHER_STARTS = (b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0")


def text_of(entry: Entry, lang: str) -> tuple[str, str | None]:
    """Return the document's text, and its encoding if that is a guess."""
    ending = entry.name.suffix.lower()
    is_rich = ending in (".docx", ".ipynb", ".html", ".htm")
    most = limits.DOCUMENT_BYTES if is_rich else limits.WORK_BYTES
    content = b"" if ending in _PICTURE_ENDINGS else entry.read(most)
    if ending in _PICTURE_ENDINGS or content.startswith(_PICTURE_STARTS):
        raise InputError(
            "A PDF or a photograph cannot be read. Hand in the LaTeX, Markdown or Word file that "
            "it was made from, or the LaTeX that a handwriting recognizer gives."
        )
    if len(content) > most:
        raise too_long()
    if ending == ".docx":
        from stepwise.reading.works.word import word_text

        return word_text(content), None
    may_be_utf16 = ending in (".txt", ".md") or content.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    if content.startswith(_OTHER_STARTS) or (b"\0" in content and not may_be_utf16):
        raise _unknown_format()
    try:
        text, guess = decode(content, lang)
    except InputError:
        raise _unknown_format() from None
    if ending in (".html", ".htm"):
        from stepwise.reading.works.web_pages import page_text

        return page_text(text), guess
    if ending == ".ipynb":
        return _notebook_text(text), guess
    return text, guess


def _unknown_format() -> InputError:
    return InputError(
        "This kind of file cannot be read. Hand in plain text, Markdown, LaTeX, Word (.docx), a "
        "notebook or HTML."
    )


def _notebook_text(text: str) -> str:
    """Return each cell's source, and after it what the cell printed."""
    parts = []
    try:
        for cell in json.loads(text)["cells"]:
            parts.append("".join(cell["source"]))
            for output in cell.get("outputs", ()):
                data = output.get("data", {})
                printed = output.get("text") or data.get("text/latex") or data.get("text/plain", "")
                parts.append("".join(printed))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(
            "This notebook is damaged. Open it in Jupyter, and save it again."
        ) from None
    return "\n\n".join(part.rstrip() for part in parts)
