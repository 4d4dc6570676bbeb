"""Typed text, files and Python objects as tables."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, cast

from stepwise.core import limits
from stepwise.core.errors import InputError, Message
from stepwise.core.places import located
from stepwise.reading import printouts
from stepwise.reading.files import Files, decode, encoding_notes, naming, read_bytes
from stepwise.reading.tables.formats.scientific import grid_of_arff, load_mat, load_npy
from stepwise.reading.tables.grids import SPREADSHEET_ENDINGS, Grid, grid_of_text
from stepwise.reading.tables.options import TableOptions
from stepwise.reading.tables.python_data import table_of_object
from stepwise.reading.tables.table import Table
from stepwise.syntax.arrays import Value
from stepwise.syntax.brackets import parse_value
from stepwise.syntax.parameters import declared, spellings
from stepwise.syntax.tokens import plain

_OPENING_LENGTH = 2_000

# Text of several lines is a table unless it begins as one of these does.
_NOTATION = "|".join(
    [
        r"(?!sep=)\$?\\?\w+(?:\{\d+\})?\s*(?:=|:[\s\\{]*\([-\d./ ]+,)",
        r"[\w.]*(?:array|[mM]atrix|tensor)\(",
        r"(?:sqrt|[^\w\"]|\d)*\\(?:begin|left|frac|\{)",
        # A bracket before any word, but not R's [,1] or a heading such as (cm).
        r"(?:sqrt|[^\w\n\",;\t]|\d)*[(\[{](?!,|\s*(?!sqrt|Sqrt)[^\W\d])",
        r"[-\d./]+(?: +[-\d./]+)+ *;\s*\n",
        r"[\d.]+e[-+]\d+ \*\n",
    ]
)


@contextmanager
def read_table(value: object, files: Files, options: TableOptions) -> Iterator[Table]:
    """Read typed text, a file's name or bytes, or a list, array, matrix or data frame.

    A refusal raised inside names the file.
    """
    path, data = files.named(value), cast(Any, value)
    ending = path.suffix.lower() if path else ""
    with located(path.name) if path else nullcontext():
        if ending == ".toml":
            raise InputError("This is a problem file, not data. Run it with: stepwise solve FILE")
        if path:
            data = load_npy(path) if ending == ".npy" else read_bytes(path)
        notes, guess, is_file = list[Message](), None, isinstance(data, bytes)
        if ending in SPREADSHEET_ENDINGS:
            from stepwise.reading.tables.formats.workbooks import grid_of_workbook  # slow to import

            data = grid_of_workbook(data, options)
        elif is_file and re.match(rb"MATLAB .{0,5}MAT-file", data):
            data, *notes = load_mat(data, options)
        else:
            options.refuse_unused("sheet")
            data, guess = decode(data, options.lang, options.encoding) if is_file else (data, None)
        with naming(guess):
            data = _parsed(data) if isinstance(data, str) else data
            table = (
                Table.of(data, options) if type(data) is Grid else table_of_object(data, options)
            )
            yield table._replace(notes=(*notes, *encoding_notes(guess), *table.notes))


def _parsed(text: str) -> Grid | Value:
    if re.match(r"(?i)(?:\s*+%.*+)*+\s*+@relation", text):
        return grid_of_arff(text)
    is_pasted = len(text) <= limits.TYPED_CHARACTERS  # anything longer is a table as it stands
    if is_pasted:
        printouts.check_unabridged(text)
        text = printouts.retyped(printouts.without_prompts(printouts.uncoloured(text)))
    if re.match(r"\s*+.*+\n\s*+\S", text) and not re.match(_NOTATION, _opening(text)):
        frame = printouts.frame_with_tabs(text) if is_pasted else None
        return grid_of_text(frame or text)
    return parse_value(text)


def _opening(text: str) -> str:
    opening = plain(text[:_OPENING_LENGTH])
    if names := tuple(declared()):
        opening = re.sub(rf"(?<![A-Za-z])(?:{spellings(names)})+", "1", opening)
    lines = opening.split("\n")
    return "\n".join(line for line in lines if not line.startswith("# ")).lstrip()
