"""Compares a claim with the values of one run, allowing any free sign, length or basis."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import hypot

from stepwise.checking.comparing.fits import NO_FIT, UNDEFINED, Fit, ItemFit
from stepwise.checking.comparing.freedoms import ALONG_AXES, ANY_LENGTH, BY_AXIS, SIGNED
from stepwise.checking.comparing.mixtures import families, fit_mixture, is_defective
from stepwise.checking.comparing.orders import MOST_REORDERED
from stepwise.checking.comparing.tolerance import (
    at_any_scale,
    coarseness,
    common_scale,
    length_of,
    noise_in,
    stands_for,
)
from stepwise.checking.replay.items import Entries, Item, Reading, readings
from stepwise.checking.replay.run import UNWORKABLE, Run
from stepwise.core.registry import QUANTITIES
from stepwise.core.work import Claim
from stepwise.numbers import ONE, Rational, Real

EITHER_SIGN = (ONE, -ONE)


def fit_if_defined(claim: Claim, run: Run) -> Fit:
    """Return the fit, or `UNDEFINED` if a mistake in the run makes the step impossible."""
    with suppress(*UNWORKABLE):
        return fit(claim, run)
    return UNDEFINED


def fit(claim: Claim, run: Run) -> Fit:
    """Return the fit of the reading of the claim that agrees best with the run."""
    known_as = claim.key, claim.number, claim.positions, claim.text
    found: Fit
    rows, found = run.fits.get(known_as, (None, NO_FIT))
    if rows != claim.rows:
        found = _best_fit(claim, run)
        run.fits[known_as] = claim.rows, found
    return found


def true_part(key: str, found: Fit, run: Run) -> Fit:
    """Return the items of a line that hold in another run, numbered as in that run."""
    others = range(MOST_REORDERED if key in BY_AXIS else 0)
    kept: list[ItemFit] = []
    for item in found.items:
        numbers = dict.fromkeys((item.number, *others))
        with suppress(*UNWORKABLE):  # after a mistake, the run may have no such step
            fits = (
                _fit_item(key, run, number, item.written, 0.0)
                for number in numbers
                if number < len(run.items(key))
            )
            kept += islice((one for one in fits if not one.wrong), 1)
    return Fit(kept)


def holding_fits(claim: Claim, run: Run) -> list[Fit]:
    """Return every reading that holds. A basis may be right both by its rows and its columns."""
    return [each for each in _fits(claim, run) if each.holds]


def _best_fit(claim: Claim, run: Run) -> Fit:
    fits = []
    for each in _fits(claim, run) if claim.key in run.computed else ():
        fits.append(each)
        if each.holds and not _turns(each):
            break
    return min(fits, key=lambda fit: (fit.wrong_count, fit.holds * _turns(fit)), default=NO_FIT)


def _fits(claim: Claim, run: Run) -> Iterator[Fit]:
    key, items = claim.key, run.items(claim.key)
    for reading in _readings(claim, run):
        if max(reading) < len(items) or is_defective(key, run):
            scale = noise_in([items[0].floats[0]]) if key == "eigenvalues" else 0.0
            yield Fit(_fit_item(key, run, at, written, scale) for at, written in reading.items())


def _turns(fit: Fit) -> int:
    """Count the turned vectors of a basis, whose rows and columns may both fit up to sign."""
    return sum(item.factor < 0 for item in fit.items) if fit.items[1:] else 0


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
    factors = factors_of(key, run, index)
    is_free, leading = key in ANY_LENGTH, written[0]
    if key == "characteristic_polynomial" and leading and leading.value and not leading.is_rounded:
        factors, is_free = (leading.value,), False
    elif key == "direction":
        factors = (*factors, *_round_scales(written, item))
    best = _fit_multiple(index, written, item, factors, is_free, noise)
    if key == "direction" and best.wrong and len(best.wrong) == len(written) - 1:
        # One entry fits at some scale whatever it is, so that tells nothing of the work's scale.
        best = _fit_multiple(index, written, item, factors_of(key, run, index), False, noise)
    if best.wrong and key in ALONG_AXES and not run.has_given_axes(key):
        for family in families(key, run, index):
            if len(family) == 1:
                alone = _fit_multiple(index, written, items[family[0]], factors, is_free, noise)
                if alone.wrong:
                    continue
            if (mixed := fit_mixture(key, run, index, written, family)) is not None:
                return mixed
    return best


def factors_of(key: str, run: Run, index: int) -> Sequence[Real]:
    """Return the multiples of an item that are right too, apart from any free length."""
    problem = run.problem
    if key in SIGNED or key == "threshold":
        return (ONE,) if run.has_given_axes(key) else EITHER_SIGN
    if key == "gram":
        return (ONE, Rational(1, problem.divisor_value))
    within = "prior" if problem["matrix"] == "within" else problem["within"]
    if key == "class_scatter" and within != "scatter" and problem.class_sizes:
        divisor = problem.class_sizes[index] - (within in ("sample-covariance", "pooled"))
        return (ONE, Rational(1, max(divisor, 1)))
    return (ONE, *map(Rational, QUANTITIES[key].factors))


def _round_scales(written: Entries, item: Item) -> Sequence[Real]:
    """Return the round factors, such as ±10, by which a rounded w may be a multiple of ours."""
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
        # The most precise entries are the best guide to the scale.
        usable = [(w, x) for w, x in zip(written, item.entries, strict=True) if w and w.value and x]
        usable.sort(key=lambda pair: pair[0].unit / abs(float(pair[0].value)) * pair[0].is_rounded)
        strict = tuple(w and at_any_scale(w) for w in written)
        for entry, value in usable[:4]:
            fits.append(_fit_factor(index, strict, item, entry.value / value, noise))
            if not fits[-1].wrong:
                return fits[-1]
        if coarseness(written) and common_scale(written, item.floats) is not None:
            return replace(fits[len(factors)], wrong=())
    return min(fits, key=lambda fit: (len(fit.wrong), not _is_off_in_sign(fit), fit.distance))


def _is_off_in_sign(fit: ItemFit) -> bool:
    """Whether the wrong entries would be right with the other sign."""
    return not set(fit.wrong) & set(with_other_sign(fit).wrong)


def with_other_sign(fit: ItemFit) -> ItemFit:
    return _fit_factor(fit.number, fit.written, fit.item, -fit.factor, 0.0)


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
