"""A hand calculation as it was read, and what the checker found in it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from stepwise.core.errors import Message

if TYPE_CHECKING:
    from stepwise.numbers import Real

Verdict = Literal["correct", "follows", "wrong", "unreadable", "unchecked"]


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


class Claim(NamedTuple):
    """One value on one line. Its shape is as written, which may be the wrong one."""

    line: int
    text: str
    key: str
    rows: tuple[tuple[Written, ...], ...] = ()
    number: int | None = None  # from 0: which item of a list, as in λ2 or S1
    entry: tuple[int, int] | None = None  # from 0: which entry of a matrix, as in C12
    samples: tuple[int, ...] = ()  # from 0: whose scores these are, if they are one class's
    labels: tuple[str | None, ...] = ()  # in place of rows, for new_class
    is_vague: bool = False  # too coarsely written to tell one cause from another
    other_key: str | None = None  # what a short name may stand for instead
    multiplicity: int | None = None  # as stated, of an eigenvalue
    discord: float = 0.0  # the share of its size by which an earlier side of the line differs

    @property
    def entries(self) -> list[Written]:
        return [entry for row in self.rows for entry in row]


class Unreadable(NamedTuple):
    line: int
    text: str
    key: str | None
    reason: Message


class Work(NamedTuple):
    name: str
    claims: tuple[Claim, ...] = ()
    unreadable: tuple[Unreadable, ...] = ()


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
    "sides-differ",
    "multiplicity",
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

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(cause.code for cause in self.causes))
