"""The mistakes and the other valid routes of the singular value decomposition."""

from collections.abc import Iterator
from typing import Any

from stepwise.checking.replay.alternatives import (
    Alternative,
    Checks,
    at,
    derived,
    each,
    skipped,
    with_input,
)
from stepwise.checking.replay.run import Run
from stepwise.checking.working.symbols import MOST_ENTRIES
from stepwise.core.steps import Step
from stepwise.methods.shared import mistakes
from stepwise.methods.svd import rules
from stepwise.numbers import Matrix, Real
from stepwise.rules.components import positive_count


def _times_singular_value(run: Run, index: int, vector: Matrix) -> Matrix:
    values = run.values["singular_values"]
    return vector * values[index] if index < positive_count(values) else vector


def _from_the_end(_: Run, step: Step[Any], __: object) -> Any:
    rank = positive_count(step.inputs["values"])
    turned = {name: step.inputs[name][:rank][::-1] for name in ("left", "values", "right")}
    return step.with_inputs(**turned, whole=None).value


def _reciprocals(_: Run, values: list[Real]) -> list[Real]:
    return [value.reciprocal() if value else value for value in values]


def _far_side(right: Run) -> str:
    return "right_vectors" if right.problem.pairs_samples else "left_vectors"


def _own_mistakes(right: Run) -> Iterator[Alternative]:
    yield at("root-forgotten", "singular_values", skipped, "eigenvalues", is_common=True)
    yield at("root-forgotten", "approximation_error", lambda _, __, error: error * error)
    far = _far_side(right)
    yield at("not-divided", far, each, _times_singular_value, is_common=True)
    if right.problem["components"]:
        yield at("smallest-kept", "approximation", _from_the_end)
    yield at("root-forgotten", "pseudoinverse", with_input, "values", "eigenvalues")
    yield at("not-inverted", "pseudoinverse", derived, "values", _reciprocals)


def _rest_of_the_matrix(run: Run, _: Step[Any], __: object) -> Real:
    error: Real = (run.values["matrix"] - run.values["approximation"]).sum_of_squares().sqrt()
    return error


def _from_the_matrix(_: Run, step: Step[Any], __: object) -> Matrix:
    return rules.by_full_rank_factors(step.inputs["matrix"])


def _own_routes(right: Run) -> Iterator[Alternative]:
    if right.problem.data:
        yield at("other-route", "approximation_error", _rest_of_the_matrix)
        yield at("other-route", "pseudoinverse", _from_the_matrix)


def _images(right: Run) -> Iterator[tuple[str, list[float]]]:
    """Yield each Av, of either sign, before it is divided by its singular value."""
    far = _far_side(right)
    if right.is_worked(far) and right.has_at_most(MOST_ENTRIES, far):
        for image in right.worked[far].working["images"]:
            yield from ((far, [sign * float(x) for x in image.entries()]) for sign in (1, -1))


CHECKS = Checks((_own_mistakes, mistakes.of_eigensystem), (_own_routes,), working=_images)
