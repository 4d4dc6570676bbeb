"""Leave steps for the student to work, and keep the steps after them from giving the answer."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import takewhile

from stepwise.core.quantities import QUANTITIES, RESULTS
from stepwise.documents.derivation import Derivation
from stepwise.writing.stages import Stage

_LEAST_ROOM, _MOST_ROOM = 4, 12
_PRINTED_ITEMS = 20

# Results that repeat a value, or are a multiple or a root of it.
_AXES = ("raw_eigenvectors", "eigenvectors", "direction", "coefficients", "loadings")
_ECHOES = {
    "eigenvalues": ("criterion", "mean_squared_error", "singular_values"),
    "raw_eigenvectors": _AXES,
    "eigenvectors": _AXES,
}
# Inputs that a rule's template never prints.
_UNPRINTED = {("shares", "matrix"), ("normalize", "metric")}


def hidden_with(keys: Iterable[str]) -> set[str]:
    return {hidden for key in keys for hidden in (key, *_ECHOES.get(key, ()))}


def room_for(stages: Iterable[Stage]) -> int:
    """Lines to write in, judged by the working that is left out."""
    markup = "".join(step for stage in stages for step in stage.steps.values())
    return min(_LEAST_ROOM + markup.count("$$") // 2 + markup.count("\\\\") // 3, _MOST_ROOM)


def blanked(
    derivation: Derivation, stage: Stage, hidden: Collection[str], room: int | None
) -> Stage:
    """The stage as far as it tells nothing, and then room to work the rest."""
    log = derivation.log
    secrets = {
        id(part)
        for key in hidden
        if key in log and key in QUANTITIES
        for part in _parts(log[key].value)
    }

    def is_safe(key: str) -> bool:
        step = log[key]
        printed = [v for name, v in step.inputs.items() if (step.rule, name) not in _UNPRINTED]
        if key == "kept" and derivation.problem.method != "kpca":
            printed.append(log["eigenvectors"].value)
        return key not in hidden and secrets.isdisjoint(map(id, _contents(printed)))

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
        room=room or (room_for([stage]) if asked else _LEAST_ROOM),
    )
    return Stage(stage.title, dict.fromkeys(stage.steps, "") | shown | {rest[0]: blank})


def _parts(value: object) -> list[object]:
    return [value, *value[:_PRINTED_ITEMS]] if isinstance(value, Sequence) else [value]


def _contents(value: object) -> Iterator[object]:
    yield value
    if isinstance(value, list | tuple):
        for item in value:
            yield from _contents(item)
