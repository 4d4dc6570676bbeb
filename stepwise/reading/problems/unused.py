"""Settings that suit the method, but that nothing in this problem uses.

One that is typed as an option is refused. A problem file, a handout or a link that holds one must
still open, so its solution says that the setting is not used.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from stepwise.core.errors import InputError, Message
from stepwise.core.problem import Problem
from stepwise.reading.problems.settings import known_settings


def refuse_unused(problem: Problem, options: Mapping[str, object]) -> None:
    """Refuse any of `options` that the problem does not use."""
    for reason in _reasons(problem, options):
        raise InputError("%(cause)s Take that setting out.", cause=reason)


def noting_unused(problem: Problem, settings: Mapping[str, object]) -> Problem:
    """The problem, with a note for each of `settings` that it does not use."""
    notes = tuple(_reasons(problem, settings))
    return replace(problem, reading_notes=(*problem.reading_notes, *notes)) if notes else problem


def _reasons(problem: Problem, settings: Mapping[str, object]) -> Iterator[Message]:
    stated = known_settings(settings)
    names = {*stated, *stated.get("given", ())}
    return (reason for name, reason in _unused(problem) if name in names)


def _unused(problem: Problem) -> Iterator[tuple[str, Message]]:
    given, is_lda = problem.given, problem.method == "lda"
    weights_within = problem.within == "prior" or problem.matrix == "within"
    weights_between = problem.between in ("prior", "plain") or problem.rank == "separability"
    if not (weights_within and given.within_scatter is None) and not (
        weights_between and given.between_scatter is None
    ):
        yield "priors", _UNWEIGHTED if is_lda else _NOTHING_TO_WEIGHT
    if given.within_scatter is not None:
        yield "class_scatter", Message("class_scatter is not used, since within_scatter is given.")
    if not is_lda and problem.matrix != "within" and problem.rank != "separability":
        yield "class_means", _NO_CLASSES
    if problem.data is None and problem.new is None and given.kernel_matrix is None:
        if problem.samples == "rows":
            yield "samples", _without_points("samples")
        if problem.centers != replace(problem, project=None).centers:
            yield "project", _without_points("project")


def _without_points(name: str) -> Message:
    return Message("%(name)s is not used, since this problem has no points.", name=name)


_UNWEIGHTED = Message(
    "The priors are not used: they never move the threshold, and weight the classes only with "
    "within = prior, between = prior or between = plain."
)
_NOTHING_TO_WEIGHT = Message(
    "The priors are not used, since the matrices that they would weight are given."
)
_NO_CLASSES = Message(
    "class_means is used only with matrix = within or rank = separability, and so not here."
)
