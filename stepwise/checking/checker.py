"""The checker of one problem."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from stepwise.checking.comparing.fits import ItemFit
from stepwise.checking.comparing.matching import fit, fit_if_defined
from stepwise.checking.comparing.tolerance import SOFTWARE_ERROR, is_near, sharpened
from stepwise.checking.diagnosing.blame import Blame
from stepwise.checking.direction_scores import (
    SCORES,
    on_own_scale,
    without_later_directions,
)
from stepwise.checking.examination import Examination
from stepwise.checking.identifying.identifier import Identifier
from stepwise.checking.identifying.rounds import Layers
from stepwise.checking.identifying.script import Script
from stepwise.checking.identifying.slots import Conventions, Layer
from stepwise.checking.identifying.unread import unread
from stepwise.checking.merit import with_merit
from stepwise.checking.replay.alternatives import Alternative, Checks, applicable
from stepwise.checking.replay.replayer import Replayer
from stepwise.checking.replay.run import UNWORKABLE, Run, Scenario
from stepwise.checking.rounding.sensitivity import Sensitivity
from stepwise.checking.working.symbols import UsualMeanings
from stepwise.checking.working.walk import checked_chains
from stepwise.core.method import loaded
from stepwise.core.problem import Problem
from stepwise.core.quantities import LISTS
from stepwise.core.registry import QUANTITIES, RESULTS
from stepwise.core.steps import Step
from stepwise.core.work import Cause, Claim, Finding, Work, Written
from stepwise.core.worksheet import Steps
from stepwise.syntax.names import Scope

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
        self._mistaken: dict[str, list[Layer]] = {}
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

    @cached_property
    def _scope(self) -> Scope:
        return Scope.of(self.problem, self.keys)

    @cached_property
    def _usual_meanings(self) -> UsualMeanings:
        return UsualMeanings(self._replayer.right, self._scope)

    @cached_property
    def _layers(self) -> list[Layer]:
        layers = [Layer(self._replayer.right, with_working=True)]
        if self._has_free_direction and "within_inverse" in self.keys:
            layers.append(Layer(self._along_direction._replayer.right, with_working=False))
        replayer = self._replayer
        routes = [x for x in self._valid_routes if x.cause.key in replayer.by_hand]
        if routes := [each for each in routes if RESULTS[each.cause.key].sizes == "cp"]:
            runs = (
                (each.cause.key, replayer.run(each.departures, each.cause.key)) for each in routes
            )
            layers.append(Conventions(replayer.right, runs))
        return layers

    @property
    def _has_free_direction(self) -> bool:
        return bool(self._checks.along_direction) and self._replayer.right.is_worked("direction")

    def check(self, work: Work) -> tuple[Finding, ...]:
        """Return a finding for each result, each chain of working and each unread answer."""
        chains = checked_chains(work.statements, self._usual_meanings)
        script, layer = Script(work, chains, self._scope, self._replayer), self._layers[0]
        identifier = Identifier(script, Layers(self._layers, self._mistaken_layers))
        examined = identifier.findings(self._examine_at_either_scale)
        blamed = Blame(script, identifier, layer).findings(examined)
        findings = with_merit(blamed, self._replayer.right, self._fits_a_mistake)
        return (*findings, *unread(script, identifier.found, findings, layer))

    def _mistaken_layers(self, key: str) -> list[Layer]:
        """Return the values of a step after each mistake that is made in it."""
        if key not in self._mistaken:
            replayer, others = self._replayer, frozenset(self.keys) - {key}
            own = replayer.leading_to(key, others) - others if key in replayer.by_hand else set()
            mistakes = (each for each in self._mistakes if each.cause.key in own)
            runs = (replayer.run(each.departures, key) for each in mistakes)
            self._mistaken[key] = [Layer(run, with_working=False, only=key) for run in runs]
        return self._mistaken[key]

    def _fits_a_mistake(self, claim: Claim) -> bool:
        key, right = claim.key, self._replayer.right
        runs = (self._replayer.run(each.departures, key) for each in self._common_mistakes)
        return any(fit_if_defined(claim, run).holds and _is_new(key, run, [right]) for run in runs)

    def shown_by(self, key: str, stops: frozenset[str] = frozenset()) -> frozenset[str]:
        """Return the steps that a right value for `key` vouches for, as far back as the `stops`."""
        starts = (key, self._checks.equivalents.get(key, key))
        known = (each for each in starts if each in self._replayer.order)
        return frozenset().union(*(self._replayer.leading_to(each, stops) for each in known))

    def _examine_at_either_scale(
        self, claims: Sequence[Claim], miscopy: Scenario
    ) -> tuple[list[Finding], Callable[[], list[Run]]]:
        claims = list(map(self._at_its_word, claims))
        findings, examination = self._examine(claims, miscopy)
        # Without an inverse, the solution's w is the unit eigenvector.
        is_solved = "direction" in self.keys and "within_inverse" in self.keys
        has_direction = is_solved or any(claim.key == "direction" for claim in claims)
        if self._has_free_direction and has_direction and any(map(_are_doubtful_scores, findings)):
            findings = self._with_scores_along_direction(findings)
        return findings, lambda: self._runs_of(examination.own_scenarios())

    def _runs_of(self, scenarios: Iterable[Scenario]) -> list[Run]:
        checkers = [self, *([self._along_direction] if self._has_free_direction else [])]
        replayers = [checker._replayer for checker in checkers]
        return [r.run(each, list(r.order)[-1]) for each in scenarios for r in replayers]

    def _examine(
        self, claims: Iterable[Claim], miscopy: Scenario = ()
    ) -> tuple[list[Finding], Examination]:
        order = self._replayer.order
        claims = sorted(claims, key=lambda claim: (order[claim.key], claim.number or 0, claim.line))
        examination = Examination(
            self._replayer, self._sensitivity, claims, self._mistakes, self._valid_routes, miscopy
        )
        return list(map(examination.judge, claims)), examination

    def _with_scores_along_direction(self, findings: Sequence[Finding]) -> list[Finding]:
        steps = self._replayer.leading_to("direction").union(SCORES, ["mean", "centered"])
        claims = [f.claim for f in findings if f.claim and f.key in steps]
        again, _ = self._along_direction._examine(without_later_directions(claims))
        return on_own_scale(findings, again)

    def forget(self) -> None:
        """Free the memory that only further works would profit from."""
        self._replayer.forget()
        self._mistaken.clear()
        for name in ("_along_direction", "_layers", "_usual_meanings"):
            vars(self).pop(name, None)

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
