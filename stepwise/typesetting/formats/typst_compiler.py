"""Run typst on nothing but the files that it is handed, with fonts that have every character."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from stepwise.core.errors import InputError
from stepwise.typesetting.programs import require, workspace

if TYPE_CHECKING:
    import typst

PASSAGE_START = "// The notes from line "

_PIXELS_PER_INCH = 220
_FIRST_CJK = "\u2e80"


def compile_pdf(source: str, images: Mapping[str, bytes], lang: str) -> bytes:
    """Compile the source. Typst's own fonts are tried first, since finding the system's is slow."""
    require("typst")
    import typst

    def compiled(with_system_fonts: bool) -> bytes:
        with _compiler(source, images, with_system_fonts) as compiler:
            # The archival standard makes a missing glyph an error.
            pdf = compiler.compile(format="pdf", pdf_standards=["a-2b"])
        assert isinstance(pdf, bytes)
        return pdf

    try:
        if lang == "en":
            try:
                return compiled(with_system_fonts=False)
            except typst.TypstError as error:
                if not _missing_text(error.message):
                    raise
        return compiled(with_system_fonts=True)
    except typst.TypstError as error:
        raise _refusal(error, source, lang) from None


def to_png(svg: str, lang: str = "en") -> bytes:
    source = '#set page(width: auto, height: auto, margin: 0pt)\n#image("figure.svg")'
    images = {"figure.svg": svg.encode()}
    # Only PDF refuses a missing glyph.
    compile_pdf(source, images, lang)
    with _compiler(source, images, with_system_fonts=not svg.isascii()) as compiler:
        png = compiler.compile(format="png", ppi=_PIXELS_PER_INCH)
    assert isinstance(png, bytes)
    return png


@contextmanager
def _compiler(
    source: str, images: Mapping[str, bytes], with_system_fonts: bool
) -> Iterator["typst.Compiler"]:
    import typst

    with workspace({**images, "main.typ": source.encode()}) as folder:
        yield typst.Compiler(folder / "main.typ", root=folder, font_paths=_fonts(with_system_fonts))


@cache
def _fonts(with_system_fonts: bool) -> "typst.Fonts":
    import typst

    return typst.Fonts(include_system_fonts=with_system_fonts)


def _missing_text(message: str) -> str:
    match = re.search(r'the text `?"(.+?)"`? could not be displayed', message)
    return match[1] if match else ""


def _passage_at_fault(diagnostic: str, source: str) -> str:
    """The line in the notes of the last passage that starts before the error, if there is one."""
    place = re.search(r"(?ms)^error: .*?main\.typ:(\d+)", diagnostic)
    before = "\n".join(source.split("\n")[: int(place[1]) if place else 0])
    return "".join(re.findall(rf"{PASSAGE_START}(\d+)", before)[-1:])


def _refusal(error: "typst.TypstError", source: str, lang: str) -> InputError:
    text = _missing_text(error.message)
    if not text and (line := _passage_at_fault(error.diagnostic, source)):
        return InputError(
            "The text from line %(line)s cannot be set as PDF: %(reason)s",
            line=line,
            reason=error.message,
        )
    if not text:
        return InputError("Typst could not set the document: %(reason)s", reason=error.message)
    if _FIRST_CJK <= text[0] <= "\uffef":
        return InputError(
            "No font on this computer has %(text)s. Install %(font)s, which Debian and Ubuntu "
            "have in the package fonts-noto-cjk.",
            text=text,
            font="Noto Serif CJK " + ("TC" if lang == "zh-Hant" else "SC"),
        )
    return InputError(
        "No font on this computer has %(text)s. Install the Noto font for its script, which "
        "Debian and Ubuntu have in the package fonts-noto.",
        text=text,
    )
