"""Leave steps for the student to work, and keep the steps after them from giving the answer."""

from collections.abc import Collection, Iterable
from itertools import takewhile

from stepwise.core.registry import QUANTITIES, RESULTS
from stepwise.documents.derivation import Derivation
from stepwise.writing.stages import LEAST_ROOM, Stage, room_for

# Results that repeat a value, or are a multiple or a root of it.
_AXES = (
    "raw_eigenvectors",
    "eigenvectors",
    "direction",
    "coefficients",
    "loadings",
    "component_correlations",
    "right_vectors",
    "left_vectors",
)
_EIGENVECTORS = _AXES[:2]
_ECHOES = {
    "right_vectors": _EIGENVECTORS,
    "left_vectors": _EIGENVECTORS,
    "eigenvalues": ("criterion", "mean_squared_error", "singular_values", "approximation_error"),
    "singular_values": ("approximation_error",),
    "raw_eigenvectors": _AXES,
    "eigenvectors": _AXES,
    "direction": _AXES,
    "criterion": ("eigenvalues",),
}
# These rules rest on a matrix too, but their templates never print it.
_PRINTS_ONLY = {"shares": {"eigenvalues"}, "normalize": {"raw_eigenvectors"}}


def hidden_with(keys: Iterable[str]) -> set[str]:
    return {hidden for key in keys for hidden in (key, *_ECHOES.get(key, ()))}


def blanked(
    derivation: Derivation, stage: Stage, hidden: Collection[str], room: int | None
) -> Stage:
    """The stage as far as it tells nothing, and then room to work the rest."""
    log = derivation.log
    # The singular vectors of one side only are the eigenvectors.
    if any(step.rule == "own_side" and key not in hidden for key, step in log.items()):
        hidden = set(hidden).difference(_EIGENVECTORS)

    def is_safe(key: str) -> bool:
        printed = log[key].needs & _PRINTS_ONLY.get(log[key].rule, QUANTITIES.keys())
        if "component_count" in hidden and "kept" in log[key].needs:
            return False
        return key not in hidden and printed.isdisjoint(hidden)

    shown = {key: stage.steps[key] for key in takewhile(is_safe, stage.steps)}
    rest = [key for key in stage.steps if key not in shown]
    results = [key for key in rest if key in RESULTS]
    if not rest or (shown and not results):
        return Stage(stage.title, dict.fromkeys(stage.steps, "") | shown)
    asked = [key for key in results if key in hidden]
    blank = derivation.narrator.narrate(
        "handout/blank.jinja",
        title="" if shown else stage.title,
        asked=asked,
        known=[key for key in results if key not in hidden],
        room=room or (room_for([stage]) if asked else LEAST_ROOM),
    )
    return Stage(stage.title, dict.fromkeys(stage.steps, "") | shown | {rest[0]: blank})
