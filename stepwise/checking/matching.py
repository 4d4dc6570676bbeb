"""Holds a claim against the values of one run, allowing every choice that was free."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import hypot, sqrt
from operator import mul

from stepwise.arithmetic import ONE, Ball, Exactness, Matrix, Rational, Real
from stepwise.checking.items import Entries, Item, Reading, items_of, readings
from stepwise.checking.replay import Run
from stepwise.checking.tolerance import (
    at_any_scale,
    coarseness,
    common_scale,
    is_near,
    length_of,
    noise_in,
    stands_for,
)
from stepwise.quantities import QUANTITIES
from stepwise.work import Claim, Comparison

ANY_LENGTH = ("raw_eigenvectors", "direction", "characteristic_polynomial")
# Each item of these belongs to an eigenvector, and turns with it.
ALONG_AXES = (
    *("raw_eigenvectors", "eigenvectors", "singular_vectors", "coefficients"),
    *("projection", "loadings", "new_projection"),
)
SIGNED = (*ALONG_AXES, "direction")
VECTORS = ("raw_eigenvectors", "eigenvectors")
EITHER_SIGN = (ONE, -ONE)


@dataclass(eq=False)
class ItemFit:
    number: int
    written: Entries
    item: Item
    factor: Real  # the student's sign or scale: `written` should be `factor` times `item`
    wrong: tuple[int, ...]
    mixture: dict[int, float] | None = None  # of axes, where `item` is from another basis

    @cached_property
    def floats(self) -> list[float]:
        factor = float(self.factor)
        return [factor * value for value in self.item.floats]

    @property
    def distance(self) -> float:
        pairs = zip(self.written, self.floats, strict=True)
        return hypot(*(float(entry.value) - value for entry, value in pairs if entry))

    @cached_property
    def is_rounded(self) -> bool:
        """Whether the written numbers are only near the ones that they stand for."""
        values = self.floats
        noise = 10 * noise_in(values)
        pairs = zip(self.written, values, strict=True)
        return any(entry and abs(float(entry.value) - value) > noise for entry, value in pairs)

    def as_unchosen(self, run: Run, key: str) -> "ItemFit":
        """Wrong as a whole, beside what an earlier choice of sign or basis calls for."""
        item = run.items(key)[min(self.number, len(run.items(key)) - 1)]
        factor = ONE if self.mixture else -self.factor
        return ItemFit(self.number, self.written, item, factor, tuple(range(len(self.written))))

    @cached_property
    def comparison(self) -> Comparison:
        entries, factor = self.item.entries, self.factor
        expected = tuple(entries if factor == 1 else (entry * factor for entry in entries))
        return Comparison(self.number, self.item.shape, self.written, expected, self.wrong)


class Fit:
    """No items where the claim has a shape that the quantity cannot have."""

    def __init__(self, items: Iterable[ItemFit] = ()) -> None:
        self.items = tuple(items)
        self.wrong_count = sum(len(item.wrong) for item in self.items)
        self.holds = bool(self.items) and not self.wrong_count

    @cached_property
    def comparisons(self) -> tuple[Comparison, ...]:
        return tuple(item.comparison for item in self.items)

    @cached_property
    def is_rounded(self) -> bool:
        return any(item.is_rounded for item in self.items)

    @property
    def floats(self) -> list[list[float]]:
        return [item.floats for item in self.items]


NO_FIT = Fit()


def fit_if_defined(claim: Claim, run: Run) -> Fit:
    """For a run that only tries a mistake out, whose later steps may then make no sense."""
    with suppress(Exception):
        return fit(claim, run)
    return NO_FIT


def fit(claim: Claim, run: Run) -> Fit:
    """The reading of the claim that agrees best with the run."""
    known_as = claim.key, claim.number, claim.entry, claim.text
    rows, found = run.fits.get(known_as, (None, NO_FIT))
    if rows != claim.rows:
        found = _best_fit(claim, run)
        run.fits[known_as] = claim.rows, found
    return found


def _best_fit(claim: Claim, run: Run) -> Fit:
    if claim.key not in run.computed:
        return NO_FIT
    items, fits = run.items(claim.key), []
    for reading in _readings(claim, run):
        if max(reading) < len(items) or _is_defective(claim.key, run):
            scale = noise_in([items[0].floats[0]]) if claim.key == "eigenvalues" else 0.0
            fitted = (
                _fit_item(claim.key, run, index, written, scale)
                for index, written in reading.items()
            )
            fits.append(Fit(fitted))
            if fits[-1].holds:
                break
    return min(fits, key=lambda fit: fit.wrong_count, default=NO_FIT)


def _readings(claim: Claim, run: Run) -> Iterator[Reading]:
    shape, items = QUANTITIES[claim.key].shape, run.items(claim.key)
    for reading in readings(claim, shape, items[0].shape, run.problem.samples == "rows"):
        yield reading
        if claim.key == "eigenvalues" and claim.number is None and len(reading) < len(items):
            values = [item.floats for item in items]
            distinct = [i for i, value in enumerate(values) if value not in values[:i]]
            if len(distinct) == len(reading):
                yield dict(zip(distinct, reading.values(), strict=True))


def _fit_item(key: str, run: Run, index: int, written: Entries, noise: float) -> ItemFit:
    items = run.items(key)
    item = items[min(index, len(items) - 1)]
    factors = _factors(key, run, index)
    is_free, leading = key in ANY_LENGTH, written[0]
    if key == "characteristic_polynomial" and leading and leading.value and not leading.is_rounded:
        factors, is_free = (leading.value,), False
    elif key == "direction":
        factors = (*factors, *_round_scales(written, item))
    best = _fit_multiple(index, written, item, factors, is_free, noise)
    if best.wrong and key in ALONG_AXES:
        for family in _families(key, run, index):
            if len(family) == 1:
                alone = _fit_multiple(index, written, items[family[0]], factors, is_free, noise)
                if alone.wrong:
                    continue
            if (mixed := _fit_mixture(key, run, index, written, family)) is not None:
                return mixed
    return best


def _factors(key: str, run: Run, index: int) -> Sequence[Real]:
    problem = run.problem
    if key in SIGNED or key == "threshold":
        return EITHER_SIGN
    if key == "gram":
        return (ONE, Rational(1, problem.divisor_value))
    if key == "class_scatter" and (problem.within != "scatter" or problem.method == "klt"):
        size = problem.class_sizes[index]
        divisor = size - 1 if problem.within in ("sample-covariance", "pooled") else size
        return (ONE, Rational(1, max(divisor, 1)))
    return (ONE,)


def _round_scales(written: Entries, item: Item) -> Sequence[Real]:
    """A rounded w that looks like ten times ours is that, and its threshold may be exact."""
    if None in written or not coarseness(written) or not any(item.floats):
        return ()
    ratio = length_of(written) / hypot(*item.floats)
    scale = Rational(*Fraction(f"{ratio:.2g}").as_integer_ratio())
    return (scale, -scale) if scale else ()


def _fit_multiple(
    index: int, written: Entries, item: Item, factors: Sequence[Real], is_free: bool, noise: float
) -> ItemFit:
    fits = []
    for factor in factors:
        fits.append(_fit_factor(index, written, item, factor, noise))
        if not fits[-1].wrong:
            return fits[-1]
    if is_free:
        # The entries that claim the most are the surest guide to the scale.
        usable = [(w, x) for w, x in zip(written, item.entries, strict=True) if w and w.value and x]
        usable.sort(key=lambda pair: pair[0].unit / abs(float(pair[0].value)) * pair[0].is_rounded)
        strict = tuple(w and at_any_scale(w) for w in written)
        for entry, value in usable[:4]:
            fits.append(_fit_factor(index, strict, item, entry.value / value, noise))
            if not fits[-1].wrong:
                return fits[-1]
        if coarseness(written) and common_scale(written, item.floats) is not None:
            return replace(fits[len(factors)], wrong=())
    return min(fits, key=lambda fit: (len(fit.wrong), fit.distance))


def _fit_factor(index: int, written: Entries, item: Item, factor: Real, noise: float) -> ItemFit:
    scale = float(factor)
    noise = max(noise, noise_in(item.floats) * abs(scale))
    wrong = tuple(
        position
        for position, entry in enumerate(written)
        if entry
        and not stands_for(
            entry, item.entries[position], factor, scale * item.floats[position], noise
        )
    )
    return ItemFit(index, written, item, factor, wrong)


def _is_defective(key: str, run: Run) -> bool:
    return (
        run.problem.method == "eigen"
        and key in ALONG_AXES
        and len(run.computed[key]) < len(run.spectrum)
    )


def _families(key: str, run: Run, index: int) -> list[list[int]]:
    """The items that may be mixed to give this one: those of the same eigenvalue."""
    if _is_defective(key, run):
        # With vectors missing, their numbers no longer say which eigenvalue is meant.
        matrix: Matrix = run.values["matrix"]
        values = [v.dot(matrix @ v) / v.sum_of_squares() for v in run.computed[key]]
        return [[j for j, other in enumerate(values) if other == value] for value in values]
    family = same_eigenvalue(run, run.axes_of(key), index)
    return [family] if len(family) > 1 else []


def same_eigenvalue(run: Run, axes: Sequence[int], index: int) -> list[int]:
    spectrum = run.spectrum or run.values["eigenvalues"]
    own = spectrum[axes[index]]
    return [
        j
        for j, axis in enumerate(axes)
        if spectrum[axis] is own or (own.exactness is Exactness.FLOAT and spectrum[axis] == own)
    ]


def _fit_mixture(
    key: str, run: Run, index: int, written: Entries, family: Sequence[int]
) -> ItemFit | None:
    """The claim as a combination of the family's items, if it is one of the right length."""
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


def aligned(key: str, values: Sequence[float], target: Sequence[float]) -> list[float]:
    """The values in the sign and length, of those that the step allows, nearest to the target."""
    product, scale = sum(map(mul, target, values)), 1.0
    if key == "characteristic_polynomial":
        scale = target[0] / values[0]
    elif key in ANY_LENGTH and product:
        scale = product / hypot(*values) ** 2
    elif (key in SIGNED or key == "threshold") and product < 0:
        scale = -1.0
    return [scale * value for value in values]


def mixed_axis(run: Run, key: str, mixture: dict[int, float]) -> list[float]:
    axes = run.items(key) if key in VECTORS else items_of(run.values["eigenvectors"], "vectors")
    parts = ([weight * x for x in axes[axis].floats] for axis, weight in mixture.items())
    return list(map(sum, zip(*parts, strict=True)))


def looseness(written: Entries) -> float:
    """By how much of its length a vector may be off through its rounding alone."""
    values = [float(entry.value) for entry in written if entry]
    whole = max(
        (w.unit / 2 for w in written if w and w.form == "integer" and abs(w.value) >= 10), default=0
    )
    return 1e-9 + max(coarseness(written), whole) * sqrt(len(values)) / (hypot(*values) or 1)
