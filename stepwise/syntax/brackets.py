"""The grammar of typed vectors and matrices: MATLAB, Python, Mathematica, LaTeX, lists of points.

It extends the grammar of a number: a bracket holds rows of entries, in place of one sum.
"""

import re
from itertools import accumulate, pairwise

from stepwise.core.errors import InputError
from stepwise.syntax.arrays import Array, Value, as_number, not_a_number
from stepwise.syntax.expressions import CLOSERS, ExpressionParser, multiplied, parse_number
from stepwise.syntax.literals import Number

_ROW_ENDS = (";", "\n", "\\\\")
_NAME = r"(\\?[^\W\d][\w.]*(?:\{\d+\})?)[^\S\n]*(?:=|:(?=\s*\\?[({]))"
_CONSTRUCTORS = {"array", "matrix", "Matrix", "tensor", "c", "float64", "float32", "int64"}
_DIAGONALS = ("diag", "eye")
_LARGEST_DIAGONAL = 100


def parse_value(text: str) -> Value:
    """Read a number, a vector, a matrix or a list of them, with any factor in front applied."""
    return _ArrayParser(text).parse()


class _Rows:
    """The entries between a pair of brackets, gathered row by row."""

    def __init__(self, opener: str) -> None:
        self.opener = opener
        self.rows: list[list[Value]] = [[]]
        self.bars: set[int] = set()  # for each bar, the number of entries before it
        self.rules: set[int] = set()  # the same for LaTeX's horizontal lines
        self.count = 0
        self.has_comma = False
        self.names: dict[int, str] = {}  # by the number of entries before each

    def add(self, entry: Value) -> None:
        self.rows[-1].append(entry)
        self.count += 1

    def value(self) -> Value:
        rows = [row for row in self.rows if row]
        entries = [entry for row in rows for entry in row]
        if len(entries) == 1 and not self._is_list_of(entries[0]):
            return entries[0]
        if any(isinstance(entry, Array) for entry in entries):
            return self._list(entries)
        if len(rows) <= 1:
            is_point = self.opener == "(" and not self.names
            return Array(tuple(entries), _inner(self.bars, len(entries)), is_point)
        return self._matrix(rows)

    def _is_list_of(self, entry: Value) -> bool:
        """Whether the brackets make a list of their only entry, or just group it."""
        if self.opener in ("", "("):
            return self.has_comma and self.opener == "("
        return not isinstance(entry, Array) or entry.is_vector

    def _list(self, entries: list[Value]) -> Array:
        bars = _inner(self.bars, len(entries))
        arrays = [entry for entry in entries if isinstance(entry, Array)]
        if len(arrays) == len(entries) and not self.names:
            if self.opener != "(" and all(array.is_point for array in arrays):
                return Array(tuple(arrays), bars, lists_points=True)
            if self.opener in ("", "{") and all(array.is_column for array in arrays):
                points = tuple(array.transposed().items[0] for array in arrays)
                return Array(points, bars, lists_points=True)
        names = tuple(self.names.get(at, "") for at in range(len(entries))) if self.names else ()
        return Array(tuple(entries), bars, names=names)

    def _matrix(self, rows: list[list[Value]]) -> Array:
        ends = list(accumulate(map(len, rows)))
        spans = list(pairwise([0, *ends]))
        row_arrays = [
            Array(tuple(row), tuple(bar for bar in range(1, len(row)) if start + bar in self.bars))
            for row, (start, _) in zip(rows, spans, strict=True)
        ]
        # In [1 2; 3 4 | 5 6; 7 8] the bar ends a row. In [1 | 2; 3 | 4] it separates columns.
        cuts = sorted({0, *ends, *self.bars})
        lined_up = len({(len(row.items), row.bars) for row in row_arrays}) == 1
        if not lined_up and len({end - start for start, end in pairwise(cuts)}) == 1:
            entries = [entry for row in rows for entry in row]
            row_arrays = [Array(tuple(entries[start:end])) for start, end in pairwise(cuts)]
            ends = cuts[1:]
        ruled = self.rules if not self.rules.issuperset(ends[:-1]) else set()
        marks = self.bars | ruled
        bars = {count for count, end in enumerate(ends, start=1) if end in marks}
        return Array(tuple(row_arrays), _inner(bars, len(ends)))


def _inner(bars: set[int], count: int) -> tuple[int, ...]:
    return tuple(sorted(bar for bar in bars if 0 < bar < count))


def _diagonal(name: str, argument: Value) -> Array:
    """Return the matrix that diag(1, 2) or eye(2) stands for."""
    zero, one = parse_number("0"), parse_number("1")
    if name == "eye":
        order = as_number(argument).integer or 0
        entries = [one] * min(order, _LARGEST_DIAGONAL + 1)
    else:
        entries = list(
            map(as_number, argument.items if isinstance(argument, Array) else [argument])
        )
    if not 0 < len(entries) <= _LARGEST_DIAGONAL:
        raise InputError(
            "%(name)s makes a matrix of an order from 1 to %(limit)s.",
            name=name,
            limit=_LARGEST_DIAGONAL,
        )
    places = range(len(entries))
    return Array(
        tuple(Array(tuple(entries[i] if i == j else zero for j in places)) for i in places)
    )


class _ArrayParser(ExpressionParser):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.openers: list[str] = []

    def parse(self) -> Value:
        value = self._rows("", spaces_separate=True)
        if self.token.kind != "end":
            raise self.unexpected()
        return value

    def atom(self) -> Value:
        if self._at_constructor() and (name := self.take().text.rpartition(".")[2]) in _DIAGONALS:
            with self.nested(spaces_separate=True):
                return _diagonal(name, self.atom())
        opener = self.token
        if opener.text == "\n" and self.openers == [""] and self.peek(-1).text == "*":
            return self._rows("", spaces_separate=True)  # MATLAB prints 1.0e+03 * above a matrix
        if opener.text.startswith(r"\begin"):
            return self._environment()
        if opener.text not in CLOSERS or not self.spaces_separate:
            return super().atom()
        self.take()
        value = self._rows(opener.text, spaces_separate=True)
        self.close(opener, CLOSERS[opener.text])
        return value

    def _at_constructor(self) -> bool:
        is_call = self.peek(1).text == "("
        return is_call and self.token.text.rpartition(".")[2] in (*_CONSTRUCTORS, *_DIAGONALS)

    def _environment(self) -> Value:
        opener = self.take()
        bars = self._column_specification() if opener.text.endswith("{array}") else set()
        value = self._rows(opener.text, spaces_separate=False)
        self.close(opener, opener.text.replace("begin", "end", 1))
        if not isinstance(value, Array) or not bars:
            return value
        rows = value.rows()
        width = len(rows[0].items)
        if width > 2 and bars.issuperset(range(1, width)):
            return value  # a line between all columns is a table's grid
        return Array(
            tuple(row._replace(bars=_inner(bars, width)) for row in rows), value.row_bars()
        )

    def _column_specification(self) -> set[int]:
        """Read {ccc|cc}, and return the number of columns before each bar."""
        opener = self.token
        if not self.accept("{"):
            raise self.unexpected()
        bars, columns = set(), 0
        while self.token.text in ("|", ":") or self.token.kind == "word":
            token = self.take()
            if token.kind == "word":
                columns += len(token.text)
            else:
                bars.add(columns)
        self.close(opener, "}")
        return bars

    def _rows(self, opener: str, spaces_separate: bool) -> Value:
        rows = _Rows(opener)
        self.openers.append(opener)
        # Inside [[ ]] a long row may wrap, as NumPy prints it.
        wraps = self.openers[-2:] in (["[", "["], ["{", "{"])
        with self.nested(spaces_separate):
            while not self._at_close():
                if wraps and self.accept("\n"):
                    continue
                if self.token.text in _ROW_ENDS:
                    self.take()
                    rows.rows.append([])
                elif self.accept(r"\hline"):
                    rows.rules.add(rows.count)
                elif self.accept("|"):
                    rows.bars.add(rows.count)
                else:
                    self._read_entries(rows)
        self.openers.pop()
        return rows.value()

    def _at_close(self) -> bool:
        token = self.token
        return token.kind == "end" or token.text in (")", "]", "}") or token.text[:4] == r"\end"

    def _read_entries(self, rows: _Rows) -> None:
        """Read entries up to the next row end, bar or closing bracket."""
        start = self.token
        by_comma = by_space = False
        while True:
            entry = self._entry(rows)
            rows.add(entry)
            comma = self.accept(",") or self.accept("&")
            rows.has_comma |= comma
            if self._at_close() or self.token.text in (*_ROW_ENDS, "|"):
                break
            if isinstance(entry, Array):
                continue
            if not comma and not (self.spaces_separate and self.token.spaced):
                raise self.unexpected()
            by_comma, by_space = by_comma or comma, by_space or not comma
        if by_comma and by_space:
            raise InputError(
                "The row at %(place)s is ambiguous: both commas and spaces part its entries. "
                "Use one of them, a semicolon between rows, and a point in decimals.",
                place=self.place(start),
            )

    def _entry(self, rows: _Rows) -> Value:
        if name := self._accept_name():
            rows.names[rows.count] = name
        if self.token.kind == "word" and not self._at_constructor():
            if self.peek(1).text == "(":
                raise not_a_number(self.token.text)
            return self.take().text
        entry = self.sum()
        if isinstance(entry, Number) and self._array_follows():
            return multiplied(entry, self.sum())
        return entry

    def _accept_name(self) -> str:
        r"""Read any name before an entry, as in x1 = (1, 2) or \omega_{1}: {(1, 2), (3, 4)}."""
        if self.token.kind != "word" and not self.token.text.startswith("\\"):
            return ""
        found = re.compile(_NAME).match(self.text, self.token.start)
        if not found:
            return ""
        while self.token.start < found.end() or self.token.text == "\n":
            self.take()
        return re.sub(r"[\\{}]", "", found[1])

    def _array_follows(self) -> bool:
        """Whether the next entry is an array, of which the last one is then a factor."""
        if self.token.text == "(":
            # Telling (1, 1) from (1 + 1) means parsing it twice, so only do so at the top level.
            if self.depth > 1:
                return False
            start = self.position
            follows = isinstance(self.sum(), Array)
            self.position = start
            return follows
        if self._at_constructor() and self.token.text in _DIAGONALS:
            return True
        return self.token.text in CLOSERS or self.token.text.startswith(r"\begin")
