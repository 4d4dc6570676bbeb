"""Decides whether a work took w from the first eigenvector, or the other way round."""

from collections.abc import Sequence
from typing import Any

from stepwise.checking.comparing.freedoms import SIGNED
from stepwise.checking.comparing.orders import vectors_key
from stepwise.checking.replay.alternatives import Alternative, at
from stepwise.checking.replay.items import with_item
from stepwise.checking.replay.run import Run
from stepwise.core.steps import Step
from stepwise.core.work import Claim
from stepwise.numbers import Real
from stepwise.rules.eigenvectors import Vectors


def _starting_with(_: Run, __: Step[Any], vectors: Vectors, entries: Sequence[Real]) -> Vectors:
    changed: Vectors = with_item(vectors, "vectors", 0, entries)
    return changed


def routes_for(
    claims: Sequence[Claim], found: Sequence[Alternative], right: Run
) -> Sequence[Alternative]:
    """Return the valid routes. If w is written first, the eigenvector may be taken from it."""
    on_axes = [claim for claim in claims if claim.key in SIGNED]
    first = min(on_axes, key=lambda claim: claim.line, default=None)
    if first is None or first.key != "direction" or not right.is_worked(vectors_key(right)):
        return found
    entries = tuple(entry.value for entry in first.entries)
    others = [route for route in found if route.cause.key != "direction"]
    return [*others, at("other-route", vectors_key(right), _starting_with, entries)]
