"""Decimal commas and thousands separators, settled for a whole table at once."""

import re
from functools import lru_cache

from stepwise.errors import InputError
from stepwise.reading.grids import Row
from stepwise.reading.tokens import plain

_GROUPING = " '\u00a0\u202f\u2009"


def _spelling(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"[0-9]*|[1-9][0-9]{{0,2}}(?:[{thousands}{_GROUPING}][0-9]{{3}})+"
    return re.compile(rf"[-+]?(?:{whole})(?:[{decimal}][0-9]+)?(?:[eE][-+]?[0-9]+)?\s?%?")


def with_decimal_points(rows: list[Row]) -> list[Row]:
    """`rows`, with numbers such as 1,5 and 1,234.5 rewritten as 1.5 and 1234.5."""
    separated = re.compile(rf"[,{_GROUPING}’](?<=\d.)\d")
    if not any(separated.search("\n".join(row.cells)) for row in rows):
        return rows
    with_point, with_comma = _spelling(".", ","), _spelling(",", ".")
    remembered = lru_cache(maxsize=1 << 16)  # real data repeats its values

    @remembered
    def fitting(cell: str) -> tuple[bool, bool]:
        if "," not in cell and "." not in cell:
            return False, False
        return bool(with_point.fullmatch(cell)), bool(with_comma.fullmatch(cell))

    # The first cell that fits the point alone, the comma alone, or both with different values.
    first: dict[tuple[bool, bool], tuple[int, str]] = {}
    for row in rows:
        for cell in map(plain, row.cells):
            if (fits := fitting(cell)) not in first:
                first[fits] = row.number, cell
    point, comma, either = (
        first.get(fits) for fits in [(True, False), (False, True), (True, True)]
    )
    if point and comma:
        raise InputError(
            'Row %(row)s has a decimal comma in "%(comma)s", but row %(other)s has a decimal point '
            'in "%(point)s". Use one of them throughout.',
            row=comma[0],
            comma=comma[1],
            other=point[0],
            point=point[1],
        )
    if either and not point and not comma:
        raise InputError(
            'In row %(row)s, "%(text)s" is ambiguous: it may have decimals or thousands. '
            "Write decimals with a point, and thousands with no separator.",
            row=either[0],
            text=either[1],
        )
    spelling = with_comma if comma else with_point
    changes = (
        str.maketrans(",", ".", "." + _GROUPING)
        if comma
        else str.maketrans("", "", "," + _GROUPING)
    )

    @remembered
    def rewritten(cell: str) -> str:
        return plain(cell).translate(changes) if spelling.fullmatch(plain(cell)) else cell

    return [Row(row.number, list(map(rewritten, row.cells))) for row in rows]
