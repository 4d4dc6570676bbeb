"""Read the markup into blocks."""

import re
from collections.abc import Callable, Iterator
from unicodedata import east_asian_width

# The punctuation that a line of prose may not start with, and may not end with.
NEVER_FIRST = "，。、；：！？）」』》〉】”’…—％,.;:!?)]%"
NEVER_LAST = "（「『《〈【“‘(["

_CELL = re.compile(r"((?:\$[^$]*\$|[^|])*)\|")
_HEADINGS = {"#": "title", "##": "step", "##*": "step", "###": "subheading"}
_CONTINUED = ("paragraph", "remark", "list")
_COMMANDS = ("!figure", "!passage", "!room", "!newpage", "!masthead")
_DIRECTIONS = ("!keep", "!release", "!depth", "!running")  # which only say how later blocks are set
_MASTHEAD_CELLS = 4
_KEPT_ROOM = 14


class Block:
    """`kind` names the layout macro that sets the block.

    `entries` holds the items of a list, the formulas of displays that follow one another, or a
    masthead's title, course, author and date. `text` is the attachment's name in a figure or a
    passage. `number` counts steps and figures, and the lines of a room. `keeps` ties a block to the
    next on one page, `depth` lowers a heading, and `running` starts a new head for the pages.
    """

    def __init__(self, kind: str, text: str = "") -> None:
        self.kind = kind
        self.text = text
        self.number = 0
        self.is_in_step = False
        self.keeps, self.depth, self.running = False, 0, ""
        self.entries: list[str] = []
        self.rows: list[list[str]] = []
        self.children: list[Block] = []


def read_blocks(markup: str) -> list[Block]:
    blocks = _directed(_blocks(map(str.strip, markup.split("\n")), is_folded=False))
    _number_steps(blocks, is_in_step=False)
    for number, figure in enumerate(of_kind("figure", blocks), 1):
        figure.number = number
    return blocks


def of_kind(kind: str, blocks: list[Block]) -> Iterator[Block]:
    """Yield the blocks of this kind in reading order, including those inside folds."""
    for block in blocks:
        if block.kind == kind:
            yield block
        if block.children:
            yield from of_kind(kind, block.children)


def level_of(heading: Block) -> int:
    """Return the level of a heading, from 1 to 6."""
    return min(("title", "step", "subheading").index(heading.kind) + 1 + heading.depth, 6)


def split_room(room: Block) -> tuple[int, int]:
    """Return the lines that stay with what is asked, and those that a page's end may cut off."""
    return min(room.number, _KEPT_ROOM), max(room.number - _KEPT_ROOM, 0)


def split_prose(text: str) -> list[str]:
    """Return plain text at the even indices, and inline formulas at the odd ones."""
    parts = text.split("$")
    if len(parts) % 2 == 0:
        raise ValueError(f"An inline formula is not closed in: {text}")
    return parts


def map_prose(text: str, plain: Callable[[str], str], formula: Callable[[str], str]) -> str:
    """Convert the plain text and the inline formulas, each with its own function."""
    parts = enumerate(split_prose(text))
    return "".join([formula(part) if index % 2 else plain(part) for index, part in parts])


def curled(text: str) -> str:
    return re.sub(r'"([^"]*)"', r"“\1”", text) if '"' in text else text


def _blocks(lines: Iterator[str], is_folded: bool) -> list[Block]:
    blocks: list[Block] = []
    open_kind = ""
    for line in lines:
        mark, _, rest = line.partition(" ")
        rest = rest.lstrip()
        last = blocks[-1] if open_kind else None
        if not line:
            open_kind = ""
            continue
        if line == ":::":
            if not is_folded:
                raise ValueError("A ::: closes nothing")
            return blocks
        # A line that continues an inline formula may begin with - or |.
        if last and open_kind in _CONTINUED and (last.entries or [last.text])[-1].count("$") % 2:
            _extend(last, line)
        elif line.startswith("$$"):
            if not blocks or blocks[-1].kind != "display":
                blocks.append(Block("display"))
            blocks[-1].entries.append(_formula(line[2:], lines))
        elif mark in _HEADINGS:
            blocks.append(Block(_HEADINGS[mark], rest))
            blocks[-1].number = mark == "##"
        elif mark == ":::":
            blocks.append(Block("fold", rest))
            blocks[-1].children = _blocks(lines, is_folded=True)
        elif mark in _COMMANDS or mark in _DIRECTIONS:
            blocks.append(_command(mark[1:], rest))
        elif mark == ">":
            blocks.append(Block("remark", rest))
        elif mark == "-":
            if open_kind != "list":
                blocks.append(Block("list"))
            blocks[-1].entries.append(rest)
        elif line.startswith("|"):
            if open_kind != "table":
                blocks.append(Block("table"))
            _add_row(blocks[-1].rows, line)
        elif last and open_kind in _CONTINUED:
            _extend(last, line)
        else:
            blocks.append(Block("paragraph", line))
        open_kind = blocks[-1].kind
    if is_folded:
        raise ValueError("A ::: is not closed")
    return blocks


def _directed(blocks: list[Block]) -> list[Block]:
    """Return the blocks with the directions applied, and with no break that leaves a page empty."""
    printed: list[Block] = []
    keeps, depth, running = False, 0, ""
    for block in blocks:
        match block.kind:
            case "keep":
                keeps = True
            case "release":
                keeps = printed[-1].keeps = False
            case "depth":
                depth = int(block.text)
            case "running":
                running = block.text
            case "newpage" if not printed or printed[-1].kind == "newpage":
                pass
            case _:
                block.keeps, block.depth, block.running, running = keeps, depth, running, ""
                printed.append(block)
    return printed[:-1] if printed and printed[-1].kind == "newpage" else printed


def _command(kind: str, argument: str) -> Block:
    block = Block(kind, argument)
    if kind == "room":
        block.number = int(argument)
    elif kind == "masthead":
        cells = [cell.strip() for cell in _CELL.findall(argument + "|")]
        if len(cells) > _MASTHEAD_CELLS:
            raise ValueError(f"Cannot typeset the masthead {argument}")
        block.entries = cells + [""] * (_MASTHEAD_CELLS - len(cells))
        block.text = cells[0]
    return block


def _extend(block: Block, line: str) -> None:
    if block.entries:
        block.entries[-1] = _joined(block.entries[-1], line)
    else:
        block.text = _joined(block.text, line)


def _joined(before: str, after: str) -> str:
    """Join two lines with a space, except between Chinese words or beside Chinese punctuation."""
    ends = before[-1:] + after[0]
    wide = [character for character in ends if east_asian_width(character) in "WF"]
    is_close = len(wide) == len(ends) or not all(map(str.isalnum, wide))
    return before + ("" if is_close else " ") + after


def _formula(first: str, lines: Iterator[str]) -> str:
    formula = first
    while "$$" not in formula:
        if (line := next(lines, None)) is None:
            raise ValueError(f"A display is not closed: {first}")
        formula += " " + line
    formula, _, rest = formula.partition("$$")
    if rest:
        raise ValueError(f"Text follows a display on its line: {rest}")
    return formula


def _add_row(rows: list[list[str]], line: str) -> None:
    rows.append([cell.strip() for cell in _CELL.findall(line[1:])])
    if not line.endswith("|") or len(rows[-1]) != len(rows[0]):
        raise ValueError(f"A table row does not match its header: {line}")


def _number_steps(blocks: list[Block], is_in_step: bool) -> None:
    """Number the steps, from 1 under each title, and tell each block whether one holds it."""
    count = 0
    for block in blocks:
        if block.kind in ("title", "masthead"):
            count, is_in_step = 0, False
        elif block.kind == "step":
            is_in_step = True
            if block.number:
                count += 1
                block.number = count
        elif block.kind == "passage":
            is_in_step = False
        block.is_in_step = is_in_step
        if block.children:
            _number_steps(block.children, is_in_step)
