"""Checks a work with parameters, by checking it in numbers at one point of each of its cases.

A formula that is false at such a point is false. The points are odd fractions, at which
different formulas do not agree by chance.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from stepwise.checking.checker import Checker
from stepwise.core import limits
from stepwise.core.problem import Problem
from stepwise.core.registry import RESULTS
from stepwise.core.steps import Step
from stepwise.core.work import FINE, UNJUDGED, Cause, Excerpt, Finding, Slip, Statement, Work
from stepwise.numbers.parameters.parametric import Point
from stepwise.numbers.parameters.regions import Assumption, Region
from stepwise.rules.cases import at_point
from stepwise.syntax.trees.nodes import Node, numbers_in

_GRAVITY = (*UNJUDGED, *FINE, "wrong")


class _Trial(NamedTuple):
    case: int
    point: Point
    is_generic: bool  # false on a tie such as ρ = 0, where general working need not hold


class ParameterChecker(Checker):
    def __init__(self, cases: Sequence[Problem], solved: Mapping[str, Step[Any]]) -> None:
        """`solved` is the log of the first case, which is one in which the parameters vary."""
        self._cases = cases
        self._regions = [case.parameters for case in cases if case.parameters]
        super().__init__(at_point(cases[0], self._regions[0].sample))
        self.values = {key: step.value for key, step in solved.items() if key in RESULTS}
        self.keys = tuple(key for key in self.keys if key in self.values)
        self._checkers: dict[str, Checker] = {}

    def mistaken_values(self) -> dict[str, list[tuple[Cause, Any]]]:
        return {key: [] for key in self.keys}

    def check(self, work: Work) -> tuple[Finding, ...]:
        """Return, for each statement, the gravest finding at any point where it is asserted."""
        found: dict[object, list[Finding]] = {}
        conditional = {side.line for s in work.statements if s.conditions for side in s.sides}
        for trial in self._trials(work.statements):
            for finding in self._findings(work, trial):
                found.setdefault((finding.line, finding.key, finding.item), []).append(finding)
        gravest = (_gravest(each, each[0].line in conditional) for each in found.values())
        return (*chain(*gravest), *self._false_deductions(work))

    def _false_deductions(self, work: Work) -> Iterator[Finding]:
        """Yield each bound that fails somewhere although the one before it holds."""
        for premises, conclusions, statement in work.deductions[: limits.CASES]:
            line, sides = statement.line, statement.sides
            if any("." in number.text for side in sides for number in numbers_in(side.node)):
                continue  # it may be rounded
            denials = (denial for each in conclusions for denial in each.denials())
            if any(r.narrowed([*premises, denial]) for denial in denials for r in self._regions):
                text, slip = work.quotation(line, line), Slip("equation", line, sides)
                yield Finding(line, text, None, "wrong", slip=slip, excerpts=(Excerpt(sides),))

    def _trials(self, statements: Sequence[Statement]) -> Iterator[_Trial]:
        """Yield a point in each case of the solution, and in each part that the work sets apart."""
        trials: list[_Trial] = []
        stated = dict.fromkeys([(), *(statement.conditions for statement in statements)])
        for conditions in list(stated)[: limits.CASES]:
            for case, region in enumerate(self._regions):
                is_tried = any(t.case == case and _hold(conditions, t.point) for t in trials)
                if not is_tried and (part := region.narrowed(conditions)):
                    trials.append(_Trial(case, part.sample, _is_generic(part, self._regions[0])))
                    yield trials[-1]

    def _findings(self, work: Work, trial: _Trial) -> Iterator[Finding]:
        asserted = [s for s in work.statements if _hold(s.conditions, trial.point)]
        own = [s for s in asserted if trial.is_generic or _fix_a_parameter(s.conditions)]
        if not own:
            return
        if (place := repr(trial.point)) not in self._checkers:
            self._checkers[place] = Checker(at_point(self._cases[trial.case], trial.point))
        statements = tuple(map(partial(_statement_at, trial.point), asserted))
        lines = {side.line for statement in own for side in statement.sides}
        for finding in self._checkers[place].check(work._replace(statements=statements)):
            if trial.is_generic or finding.line in lines:
                yield finding._replace(case=trial.case)

    def forget(self) -> None:
        self._checkers.clear()


def _gravest(findings: Sequence[Finding], is_conditional: bool) -> list[Finding]:
    """Of the findings on one line, return those from the case in which it fares worst."""
    worst = max(findings, key=lambda finding: _GRAVITY.index(finding.verdict))
    own = [finding for finding in findings if finding.case == worst.case]
    elsewhere = {finding.verdict for finding in findings if finding.case != worst.case}
    if worst.verdict == "wrong" and "correct" in elsewhere and not is_conditional:
        # Words may say which case is meant, so a person has to look.
        return [worst._replace(verdict="unchecked", notes=("some-cases",), slip=None, causes=())]
    return list({(each.verdict, each.kind, each.text): each for each in own}.values())


def _hold(conditions: Sequence[Assumption], point: Point) -> bool:
    return all(condition.holds_at(point) for condition in conditions)


def _fix_a_parameter(conditions: Sequence[Assumption]) -> bool:
    return any(condition.relations == ("=",) for condition in conditions)


def _is_generic(part: Region, whole: Region) -> bool:
    return part.fixed.keys() <= whole.fixed.keys()


def _statement_at(point: Point, statement: Statement) -> Statement:
    def placed(node: Node) -> Node:
        if node.kind == "parameter" and not node.parts:
            return node._replace(subscript=repr(point[node.text]))
        return node._replace(parts=tuple(map(placed, node.parts)))

    return statement._replace(
        sides=tuple(side._replace(node=placed(side.node)) for side in statement.sides)
    )
