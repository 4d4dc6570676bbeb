"""Whether a decimal is off only because earlier values were rounded.

The recipe is run on the lines as they were written, and with the steps between them rounded. The
claim must lie near one of these values. How near is measured, by moving each rounded entry through
half its last digit and adding up what that does to the claim.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import dist, hypot, isfinite, log10
from operator import mul

from stepwise.arithmetic import Rational
from stepwise.checking import scrap
from stepwise.checking.accounts import Accounts, substitutions
from stepwise.checking.alternatives import Alternative
from stepwise.checking.gaps import ROOT_STEPS
from stepwise.checking.matching import ANY_LENGTH, SIGNED, Fit, ItemFit, fit_if_defined
from stepwise.checking.replay import Replayer, Scenario, Substitution
from stepwise.checking.slips import slips_in
from stepwise.checking.tolerance import coarseness, is_near, noise_in
from stepwise.quantities import QUANTITIES
from stepwise.work import Claim, Written

USUAL_PLACES = (2, 3, 4)
FRAGILE = ("matrix", "polynomial")
# The mistaken 2.4 is meant as it stands, while 2.43 may have been rounded.
COARSEST_UNIT = 0.01
# Whatever was rounded, a claim is wrong if it is off by both this share and this many last digits.
MOST_DRIFT, MOST_UNITS = 0.5, 20
# Left out, these depend on choices that cannot be retraced. The doubt is in last digits.
UNTRACEABLE = {"eigenvectors": 1.0, "coefficients": 0.5, "projection": 0.5, "reconstruction": 0.5}


class Drift:
    def __init__(
        self, replayer: Replayer, accounts: Accounts, claim: Claim, left_out: Sequence[str]
    ) -> None:
        self._replayer, self._accounts, self._claim = replayer, accounts, claim
        self._left_out = left_out
        self._written = [entry for row in claim.rows for entry in row]
        self._earlier = [(key, found) for key, found in accounts.lines if key != claim.key]
        # A wrong value may be written in decimals, and worked on with as the fraction that it was.
        faulted = (
            i for key, found in self._earlier if key in accounts.faulted for i in found.items
        )
        units = [u for item in faulted if 0 < (u := coarseness(item.written)) <= COARSEST_UNIT]
        self._unit = coarseness(tuple(self._written)) or min(units, default=0)
        self._base: Scenario = ()
        steps = replayer.worked_before(claim.key)
        self._steps = [key for key in steps if replayer.right.has_at_most(scrap.MOST_ENTRIES, key)]

    def explains(self, own: Fit, detours: Sequence[Alternative]) -> bool:
        """`own` is the claim beside what the work's errors lead to, with nothing rounded."""
        if not self._unit or not own.items:
            return False
        if self._is_a_plain_slip(own):
            return False
        self._base = self._as_written()
        literal = self._fit(self._base)
        routes = (steps for cause, steps in detours if cause == ("other-route", self._claim.key))
        fits = [own, literal, *(self._fit(self._base + steps) for steps in routes)]
        if not any(map(self._is_in_reach, fits)):
            return False
        leeway = [self._leeway_within_the_step()] * len(self._written)
        if self._is_near(fits, leeway):
            return True
        for scenario in self._scrap_work():
            fits.append(self._fit(self._base + scenario))
            if self._is_near(fits[-1:], leeway):
                return True
        for nudges in self._doubts():
            for change in self._effects(nudges, self._values(literal)):
                leeway = [old + new for old, new in zip(leeway, change, strict=True)]
            if self._is_near(filter(self._is_in_reach, fits), leeway):
                return True
        return False

    def _is_a_plain_slip(self, own: Fit) -> bool:
        """Rounding does not turn a sizeable entry into just its negative, or ten times itself."""
        is_far = any(item.distance > MOST_UNITS * self._unit for item in own.items)
        return is_far and bool(set(slips_in(self._claim.key, own)) - {"not-normalized"})

    def _as_written(self) -> Scenario:
        """Rounding can make zero eigenvalues complex. The lines that do so are passed over."""
        while True:
            pinned = (substitutions(key, found, as_written=True) for key, found in self._earlier)
            scenario = self._accounts.likeliest + tuple(chain.from_iterable(pinned))
            suspects = [
                key
                for key, _ in self._earlier
                if QUANTITIES[key].shape in FRAGILE and key not in self._accounts.faulted
            ]
            if not suspects or not self._replayer.run(scenario, self._claim.key).has_gap:
                return scenario
            self._earlier = [line for line in self._earlier if line[0] != suspects[-1]]

    def _fit(self, scenario: Scenario) -> Fit:
        return fit_if_defined(self._claim, self._replayer.run(scenario, self._claim.key))

    def _values(self, found: Fit) -> list[float]:
        return [value for item in found.items for value in _aligned(self._claim.key, item)]

    def _is_in_reach(self, found: Fit) -> bool:
        values = self._values(found)
        written = [float(w.value) for item in found.items for w in item.written if w]
        if not values or not all(map(isfinite, values)):
            return False
        size = hypot(*values)
        if self._claim.key == "eigenvalues":
            size = max(size, self._replayer.right.items("eigenvalues")[0].floats[0])
        return dist(values, written) <= max(MOST_DRIFT * size, MOST_UNITS * self._unit)

    def _is_near(self, fits: Iterable[Fit], leeway: Sequence[float]) -> bool:
        for found in fits:
            values = self._values(found)
            written = [entry for item in found.items for entry in item.written if entry]
            # Among decimals, a bare 0 or a missing term may be what rounding left.
            written = [
                w if w.value or w.is_rounded else Written(w.value, "computed", self._unit / 2)
                for w in written
            ]
            triples, noise = zip(written, values, leeway, strict=False), noise_in(values)
            if values and all(is_near(entry, x, noise, slack) for entry, x, slack in triples):
                return True
        return False

    def _earlier_units(self) -> list[float]:
        items = (item for _, found in self._earlier for item in found.items)
        return [coarseness(item.written) for item in items if item.is_rounded]

    def _leeway_within_the_step(self) -> float:
        """Whoever rounds the steps also rounds the products and roots inside one."""
        units = self._earlier_units()
        if self._claim.key == "eigenvectors" and "raw_eigenvectors" in self._left_out:
            units.append(self._unit)
        return min(max(units, default=0), self._unit) / 2

    def _scrap_work(self) -> Iterator[Scenario]:
        own_places = max(round(-log10(self._unit)), USUAL_PLACES[0])
        rests_on_vectors = self._claim.key in SIGNED or "eigenvectors" in self._steps
        has_sound_roots = self._accounts.faulted.isdisjoint(ROOT_STEPS)
        for places in dict.fromkeys((own_places, *USUAL_PLACES)):
            everything = scrap.rounded_steps(self._steps, places)
            yield everything
            yield from scrap.partly_rounded(self._steps, self._left_out, places)
            # Nobody who writes six places rounds a length to two.
            is_habit = 10.0**-places < 20 * max(self._earlier_units(), default=1)
            if self._claim.key == "eigenvectors" and is_habit:
                yield from scrap.rounded_lengths(places)
            if rests_on_vectors and has_sound_roots and places == own_places:
                for spared in scrap.spare_rows(self._replayer.right):
                    yield from (spared + everything, spared)

    def _doubts(self) -> Iterator[list[Scenario]]:
        """For each value that is known only roughly, a small move of each of its entries."""
        unit = min(self._unit, COARSEST_UNIT)
        for key in reversed(self._steps):
            if key in UNTRACEABLE:
                amount = Rational(1, round(1 / (unit * UNTRACEABLE[key])))
                positions = range(len(self._replayer.right.items(key)[0].floats))
                yield [(scrap.nudge(key, position, amount),) for position in positions]
        for key, found in reversed(self._earlier):
            for item, part in zip(found.items, substitutions(key, found, True), strict=True):
                is_rough = item.is_rounded or (key in ANY_LENGTH and abs(item.factor) != 1)
                if is_rough and len(part.entries) <= scrap.MOST_ENTRIES:
                    yield [(moved,) for moved in _moves(item, part)]

    def _effects(self, nudges: list[Scenario], start: list[float]) -> Iterator[list[float]]:
        def after(scenario: Scenario) -> list[float]:
            return self._values(self._fit(self._base + scenario))

        # Most values do not reach the claim at all. Equal moves alone might cancel.
        probes = (tuple(chain.from_iterable(nudges)), *nudges[:1])
        if any(after(probe) != start for probe in probes):
            for moved in map(after, nudges):
                if len(moved) == len(start) == len(self._written):
                    yield [abs(new - old) for new, old in zip(moved, start, strict=True)]


def _moves(item: ItemFit, part: Substitution) -> Iterator[Substitution]:
    for group in item.item.twins():
        entry = item.written[group[0]]
        if entry and entry.is_rounded and 0 < entry.unit <= COARSEST_UNIT * 1.001:
            amount = Rational(1, round(2 / entry.unit))
            entries = (
                x + amount if x is not None and position in group else None
                for position, x in enumerate(part.entries)
            )
            yield part._replace(entries=tuple(entries))


def _aligned(key: str, item: ItemFit) -> list[float]:
    """The values of the written entries, in the sign and length that come nearest to them."""
    pairs = [(float(w.value), x) for w, x in zip(item.written, item.floats, strict=True) if w]
    written, values = zip(*pairs, strict=True)
    product, scale = sum(map(mul, written, values)), 1.0
    if key == "characteristic_polynomial":
        scale = written[0] / values[0]
    elif key in ANY_LENGTH and product:
        scale = product / hypot(*values) ** 2
    elif (key in SIGNED or key == "threshold") and product < 0:
        scale = -1.0
    return [scale * value for value in values]
