"""Whether a decimal is off only because earlier values were rounded.

The recipe is run on the lines as they were written. The claim follows if it lies as near to that
value as half a digit in each rounded entry can move it, or if some rounding on scrap paper gives
it. Where half a digit moves it far, a claim that only might have come about so cannot be judged.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, repeat
from math import hypot, inf, log10, remainder
from typing import Literal

from stepwise.checking.comparing.fits import Fit
from stepwise.checking.comparing.freedoms import ANY_LENGTH, VECTORS, aligned
from stepwise.checking.comparing.matching import fit_if_defined
from stepwise.checking.comparing.tolerance import (
    DIRECTIONS,
    coarseness,
    is_near,
    length_of,
    noise_in,
)
from stepwise.checking.diagnosing.slips import slips_in
from stepwise.checking.diagnosing.undefined_steps import ROOT_STEPS
from stepwise.checking.hypotheses import Hypotheses, substitutions
from stepwise.checking.replay.alternatives import Alternative
from stepwise.checking.replay.run import Scenario
from stepwise.checking.rounding import hidden_rounding
from stepwise.checking.rounding.error_bound import ErrorBound
from stepwise.checking.rounding.sensitivity import Sensitivity
from stepwise.checking.rounding.uncertainties import COARSEST_UNIT, in_given
from stepwise.core.registry import QUANTITIES
from stepwise.core.work import Claim, Written

USUAL_PLACES = (2, 3, 4)
FRAGILE = ("matrix", "polynomial")
# A bound alone excuses no more than this share of a value's size.
MOST_DRIFT = 0.05
# Past this share, a value that no rounding on scrap paper gives is wrong.
MOST_DOUBT = 0.5
# Drift of more last digits than this comes from a step that magnifies rounding.
MOST_UNITS = 20
FEWEST_SLIPPED_UNITS = 10
# In an eigenproblem, the effects of large moves do not simply add up.
SAFETY = 2

Explanation = Literal["rounding", "perhaps", "none"]


class Drift:
    def __init__(
        self,
        sensitivity: Sensitivity,
        hypotheses: Hypotheses,
        claim: Claim,
        own: Fit,
        left_out: Sequence[str],
    ) -> None:
        """`own` is the claim's fit to the unrounded value that the work's errors lead to."""
        self._replayer, self._sensitivity = sensitivity.replayer, sensitivity
        self._hypotheses, self._claim, self._own, self._left_out = hypotheses, claim, own, left_out
        self._earlier = [(key, found) for key, found in hypotheses.lines if key != claim.key]
        # A wrong value may be written in decimals, and worked on with as the fraction that it was.
        faulted = (
            i for key, found in self._earlier if key in hypotheses.faulted for i in found.items
        )
        units = [u for item in faulted if 0 < (u := coarseness(item.written)) <= COARSEST_UNIT]
        right = self._replayer.right
        units += (2 * each.amount for key in right.problem.given for each in in_given(key, right))
        self._unit = max(map(coarseness, claim.rows)) or min(units, default=0)
        items = (item for _, found in self._earlier for item in found.items)
        self._habit = max((coarseness(i.written) for i in items if i.is_rounded), default=0)
        self._hidden_unit = min(max(self._habit, self._unit), COARSEST_UNIT)

    def explanation(self, valid_routes: Sequence[Alternative]) -> Explanation:
        found = self._explanation(valid_routes)
        return "perhaps" if found == "rounding" and self._may_be_chance() else found

    def _may_be_chance(self) -> bool:
        """Return whether the claim is a direction so coarse that some rounding always gives it."""
        if self._claim.key not in DIRECTIONS or self._habit or self._hypotheses.flawed:
            return False
        return self._unit > MOST_DRIFT * length_of(self._claim.entries)

    def _explanation(self, valid_routes: Sequence[Alternative]) -> Explanation:
        if not self._unit or not self._own.items or self._is_a_plain_slip() or self._is_all_exact():
            return "none"
        key, written = self._claim.key, self._as_written()
        base = self._replayer.bearing_on(key, written)
        routes = (
            written + steps for cause, steps, _ in valid_routes if cause == ("other-route", key)
        )
        fits = [self._own, *map(self._fit, (base, *routes))]
        if self._is_near(fits):
            return "rounding"

        likeliest, spares = self._hypotheses.likeliest, self._spare_rows()
        bound = ErrorBound(self._sensitivity, likeliest, self._earlier, key, self._own)
        moves: list[float] = []
        for moves in bound.step_by_step(self._hidden_unit):
            if self._is_near(fits, moves, self._largest_bound):
                return "rounding"
        if not all(step in self._left_out for step in ROOT_STEPS):
            fits += (self._fit(base + spared) for spared in spares)
            if self._is_near(fits, moves, self._largest_bound):
                return "rounding"
        if not self._is_in_reach(fits, bound):
            return "none"
        if self._is_near(self._fit(base + scenario) for scenario in self._hidden_roundings(spares)):
            return "rounding"
        return "perhaps" if self._is_possible(fits, bound) else "none"

    def _is_in_reach(self, fits: Sequence[Fit], bound: ErrorBound) -> bool:
        """Return whether any rounding could reach the claim. If not, the search is skipped."""
        of_length = COARSEST_UNIT if self._claim.key == "eigenvectors" else 0
        return self._is_near(fits, [SAFETY * x + of_length for x in bound.whole(COARSEST_UNIT)])

    def _is_possible(self, fits: Sequence[Fit], bound: ErrorBound) -> bool:
        """Return whether the worst case, with hidden steps a digit shorter, reaches the claim."""
        steps, most = self._replayer.leading_to(self._claim.key), self._largest_bound
        safety = SAFETY if "eigenvalues" in steps else 1
        # Close eigenvalues can turn an axis any way. Other values have a limit.
        limit = inf if "raw_eigenvectors" in steps else most
        usual = bound.whole(self._hidden_unit)
        coarser = bound.whole(min(10 * self._hidden_unit, COARSEST_UNIT))
        pairs = zip(usual, coarser, strict=True)
        moves = [max(safety * x, min(safety * y, limit)) for x, y in pairs]
        # With no sign that the work rounds, only a step that magnifies gets this benefit.
        is_doubtful = bool(self._habit) or max(moves) > min(MOST_UNITS * self._unit, most)
        return is_doubtful and self._is_near(fits, moves, limit * MOST_DOUBT / MOST_DRIFT)

    def _is_all_exact(self) -> bool:
        """Return whether no line is rounded, and the value itself has just one decimal place."""
        if self._habit or self._unit <= COARSEST_UNIT:
            return False
        values = [value for _, value in self._pairs(self._own)]
        return all(abs(remainder(value, self._unit)) <= noise_in(values) for value in values)

    def _is_a_plain_slip(self) -> bool:
        """Return whether a large entry has a slip, such as its sign, that rounding cannot make."""
        if self._claim.key == "raw_eigenvectors":
            return False  # with its length free, one of many slips may fit by chance
        is_far = any(item.distance > FEWEST_SLIPPED_UNITS * self._unit for item in self._own.items)
        return is_far and bool(set(slips_in(self._claim.key, self._own)) - {"not-normalized"})

    def _as_written(self) -> Scenario:
        """Return the lines as written, except those whose rounding makes eigenvalues complex."""
        while True:
            pinned = (substitutions(key, found, as_written=True) for key, found in self._earlier)
            scenario = self._hypotheses.likeliest + tuple(chain.from_iterable(pinned))
            suspects = [
                key
                for key, _ in self._earlier
                if QUANTITIES[key].shape in FRAGILE and key not in self._hypotheses.faulted
            ]
            if not suspects or not self._hypotheses.run(scenario, self._claim.key).gaps:
                return scenario
            self._earlier = [line for line in self._earlier if line[0] != suspects[-1]]

    def _fit(self, scenario: Scenario) -> Fit:
        return fit_if_defined(self._claim, self._replayer.run(scenario, self._claim.key))

    def _is_near(self, fits: Iterable[Fit], moves: Sequence[float] = (), most: float = inf) -> bool:
        least = self._bound_within_the_step
        for found in fits:
            pairs = self._pairs(found)
            noise = noise_in([value for _, value in pairs])
            if pairs and all(
                is_near(self._loosened(entry), value, noise, min(least + move, most))
                for (entry, value), move in zip(pairs, chain(moves, repeat(0)), strict=False)
            ):
                return True
        return False

    def _loosened(self, entry: Written) -> Written:
        """Treat a bare 0 or a missing term among decimals as a rounded number."""
        is_bare = not entry.is_rounded and not entry.value
        return Written(entry.value, "computed", self._unit / 2) if is_bare else entry

    @cached_property
    def _largest_bound(self) -> float:
        key = self._claim.key
        size = hypot(*(value for _, value in self._pairs(self._own)))
        if key == "eigenvalues":
            size = max(size, self._replayer.right.items(key)[0].floats[0])
        return max(MOST_DRIFT * size, 0 if key in DIRECTIONS else 2 * self._unit)

    @cached_property
    def _bound_within_the_step(self) -> float:
        """The error from rounding the products and roots inside the claim's own step."""
        is_divided = self._claim.key == "eigenvectors" and "raw_eigenvectors" in self._left_out
        unit = self._unit if is_divided else min(self._habit, self._unit)
        return min(unit / 2, self._largest_bound)

    def _spare_rows(self) -> list[Scenario]:
        key, left_out = self._claim.key, self._left_out
        steps = self._replayer.leading_to(key)
        own = {item.number for item in self._own.items}
        shown = {
            step
            for step, found in self._earlier
            if key not in VECTORS or any(item.number in own for item in found.items)
        }
        is_open = all(step in left_out or step not in shown for step in steps.intersection(VECTORS))
        applies = "raw_eigenvectors" in steps and is_open
        return list(hidden_rounding.spare_rows(self._replayer.right)) if applies else []

    def _hidden_roundings(self, spares: Sequence[Scenario]) -> Iterator[Scenario]:
        key, replayer = self._claim.key, self._replayer
        steps = [step for step in replayer.worked_before(key) if step in replayer.by_hand]
        own_places = max(round(-log10(self._unit)), USUAL_PLACES[0])
        for places in dict.fromkeys((own_places, *USUAL_PLACES)):
            for rounded in hidden_rounding.roundings(steps, self._left_out, places):
                yield from (spared + rounded for spared in ((), *spares))
            # Nobody who writes six places rounds a length to two.
            if key == "eigenvectors" and 10.0**-places < 20 * (self._habit or 1):
                yield from hidden_rounding.rounded_lengths(places)

    def _pairs(self, found: Fit) -> list[tuple[Written, float]]:
        """Return each written entry with its value, in the nearest sign and length that is free."""
        key = self._claim.key
        pairs: list[tuple[Written, float]] = []
        for item in found.items:
            entries = [entry for entry in item.written if entry]
            values = [x for entry, x in zip(item.written, item.floats, strict=True) if entry]
            if key in ANY_LENGTH or not self._replayer.right.has_given_axes(key):
                values = aligned(key, values, [float(entry.value) for entry in entries])
            pairs += zip(entries, values, strict=True)
        return pairs
