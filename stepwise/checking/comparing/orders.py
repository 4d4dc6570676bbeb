"""Eigenvalues and eigenvectors in another order than largest first."""

from collections.abc import Sequence
from itertools import combinations, permutations
from typing import Any

from stepwise.checking.replay.alternatives import Alternative, at
from stepwise.checking.replay.run import Departure, Run
from stepwise.core.steps import OnDemand, Step
from stepwise.core.work import Cause
from stepwise.numbers import Matrix

MOST_REORDERED = 6


def other_orders(right: Run) -> list[tuple[int, ...]]:
    count = len(right.values["eigenvalues"]) if right.is_worked("eigenvalues") else 0
    same = tuple(range(count))
    if count <= 3:
        return list(permutations(same))[:0:-1]
    pairs = combinations(same[:MOST_REORDERED], 2)
    return [same[::-1], *(tuple({i: j, j: i}.get(k, k) for k in same) for i, j in pairs)]


def vectors_key(right: Run) -> str:
    return "raw_eigenvectors" if "raw_eigenvectors" in right.worked else "eigenvectors"


def reordering(right: Run, order: tuple[int, ...]) -> Alternative:
    """Return the alternative with the eigenvalues and their eigenvectors in another order."""
    keys = ["eigenvalues"]
    if right.is_worked(vectors_key(right)) and len(right.values["eigenvectors"]) == len(order):
        keys.append(vectors_key(right))
    return Alternative(
        Cause("unsorted", "eigenvalues"), tuple(Departure(k, _reordered, (order,)) for k in keys)
    )


def mispairing(right: Run, order: tuple[int, ...]) -> Alternative:
    return at("unsorted", vectors_key(right), _reordered, order)


def _reordered(run: Run, step: Step[Any], value: Sequence[Any], order: tuple[int, ...]) -> Any:
    def in_order(items: Sequence[Any]) -> Sequence[Any]:
        return OnDemand(len(items), lambda i: items[order[i] if i < len(order) else i])

    if isinstance(value[0], Matrix):
        run.spectrum = in_order(run.spectrum or run.values["eigenvalues"])
    return in_order(value)
