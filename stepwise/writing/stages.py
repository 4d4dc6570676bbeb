"""The step log as a reader sees it: numbered stages, each of one or more logged steps."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from stepwise.core.registry import RESULTS
from stepwise.writing.narration import Narrator

_HEADING = re.compile(r"^ *## (.*)", re.MULTILINE)
LEAST_ROOM, _MOST_ROOM = 4, 12


class Stage(NamedTuple):
    title: str
    steps: dict[str, str]  # the markup of each, by key


def stages_of(narrator: Narrator, left_out: Collection[str] = ()) -> list[Stage]:
    """A step whose template has no heading goes on with the stage before, if it builds on one."""
    stages: list[Stage] = []
    told: set[str] = set()
    for key, step in narrator.log.items():
        if step.rule == "stated" or key == "comparison":
            continue
        if key in left_out:
            told.add(key)
            continue
        markup = narrator.narrate_step(key)
        if not markup.strip():
            continue
        caption = RESULTS[key].caption if key in RESULTS else None
        if caption and step.needs.isdisjoint(told) and not _HEADING.search(markup):
            markup = f"## {caption.in_language(narrator.problem.lang)}\n{markup}"
        if (heading := _HEADING.search(markup)) or not stages:
            stages.append(Stage(heading[1] if heading else "", {}))
        told.add(key)
        stages[-1].steps[key] = markup
    return stages


def room_for(stages: Iterable[Stage]) -> int:
    """Lines to write in, judged by the working that is left out."""
    markup = "".join(step for stage in stages for step in stage.steps.values())
    return min(
        LEAST_ROOM + markup.count("$$") + markup.count("\\qquad") // 2 + markup.count("\\\\") // 3,
        _MOST_ROOM,
    )
