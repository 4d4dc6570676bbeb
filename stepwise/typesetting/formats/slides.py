"""Divide blocks among slides by their estimated heights. Lengths are in ems."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from math import ceil
from typing import NamedTuple, Protocol

from stepwise.typesetting.formats import latex
from stepwise.typesetting.formats.tables import Column
from stepwise.typesetting.formulas.breaking import IN_EMS, Line
from stepwise.typesetting.formulas.nodes import spell
from stepwise.typesetting.formulas.parser import parse_run
from stepwise.typesetting.formulas.tex_height import ARRAY_STRETCH, LINE, PLAIN_STRETCH, height
from stepwise.typesetting.formulas.tex_width import text_width
from stepwise.typesetting.markup import Block, split_prose
from stepwise.typesetting.passages import BLOCK_BREAK

WIDTH, HEIGHT = 40.0, 21.0
TALLEST = 17.5  # of one formula or figure, which leaves room for the words that go with it
_SQUEEZED = 22.0  # the height allowed to save a last slide, since the estimates run high
_GAP = 0.7
_INTRODUCED = ("display", "table", "list")
_SECTIONS = ("masthead", "title", "heading")
_HEADING_HEIGHT = 2.7
_PROSE_SCALE = 0.92  # widths are estimated on the wide side, which adds up over a paragraph


class HasPassages(Protocol):
    passages: dict[str, str]  # as LaTeX, by name


class Piece(NamedTuple):
    """A unit that is never split: a paragraph or a formula, or an entry or row of a `whole`."""

    block: Block
    whole: object
    content: object
    height: float
    overhead: float = _GAP  # what the whole takes besides its pieces, on each slide


class Part(NamedTuple):
    """The pieces of one whole that share a slide. `moment` is the overlay that reveals them."""

    block: Block
    whole: object
    contents: list[object]
    moment: int


class Slide(NamedTuple):
    heading: Block | None
    is_continued: bool
    parts: list[Part]


def paginate(blocks: list[Block], attached: HasPassages) -> list[Slide]:
    sheets: list[tuple[Block | None, list[Piece]]] = []
    section = heading = None
    for opener, held in _sections(_flattened(blocks, attached)):
        if opener.kind in _SECTIONS:
            section = heading = opener
        elif opener.kind != "newpage":
            heading = opener if opener.kind == "step" else section or heading
        pieces = [piece for block in held for piece in _pieces(block)]
        pages = _pages(pieces)
        if opener.kind == "masthead" or (opener is heading and not pages):
            sheets.append((opener, []))
        elif sheets and (shared := _appended(sheets[-1][1], opener, pieces, len(pages))):
            sheets[-1], pages = (sheets[-1][0], shared[0]), shared[1:]
        sheets += ((heading, page) for page in pages)
    slides = []
    shown: set[Block | None] = set()
    for heading, page in sheets:
        slides.append(Slide(heading, heading in shown, _parts(page)))
        shown.update([heading], (piece.block for piece in page))
    return slides


def _appended(
    page: list[Piece], opener: Block, pieces: list[Piece], alone: int
) -> list[list[Piece]]:
    """Return `page` and any further pages with the section added, or [] if it should start afresh.

    After another step, a step must fit on the same page. After the lecturer's own text, a step or
    an example goes on if that adds fewer pages than the `alone` that it would need by itself.
    """
    follows_passage = all(piece.block.kind == "passage" for piece in page)
    if not page or opener.kind not in (("step", "title") if follows_passage else ("step",)):
        return []
    pages = _pages([Piece(opener, opener, None, _HEADING_HEIGHT), *pieces], page)
    return pages if len(pages) <= (alone if follows_passage else 1) else []


def _flattened(blocks: list[Block], attached: HasPassages) -> Iterator[Block]:
    for block in blocks:
        if block.kind == "passage":
            yield from _passage_blocks(attached.passages[block.text])
        elif block.kind != "room":
            yield block
            yield from _flattened(block.children, attached)


def _passage_blocks(source: str) -> Iterator[Block]:
    """Split a converted passage into blocks, whose `text` is LaTeX."""
    for text in filter(None, source.split(BLOCK_BREAK)):
        if heading := re.fullmatch(r"\\(?:sub)*section\*\{(.*)\}", text, re.DOTALL):
            yield Block("heading", heading[1])
        else:
            yield Block("newpage" if text == r"\newpage" else "passage", text)


def _sections(blocks: Iterable[Block]) -> list[tuple[Block, list[Block]]]:
    """Pair each block that starts a slide with those after it. A passage or figure ends a step."""
    sections: list[tuple[Block, list[Block]]] = [(Block("newpage"), [])]
    is_in_step = False
    for block in blocks:
        if block.kind in (*_SECTIONS, "step", "newpage"):
            sections.append((block, []))
        elif block.kind in ("passage", "figure") and is_in_step:
            sections.append((block, [block]))
        else:
            sections[-1][1].append(block)
        is_in_step = block.is_in_step
    return sections


def _pages(pieces: list[Piece], begun: list[Piece] | None = None) -> list[list[Piece]]:
    """Fill pages with the pieces. A whole is split only if it would not fit a slide of its own."""
    pages = [list(begun)] if begun else []
    sizes = [len(page) for page in pages]
    for group in _kept_together(pieces):
        fits_whole = _height(group) <= HEIGHT
        for chunk in [group] if fits_whole else _kept_together(group, wholes=False):
            if pages and _height(pages[-1] + chunk) <= HEIGHT:
                pages[-1] += chunk
            else:
                pages.append(chunk)
            sizes.append(len(chunk))
    # A last few lines are not left alone on their slide.
    if len(pages) > 1 and _can_be_squeezed(pages[-2] + pages[-1]):
        pages[-2:] = [pages[-2] + pages[-1]]
    elif len(pages) > 1 and len(pages[-1]) == sizes[-1] and _height(pages[-1]) < HEIGHT / 3:
        kept, moved = pages[-2][: -sizes[-2]], pages[-2][-sizes[-2] :] + pages[-1]
        if kept and _height(moved) <= HEIGHT:
            pages[-2:] = [kept, moved]
    return pages


def _can_be_squeezed(pieces: list[Piece]) -> bool:
    """Whether the pieces may share a slide. A table's estimate, unlike others, leaves no slack."""
    has_table = any(piece.block.kind == "table" for piece in pieces)
    return _height(pieces) <= (HEIGHT if has_table else _SQUEEZED)


def _kept_together(pieces: list[Piece], wholes: bool = True) -> list[list[Piece]]:
    groups: list[list[Piece]] = []
    for piece in pieces:
        last = groups[-1][-1] if groups else None
        is_same = wholes and last and last.whole is piece.whole
        is_led = last and _leads(last.block, piece.block)
        if is_same or (is_led and _height([*groups[-1], piece]) <= HEIGHT):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return groups


def _leads(block: Block, following: Block) -> bool:
    """Whether a block would be stranded without the one that follows it."""
    is_introduction = block.kind in ("paragraph", "remark") and following.kind in _INTRODUCED
    return is_introduction or block.kind in ("title", "step", "subheading", "fold")


def _height(pieces: list[Piece]) -> float:
    overheads = {id(piece.whole): piece.overhead for piece in pieces}
    return sum(piece.height for piece in pieces) + sum(overheads.values())


def _parts(page: list[Piece]) -> list[Part]:
    parts: list[Part] = []
    for _, group in groupby(page, lambda piece: id(piece.whole)):
        pieces = list(group)
        block = pieces[0].block
        moment = parts[-1].moment + (not _leads(parts[-1].block, block)) if parts else 1
        parts.append(Part(block, pieces[0].whole, [piece.content for piece in pieces], moment))
    return parts


def _pieces(block: Block) -> Iterator[Piece]:
    if block.kind == "display":
        for stack in (each for formula in block.entries for each in _stacks(formula)):
            yield Piece(block, stack, stack, min(_stack_height(stack), TALLEST), _GAP - 0.4)
    elif block.kind == "table":
        for columns in latex.table(block.rows, WIDTH):
            header, *rows = (_row_height(columns, index) for index in range(len(block.rows)))
            for index, tall in enumerate(rows, 1):
                yield Piece(block, columns, index, tall, header + 1.3 + _GAP)
    elif block.kind == "list":
        for entry in block.entries:
            yield Piece(block, block, entry, _prose_height(entry, WIDTH - 2) + 0.3)
    elif block.kind == "figure":
        yield Piece(block, block, None, HEIGHT - _GAP)
    elif block.kind == "passage":
        yield Piece(block, block, None, _source_height(block.text))
    else:
        yield Piece(block, block, None, _prose_height(block.text, WIDTH - 1))


def _stacks(formula: str) -> list[list[Line]]:
    """Break a formula into lines. It is shrunk to fit one slide, so a tall one gets wider lines."""
    for shrinking in count(1, 0.15):
        stacks = IN_EMS.displays([formula], WIDTH * shrinking)
        if max(map(_stack_height, stacks), default=0) <= TALLEST * shrinking:
            break
    return stacks


def _stack_height(stack: list[Line]) -> float:
    runs = [line.head + line.body for line in stack]
    stretch = ARRAY_STRETCH if any(r"\frac" in spell(run) for run in runs) else PLAIN_STRETCH
    return sum(max(height(run, stretch=stretch), LINE) + 0.4 for run in runs)


def _row_height(columns: list[Column], index: int) -> float:
    tallest = max(_prose_height(column.cells[index], column.room(WIDTH)) for column in columns)
    return tallest + LINE * (ARRAY_STRETCH - 1)


def _prose_height(text: str, room: float) -> float:
    lines = max(1, ceil(_PROSE_SCALE * latex.prose_width(text) / room))
    formulas = [parse_run(formula) for formula in split_prose(text)[1::2]]
    excess = sorted((max(0, height(run, False) - LINE) for run in formulas), reverse=True)
    return lines * LINE + sum(excess[:lines])


def _source_height(source: str) -> float:
    """Estimate the height of a lecturer's LaTeX. The slide shrinks if the estimate is too low."""
    if r"\includegraphics" in source:
        return TALLEST
    breaks = source.count("\\\\") + source.count(r"\item") + 2.5 * source.count(r"\[")
    return LINE * (ceil(_PROSE_SCALE * text_width(source) / WIDTH) + breaks)
