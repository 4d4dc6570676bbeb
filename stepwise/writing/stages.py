"""The step log as a reader sees it: numbered stages, each of one or more logged steps."""

import re
from collections.abc import Collection
from typing import NamedTuple

from stepwise.core.registry import RESULTS
from stepwise.writing.narration import Narrator

_HEADING = re.compile(r"^ *## (.*)", re.MULTILINE)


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
