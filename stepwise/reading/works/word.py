"""A Word file as text: a line for each paragraph or row of a table, and equations in LaTeX."""

import io
import re
import zipfile
import zlib
from xml.etree.ElementTree import Element, ParseError, fromstring

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.reading.works.text import A_PICTURE, too_long

_UNSHOWN = frozenset(("del", "moveFrom", "Fallback", "instrText"))
_MARKS = {"tab": "    ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_MARKS |= dict.fromkeys(("blip", "imagedata"), f" {A_PICTURE} ")
_SCRIPTS = {"superscript": "^{{{}}}", "subscript": "_{{{}}}"}
_ACCENTS = {"\u0304": r"\bar", "\u0305": r"\bar", "‾": r"\bar", "¯": r"\bar", "\u0303": r"\tilde"}
_ACCENTS |= {"~": r"\tilde", "\u20d7": r"\vec", "→": r"\vec"}
_STRUCTURES = {
    "f": r"\frac{{{num}}}{{{den}}}",
    "sSub": "{e}_{{{sub}}}",
    "sSup": "{e}^{{{sup}}}",
    "sSubSup": "{e}_{{{sub}}}^{{{sup}}}",
    "bar": r"\bar{{{e}}}",
    "nary": r"\sum {e}",
    "func": "{fName} {e}",
    "limUpp": "{e} {lim} ",
    "limLow": "{e} ",
}
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ParseError,
    EOFError,
    LookupError,  # no document in the archive, or an unknown encoding
    OSError,  # data that is not compressed as it claims to be
    RuntimeError,  # a password, or endless nesting
    ValueError,  # an offset outside the file
)


def word_text(content: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as docx, docx.open("word/document.xml") as member:
            xml = member.read(limits.DOCUMENT_BYTES + 1)
        if len(xml) <= limits.DOCUMENT_BYTES:
            return _text(fromstring(xml))
    except _DAMAGE:
        raise InputError(
            "This is no Word file, or it is damaged. Save it again as .docx."
        ) from None
    raise too_long()


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _property(element: Element, name: str, default: str = "") -> str:
    found = element.find(f"{{*}}{_tag(element)}Pr/{{*}}{name}")
    return default if found is None else next(iter(found.attrib.values()), "")


def _children(element: Element, tag: str) -> list[str]:
    return [_text(child) for child in element if _tag(child) == tag]


def _part(element: Element, tag: str) -> str:
    return "".join(_children(element, tag))


def _text(element: Element) -> str:
    tag = _tag(element)
    if tag == "t":
        text = element.text or ""
        return text.replace("\u2001", r"\quad ") if "/math}" in element.tag else text
    if tag in _UNSHOWN or tag.endswith("Pr"):
        return ""
    if tag in _MARKS:
        return _MARKS[tag]
    if tag in _STRUCTURES and _property(element, "type") != "noBar":
        names = re.findall(r"\{(\w+)\}", _STRUCTURES[tag])
        return _STRUCTURES[tag].format_map({name: _part(element, name) for name in names})
    match tag:
        case "tr":
            return " & ".join(" ".join(cell.split()) for cell in _children(element, "tc")) + "\n"
        case "m" | "eqArr" | "f":
            return _stacked(element)
        case "d":
            return _delimited(element)
        case "acc":
            accent = _ACCENTS.get(_property(element, "chr"), r"\hat")
            return f"{accent}{{{_part(element, 'e')}}}"
        case "rad":
            degree, radicand = _part(element, "deg"), _part(element, "e")
            return rf"\sqrt[{degree}]{{{radicand}}}" if degree else rf"\sqrt{{{radicand}}}"
        case "groupChr":
            return f" {_property(element, 'chr')} {_part(element, 'e')} "
    inside = "".join(map(_text, element))
    if tag == "r" and (script := _SCRIPTS.get(_property(element, "vertAlign"))):
        return script.format(inside)
    if tag == "r" and element.find("{*}rPr/{*}nor") is not None:
        return rf"\text{{{inside}}}"
    return {"p": f"{inside}\n", "oMath": rf"\({inside}\)"}.get(tag, inside)


def _stacked(element: Element) -> str:
    """Return a matrix, a stack of equations, or a fraction with no bar."""
    rows = [child for child in element if not _tag(child).endswith("Pr")]
    cells = (" & ".join(_children(r, "e")) if _tag(r) == "mr" else _text(r) for r in rows)
    body = r" \\ ".join(cells)
    is_continuation = re.match(r"(?:\\text\{\W*\})?\s*&", body)  # its first cell is blank
    name = "aligned" if is_continuation or re.search("[=≈→]", body) else "matrix"
    return rf"\begin{{{name}}}{body}\end{{{name}}}"


def _delimited(element: Element) -> str:
    opener, closer = _property(element, "begChr", "("), _property(element, "endChr", ")")
    inside = _property(element, "sepChr", "|").join(_children(element, "e"))
    if opener + closer in ("{", "}"):  # the brace of a system of equations
        return inside
    return f"({inside})" if opener == "{" else f"{opener}{inside}{closer}"
