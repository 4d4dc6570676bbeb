"""Matrices as programs print them, rewritten as they would be typed."""

import re

from stepwise.core.errors import InputError
from stepwise.core.places import excerpt
from stepwise.reading.cells import is_number
from stepwise.syntax.tokens import SUPERSCRIPTS

_BOX_ROW = r"([⎡⎢⎣⎛⎜⎝])([^⎡⎢⎣⎤⎥⎦⎛⎜⎝⎞⎟⎠]*)[⎤⎥⎦⎞⎟⎠]"
_MATLAB_HEADING = r"Columns? \d+(?: (?:through|to|and) \d+)?:?"
_MATLAB_BLOCKS = rf"(?m)(?:^ *{_MATLAB_HEADING} *\n+(?:[-+\d./e ]*\d *(?:\n|\Z))+\n*)+"
_MATLAB_SIZE = (
    r"(?<==)(\s*+)(\d{1,9})[×x](\d{1,9})(?: [a-z0-9]+){0,3} *+"
    r"(\n++(?: *(?:1\.0e|10\^?)([-+⁻]?[\d⁰¹²³⁴-⁹]+) *[*×] *\n+)?)((?:[-+\d./e \t]*\d *(?:\n|\Z))+)"
)
_R_HEADING = r"\[,\d+\](?: +\[,(?!1\])\d+\])* *\n"
_R_BLOCKS = rf"(?=\[,1\])(?: *{_R_HEADING}(?: *\[\d+,\] .*(?:\n|\Z))+)+"
_R_VECTOR = r"(?m)(?:^|(?<==)) {0,9}\[1\] +-?\d.*(?:\n *\[\d+\] .*)*"
_CONSOLE = (
    r"(?m)^(?:Out\[\d+\]:|(?:(?:octave:\d+|julia)?>{1,3}(?: .*)?|In \[\d+\]:.*| *```\w* *"
    r"|\[\d+ rows x \d+ columns\]|# A tibble: .*|(?: +<[a-z]{3,5}>)+ *"
    r"|(?:\w+ =\s++)?\d+[×x]\d+ (?:table|Matrix\{.*\}:) *)$)"
)
_KNITTED = r"(?m)^#[#>] ?"
_OMISSION = (
    r"(?m)^ *\.\.\.?,?(?: |$)|(?<=[\d.,] ) {0,40}(?:\.\.\.|…),? +[-\d]|[⋮⋯⋱]"
    r"|\[ reached .{0,30}max|\d more (?:rows?|variables?)\b"
)


def retyped(text: str) -> str:
    """Rewrite tall brackets, MATLAB's blocks and R's indices, keeping the line numbers."""
    if "⎡" in text or "⎛" in text:
        text = _without_tall_brackets(text)
    if "Column" in text:
        text = re.sub(_MATLAB_BLOCKS, lambda found: _joined(found[0], _MATLAB_HEADING), text)
    if "×" in text or "x" in text:
        text = re.sub(_MATLAB_SIZE, _without_size, text)
    if "[,1]" in text:
        text = re.sub(
            _R_BLOCKS, lambda found: _joined(re.sub(r"\[\d+,\]", "", found[0]), _R_HEADING), text
        )
    if "[1] " in text:
        text = re.sub(
            _R_VECTOR,
            lambda found: re.sub(r"\n? *\[\d+\]", "", found[0]) + "\n" * found[0].count("\n"),
            text,
        )
    return text


def uncoloured(text: str) -> str:
    return re.sub(r"\x1b\[[0-9;]*[mK]", "", text) if "\x1b" in text else text


def check_unabridged(text: str) -> None:
    has_sign = any(sign in text for sign in ("..", "reached", " more ", *"…⋮⋯⋱"))
    if has_sign and (omission := re.search(_OMISSION, text)):
        line = text.split("\n")[text.count("\n", 0, omission.start())]
        raise InputError(
            'The output is abridged: entries are left out at "%(text)s". Print all of it, or save '
            "it as a CSV file.",
            text=excerpt(line.strip()),
        )


def _without_tall_brackets(text: str) -> str:
    """Rewrite each matrix in tall brackets as [a b; c d], on the line with text beside it."""
    lines: list[list[str | list[str]]] = []  # text, and the rows of the matrices that stand there
    unfinished: list[list[str]] = []
    # By a matrix's id: whether text stands beside it, and the line that it moves to.
    homes: dict[int, tuple[bool, int]] = {}
    for number, line in enumerate(text.split("\n")):
        first, *pieces = re.split(_BOX_ROW, line)
        has_text = bool("".join([first, *pieces[2::3]]).partition("#")[0].strip(" \t\r.,;"))
        above, unfinished = unfinished[::-1], []
        if len(above) != sum(bracket not in "⎡⎛" for bracket in pieces[::3]):
            return text  # a row is missing, so the brackets stay to be refused
        lines.append([first])
        for bracket, row, after in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
            rows = [] if bracket in "⎡⎛" else above.pop()
            rows.append(row.strip())
            if bracket not in "⎣⎝":
                unfinished.append(rows)
            if id(rows) not in homes or has_text > homes[id(rows)][0]:
                homes[id(rows)] = has_text, number
            lines[-1] += [rows, after]
    if unfinished:
        return text

    def typed(piece: str | list[str], number: int) -> str:
        if isinstance(piece, str):
            return piece
        return f"[{'; '.join(piece)}]" if homes[id(piece)][1] == number else ""

    return "\n".join("".join(typed(piece, at) for piece in line) for at, line in enumerate(lines))


def _without_size(found: re.Match[str]) -> str:
    """Remove a Live Script's size heading, as in X = 2×3, if a matrix of that size follows."""
    above, height, width, between, exponent, rows = found.groups()
    widths = [len(row.split()) for row in rows.splitlines()]
    if (len(widths), {*widths}) != (int(height), {int(width)}):
        return found[0]
    factor = f" 1e{exponent.translate(SUPERSCRIPTS)} *" if exponent else ""
    return above + factor + "\n" * between.count("\n") + rows


def _joined(printed: str, heading: str) -> str:
    """Join blocks of columns side by side, keeping the number of lines."""
    blocks = [block.strip().split("\n") for block in re.split(heading, printed)[1:]]
    if len(set(map(len, blocks))) > 1:
        return printed
    rows = ["  ".join(map(str.strip, parts)) for parts in zip(*blocks, strict=True)]
    return "\n".join(rows) + "\n" * (printed.count("\n") - len(rows) + 1)


def without_prompts(text: str) -> str:
    """Remove pasted prompts and code fences, and the lines with a frame's size and types."""
    if "\n" not in text.strip() and "]:" not in text:
        return text
    text = re.sub(_CONSOLE, lambda found: "\n" * found[0].count("\n"), text)
    is_knitted = not re.search(r"(?m)^(?!#[#>]|$)", text)  # R Markdown comments out its output
    return re.sub(_KNITTED, "", text) if is_knitted else text


def frame_with_tabs(text: str) -> str | None:
    """Return a data frame printed by R or pandas as tab-separated text, or None."""
    if "\t" in text or " " not in text:
        return None
    lines = [line.rstrip(" \\") for line in text.split("\n") if line.strip()]
    if len(lines) < 2 or any(sign in lines[1].replace(",]", "") for sign in ",;|"):
        return None
    if len(lines) > 2 and len(lines[1].split()) == 1 < len(lines[2].split()):
        lines = [line for line in lines if line != lines[1] or is_number(line)]  # the index's name
    index = [line.split(maxsplit=1)[:1] for line in lines]
    # A block ends where the first row's name comes again, under an indented heading.
    starts = (at for at in range(2, len(lines) - 1) if lines[at].startswith("  "))
    height = next((at for at in starts if index[at + 1] == index[1]), len(lines))
    if height == len(lines) > 1 and len(lines[0]) != len(lines[1]) and index[:2] != [["0"]] * 2:
        return None  # names end where their columns do, so this may be a title
    table = [[""], *index[1:height]]
    for start in range(0, len(lines), height):
        cells = _frame_cells(lines[start : start + height])
        if cells is None or index[start + 1 : start + height] != index[1:height]:
            return None
        table = [row + more for row, more in zip(table, cells, strict=True)]
    return "\n".join(map("\t".join, table))


def _frame_cells(block: list[str]) -> list[list[str]] | None:
    """Split a block into cells, without the index. Two spaces separate names that hold one."""
    width = min((len(line.split()) for line in block[1:]), default=0) - 1
    is_indented = block[0].startswith("  ") and not block[-1].startswith("  ")
    is_numbered = width > 0 and block[0].split()[:1] == block[1].split()[:1] == ["0"]
    if width < 1 or not (is_indented or is_numbered):
        return None
    cells = []
    for at, line in enumerate(block):
        splits = (line.split(), re.split(" {2,}", line.strip()))
        fitting = [split[-width:] for split in splits if len(split) == width + bool(at)]
        if not fitting:
            return None
        cells.append(fitting[0])
    return cells
