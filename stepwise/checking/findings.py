"""Builds a finding, with its notes and the values that the work has reached."""

from dataclasses import replace
from typing import Any

from stepwise.checking.comparing.fits import NO_FIT, Fit
from stepwise.checking.comparing.freedoms import ALONG_AXES, SIGNED
from stepwise.checking.hypotheses import Match, substitutions
from stepwise.checking.replay.items import with_item
from stepwise.checking.replay.run import Run
from stepwise.core.registry import QUANTITIES
from stepwise.core.work import Claim, Finding, Note, Verdict


def finding(
    claim: Claim,
    verdict: Verdict,
    right: Fit = NO_FIT,
    own: Fit = NO_FIT,
    notes: tuple[Note, ...] = (),
) -> Finding:
    against_right = right.comparisons
    return Finding(
        claim.line,
        claim.text,
        claim.key,
        verdict,
        claim,
        notes=notes,
        against_right=against_right,
        against_own=own.comparisons if own.items else against_right,
    )


def why_fine(key: str, match: Match) -> tuple[Note, ...]:
    items, has_sign = match.fit.items, key in SIGNED
    rescaled = any(abs(item.factor) != 1 if has_sign else item.factor != 1 for item in items)
    code = match.cause and match.cause.code
    applies: dict[Note, bool] = {
        "other-sign": has_sign and any(item.factor < 0 for item in items),
        "other-length" if has_sign else "other-scale": rescaled,
        "other-basis": any(item.mixture for item in items),
        "other-order": code == "unsorted",
        "other-route": code == "other-route",
        "rounded": match.fit.is_rounded,
    }
    return tuple(note for note, holds in applies.items() if holds)


def values_up_to(key: str, own: Fit, run: Run, order: dict[str, int]) -> dict[str, Any]:
    """Return each step's value as the work has it, ending with the one written for `key`."""
    values = {k: v for k, v in run.values.items() if order.get(k, -1) <= order[key]}
    if key in run.computed and own.items:
        value = values.get(key, run.computed[key])
        # Later steps do not see the sign of an axis, but the student does.
        items = (replace(item, factor=abs(item.factor)) for item in own.items)
        for part in substitutions(key, Fit(items) if key in ALONG_AXES else own, True):
            value = with_item(value, QUANTITIES[key].shape, part.number, part.entries)
        values[key] = value
    return values
