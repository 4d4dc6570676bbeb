"""The competing hypotheses about which errors and choices led to a work's values."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from stepwise.checking.comparing.fits import Fit, ItemFit
from stepwise.checking.comparing.freedoms import SIGNED
from stepwise.checking.comparing.matching import fit, fit_if_defined, true_part
from stepwise.checking.replay.alternatives import Alternative, scaled
from stepwise.checking.replay.replayer import Replayer
from stepwise.checking.replay.run import PROBLEM, Departure, Run, Scenario, Substitution
from stepwise.core.work import Cause, Claim
from stepwise.numbers import ONE, Real

MOST_FLAWED = 6
MOST_REMEMBERED_LINES = 1000
ROUNDING_REACH = 0.1


class Match(NamedTuple):
    """A scenario in which a claim holds."""

    scenario: Scenario
    run: Run
    fit: Fit
    cause: Cause | None = None
    needs_rounding: bool = False  # whether it holds only on the values as they were rounded


class Hypotheses:
    def __init__(self, replayer: Replayer, miscopy: Scenario = ()) -> None:
        """`miscopy` is the problem as the work has it, if that is not as it was set."""
        self.sound: list[Scenario] = [()]  # with no error in them
        self.flawed = [miscopy] if miscopy else []  # with its errors, the most faithful first
        self.rounding: Scenario = ()  # the rounded values, just as they were written
        self.lines: list[tuple[str, Fit]] = []  # every line so far, to take it as written
        self.faulted: set[str] = set()  # the steps with a line that is wrong
        self._replayer = replayer
        self._accepted: list[Claim] = []

    @property
    def likeliest(self) -> Scenario:
        return (self.flawed or self.sound)[0]

    def rivals(self) -> Iterator["Hypotheses"]:
        """Yield hypotheses that the work went on from the right values, or earlier errors only.

        Each keeps the lines that are true in it, since the student goes on with their rounding.
        """
        for scenario in (self.sound[0], *self.flawed[1:]) if self.flawed else ():
            rival = Hypotheses(self._replayer)
            rival.sound = self.sound
            rival.flawed = [] if scenario == self.sound[0] else [scenario]
            for key, found in self.lines:
                runs = (self.run(scenario + rounding, key) for rounding in ((), rival.rounding))
                parts = (true_part(key, found, run) for run in runs)
                if (part := max(parts, key=lambda part: len(part.items))).items:
                    rival.record(key, part, part.is_rounded)
            yield rival

    def run(self, scenario: Scenario, key: str) -> Run:
        """Return a run of only those parts of the scenario that can affect the step `key`."""
        return self._replayer.run(self._replayer.bearing_on(key, scenario), key)

    def matches(self, claim: Claim, scenarios: Iterable[Scenario]) -> Iterator[Match]:
        for scenario in scenarios:
            run = self.run(scenario, claim.key)
            if (found := fit_if_defined(claim, run)).holds:
                yield Match(scenario, run, found)

    def as_rounded(self, claim: Claim) -> Iterator[Match]:
        return self.matches(claim, [self.likeliest + self.rounding] if self.rounding else [])

    def reproducing(
        self, claim: Claim, base: Scenario, alternatives: Iterable[Alternative]
    ) -> Iterator[Match]:
        """Yield the alternatives that give the claim and keep the accepted lines true."""
        replayer = self._replayer
        sources = replayer.leading_to(claim.key)
        settled = {accepted.key for accepted in self._accepted} - {claim.key}
        for cause, departures, _ in alternatives:
            if departures[0].key == PROBLEM:
                is_open = replayer.order[cause.key] <= replayer.order[claim.key]
            else:
                is_settled = cause.key in settled and cause.code != "unsorted"
                is_open = cause.key in sources and not is_settled
            if not is_open:
                continue
            # Try the first accepted line after the step: it is cheap, and refutes the most.
            later = (line for line in self._accepted if cause.key in replayer.leading_to(line.key))
            witness = next(later, None)
            scenario = base + departures
            if witness and not fit_if_defined(witness, replayer.run(scenario, witness.key)).holds:
                continue
            plain = run = replayer.run(scenario, claim.key)
            found = fit_if_defined(claim, plain)
            if not found.holds and self._rounding_may_reach(found):
                run = replayer.run(scenario + self.rounding, claim.key)
                found = fit_if_defined(claim, run)
            holds = found.holds and not run.gaps
            if holds and all(fit(earlier, plain).holds for earlier in self._accepted):
                yield Match(scenario, run, found, cause, run is not plain)

    def take_nearest(self, claim: Claim, own: Fit, routes: Iterable[Alternative]) -> Fit:
        """Go on by the route that leaves a claim the fewest wrong entries, and return its fit."""
        base = self.likeliest
        for scenario in (base + each.departures for each in routes if each.cause.key == claim.key):
            run = self._replayer.run(scenario, claim.key)
            found = fit_if_defined(claim, run)
            is_nearer = found.items and found.wrong_count < own.wrong_count
            if is_nearer and all(fit(earlier, run).holds for earlier in self._accepted):
                own = found
                self._prefer([scenario])
        return own

    def _rounding_may_reach(self, found: Fit) -> bool:
        """Return whether rounding may close the gap: it is small, or a raw vector was rescaled."""
        if not self.rounding or not found.items:
            return False
        is_close = found.is_within(ROUNDING_REACH)
        return is_close or any(part.key == "raw_eigenvectors" for part in self.rounding)

    def accept(self, claim: Claim, match: Match, is_sound: bool) -> None:
        """Update the hypotheses with a claim that is right, or follows from an earlier error."""
        if claim.key == "direction" and claim.key in self._replayer.problem.given:
            return self._rescale_given(match.fit.items[0].factor)
        if is_sound:
            others = (other.scenario for other in self.matches(claim, self.sound))
            self.sound = list(dict.fromkeys([match.scenario, *others]))
        else:
            self._prefer([match.scenario])
        if self.flawed and not fit_if_defined(claim, self.run(self.likeliest, claim.key)).holds:
            self._prefer([self.likeliest + substitutions(claim.key, match.fit, as_written=False)])
        else:
            self._accepted.append(claim)
        if claim.key == "direction":
            self._take_scale(match.fit, is_sound)
        is_inexact = match.fit.is_rounded or any(item.mixture for item in match.fit.items)
        return self.record(claim.key, match.fit, is_inexact)

    def _take_scale(self, found: Fit, is_sound: bool) -> None:
        """Put later steps on the scale of the work's own w, or of any that it gave before."""
        is_first = "direction" not in dict(self.lines)
        if abs(found.items[0].factor) != 1 or not is_first:
            chosen = substitutions("direction", found, as_written=False)
            self.flawed = [self.likeliest + chosen, *self.flawed] if self.flawed else []
            rescaled = [self.sound[0] + chosen, *self.sound[:MOST_FLAWED]]
            if is_sound:
                self.sound = [each + chosen for each in self.sound] if is_first else rescaled

    def _rescale_given(self, factor: Real) -> None:
        """Allow a multiple of the given w too, with a given threshold on the same scale."""
        keys = [key for key in ("direction", "threshold") if key in self._replayer.problem.given]
        rescaled = tuple(Departure(key, scaled, (factor,)) for key in keys)
        self.sound += [scenario + rescaled for scenario in self.sound if factor != 1]

    def record(self, key: str, found: Fit, is_rounded: bool) -> None:
        self.lines.append((key, found))
        if is_rounded:
            self.rounding += substitutions(key, found, as_written=True)

    def carry(self, claim: Claim, found: Fit, explanations: Sequence[Match]) -> None:
        """Carry forward the value of a claim that is wrong, or cannot be judged."""
        written = substitutions(claim.key, found, as_written=True)
        carried = [self.likeliest + written] if written else []
        self._prefer([*(match.scenario for match in explanations), *carried])
        self.record(claim.key, found, bool(explanations) and explanations[0].fit.is_rounded)

    def add_guesses(self, guesses: Sequence[Match]) -> None:
        """Add hypotheses of a hidden slip. They are tried last, since they can fit by chance."""
        self._prefer([*self.flawed, *(match.scenario for match in guesses)])

    def _prefer(self, scenarios: Sequence[Scenario]) -> None:
        self.flawed = list(dict.fromkeys([*scenarios, *self.flawed]))[:MOST_FLAWED]


@lru_cache(MOST_REMEMBERED_LINES)
def substitutions(key: str, found: Fit, as_written: bool) -> tuple[Substitution, ...]:
    """Return the claim's values, as written or unrounded, in the form that later steps use."""
    parts = []
    for item in found.items:
        entries: Sequence[Real | None] = (
            [entry and entry.value for entry in item.written]
            if as_written
            else item.comparison.expected
        )
        form = _written_factor(key, item, entries)
        if form != 1:
            entries = [None if entry is None else entry / form for entry in entries]
        parts.append(Substitution(key, item.number, entries))
    return tuple(parts)


def _written_factor(key: str, item: ItemFit, entries: Sequence[Real | None]) -> Real:
    """Return the factor that only changes how the value is written, such as an axis's sign."""
    if key == "characteristic_polynomial":
        return entries[0] or ONE
    return ONE * item.factor.sign() if key in SIGNED else item.factor
