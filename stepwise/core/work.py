"""A hand calculation as it was read, and what the checker found in it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from stepwise.core.errors import Message

if TYPE_CHECKING:
    from stepwise.numbers import Real
    from stepwise.numbers.parameters.regions import Assumption
    from stepwise.syntax.trees.nodes import Node

Verdict = Literal["correct", "follows", "wrong", "unreadable", "unchecked"]
FINE, UNJUDGED = ("correct", "follows"), ("unreadable", "unchecked")


class Written(NamedTuple):
    """A number, and how much it claims.

    `exact` is a fraction or a radical. `integer` is exact too, unless it has two or more digits.
    `decimal` is rounded or cut, as is an integer after ≈. `computed` has a decimal in it: 1/1.41.
    """

    value: Real
    form: Literal["exact", "integer", "decimal", "computed"] = "exact"
    unit: float = 0.0  # the worth of the last digit; for `computed`, how far off it may be

    @property
    def is_rounded(self) -> bool:
        return self.form in ("decimal", "computed")


class Side(NamedTuple):
    node: Node
    relation: str  # the sign before it
    line: int


class Statement(NamedTuple):
    """A chain of relations, or a lone expression, with what the text around it says."""

    sides: tuple[Side, ...]
    row: int  # consecutive rows of text or of a table have consecutive numbers
    lead: tuple[str, ...] = ()  # the words and labels just before it
    hints: tuple[str, ...] = ()  # the quantities that its sentence speaks of, the nearest first
    topics: tuple[str, ...] = ()  # those of the last earlier sentence that speaks of any
    is_listed: bool = False  # only a comma, a space or "and" parts it from the one before
    is_comment: bool = False
    has_loose_start: bool = False  # its first side may be the tail of something unread
    has_loose_end: bool = False
    is_doubted: bool = False  # its sentence asks, supposes or denies
    multiplicity: int = 1  # as the words after it say
    sentence: int = 0  # the same for all statements of one
    conditions: tuple[Assumption, ...] = ()  # on the parameters, under which it is made

    @property
    def line(self) -> int:
        return self.sides[0].line


class Claim(NamedTuple):
    """A value that a work gives for a quantity. Its shape is as written, which may be wrong."""

    line: int
    text: str
    key: str
    rows: tuple[tuple[Written, ...], ...] = ()
    number: int | None = None  # from 0: which item of a list, as in λ2 or S1
    positions: tuple[int, ...] = ()  # of its entries in the item, if they are only some of them
    labels: tuple[str | None, ...] = ()  # in place of rows, for new_class
    origin: int | None = None  # which of the work's values it is, unless it is said in words
    is_vague: bool = False  # too coarse to tell causes apart, or not clearly said of a new point

    @property
    def entries(self) -> list[Written]:
        return [entry for row in self.rows for entry in row]


class Unreadable(NamedTuple):
    line: int
    text: str
    key: str | None
    reason: Message


class Deduction(NamedTuple):
    """A step in solving an inequality for a parameter, as from a² > 4 to a > 2."""

    premises: tuple[Assumption, ...]
    conclusions: tuple[Assumption, ...]
    statement: Statement


class Work(NamedTuple):
    name: str
    lines: Mapping[int, str] = {}  # as they are quoted, by number
    statements: tuple[Statement, ...] = ()
    conclusions: tuple[Claim, ...] = ()  # about classes, which are said in words
    unreadable: tuple[Unreadable, ...] = ()
    deductions: tuple[Deduction, ...] = ()
    first_picture: int | None = None  # its line

    def quotation(self, first: int, last: int) -> str:
        return "\n".join(self.lines.get(at, "") for at in range(first, last + 1)).strip()


class Excerpt(NamedTuple):
    """Some sides of a chain, to be shown to its author."""

    sides: tuple[Side, ...]
    side: int | None = None  # the one that is at fault
    entries: tuple[int, ...] = ()  # those at fault in it: positions, or powers of the unknown


class Slip(NamedTuple):
    """A place in the working that is false, or that a wrong result goes back to."""

    kind: Literal["link", "order", "rows", "operation", "equation", "value", "number", "formula"]
    line: int
    shown: tuple[Side, ...]  # the two sides of a link, or one value
    entries: tuple[int, ...] = ()  # those at fault in the last side: positions, or powers
    mended: tuple[float, ...] = ()  # what they should be
    miscopy: tuple[str, str] = ("", "")  # for a `number`: as it is written, and as it should be


# Why a line is fine although it differs from the solution, or why it is not judged.
Note = Literal[
    "rounded",
    "other-sign",
    "other-length",
    "other-basis",
    "other-order",
    "other-scale",
    "other-route",
    "along-direction",
    "earlier-error",
    "earlier-rounding",
    "wrong-shape",
    "no-eigenvector",
    "undefined",
    "open-basis",
    "sensitive",
    "some-cases",
    "own-slip",
    "restated",
    "running-total",
    "unidentified",
    "vague",
    "trivial",
]


class Cause(NamedTuple):
    code: str
    key: str  # the step at which it was made, which the work may have left out


class Comparison(NamedTuple):
    """One item of a claim beside what it should be, row after row, in the student's own sign."""

    number: int
    shape: tuple[int, int]
    written: tuple[Written | None, ...]
    expected: tuple[Real, ...]
    wrong: tuple[int, ...]  # positions in `written`


class Finding(NamedTuple):
    line: int
    text: str
    key: str | None
    verdict: Verdict
    claim: Claim | None = None
    causes: tuple[Cause, ...] = ()
    notes: tuple[Note, ...] = ()
    reason: Message | None = None  # why it is unreadable
    against_right: tuple[Comparison, ...] = ()  # with the right value; none if the shape is wrong
    against_own: tuple[Comparison, ...] = ()  # with what the work's earlier lines lead to
    values: Mapping[str, Any] = {}  # for a wrong line: each step's value so far, as the work has it
    slip: Slip | None = None
    is_working: bool = False
    excerpts: tuple[Excerpt, ...] = ()
    case: int = 0  # which of the problem's cases it was found in

    @property
    def item(self) -> int | None:
        return self.claim.number if self.claim else None

    @property
    def kind(self) -> Literal["result", "working"]:
        is_link = self.slip and not self.claim
        return "working" if self.is_working or is_link or not self.key else "result"

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(cause.code for cause in self.causes))
