"""Vectors and scores in another basis of a repeated eigenvalue."""

from collections.abc import Sequence
from math import hypot, sqrt

from stepwise.checking.comparing.fits import ItemFit
from stepwise.checking.comparing.freedoms import ANY_LENGTH, VECTORS
from stepwise.checking.comparing.tolerance import coarseness, is_near, noise_in
from stepwise.checking.replay.items import Entries, Item, items_of
from stepwise.checking.replay.run import Run
from stepwise.core.registry import is_basis
from stepwise.numbers import ONE, UNBOUNDED, ZERO, Ball, Exactness, Matrix, Real


def is_defective(key: str, run: Run) -> bool:
    return key in VECTORS and len(run.computed[key]) < len(run.spectrum)


def families(key: str, run: Run, index: int) -> list[list[int]]:
    """Return the groups of items that share an eigenvalue and may combine to give this one."""
    if is_defective(key, run):
        # With vectors missing, their numbers no longer say which eigenvalue is meant.
        matrix: Matrix = run.values["eigenproblem"].matrix
        values = [v.dot(matrix @ v) / v.sum_of_squares() for v in run.computed[key]]
        return [[j for j, other in enumerate(values) if other == value] for value in values]
    family = same_eigenvalue(run, run.axes_of(key), index)
    return [family] if len(family) > 1 else []


def same_eigenvalue(run: Run, axes: Sequence[int], index: int) -> list[int]:
    if not (spectrum := run.spectrum or run.values.get("eigenvalues")):
        return [index]
    # The vectors that complete a basis go with the eigenvalue zero.
    values = [spectrum[axis] if axis < len(spectrum) else ZERO for axis in axes]
    own = values[index]
    return [
        j
        for j, value in enumerate(values)
        if value is own
        or (value == own if own.exactness is Exactness.FLOAT else _are_zero(own, value))
    ]


def _are_zero(*values: Real) -> bool:
    return all(value is not UNBOUNDED and value.is_exact and not value for value in values)


def is_completion(key: str, run: Run, index: int) -> bool:
    """Return whether a basis has this vector only to be whole, so that no eigenvector binds it."""
    if key in VECTORS or not is_basis(key):
        return False
    spectrum = (
        run.spectrum or run.values.get("eigenvalues") or run.values.get("singular_values", ())
    )
    return index >= len(spectrum) or not spectrum[index]


def fit_mixture(
    key: str, run: Run, index: int, written: Entries, family: Sequence[int]
) -> ItemFit | None:
    """Fit the claim as a combination of the family's items with the right length, if any."""
    import numpy

    if None in written:
        return None
    entries, items = [entry for entry in written if entry], run.items(key)
    basis = numpy.array([items[j].floats for j in family]).T
    target = numpy.array([float(entry.value) for entry in entries])
    unit = coarseness(written)
    weights = numpy.linalg.lstsq(basis, target, rcond=None)[0]
    nearest, noise = (basis @ weights).tolist(), 100 * noise_in(target.tolist())
    if not target.any() or not all(
        is_near(w, x, noise, unit) for w, x in zip(entries, nearest, strict=True)
    ):
        return None
    axes = run.axes_of(key)
    mixture = {axes[j]: float(weight) for j, weight in zip(family, weights, strict=True)}
    if key not in ANY_LENGTH:
        excess = hypot(*mixed_axis(run, key, mixture)) - 1
        # With fewer points than axes, as for one new point, the rest of the axis is unseen.
        is_partial = numpy.linalg.matrix_rank(basis) < len(family)
        if (excess if is_partial else abs(excess)) > looseness(written):
            return None
    values = [
        Ball.around(x, noise) if unit else w.value for w, x in zip(entries, nearest, strict=True)
    ]
    return ItemFit(index, written, Item(items[0].shape, values, nearest), ONE, (), mixture)


def mixed_axis(run: Run, key: str, mixture: dict[int, float]) -> list[float]:
    is_own = key in VECTORS or is_completion(key, run, min(mixture))
    axes = run.items(key) if is_own else items_of(run.values["eigenvectors"], "vectors")
    parts = ([weight * x for x in axes[axis].floats] for axis, weight in mixture.items())
    return list(map(sum, zip(*parts, strict=True)))


def looseness(written: Entries) -> float:
    """Return the share of its length by which rounding alone may have moved a vector."""
    values = [float(entry.value) for entry in written if entry]
    whole = max(
        (w.unit / 2 for w in written if w and w.form == "integer" and abs(w.value) >= 10), default=0
    )
    return 1e-9 + max(coarseness(written), whole) * sqrt(len(values)) / (hypot(*values) or 1)
