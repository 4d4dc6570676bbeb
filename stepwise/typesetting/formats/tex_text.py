"""Write any text as LaTeX: for pdflatex where its fonts reach, and else for xelatex."""

import re
from itertools import groupby
from unicodedata import normalize

from stepwise.typesetting.formulas.boxes import columns
from stepwise.typesetting.formulas.glyphs import GREEK, SYMBOLS
from stepwise.typesetting.markers import QUOTE_MARKS, ROUNDED, unquote
from stepwise.typesetting.markup import curled

_FONTS = ("alphabetfont", "symbolfont")

_PROSE = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"}
    # The default font encoding has a straight double quote only in its typewriter face.
    | {'"': r"\texttt{\char34}"}
    # After \\ or \item these would be read as part of the command.
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
)
_USER_TEXT = _PROSE | {ord("'"): r"\textquotesingle{}"}
_AS_MATH = {
    atom.glyph: tex
    for tex, atom in SYMBOLS.items()
    if not atom.glyph.isascii() and atom.kind != "function" and tex != "'"
} | {"−": "-"}
# The Latin letters and signs that LaTeX's own encodings lack, or hold only in T1.
_NOT_IN_PDFLATEX = "«»ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ"
_PUNCTUATION = "–—‘’“”†‡•…‰€™"
_LONGEST_WORD = 24


def escape_prose(text: str) -> str:
    """Escape our own words, and any quoted user text among them."""
    return unquote(_escaped(curled(text).replace(ROUNDED, ""), _PROSE), escape_user_text)


def escape_user_text(text: str) -> str:
    def breakable(word: str) -> str:
        if len(word) <= _LONGEST_WORD:
            return _escaped(word, _USER_TEXT)
        pieces = (word[start : start + 4] for start in range(0, len(word), 4))
        return r"\allowbreak{}".join(_escaped(piece, _USER_TEXT) for piece in pieces)

    return " ".join(map(breakable, normalize("NFC", text).split(" "))).replace("  ", r" \ ")


def fonts_used(source: str) -> list[str]:
    """Return the extra fonts that this LaTeX uses. If there are any, it needs xelatex."""
    called = [font for font in _FONTS if f"{{\\{font} " in source]
    return ["cjk", *called] if not source.isascii() and any(map(_is_cjk, set(source))) else called


def with_fonts(source: str) -> str:
    """Switch to another font around the characters that the main font lacks."""
    if source.isascii():
        return source
    return "".join(_in_font(font, "".join(run)) for font, run in groupby(source, _font))


def _escaped(text: str, escapes: dict[int, str]) -> str:
    text = text.translate(escapes)
    if "--" in text or ",," in text:
        text = re.sub(r"([-,])(?=\1)", r"\1{}", text)
    return with_fonts(text)


def _is_cjk(character: str) -> bool:
    return columns(character) == 2 and not "\U0001f000" <= character < "\U00020000"


def _font(character: str) -> str:
    if character.isascii() or character in _PUNCTUATION or character in QUOTE_MARKS:
        return ""
    if character < "\u017f" and character not in _NOT_IN_PDFLATEX:
        return ""
    if _is_cjk(character):
        return ""  # xeCJK changes the font by itself
    is_alphabet = character < "\u0530" or "\u1e00" <= character < "\u2000"
    return "alphabetfont" if is_alphabet else "symbolfont"


def _in_font(font: str, text: str) -> str:
    if not font:
        return text
    # A Greek letter or two is a symbol; more make a word.
    is_word = len(text) > 2 and text[0] in GREEK
    if not is_word and all(character in _AS_MATH for character in text):
        return r"\ensuremath{" + " ".join(_AS_MATH[character] for character in text) + "}"
    return f"{{\\{font} {text}}}"
