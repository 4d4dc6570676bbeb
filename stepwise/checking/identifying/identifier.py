"""Turns a work's values into claims, and revises them in the light of their verdicts."""

from collections.abc import Callable, Iterator, Sequence

from stepwise.checking.identifying.by_name import named_values
from stepwise.checking.identifying.copies import miscopy
from stepwise.checking.identifying.innocence import Appeal
from stepwise.checking.identifying.mentions import Found
from stepwise.checking.identifying.rounds import Layers, Round
from stepwise.checking.identifying.script import Script
from stepwise.checking.identifying.slots import Layer
from stepwise.checking.replay.run import Run, Scenario
from stepwise.checking.working.chains import Certainty, Chain
from stepwise.core.work import FINE, Claim, Finding, Slip

_MOST_ROUNDS = 6

# Returns the findings, and a function that gives the runs on the work's own values.
Examine = Callable[[Sequence[Claim], Scenario], tuple[list[Finding], Callable[[], list[Run]]]]


class Identifier:
    def __init__(self, script: Script, layers: Layers) -> None:
        self._script, self._layers = script, layers
        self._refuted: set[tuple[Chain, str]] = set()  # each with the quantity that it is not
        self.found: list[Found] = []  # by the `origin` of their claims
        self.withdrawn: list[tuple[Found, Finding]] = []  # wrong, but perhaps something else
        self.along: list[tuple[str, float]] = []  # the working of the work's own vectors, by step

    def findings(self, examine: Examine) -> list[Finding]:
        """Identify and judge the values in turn, until neither changes the other."""
        script, named = self._script, named_values(self._script)
        for rounds_left in reversed(range(_MOST_ROUNDS)):
            attempt = Round(script, named, self._layers, self._refuted)
            self.found, self.along = attempt.identified(), attempt.along
            claims = [script.claim(each)._replace(origin=at) for at, each in enumerate(self.found)]
            findings, own_runs = examine([*claims, *self._conclusions(claims)], miscopy(script))
            is_revised = self._refute(findings, all_at_once=not rounds_left)
            if not is_revised and self._has_open_values(findings) and (runs := own_runs()):
                is_revised = [layer.run for layer in self._layers.own] != runs
                own = [Layer(run, with_working=False) for run in runs]
                self._layers = self._layers._replace(own=own)
            if not is_revised:
                break
        return [finding for finding in findings if not self._is_refuted(finding)]

    def found_of(self, finding: Finding) -> Found | None:
        """Return the value that a finding is on. A conclusion in words has none."""
        origin = finding.claim.origin if finding.claim else None
        return None if origin is None else self.found[origin]

    def _conclusions(self, claims: Sequence[Claim]) -> Iterator[Claim]:
        """Yield the classes. A sentence before the working only describes the data."""
        working = (chain for chain in self._script.chains if chain.is_verified)
        lines = [*(claim.line for claim in claims), *(chain.line for chain in working)]
        start = 0 if self._script.is_answer_list else min(lines, default=0)
        return (claim for claim in self._script.work.conclusions if claim.line >= start)

    def _has_open_values(self, findings: Sequence[Finding]) -> bool:
        claimed = {chain for each in self.found for chain in each.mention.owners}
        is_unsure = any(finding.verdict not in FINE for finding in findings)
        has_others = any(c not in claimed and not c.is_explained for c in self._script.valued)
        return not self._script.is_answer_list and (is_unsure or has_others)

    def _is_refuted(self, finding: Finding) -> bool:
        found = self.found_of(finding)
        return found is not None and (found.chain, found.key) in self._refuted

    def _refute(self, findings: Sequence[Finding], all_at_once: bool) -> bool:
        """Withdraw the doubtful claims of one step, since later verdicts may change with them."""
        step = None
        for finding in (finding for finding in findings if finding.verdict not in FINE):
            found = self.found_of(finding)
            if not found or not (all_at_once or step in (None, found.key)):
                continue
            if Appeal(finding, findings, self.found, self._script).is_upheld(
                bool(self._layers.own)
            ):
                step = found.key
                self._refuted.update((chain, found.key) for chain in found.mention.chains)
                self.withdrawn.append((found, finding))
                _suspect(found, finding)
        return step is not None


def _suspect(found: Found, finding: Finding) -> None:
    """Keep a withdrawn value in mind, in case a wrong result goes back to it."""
    chain, faults = found.chain, [item for item in finding.against_own if item.wrong]
    if len(faults) != 1 or found.mention.chains[1:] or chain.unknown or chain.is_explained:
        return
    _, _, written, expected, wrong = faults[0]
    if all(written) and len(wrong) <= len(expected) / 2:
        mended = tuple(float(expected[at]) for at in wrong)
        slip = Slip("value", chain.line, chain.worked_sides[-1:], wrong, mended)
        chain.note(slip, Certainty.SUSPECT)
