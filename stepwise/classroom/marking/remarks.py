"""The feedback on one line of a work, limited to what the hint level allows."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from stepwise.checking.diagnosing.self_checks import SelfCheck, failed_check
from stepwise.core.errors import Message
from stepwise.core.problem import Problem
from stepwise.core.registry import RESULTS
from stepwise.core.work import Comparison, Excerpt, Finding
from stepwise.numbers import Ball, Matrix, Polynomial, Rational, Real
from stepwise.syntax.trees.nodes import numbers_in

_UNCHECKED = {
    "no-eigenvector": Message(
        "It rests on a wrong eigenvalue, and a wrong eigenvalue has no eigenvector to compare with."
    ),
    "undefined": Message("After the earlier error, this step has no value to compare with."),
    "open-basis": Message(
        "It depends on a choice of eigenvectors for a repeated eigenvalue, which the work does "
        "not show."
    ),
    "sensitive": Message(
        "The rounding of earlier values can move this step so far that an error cannot be told "
        "from it."
    ),
    "some-cases": Message(
        "It holds for some values of the parameters only, and no condition beside it says which."
    ),
    "unidentified": Message("It is not clear which result this value is meant to be."),
}


class Expected(NamedTuple):
    """The correct value of one item, or of one entry if the line gives only that entry."""

    item: int
    entry: tuple[int, int] | None
    value: Real | Matrix | Polynomial


class Fault(NamedTuple):
    item: int
    entries: list[tuple[int, int]]  # row and column, from 0
    out_of: int


def _as_real(value: float) -> Real:
    fraction = Fraction(value).limit_denominator(1000)
    if abs(fraction - value) <= 1e-12 * abs(value):
        return Rational(fraction.numerator, fraction.denominator)
    return Ball.around(value, 1e-9 * abs(value))


class Remark:
    def __init__(self, problem: Problem, finding: Finding, work: Sequence[Finding], hint: str):
        self._problem, self._finding, self._work = problem, finding, work
        self.line = finding.line
        self.text = finding.text
        self.quantity = finding.key
        self.verdict = finding.verdict
        self.claim = finding.claim
        self.notes = finding.notes
        self.reason = finding.reason
        if self.verdict == "unchecked":
            self.reason = next(
                filter(None, map(_UNCHECKED.get, self.notes)), _UNCHECKED["undefined"]
            )
        self.kind, self.slip, self.excerpts = finding.kind, finding.slip, finding.excerpts
        self.is_carried = "earlier-error" in self.notes
        self.case, self.digits = finding.case, problem.digits
        # A work with parameters is checked in numbers that mean nothing to its author.
        self.quotes_numbers = not problem.is_parametric
        self.is_compared = bool(finding.against_right) and self.quotes_numbers
        self.explains = self.verdict == "wrong" and hint != "where"
        self.corrects = self.verdict in ("wrong", "follows") and hint == "value"
        self.causes = finding.causes if self.explains else ()
        self.mistakes = finding.mistakes if self.explains else []

    @property
    def false_part(self) -> Excerpt | None:
        """The link or the value that is false, in the student's own symbols."""
        if self.slip:
            return Excerpt(self.slip.shown, len(self.slip.shown) - 1, self.slip.entries)
        return next((each for each in self.excerpts if each.side is not None), None)

    @property
    def mended(self) -> list[Real]:
        """What the entries at fault in a slip should be."""
        is_told = self.slip and self.corrects and self.quotes_numbers
        return list(map(_as_real, self.slip.mended)) if self.slip and is_told else []

    @property
    def in_decimals(self) -> bool:
        """Whether the student wrote decimals, in which case the feedback uses decimals too."""
        shown = (side.node for excerpt in self.excerpts for side in excerpt.sides[-1:])
        return any("." in number.text for node in shown for number in numbers_in(node))

    @property
    def faults(self) -> list[Fault]:
        """The wrong entries, without those that only carry an earlier error forward."""
        if self.verdict != "wrong":
            return []
        readings = filter(None, (self._finding.against_own, self._finding.against_right))
        nearest = min(readings, key=lambda items: sum(len(c.wrong) for c in items), default=())
        return [
            Fault(c.number, [divmod(at, c.shape[1]) for at in c.wrong], len(c.written))
            for c in nearest
            if c.wrong
        ]

    @cached_property
    def self_check(self) -> SelfCheck | None:
        return (
            failed_check(self._problem, self._finding, self._work)
            if self.explains and self.claim and self.quotes_numbers
            else None
        )

    @property
    def right_values(self) -> list[Expected]:
        """The correct values, in the student's own sign and scale."""
        differing = (c for c in self._finding.against_right if c.wrong)
        return list(map(self._expected, differing)) if self.corrects and self.is_compared else []

    @property
    def own_values(self) -> list[Expected]:
        """The values that follow from the work's earlier lines, where they are not correct."""
        if not (self.corrects and self.quotes_numbers) or self.verdict != "wrong":
            return []
        right = {c.number: c.expected for c in self._finding.against_right}
        return [
            self._expected(c)
            for c in self._finding.against_own
            if c.wrong and c.expected != right.get(c.number)
        ]

    def _expected(self, comparison: Comparison) -> Expected:
        index, (_, width), written, numbers, _ = comparison
        shape = RESULTS[self.quantity or ""].shape
        if sum(map(bool, written)) == 1 < len(written):
            at = next(at for at, entry in enumerate(written) if entry)
            return Expected(index, divmod(at, width), numbers[at])
        if shape in ("number", "numbers"):
            return Expected(index, None, numbers[0])
        if shape == "polynomial":
            return Expected(index, None, Polynomial(numbers).monic())
        rows = (numbers[start : start + width] for start in range(0, len(numbers), width))
        return Expected(index, None, Matrix.of(rows))

    def __repr__(self) -> str:
        causes = f" ({', '.join(self.mistakes)})" if self.mistakes else ""
        return f"<Line {self.line}, {self.quantity or 'unknown'}: {self.verdict}{causes}>"
