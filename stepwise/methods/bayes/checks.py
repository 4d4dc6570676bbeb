"""The mistakes of Bayes' classifier, and the other forms in which books write its discriminants."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Any

from flint import arb

from stepwise.checking.replay.alternatives import (
    Alternative,
    Checks,
    as_if,
    at,
    derived,
    each,
    skipped,
)
from stepwise.checking.replay.run import Run
from stepwise.core.steps import Step
from stepwise.methods.bayes import rules
from stepwise.methods.shared import mistakes
from stepwise.numbers import ONE, ZERO, Ball, Matrix, Real, logarithm, total
from stepwise.numbers.polynomial import monomials

_LOG_OF_TWO_PI = Ball(lambda _: (2 * arb.pi()).log())


def _ones(_: Run, values: Sequence[Real]) -> list[Real]:
    return [ONE] * len(values)


def _are_alike(values: Sequence[object]) -> bool:
    return all(value == values[0] for value in values)


def _own_mistakes(right: Run) -> Iterator[Alternative]:
    problem = right.problem
    first = "covariance" if problem["shared_covariance"] else "class_covariance"
    if problem.class_sizes:
        other = "n" if problem["divisor"] == "n-1" else "n-1"
        yield as_if("divisor", first, "divisor", other, is_common=True)
    yield at("divisor", "class_covariance", skipped, "scatters")
    yield at("not-inverted", "class_inverse", skipped, "covariances", is_common=True)
    yield at("no-determinant", "class_inverse", derived, "determinants", _ones)
    yield at("euclidean", "mahalanobis", derived, "inverses", _identities)
    yield at("root-taken", "mahalanobis", each, lambda _, __, squares: squares.map(_root))
    yield at("half-forgotten", "discriminants", derived, "distances", _doubled)
    yield at("half-forgotten", "discriminants", derived, "determinants", _squared)
    for key in ("discriminants", "boundary"):
        for code, name in (
            ("priors-forgotten", "priors"),
            ("determinant-forgotten", "determinants"),
        ):
            if right.is_worked(key) and not _are_alike(right.worked[key].inputs[name]):
                yield at(code, key, derived, name, _ones, is_common=True)


def _root(square: Real) -> Real:
    return square.sqrt()


def _identities(_: Run, inverses: Sequence[Matrix]) -> list[Matrix]:
    return [Matrix.identity(inverses[0].height)] * len(inverses)


def _doubled(_: Run, distances: Sequence[Matrix]) -> list[Matrix]:
    return [squares * 2 for squares in distances]


def _squared(_: Run, determinants: Sequence[Real]) -> list[Real]:
    return [each * each for each in determinants]


def _by_the_boundary(run: Run, step: Step[Any], _: object) -> Any:
    """Return the classes by the side of the one boundary that each point is on."""
    [equation], points = run.values["boundary"], run.values["new"]
    terms = list(zip(equation.entries(), monomials(points.width), strict=True))
    sides = Matrix.column_of(
        total(prod((point[at] for at in indices), start=factor) for factor, indices in terms)
        for point in points.rows()
    )
    return step.with_inputs(scores=[sides, sides * 0]).value


def _without_common_terms(run: Run, step: Step[Any], scores: Any, *dropped: bool) -> Any:
    """Return the discriminants without terms that all classes share, or with the one in 2π."""
    drops_prior, drops_determinant, drops_square, has_two_pi = dropped
    shift: Real = ZERO
    if drops_prior:
        shift -= logarithm(step.inputs["priors"][0])
    if drops_determinant:
        shift += logarithm(step.inputs["determinants"][0]) * rules.HALF
    if has_two_pi:
        shift -= _LOG_OF_TWO_PI * rules.HALF * run.problem.feature_count
    shifts = [shift] * scores[0].height
    if drops_square:
        points, inverse = run.values["new"], run.values["class_inverse"][:1]
        [squares] = rules.mahalanobis(points, [points.row(0) * 0], inverse).value
        shifts = [shift + square * rules.HALF for square in squares.entries()]
    return [
        Matrix.column_of(g + by for g, by in zip(own.entries(), shifts, strict=True))
        for own in scores
    ]


def _own_covariances(run: Run, _: Step[Any], __: object) -> Any:
    return rules.class_covariance(run.values["class_scatter"], run.values["divisor"]).value


def _own_routes(right: Run) -> Iterator[Alternative]:
    if right.problem["shared_covariance"] and "divisor" in right.values:
        yield at("other-route", "class_covariance", _own_covariances)
    if len(right.values.get("boundary", ())) == 1 and "new" in right.values:
        yield at("other-route", "new_class", _by_the_boundary)
    if right.is_worked("discriminants"):
        inputs = right.worked["discriminants"].inputs
        has_points = right.is_worked("mahalanobis")
        shares_square = has_points and _are_alike(right.values["class_inverse"])
        are_shared = (
            _are_alike(inputs["priors"]),
            _are_alike(inputs["determinants"]),
            shares_square,
        )
        for choice in product(*((False, True)[: 1 + holds] for holds in (*are_shared, True))):
            if any(choice):
                yield at("other-route", "discriminants", _without_common_terms, *choice)


def _expanded(run: Run) -> list[Matrix]:
    """Return each discriminant multiplied out, and their differences."""
    if not run.is_worked("boundary"):
        return []
    working = run.worked["boundary"].working
    return [*working["expanded"], *(border.difference for border in working["borders"])]


CHECKS = Checks((mistakes.of_classes, _own_mistakes), (_own_routes,), quadrics=_expanded)
