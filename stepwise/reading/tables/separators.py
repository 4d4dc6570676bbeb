"""Decimal and thousands separators, settled for a whole table at once."""

import re
from functools import lru_cache
from itertools import zip_longest

from stepwise.core.errors import InputError
from stepwise.reading.tables.grids import Grid, Row
from stepwise.syntax.tokens import plain

_GROUPING = " '\u00a0\u202f\u2009"
_MARKS = {"point": ".,", "comma": ",."}  # for decimals, and for thousands
_SPELLING = r"[-+]?(?:\d*|[1-9]\d{0,2}(?:[%s]\d{3})+)(?:[%s]\d+)?(?:[eE][-+]?\d+)?\s?%%?"


def with_decimal_points(grid: Grid, decimal: str | None) -> Grid:
    """Return the grid with numbers such as 1,5 and 1,234.5 rewritten as 1.5 and 1234.5."""
    if grid.delimiter == "," and _is_one_column(grid.rows, decimal):
        grid = Grid([Row(row.number, [",".join(row.cells)]) for row in grid.rows], ";")
    separated = re.compile(rf"[,{_GROUPING}’](?<=\d.)\d")
    is_plain = decimal != "comma" and not any(
        separated.search("\n".join(r.cells)) for r in grid.rows
    )
    spellings = {n: re.compile(_SPELLING % (m[1] + _GROUPING, m[0])) for n, m in _MARKS.items()}

    @lru_cache(maxsize=1 << 16)  # real data repeats its values
    def readings(cell: str) -> tuple[str, ...]:
        return tuple(name for name, spelling in spellings.items() if spelling.fullmatch(cell))

    first: dict[tuple[str, ...], tuple[int, str]] = {}  # the first cell with just these readings
    for row in grid.rows:
        marked = (cell for cell in row.cells if "," in cell or "." in cell or "．" in cell)
        for cell in map(plain, marked):
            first.setdefault(readings(cell), (row.number, cell))
        if is_plain and (decimal or ("point",) in first or not grid.delimiter):
            return grid
    shown = {name: first[name,] for name in _MARKS if (name,) in first}
    if len(stated := {*shown, decimal} - {None}) > 1:
        raise InputError(
            "Row %(rows)s: the decimal marks disagree with each other or with --decimal. "
            "Use one mark throughout.",
            rows="; ".join(f'{row}, "{cell}"' for row, cell in shown.values()),
        )
    if (either := first.get((*_MARKS,))) and not stated and (not is_plain or _may_group(grid)):
        raise InputError(
            'In row %(row)s, "%(text)s" may have decimals or thousands. '
            "%(point)s: --decimal point; %(comma)s: --decimal comma.",
            row=either[0],
            text=either[1],
            point=either[1].replace(",", ""),
            comma=either[1].replace(".", "").replace(",", "."),
        )
    name = "comma" if "comma" in stated else "point"
    change = str.maketrans(_MARKS[name][0], ".", _MARKS[name][1] + _GROUPING)
    rewritten = lru_cache(maxsize=1 << 16)(
        lambda cell: plain(cell).translate(change) if name in readings(plain(cell)) else cell
    )
    rows = (Row(row.number, list(map(rewritten, row.cells))) for row in grid.rows)
    return grid if is_plain else grid._replace(rows=list(rows))


def _is_one_column(rows: list[Row], decimal: str | None) -> bool:
    """Return whether lines such as 1,5 are decimals, and not pairs of whole numbers."""
    is_headed = len(rows[0].cells) == 1 and rows[0].cells[0][:1].isalpha()
    lines = (";".join(row.cells) for row in rows[is_headed:])
    if decimal == "point" or not all(re.fullmatch(r"-?\d+(;\d+)?", line) for line in lines):
        return False
    text = "\n".join(",".join(row.cells) for row in rows[is_headed:])
    if decimal or re.search(r"-0,|,0\d", text) or (is_headed and re.search(r"(?m)^-?\d+$", text)):
        return True
    if is_headed and rows[1:]:
        raise InputError(
            'Row %(row)s, "%(text)s", has one heading, and may be a decimal or two numbers. '
            "A decimal: --decimal comma; two numbers: --decimal point.",
            row=rows[1].number,
            text=text.partition("\n")[0],
        )
    return False


def _may_group(grid: Grid) -> bool:
    """Return whether points that all have three digits after them may well mark thousands.

    Semicolons go with decimal commas. Beside a whole number, 1.200 has needless zeros as a decimal,
    and beside 950 it is out of scale.
    """
    columns = map("\n".join, zip_longest(*(row.cells for row in grid.rows), fillvalue=""))
    mixed = (column for column in columns if "." in column and re.search(r"(?m)^\d{1,3}$", column))
    return grid.delimiter == ";" or any(re.search(r"(?m)^\d{3}$|\.\d\d0$", c) for c in mixed)
