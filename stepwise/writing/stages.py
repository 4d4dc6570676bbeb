"""The step log as a reader sees it: numbered stages, each of one or more logged steps."""

import re
from typing import NamedTuple

from stepwise.writing.narration import Narrator

_HEADING = re.compile(r"^ *## (.*)", re.MULTILINE)


class Stage(NamedTuple):
    title: str
    steps: dict[str, str]  # the markup of each, by key


def stages_of(narrator: Narrator) -> list[Stage]:
    """A step whose template has no heading goes on with the stage before it."""
    stages: list[Stage] = []
    for key, step in narrator.log.items():
        if step.rule == "stated" or key == "comparison":
            continue
        markup = narrator.narrate_step(key)
        heading = _HEADING.search(markup)
        if heading or not stages:
            stages.append(Stage(heading[1] if heading else "", {}))
        stages[-1].steps[key] = markup
    return stages
