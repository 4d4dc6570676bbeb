"""Set a manuscript for Word, by way of pandoc's tree. The styles are in templates/formats/docx."""

import json
import re
from collections.abc import Iterator
from html import escape
from io import BytesIO
from itertools import zip_longest
from zipfile import ZIP_DEFLATED, ZipFile

from stepwise.typesetting.attachments import Attachments
from stepwise.typesetting.formats import latex
from stepwise.typesetting.formats.paged import document_title, heading, leads_on, printed
from stepwise.typesetting.formats.tables import Column
from stepwise.typesetting.formats.typst_compiler import to_png
from stepwise.typesetting.formats.word_math import (
    LINE_WIDTH,
    displays,
    inlines,
    with_user_text,
    with_valid_equations,
)
from stepwise.typesetting.manuscript import Manuscript
from stepwise.typesetting.markup import Block, read_blocks, split_prose, split_room
from stepwise.typesetting.programs import pandoc, script, workspace
from stepwise.typesetting.templating import environment

Element = dict[str, object]

_NO_ATTRIBUTES: list[object] = ["", [], []]
_CELL_MARGINS = 1.2  # in ems
_ROOM_LINE = 400  # in twentieths of a point
_ROOM = (
    '<w:p><w:pPr><w:pStyle w:val="Room"/><w:spacing w:after="{1}" w:line="{0}" w:lineRule="exact"/>'
    "</w:pPr></w:p>"
)
_REFERENCE_PARTS = {
    "word/styles.xml": "styles",
    "word/document.xml": "page",
    "word/footer1.xml": "footer",
    "word/_rels/document.xml.rels": "relationships",
}


def to_docx(manuscript: Manuscript) -> bytes:
    blocks = read_blocks(manuscript.markup)
    body = _Body(manuscript, blocks)
    meta = {"lang": _element("MetaString", manuscript.lang)}
    tree = {"pandoc-api-version": [1, 23], "meta": meta, "blocks": list(body.elements(blocks))}
    reference = _reference(manuscript, printed(body.attached.running))
    with workspace({**body.attached.images, "reference.docx": reference}) as folder:
        docx = pandoc(
            *("--from=json", "--to=docx", "--output=-", "--reference-doc=reference.docx"),
            *("--fail-if-warnings", "--syntax-highlighting=none"),
            f"--lua-filter={script('word.lua')}",
            source=json.dumps(tree),
            folder=folder,
        )
    return _finished(docx, document_title(blocks))


def _reference(manuscript: Manuscript, running: str) -> bytes:
    """Return the document from which pandoc takes the styles, the page and its footer."""
    templates = environment(manuscript.templates)
    return _zipped(
        {
            part: templates.get_template(f"formats/docx/{name}.jinja")
            .render(lang=manuscript.lang, running=running)
            .encode()
            for part, name in _REFERENCE_PARTS.items()
        }
    )


def _finished(docx: bytes, title: str) -> bytes:
    with ZipFile(BytesIO(docx)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for name in ("word/document.xml", "word/footnotes.xml"):
        xml = with_user_text(with_valid_equations(parts[name].decode()))
        # LibreOffice does not take a table's alignment from its style.
        parts[name] = re.sub("<w:tblW [^>]*>", r'\g<0><w:jc w:val="center"/>', xml).encode()
    # Given a title, pandoc would print it as well.
    parts["docProps/core.xml"] = parts["docProps/core.xml"].replace(
        b"<dc:title></dc:title>", f"<dc:title>{escape(title)}</dc:title>".encode()
    )
    return _zipped(parts)


def _zipped(parts: dict[str, bytes]) -> bytes:
    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


class _Body:
    def __init__(self, manuscript: Manuscript, blocks: list[Block]) -> None:
        self.attached = Attachments(manuscript, blocks, "docx")
        self._lang = manuscript.lang

    def elements(self, blocks: list[Block]) -> Iterator[Element]:
        for block, following in zip_longest(blocks, blocks[1:]):
            keeps = leads_on(block, following)
            elements = list(self._block(block, keeps))
            is_foreign = block.kind in ("list", "passage")  # whose paragraphs have no style of ours
            yield from [_div("Lead In", elements)] if keeps and is_foreign else elements

    def _block(self, block: Block, keeps: bool) -> Iterator[Element]:
        match block.kind:
            case "masthead":
                title, *details = block.entries
                yield _styled("Title", _prose(title))
                yield _styled("Subtitle", _prose("\u2002·\u2002".join(filter(None, details))))
            case "title" | "step" | "subheading":
                level, text = heading(block)
                yield _element("Header", [level, _NO_ATTRIBUTES, _prose(text)])
            case "paragraph":
                yield _styled("Lead In" if keeps else "Body Text", _prose(block.text))
            case "remark":
                yield _styled("Remark", _prose(block.text))
            case "list":
                items = [[_element("Plain", _prose(entry))] for entry in block.entries]
                yield _element("BulletList", items)
            case "table":
                yield from map(_table, latex.table(block.rows, LINE_WIDTH))
            case "display":
                for tex in displays(block.entries):
                    yield _styled(
                        "Kept Formula" if keeps else "Formula", [_math("DisplayMath", tex)]
                    )
            case "fold":
                yield _styled("Substeps", _prose(block.text))
                yield from self.elements(block.children)
            case "figure":
                yield _styled("Figure", [self._image(block)])
                yield _styled("Image Caption", _prose(self.attached.caption(block)))
            case "passage":
                yield from json.loads(self.attached.passages[block.text])
            case "room":
                yield _element(
                    "RawBlock",
                    ["openxml", _ROOM.format(*(lines * _ROOM_LINE for lines in split_room(block)))],
                )
            case "newpage":
                yield _element("Div", [["", ["newpage"], []], []])
            case _:
                raise ValueError(f"Cannot typeset a {block.kind}")

    def _image(self, figure: Block) -> Element:
        name, picture = f"figure-{figure.number}.png", self.attached.picture(figure)
        self.attached.images[name] = to_png(self.attached.svg(figure), self._lang)
        attributes = ["", [], [["width", f"{picture.size[0]}pt"]]]
        return _element("Image", [attributes, [_element("Str", printed(picture.alt))], [name, ""]])


def _element(kind: str, content: object = None) -> Element:
    return {"t": kind} if content is None else {"t": kind, "c": content}


def _styled(style: str, content: list[Element]) -> Element:
    return _div(style, [_element("Para", content)])


def _div(style: str, blocks: list[Element]) -> Element:
    return _element("Div", [["", [], [["custom-style", style]]], blocks])


def _math(kind: str, tex: str) -> Element:
    return _element("Math", [_element(kind), tex])


def _prose(text: str, room: float = LINE_WIDTH) -> list[Element]:
    content = []
    for index, part in enumerate(split_prose(text)):
        if index % 2:
            for tex in inlines(part, room):
                content += [_math("InlineMath", tex), _element("Space")]
            content.pop()
        elif part:
            content.append(_element("Str", printed(part)))
    return content


def _table(columns: list[Column]) -> Element:
    def row(index: int) -> object:
        cells = (_prose(column.cells[index], column.room(LINE_WIDTH)) for column in columns)
        spans = (_NO_ATTRIBUTES, _element("AlignDefault"), 1, 1)
        return [_NO_ATTRIBUTES, [[*spans, [_element("Plain", cell)]] for cell in cells]]

    header, *rows = map(row, range(len(columns[0].cells)))
    shapes = [
        [
            _element("AlignRight" if column.is_numeric else "AlignLeft"),
            _element("ColWidth", (column.width + _CELL_MARGINS) / LINE_WIDTH),
        ]
        for column in columns
    ]
    head, body = [_NO_ATTRIBUTES, [header]], [_NO_ATTRIBUTES, 0, [], rows]
    no_caption: list[object] = [None, []]
    return _element(
        "Table", [_NO_ATTRIBUTES, no_caption, shapes, head, [body], [_NO_ATTRIBUTES, []]]
    )
