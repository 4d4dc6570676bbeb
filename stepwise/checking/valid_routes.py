"""The other right ways to a step, which differ from ours only after an error or rounding."""

from collections.abc import Sequence
from typing import Any

from stepwise.checking.comparing.freedoms import SIGNED
from stepwise.checking.comparing.orders import other_orders, reordering, vectors_key
from stepwise.checking.replay.alternatives import Alternative, at, derived, with_input
from stepwise.checking.replay.items import with_item
from stepwise.checking.replay.run import Departure, Run
from stepwise.core.steps import Step
from stepwise.core.work import Cause, Claim
from stepwise.numbers import Matrix, Rational, Real
from stepwise.rules import components, statistics
from stepwise.rules.eigenvectors import Vectors


def _correlation_from_covariance(run: Run, _: Step[Any], __: object) -> Matrix:
    return statistics.correlation(run.values["covariance"], run.values["deviations"]).value


def _deviations_from_covariance(run: Run, _: Step[Any], __: object) -> Sequence[Real]:
    return statistics.diagonal_deviations(run.values["covariance"]).value


def _of_eigenvalues(run: Run, _: Matrix) -> Matrix:
    return Matrix.diagonal_of(run.values["eigenvalues"])


def _error_from_eigenvalues(run: Run, step: Step[Any], _: object) -> Real:
    dropped = components.expected_error(step.inputs["dropped"]).value
    return dropped * Rational(step.inputs["divisor"], step.inputs["samples"].height)


def _scores_from_eigenvectors(run: Run, step: Step[Any], _: object) -> Vectors:
    return components.loadings(
        run.values["eigenvectors"], run.values["eigenvalues"], step.inputs["kept"]
    ).value


def _first_eigenvector(run: Run, _: Step[Any], __: object) -> Any:
    return run.values["eigenvectors"][0]


def _first_eigenvalue(run: Run, _: Step[Any], __: object) -> Any:
    return run.values["eigenvalues"][0]


def valid_routes(right: Run) -> list[Alternative]:
    route = "other-route"
    found = [
        at(route, "variance_ratio", derived, "matrix", _of_eigenvalues),
        at(route, "mean_squared_error", _error_from_eigenvalues),
        at(route, "direction", _first_eigenvector),
        at(route, "criterion", _first_eigenvalue),
    ]
    if right.problem.standardize:
        from_diagonal = Departure("deviations", _deviations_from_covariance)
        divided = Departure("correlation", _correlation_from_covariance)
        found += [
            Alternative(Cause(route, "deviations"), (from_diagonal, divided)),
            Alternative(Cause(route, "correlation"), (divided,)),
        ]
    if right.problem.method == "kpca":
        found.append(at(route, "projection", _scores_from_eigenvectors))
    if "gram" in right.log:
        found.append(at(route, "characteristic_polynomial", with_input, "matrix", "gram"))
    if right.problem.method == "eigen":
        found += [reordering(right, order) for order in other_orders(right)]
    return [one for one in found if right.is_worked(one.cause.key)]


def _starting_with(_: Run, __: Step[Any], vectors: Vectors, entries: Sequence[Real]) -> Vectors:
    changed: Vectors = with_item(vectors, "vectors", 0, entries)
    return changed


def _from_direction(right: Run, entries: Sequence[Real]) -> Alternative:
    """The first eigenvector taken from the work's own short cut."""
    return at("other-route", vectors_key(right), _starting_with, tuple(entries))


def routes_for(
    claims: Sequence[Claim], found: Sequence[Alternative], right: Run
) -> Sequence[Alternative]:
    """Of w and the first eigenvector, the one written later may have been taken from the other."""
    on_axes = [claim for claim in claims if claim.key in SIGNED]
    first = min(on_axes, key=lambda claim: claim.line, default=None)
    if first is None or first.key != "direction":
        return found
    entries = [entry.value for row in first.rows for entry in row]
    others = [route for route in found if route.cause.key != "direction"]
    return [*others, _from_direction(right, entries)]
