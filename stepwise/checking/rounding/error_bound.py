"""How far the rounding of earlier values can move each written entry of a claim."""

from collections.abc import Iterator, Sequence
from math import hypot

from stepwise.checking.comparing.fits import NO_FIT, Fit, ItemFit
from stepwise.checking.comparing.freedoms import ANY_LENGTH
from stepwise.checking.comparing.tolerance import length_of
from stepwise.checking.replay.run import Scenario
from stepwise.checking.rounding.sensitivity import Sensitivity
from stepwise.checking.rounding.uncertainties import Uncertainties, Uncertainty


class ErrorBound:
    """In its methods, `hidden_unit` is the last digit to which omitted steps are rounded."""

    def __init__(
        self,
        sensitivity: Sensitivity,
        base: Scenario,
        earlier: Sequence[tuple[str, Fit]],
        key: str,
        own: Fit,
    ) -> None:
        replayer = sensitivity.replayer
        self._sensitivity, self._key, self._own = sensitivity, key, own
        self._base = replayer.bearing_on(key, base)
        self._run = replayer.run(self._base, key)
        self._uncertainties = Uncertainties(replayer, self._run, earlier, key, own)
        self._direction = dict(earlier).get("direction", NO_FIT)

    def whole(self, hidden_unit: float) -> list[float]:
        return list(self._moves(self._uncertainties.if_hidden_steps_have(hidden_unit)))

    def step_by_step(self, hidden_unit: float) -> Iterator[list[float]]:
        """Yield the bound from more and more steps, nearest first, since a few often suffice."""
        uncertainties = self._uncertainties.if_hidden_steps_have(hidden_unit)
        for start in reversed(range(len(uncertainties))):
            if not start or uncertainties[start - 1].entry.key != uncertainties[start].entry.key:
                yield list(self._moves(uncertainties[start:]))

    def _moves(self, uncertainties: Sequence[Uncertainty]) -> Iterator[float]:
        for item in self._own.items:
            moves = [0.0] * len(item.written)
            for entry, amount in uncertainties:
                slopes = self._sensitivity.slopes(self._base, entry, self._key, item.number)
                for place, slope in enumerate(slopes):
                    moves[place] += amount * slope
            stretch = self._stretch(item)
            yield from (stretch * x for x, entry in zip(moves, item.written, strict=True) if entry)

    def _stretch(self, item: ItemFit) -> float:
        """Return the student's scale over ours. A threshold has the scale of its direction."""
        ours = item.item
        if self._key == "threshold" and self._direction.items:
            item, ours = self._direction.items[0], self._run.carried("direction")[0]
        elif self._key not in ANY_LENGTH:
            return abs(float(item.factor))
        return length_of(item.written) / (hypot(*ours.floats) or 1)
