"""Set a manuscript as PDF. The functions that the source calls are in templates/formats/pdf."""

from collections.abc import Iterator
from itertools import starmap, zip_longest
from typing import cast

from stepwise.typesetting.attachments import Attachments
from stepwise.typesetting.formats import latex, typst_math
from stepwise.typesetting.formats.paged import (
    ROWS_KEPT_TOGETHER,
    document_title,
    heading,
    height,
    leads_on,
    printed,
)
from stepwise.typesetting.formats.typst_compiler import PASSAGE_START, compile_pdf
from stepwise.typesetting.formats.typst_math import string
from stepwise.typesetting.formulas.breaking import IN_EMS, Line, inline_on_page
from stepwise.typesetting.manuscript import Manuscript, Passage
from stepwise.typesetting.markup import Block, map_prose, of_kind, read_blocks, split_room
from stepwise.typesetting.templating import environment

_LINE_WIDTH = 47.8  # in ems


def to_pdf(manuscript: Manuscript) -> bytes:
    blocks = read_blocks(manuscript.markup)
    body = _Body(manuscript, blocks)
    template = environment(manuscript.templates).get_template("formats/pdf/document.jinja")
    source = template.render(
        body=body.written(blocks),
        title=string(document_title(blocks)),
        lang=manuscript.lang,
        has_masthead=any(of_kind("masthead", blocks)),
    )
    return compile_pdf(source, body.attached.images, manuscript.lang)


class _Body:
    def __init__(self, manuscript: Manuscript, blocks: list[Block]) -> None:
        self.attached = Attachments(manuscript, blocks, "pdf")
        self._attachments = manuscript.attachments

    def written(self, blocks: list[Block]) -> str:
        return "\n\n".join(starmap(self._placed, zip_longest(blocks, blocks[1:])))

    def _placed(self, block: Block, following: Block | None) -> str:
        source = self._block(block)
        if leads_on(block, following) and block.kind not in ("title", "step", "subheading"):
            source = f"#lead-in[\n{source}\n]"
        head = f"#set page(header: running({_prose(block.running)}))\n" if block.running else ""
        return head + source

    def _block(self, block: Block) -> str:
        match block.kind:
            case "masthead":
                cells = (_prose(cell) if cell else "none" for cell in block.entries)
                return f"#masthead({', '.join(cells)})"
            case "title" | "step" | "subheading":
                level, text = heading(block)
                return f"#heading(level: {level}, {_prose(text, _LINE_WIDTH / 1.5)})"
            case "paragraph" | "remark":
                return f"#{'remark' if block.kind == 'remark' else 'par'}({_prose(block.text)})"
            case "list":
                return f"#list({', '.join(map(_prose, block.entries))})"
            case "table":
                return "\n".join(_tables(block.rows))
            case "display":
                return "\n".join(map(_display, IN_EMS.compact_displays(block.entries, _LINE_WIDTH)))
            case "fold":
                return f"#fold-title({_prose(block.text)})\n\n{self.written(block.children)}"
            case "figure":
                name = f"figure-{block.number}.svg"
                self.attached.images[name] = self.attached.svg(block).encode()
                alt = string(printed(self.attached.picture(block).alt))
                return f"#picture({string(name)}, {alt}, {_prose(self.attached.caption(block))})"
            case "passage":
                line = cast(Passage, self._attachments[block.text]).line
                return f"{PASSAGE_START}{line}\n#passage[\n{self.attached.passages[block.text]}\n]"
            case "room":
                return f"#room{split_room(block)}"
            case "newpage":
                return "#pagebreak(weak: true)"
        raise ValueError(f"Cannot typeset a {block.kind}")


def _prose(text: str, room: float = _LINE_WIDTH) -> str:
    def inline(formula: str) -> str:
        return " ".join(f"${typst_math.spell(piece)}$" for piece in inline_on_page(formula, room))

    return f"[{map_prose(text, _plain, inline)}]"


def _plain(text: str) -> str:
    return f"#{string(printed(text))};" if text else ""


def _display(stack: list[Line]) -> str:
    lines = (f"{typst_math.spell(head)} & {typst_math.spell(body)}" for head, body in stack)
    formula = "$ " + " \\\n  ".join(lines) + " $"
    return f"#long({formula})" if sum(map(height, stack)) > ROWS_KEPT_TOGETHER else formula


def _tables(rows: list[list[str]]) -> Iterator[str]:
    for columns in latex.table(rows, _LINE_WIDTH):
        widths = "".join(f"{c.width:.1f}em, " if c.is_wrapped else "auto, " for c in columns)
        sides = "".join("right, " if c.is_numeric else "left, " for c in columns)
        cells = (
            _prose(column.cells[row], column.room(_LINE_WIDTH))
            for row in range(len(rows))
            for column in columns
        )
        yield f"#ruled(({widths}), ({sides}), {', '.join(cells)})"
