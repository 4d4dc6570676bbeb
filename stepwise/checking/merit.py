"""Finds the values that are not wrong, but show nothing and so earn nothing."""

from collections.abc import Callable, Sequence
from itertools import groupby

from stepwise.checking.replay.run import Run
from stepwise.checking.working.symbols import MOST_ENTRIES
from stepwise.core.registry import RESULTS
from stepwise.core.work import FINE, Claim, Comparison, Finding
from stepwise.numbers import Real, entries_in

# A last digit that is worth these shares of the largest entry hides everything, or a mistake.
BLIND, COARSE = 0.5, 0.05


def with_merit(
    findings: Sequence[Finding], right: Run, fits_a_mistake: Callable[[Claim], bool]
) -> list[Finding]:
    """Return the findings, with the note `vague` or `trivial` on those that earn nothing."""
    carried = [f for f in findings if f.claim and "earlier-error" in f.notes and f.against_own]
    trivial = set(_trivial_steps(carried, findings, right)) if carried else set()

    def noted(finding: Finding) -> Finding:
        if finding.verdict in FINE and _is_vague(finding, fits_a_mistake):
            return finding._replace(notes=(*finding.notes, "vague"))
        if finding.key in trivial and "earlier-error" in finding.notes:
            return finding._replace(notes=(*finding.notes, "trivial"))
        return finding

    return list(map(noted, findings))


def _is_vague(finding: Finding, fits_a_mistake: Callable[[Claim], bool]) -> bool:
    if not finding.claim or {"rounded", "earlier-rounding"}.isdisjoint(finding.notes):
        return False
    unit = min((entry.unit for entry in finding.claim.entries if entry.is_rounded), default=0)
    size = max((abs(float(x)) for item in finding.against_own for x in item.expected), default=0)
    return unit > BLIND * size or (
        unit > COARSE * size and finding.verdict == "correct" and fits_a_mistake(finding.claim)
    )


def _trivial_steps(
    carried: Sequence[Finding], findings: Sequence[Finding], right: Run
) -> list[str]:
    """Return the steps that an earlier error has left with nothing to do but copy numbers."""
    at_hand = {0.0, 1.0}
    for finding in findings:
        if finding.claim and finding.verdict == "wrong":
            at_hand |= {_size(entry.value) for entry in finding.claim.entries}
    keys = [key for key in ("data", "centered") if key in right.computed]
    samples = (right.values[key] for key in keys if right.has_at_most(MOST_ENTRIES, key))
    with_samples = at_hand | {_size(entry) for each in samples for entry in entries_in(each)}

    def is_copied(key: str, items: Sequence[Comparison]) -> bool:
        known = with_samples if RESULTS[key].shape in ("scores", "samples") else at_hand
        return all(_size(entry) in known for item in items for entry in item.expected)

    steps = ((key, list(group)) for key, group in groupby(carried, key=lambda f: f.key or ""))
    return [
        key
        for key, lines in steps
        if all(is_copied(key, line.against_own) for line in lines)
        and not all(is_copied(key, line.against_right) for line in lines)
    ]


def _size(number: Real) -> float:
    return round(abs(float(number)), 9)
