"""Columns that name or number the samples, and so are no features."""

import re
from collections.abc import Sequence
from itertools import pairwise

from stepwise.errors import Message
from stepwise.reading.cells import is_missing, is_name, is_number, text_of
from stepwise.reading.places import excerpt
from stepwise.reading.tables import Table
from stepwise.reading.tokens import heading_key

_IDENTIFIERS = (
    r"(?:student|roll|seat|exam|candidate|sample|serial|s[lr]|reg|registration|admission|id"
    r"|matric|matriculation|enroll?ment|subject|patient)\.? ?(?:no\.?|nr\.?|number|#|id)"
    r"|\w{0,4}(?:[序编編学學考座]|[准準]考[证證]|身[份分][证證]|座位|考生|[学學]籍|[样樣][本品])"
    r"[号號][码碼]?"
)
# Further right, each of these may as well be a feature.
_INDEX_NAMES = (
    r"|#|unnamed: 0(\.\d+)?|index|idx|no\.?|nr\.?|s\.? ?no\.?|row|rownames|obs|observation"
    rf"|(\w+ )?id|sample|example|student|name|feature|variable|[样樣]本|姓名|{_IDENTIFIERS}"
)
# These number the rows only if they count up: they may also say how many there are.
_COUNTED = r"[学學考]生|[样樣]品"


def with_name_columns(table: Table) -> Table:
    """`table`, with any index and row names at its left marked as such."""
    for column in range(table.width - 1):
        cells = table.column(column)
        has_names = not table.row_names and all(map(is_name, cells))
        heading = table.column_names[column] if table.column_names else None
        is_index = heading is not None and _is_index(heading, cells)
        if not (has_names or is_index) or not _are_distinct(cells):
            break
        if has_names:
            table = table._replace(row_names=tuple(map(text_of, cells)))
        table = table._replace(name_columns=column + 1)
    return table


def identifier_columns(table: Table, features: Sequence[int]) -> list[int]:
    """Those of a headed table's columns of numbers that only tell the samples apart."""
    found: list[int] = []
    for position, column in enumerate(features):
        heading = table.column_names[column]
        is_leftmost = position == len(found) and position < len(features) - 1
        if is_leftmost or re.fullmatch(_IDENTIFIERS, heading_key(heading)):
            cells = table.column(column)
            if heading and _is_index(heading, cells) and _are_distinct(cells):
                found.append(column)
    return found


def name_column_note(table: Table, column: int) -> Message:
    name = table.column_names[column] if table.column_names else ""
    if not name:
        return Message(
            "Column %(column)s names or numbers the rows, and is left out.", column=column + 1
        )
    return Message(
        'The column "%(name)s" names or numbers the rows, and is left out.', name=excerpt(name)
    )


def is_index_name(name: str) -> bool:
    # NO is a gas as often as it is a number.
    return name != "NO" and re.fullmatch(_INDEX_NAMES, heading_key(name)) is not None


def _is_index(heading: str, cells: Sequence[object]) -> bool:
    if re.fullmatch(_COUNTED, heading_key(heading)):
        texts = list(map(text_of, cells))
        is_whole = all(re.fullmatch(r"\d{1,20}", text) for text in texts)
        return is_whole and all(b == a + 1 for a, b in pairwise(map(int, texts)))
    measured = ("." in text_of(cell) and is_number(cell) for cell in cells)
    return is_index_name(heading) and not any(measured)


def _are_distinct(cells: Sequence[object]) -> bool:
    return not any(map(is_missing, cells)) and len(set(map(text_of, cells))) == len(cells)
