"""The checker of one problem."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from stepwise.checking.comparing.fits import ItemFit
from stepwise.checking.comparing.matching import fit, fit_if_defined
from stepwise.checking.comparing.tolerance import SOFTWARE_ERROR, is_near, sharpened
from stepwise.checking.direction_scores import (
    SCORES,
    on_own_scale,
    without_later_directions,
)
from stepwise.checking.examination import Examination
from stepwise.checking.replay.alternatives import Alternative, Checks, applicable
from stepwise.checking.replay.replayer import Replayer
from stepwise.checking.replay.run import UNWORKABLE, Run, Scenario
from stepwise.checking.rounding.drift import MOST_DRIFT
from stepwise.checking.rounding.sensitivity import Sensitivity
from stepwise.checking.second_meanings import as_meant
from stepwise.core.method import loaded
from stepwise.core.problem import Problem
from stepwise.core.quantities import LISTS
from stepwise.core.registry import QUANTITIES, RESULTS
from stepwise.core.steps import Step
from stepwise.core.work import Cause, Claim, Finding, Work, Written
from stepwise.core.worksheet import Steps

MOST_COMPARED_ITEMS = 8


class Checker:
    """Build one for each problem: it remembers what the works before had it compute."""

    def __init__(
        self,
        problem: Problem,
        solved: Mapping[str, Step[Any]] = {},
        steps: Callable[[Problem], Steps] | None = None,
    ) -> None:
        """`solved` is the log of a solution at hand, which spares solving the problem again."""
        self.problem = problem
        self._replayer = Replayer(problem, solved, steps)
        self._checks = loaded(problem.method.checks or Checks())
        self.keys = tuple(key for key in self._replayer.order if key in RESULTS)
        self.values = {k: v for k, v in self._replayer.right.values.items() if k in RESULTS}

    @cached_property
    def _mistakes(self) -> list[Alternative]:
        return applicable(self._checks.mistakes, self._replayer.right)

    @cached_property
    def _common_mistakes(self) -> list[Alternative]:
        """Each in its first form, in the order of their steps."""
        first = {one.cause: one for one in reversed(self._mistakes) if one.is_common}
        return sorted(first.values(), key=lambda one: self._replayer.order[one.cause.key])

    @cached_property
    def _valid_routes(self) -> list[Alternative]:
        return applicable(self._checks.routes, self._replayer.right)

    @cached_property
    def _sensitivity(self) -> Sensitivity:
        return Sensitivity(self._replayer)

    @cached_property
    def _along_direction(self) -> "Checker":
        solved = {
            key: step for key, step in self._replayer.right.worked.items() if key not in SCORES
        }
        return Checker(self.problem, solved, self._checks.along_direction)

    def check(self, work: Work) -> tuple[Finding, ...]:
        """A finding for each claim, in the method's order, and then for each unreadable line."""
        claims = list(map(self._at_its_word, work.claims))
        findings = as_meant(claims, self._examine_at_either_scale, self._replayer.right)
        unreadable = (
            Finding(line.line, line.text, line.key, "unreadable", reason=line.reason)
            for line in work.unreadable
        )
        return (*map(self._unless_in_doubt, findings), *unreadable)

    def _examine_at_either_scale(self, claims: Sequence[Claim]) -> list[Finding]:
        findings = self._examine(claims)
        # Without an inverse, the solution's w is the unit eigenvector.
        is_solved = "direction" in self.keys and "within_inverse" in self.keys
        has_direction = is_solved or any(claim.key == "direction" for claim in claims)
        is_free = self._checks.along_direction and self._replayer.right.is_worked("direction")
        if is_free and has_direction and any(map(_are_doubtful_scores, findings)):
            return self._with_scores_along_direction(findings)
        return findings

    def _examine(self, claims: Iterable[Claim]) -> list[Finding]:
        order = self._replayer.order
        claims = sorted(claims, key=lambda claim: (order[claim.key], claim.number or 0, claim.line))
        examination = Examination(
            self._replayer, self._sensitivity, claims, self._mistakes, self._valid_routes
        )
        return list(map(examination.judge, claims))

    def _with_scores_along_direction(self, findings: Sequence[Finding]) -> list[Finding]:
        steps = self._replayer.leading_to("direction").union(SCORES, ["mean", "centered"])
        claims = [f.claim for f in findings if f.claim and f.key in steps]
        again = self._along_direction._examine(without_later_directions(claims))
        return on_own_scale(findings, again)

    def _unless_in_doubt(self, found: Finding) -> Finding:
        """A value that is fine goes to review if the rest of its line is false."""
        claim = found.claim
        if claim is None or found.verdict not in ("correct", "follows"):
            return found
        if claim.discord > (MOST_DRIFT if "earlier-rounding" in found.notes else 0):
            return found._replace(verdict="unchecked", notes=("sides-differ",))
        if claim.multiplicity and found.verdict == "correct":
            value = found.against_right[0].expected[0]
            eigenvalues = self._replayer.right.items(claim.key)
            if sum(item.entries[0] == value for item in eigenvalues) > claim.multiplicity:
                return found._replace(verdict="unchecked", notes=("multiplicity",))
        return found

    def forget(self) -> None:
        """Free the memory that only further works would profit from."""
        self._replayer.forget()
        vars(self).pop("_along_direction", None)

    def _at_its_word(self, claim: Claim) -> Claim:
        """A coarse vector stands as it is only if it is the solution's own, rounded."""
        sharp = sharpened(claim)
        if not sharp.is_vague or not any(entry.value for entry in claim.entries):
            return sharp
        found = fit_if_defined(claim, self._replayer.right)
        is_own = found.holds and all(map(_is_as_solved, found.items))
        return claim if is_own else sharp

    def mistaken_values(self) -> dict[str, list[tuple[Cause, Any]]]:
        """For each step, the distinct wrong values that the common mistakes produce there."""
        found: dict[str, list[tuple[Cause, Any]]] = {key: [] for key in self.keys}
        seen = {key: [self._replayer.right] for key in self.keys}
        for cause, departures, _ in self._common_mistakes:
            run = self._replayer.run(departures, self.keys[-1])
            for key in self.keys:
                if key in run.computed and not run.gaps and _is_new(key, run, seen[key]):
                    found[key].append((cause, run.computed[key]))
                    seen[key].append(run)
        return found

    def exposes_common_mistakes(self, marked: Collection[str]) -> bool:
        """Whether each common mistake that comes before a marked step changes one."""
        replayer = self._replayer

        def changes(key: str, departures: Scenario) -> bool:
            run = replayer.run(departures, key)
            return key not in run.computed or _is_new(key, run, [replayer.right])

        for cause, departures, _ in self._common_mistakes:
            later = [
                key for key in list(replayer.order)[replayer.order[cause.key] :] if key in marked
            ]
            if later and not any(changes(key, departures) for key in later):
                return False
        return True


def _are_doubtful_scores(finding: Finding) -> bool:
    return finding.key in SCORES and finding.verdict in ("wrong", "unchecked")


def _is_as_solved(item: ItemFit) -> bool:
    """Whether it is the solution's vector at its own length, with either sign."""
    pairs = [(w, x) for w, x in zip(item.written, item.item.floats, strict=True) if w]
    return not item.mixture and any(
        all(is_near(entry, sign * value, SOFTWARE_ERROR * abs(value)) for entry, value in pairs)
        for sign in (1, -1)
    )


def _is_new(key: str, run: Run, others: list[Run]) -> bool:
    """Whether a student who wrote this run's value would be wrong by each of the others."""
    value, shape = run.computed[key], QUANTITIES[key].shape
    if shape == "labels":
        return all(value != other.computed[key] for other in others)
    try:
        count = min(len(value), MOST_COMPARED_ITEMS) if shape in LISTS else 1
        claims = [_as_claim(key, run, index) for index in range(count)]
        return not any(all(fit(claim, other).holds for claim in claims) for other in others)
    except UNWORKABLE:
        # After some mistakes the later steps make no sense, and have no value to list.
        return False


def _as_claim(key: str, run: Run, index: int) -> Claim:
    (_, width), entries, _ = run.items(key)[index]
    rows = [
        tuple(map(Written, entries[start : start + width]))
        for start in range(0, len(entries), width)
    ]
    if QUANTITIES[key].shape == "samples" and run.problem.samples == "columns":
        rows = list(zip(*rows, strict=True))
    return Claim(0, "", key, tuple(rows), index if QUANTITIES[key].shape in LISTS else None)
