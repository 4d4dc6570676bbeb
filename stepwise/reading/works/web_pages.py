"""A web page as text: a line for each block or row of a table, and MathML in LaTeX."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

# The head's contents are listed, and not the head, because its end tag may be left out.
from stepwise.reading.works.text import A_PICTURE
from stepwise.syntax.names import COMBINING_ACCENTS

_UNSHOWN = frozenset(("title", "script", "style", "template", "svg"))
_UNSHOWN |= {"annotation", "annotation-xml", "mphantom"}
_BLOCKS = re.compile(r"p|div|li|h\d|pre|table|section|blockquote|d[dt]|summary|figcaption|caption")
_EMPTY = frozenset(("br", "hr", "base", "meta", "link", "input", "col", "wbr"))
_ACCENTS = COMBINING_ACCENTS | dict.fromkeys("¯‾ˉ―", "bar")
_ACCENTS |= dict.fromkeys("^ˆ", "hat") | dict.fromkeys("~˜", "tilde")
_STRUCTURES = {
    "mfrac": r"\frac{{{}}}{{{}}}",
    "msub": "{}_{{{}}}",
    "munder": "{}",
    "msup": "{}^{{{}}}",
    "msubsup": "{}_{{{}}}^{{{}}}",
    "munderover": "{}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
}
_WRAPPERS = {
    "sup": "^{{{}}}",
    "sub": "_{{{}}}",
    "msqrt": r"\sqrt{{{}}}",
    "mtext": r"\text{{{}}}",
    "math": r"\({}\)",
    "mfenced": "({})",
    "mi": "{} ",
}
_NO_THICKNESS = re.compile(r"0*\.?0+[a-z%]*")
_CDATA_MARK = re.compile(r"%?\s*(?:<!\s*\[CDATA\[|\]\]>)")
_DEEPEST = 200


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str | None]
    parts: list[str] = field(default_factory=list)

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute) or ""

    @property
    def is_tex(self) -> bool:
        """Whether it is a formula for MathJax. One with an ID is already typeset beside it."""
        is_typeset = self.get("id").startswith("MathJax-Element")
        return self.tag == "script" and self.get("type").startswith("math/tex") and not is_typeset


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [_Element("", {})]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("td", "th", "tr", "li", "p") and self.open[-1].tag == tag:
            self.handle_endtag(tag)  # their end tags may be left out
        if tag == "img":
            formula = dict(attrs).get("data-equation-content")  # from Canvas's editor
            self.open[-1].parts.append(rf"\({formula}\)" if formula else f" {A_PICTURE} ")
        elif tag in _EMPTY:
            self.open[-1].parts.append("\n" * (tag in ("br", "hr")))
        elif len(self.open) < _DEEPEST:
            self.open.append(_Element(tag, dict(attrs)))

    def handle_endtag(self, tag: str) -> None:
        while any(element.tag == tag for element in self.open[1:]):
            element = self.open.pop()
            self.open[-1].parts.append(_text(element))
            if element.tag == tag:
                return

    def handle_data(self, data: str) -> None:
        tags = {element.tag for element in self.open}
        is_layout = not data.strip() and ("math" in tags or self.open[-1].tag in ("tr", "table"))
        if not is_layout:
            is_verbatim = "pre" in tags or self.open[-1].is_tex
            self.open[-1].parts.append(data if is_verbatim else re.sub(r"[ \t\r\n]+", " ", data))


def page_text(html: str) -> str:
    page = _Page()
    # To a browser, <![...]> is a comment. HTMLParser agrees only if the bracket stands apart.
    page.feed(html.replace("<![", "<! ["))
    page.close()
    while page.open[1:]:
        page.handle_endtag(page.open[-1].tag)
    text = "".join(page.open[0].parts).translate(dict.fromkeys(range(0x2061, 0x2065)))
    text = text.replace(r"\)\(", "")  # a formula comes in pieces where a narrow page may wrap it
    return re.sub(r"\n\s*\n", "\n", text).strip()


def _text(element: _Element) -> str:
    tag, parts = element.tag, element.parts
    inside = "".join(parts)
    if element.is_tex:
        return rf"\({_CDATA_MARK.sub('', inside)}\)"
    if tag in _UNSHOWN or element.get("aria-hidden") == "true":
        return ""
    if tag == "mfrac" and _NO_THICKNESS.fullmatch(element.get("linethickness")):
        return _stacked(r" \\ ".join(parts))
    if tag in _STRUCTURES:
        return _STRUCTURES[tag].format(*parts, "", "", "")
    match tag:
        case "mover" if parts[1:]:
            accent = _ACCENTS.get(parts[1].strip())
            return rf"\{accent}{{{parts[0]}}}" if accent else f"{parts[0]} {parts[1]} "
        case "mspace":
            return r"\quad " if re.match(r"[1-9]", element.get("width")) else ""
        case "mtr":
            return " & ".join(parts) + r" \\ "
        case "mtable":
            return _stacked(inside)
        case "tr":
            is_row = all(cell.count("\n") < 2 for cell in parts)
            return " & ".join(map(str.strip, parts)) + "\n" if is_row else _with_matrices(parts)
    return f"\n{inside}\n" if _BLOCKS.fullmatch(tag) else _WRAPPERS.get(tag, "{}").format(inside)


def _stacked(rows: str) -> str:
    name = "aligned" if re.search("[=≈→]", rows) else "matrix"
    return rf"\begin{{{name}}}{rows}\end{{{name}}}"


def _with_matrices(cells: list[str]) -> str:
    """Return a row whose cells hold tables, which is how a page without MathML sets matrices."""
    return " ".join(map(_as_matrix, cells)) + "\n"


def _as_matrix(cell: str) -> str:
    rows = cell.strip()
    return f"[{'; '.join(rows.splitlines())}]" if "\n" in rows else cell
