"""Which steps a block's `steps`, `blank` or `parts` stands for."""

from stepwise.core.errors import InputError
from stepwise.core.places import excerpt
from stepwise.core.registry import RESULTS, results_of
from stepwise.documents.derivation import Derivation
from stepwise.reading.problems.settings import choice_of, listed
from stepwise.syntax.names import Scope, meanings
from stepwise.writing.stages import Stage

# Finding the unit eigenvectors begins with these steps.
_EIGENVECTORS = ("gram_eigenvectors", "raw_eigenvectors")


def askable(derivation: Derivation) -> list[str]:
    log = derivation.log
    return [key for key in log if key in RESULTS and log[key].rule != "stated"]


def parts_named(written: object, derivation: Derivation) -> list[str]:
    """What an exercise asks for, in the method's order: by default, the main results."""
    if written is None:
        problem, keys = derivation.problem, askable(derivation)
        main = [key for key in keys if not results_of(problem.method)[key].is_minor]
        return [key for key in keys if key in (problem.find or main or keys)]
    parts = [key for key in keys_named(written, derivation) if key in RESULTS]
    if not parts:
        raise InputError("Name at least one of: %(steps)s.", steps=", ".join(askable(derivation)))
    return parts


def figure_named(written: object, derivation: Derivation) -> str:
    """By default, the first that suits the problem."""
    from stepwise import figures

    if written is not None:
        return choice_of(written, figures.all_kinds())
    for kind in figures.suitable(derivation.problem, derivation.log):
        return kind
    raise InputError("No figure suits this problem. Take the block out.")


def keys_named(written: object, derivation: Derivation) -> list[str]:
    """By any name that a work file may use, or by a step's number in the whole solution."""
    keys = {key for name in listed(written) for key in _keys(name, derivation)}
    return [key for key in derivation.log if key in keys]


def stages_named(written: object, derivation: Derivation) -> list[Stage]:
    keys = keys_named(written, derivation)
    wanted = {*keys, *(_EIGENVECTORS if "eigenvectors" in keys else ())}
    return [stage for stage in derivation.stages if wanted & stage.steps.keys()]


def stages_up_to(key: str, derivation: Derivation) -> list[Stage]:
    stages = derivation.stages
    return stages[: next(end for end, stage in enumerate(stages, 1) if key in stage.steps)]


def stages_for_each(parts: list[str], derivation: Derivation) -> dict[str, list[Stage]]:
    """The stages that lead from one part of an exercise to the next."""
    spans, done = {}, 0
    for key in parts:
        stages = stages_up_to(key, derivation)
        spans[key], done = stages[done:], len(stages)
    return spans


def _keys(name: str, derivation: Derivation) -> list[str]:
    numbered = {str(number): stage for number, stage in enumerate(derivation.stages, 1)}
    if name in numbered:
        return list(numbered[name].steps)
    keys = askable(derivation)
    found = meanings(name, Scope.of(derivation.problem, keys))
    if len(found) != 1:
        raise InputError(
            '"%(step)s" names no one step of this problem. Write a number from 1 to %(count)s, or '
            "one of: %(steps)s.",
            step=excerpt(name),
            count=len(numbered),
            steps=", ".join(keys),
        )
    return [target.key for target in found[0]]
