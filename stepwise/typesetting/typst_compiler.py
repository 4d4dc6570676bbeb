"""Run typst on nothing but the files that it is handed, with fonts that have every character."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from stepwise.errors import InputError
from stepwise.typesetting.programs import require, workspace

if TYPE_CHECKING:
    import typst

_PIXELS_PER_INCH = 220
# From here on Unicode holds the East Asian scripts, for which typst brings no font.
_FIRST_CJK = "\u2e80"


def compile_pdf(source: str, images: Mapping[str, bytes], lang: str) -> bytes:
    """Looking through the system's fonts is slow, so typst's own are tried first."""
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
        raise _refusal(error.message, lang) from None


def to_png(svg: str) -> bytes:
    require("typst")
    source = '#set page(width: auto, height: auto, margin: 0pt)\n#image("figure.svg")'
    images = {"figure.svg": svg.encode()}
    with _compiler(source, images, with_system_fonts=True) as compiler:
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


def _refusal(message: str, lang: str) -> InputError:
    text = _missing_text(message)
    if not text:
        return InputError("Typst could not set the document: %(reason)s", reason=message)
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
