"""Puts each matrix that is drawn over several lines of plain text on one line."""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple
from unicodedata import east_asian_width

_PIECE = re.compile(
    r"[⎡⎢⎣⎛⎜⎝][^⎛-⎦]*[⎤⎥⎦⎞⎟⎠]|[┌└╭╰⌈⌊][^┌┐└┘╭-╰⌈-⌋]*[┐┘╮╯⌉⌋]"
    r"|\[[^][;=]*\]|\((?:[^][();=]|\([^()]*\))*+\)|\|[^|;=]*\|"
    r"|(?<!\S)(?:/ [^=\\]*? \\|\\ [^=\\]*? /)(?!\S)"
)
_CORNERS = str.maketrans("┌╭⌈└╰⌊", "///\\\\\\")
_THREE = r"[-\d./]++(?: ++[-\d./]++){2}"
_BRACKETED_ONCE = re.compile(
    rf"(?m)^( ++)({_THREE}) *+\n([^(\n]*+\( *{_THREE} *\).*\n)( ++)({_THREE}) *+$"
)
_NUMPY = re.compile(r"\[\[[^=]*?\]\]")
_NOT_A_DRAWING = re.compile(r"\\[a-zA-Z]|\$|^\s*\[,?\d+,?\] +[-\d\[]\S*(?<!\])(?: |$)|\[,1\]")
_WORDS = re.compile(r"(?!lambda|ambda|mbda|bda|sqrt|qrt)[a-zA-Z]{3}|[\u3400-\u9fff]")
_ENTRY = re.compile(r"(?:[^\s,]+|,?(?<=[-+*/⨯]) (?=\S)| (?=[-+*/⨯] ))+")
_ARROW = re.compile(r"[-─]+[>→]|[→~⟶]")
_ROW_OPERATION = re.compile(r"[rR]_?[\d₁-₉]")
_DRIFT = 8  # columns by which rows may be out of line, as they are beside Chinese


class _Piece(NamedTuple):
    start: int
    end: int
    column: int
    opener: str
    entries: list[str]
    is_introduced: bool  # whether text stands before it


@dataclass
class _Stack:
    first_line: int
    pieces: list[_Piece]

    @property
    def last_line(self) -> int:
        return self.first_line + len(self.pieces) - 1

    def takes(self, piece: _Piece) -> bool:
        last = self.pieces[-1]
        if last.opener in "⎡⎢⎛⎜":
            return piece.opener in "⎢⎣⎜⎝" and abs(piece.column - last.column) <= _DRIFT
        fits = piece.opener == last.opener or last.opener + piece.opener in ("/|", "/\\", "|\\")
        is_new = piece.is_introduced and any(each.is_introduced for each in self.pieces)
        drift = 1 if len(piece.entries) == 1 else _DRIFT
        is_below = abs(piece.column - last.column) <= drift
        widths = {len(each.entries) for each in (*self.pieces, piece) if each.entries}
        return fits and is_below and not is_new and len(widths) <= 1

    def typed(self) -> str:
        rows = (", ".join(piece.entries) for piece in self.pieces if piece.entries)
        matrix = f"[{'; '.join(rows)}]"
        return f"|{matrix}|" if self.pieces[0].opener == "|" else matrix


def without_drawings(text: str) -> str:
    text = _BRACKETED_ONCE.sub(r"\1(\2)\n\3\4(\5)", text)
    masked = _NUMPY.sub(lambda found: re.sub(r"[^\n]", "x", found[0]), text).split("\n")
    stacks: list[_Stack] = []
    above: list[_Stack] = []
    for number, line in enumerate(masked):
        here = []
        for piece in () if _NOT_A_DRAWING.search(line) else _pieces(line):
            takers = (stack for stack in above if stack.takes(piece))
            stack = min(takers, key=lambda s: abs(s.pieces[-1].column - piece.column), default=None)
            if stack is None:
                stacks.append(stack := _Stack(number, []))
            else:
                above.remove(stack)
            stack.pieces.append(piece)
            here.append(stack)
        above = here[: 2 * _DRIFT]
    stacks = [stack for stack in stacks if sum(bool(p.entries) for p in stack.pieces) > 1]
    lines = text.split("\n")
    for band in _bands(stacks):
        _flatten(band, lines)
    return "\n".join(lines) if stacks else text


def _pieces(line: str) -> list[_Piece]:
    pieces, end, column = [], 0, 0
    for found in _PIECE.finditer(line):
        opener, inside = found[0][0].translate(_CORNERS), found[0][1:-1].strip()
        entries = re.split(r" {2,}", inside) if opener in "⎡⎢⎣" else _ENTRY.findall(inside)
        is_prose = _WORDS.search(inside) or (opener in "(|" and (not entries[1:] or "," in inside))
        entries = entries if inside else []
        if opener in "⎡⎢⎣⎛⎜⎝" or (not is_prose if inside else found[0][3:]):
            before = line[end : found.start()]
            column += _width(before)
            is_label = end > 0 and _ROW_OPERATION.search(before)
            is_introduced = bool(re.search(r"[^\s\[(]", before)) and not is_label
            pieces.append(_Piece(*found.span(), column, opener, entries, is_introduced))
            end, column = found.end(), column + _width(found[0])
    return pieces


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (east_asian_width(c) in "WF") - ("\u0300" <= c <= "\u036f") for c in text)


def _bands(stacks: list[_Stack]) -> list[list[_Stack]]:
    """Group the matrices that stand side by side."""
    bands: list[list[_Stack]] = []
    last_line = -1
    for stack in stacks:
        if stack.first_line > last_line:
            bands.append([])
        bands[-1].append(stack)
        last_line = max(last_line, stack.last_line)
    return bands


def _flatten(band: list[_Stack], lines: list[str]) -> None:
    """Move the band's matrices to its line of text, with any labels of its arrows."""
    placed = sorted(
        ((s.first_line + at, piece) for s in band for at, piece in enumerate(s.pieces)),
        key=lambda pair: (pair[0], pair[1].start),
    )
    words: dict[int, list[tuple[int, str]]] = {}  # each line's other text, by column
    for number, pairs in groupby(placed, key=lambda pair: pair[0]):
        line = lines[number]
        for _, piece in pairs:
            line = line[: piece.start] + "\0" * (piece.end - piece.start) + line[piece.end :]
        runs = re.finditer(r"[^\s\0]+(?: [^\s\0]+)*", line)
        words[number] = [(_width(lines[number][: run.start()]), run[0]) for run in runs]

    def weight(number: int) -> tuple[bool, int]:
        text = "".join(run for _, run in words[number] if not _ROW_OPERATION.search(run))
        return bool(re.search("[=≈]", text) or _ARROW.search(text)), len(text)

    base = max(words, key=weight)
    items = words.pop(base)
    for stack in band:
        own = stack.pieces[min(max(base - stack.first_line, 0), len(stack.pieces) - 1)]
        items.append((own.column, stack.typed()))
    for number, runs_of_line in words.items():
        labels = [(at, f"{run},") for at, run in runs_of_line if _ROW_OPERATION.search(run)]
        items += labels
        lines[number] = "" if labels else "  ".join(run for _, run in runs_of_line).strip("() ")
    lines[base] = " " * min(items)[0] + " ".join(_apart(text) for _, text in sorted(items))


def _apart(text: str) -> str:
    """Return the text, with a wide space before it if it begins a statement of its own."""
    return f" {text}" if re.match(r"[^-+*/=≈(\[|][^=≈]*[=≈]", text) else text
