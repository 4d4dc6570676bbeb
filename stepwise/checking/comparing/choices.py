"""The signs and bases that a piece of work has chosen, which its later lines must keep to."""

from collections import defaultdict
from collections.abc import Sequence
from math import hypot

from stepwise.checking.comparing.fits import Fit, ItemFit
from stepwise.checking.comparing.freedoms import ALONG_AXES, VECTORS
from stepwise.checking.comparing.matching import with_other_sign
from stepwise.checking.comparing.mixtures import is_completion, looseness, mixed_axis
from stepwise.checking.comparing.pairs import NEARLY_ONE, Axis, Pairs
from stepwise.checking.comparing.tolerance import DIRECTIONS
from stepwise.checking.replay.run import Run
from stepwise.core.work import Claim

_OF_A_BASIS = ("parallel", "not-orthogonal")


class Choices:
    def __init__(self, right: Run, claims: Sequence[Claim]) -> None:
        inputs = right.worked["eigenvectors"].inputs if "eigenvectors" in right.worked else {}
        self._are_orthogonal = bool(inputs.get("orthogonal")) and inputs["metric"] is None
        scores = (right.node(key).uses for key in ("projection", "new_projection"))
        self._direction_is_axis = any("direction" in uses for uses in scores)
        self.pairs = Pairs(right, claims)
        self._first: defaultdict[int, dict[int, Axis]] = defaultdict(dict)  # by `id` of the latest
        self._raw: dict[int, Axis] = {}
        self._unit: dict[int, Axis] = {}
        self._completions: defaultdict[str, dict[int, Axis]] = defaultdict(dict)

    def conflict(self, claim: Claim, fit: Fit, run: Run) -> tuple[int, str] | None:
        """Return the number of an item that contradicts an earlier choice, and a cause code."""
        key = claim.key
        earlier: dict[int, dict[int, Axis]] = {}
        for item, index, axis in self._axes(key, fit, run):
            if partners := self.pairs.partners(claim, index):
                if any(map(axis.is_same, partners)):
                    continue
                return item.number, "" if item.mixture or partners[0].mixed_from else "sign-slip"
            own = self._chosen(key, run, index)
            chosen = earlier.setdefault(id(own), dict(own))
            code = self._conflict(key, item, index, axis, chosen)
            # A work may mention another basis in passing, and go on with its first.
            first = chosen | self._first[id(own)]
            if code in _OF_A_BASIS and not self._conflict(key, item, index, axis, first):
                code = None
            if code is not None:
                return item.number, code
            chosen[index] = axis
        return None

    def oriented(self, claim: Claim, fit: Fit, run: Run) -> Fit:
        """Return a wrong singular vector against the sign that its partner calls for."""

        def turned(item: ItemFit) -> ItemFit:
            partners = self.pairs.partners(claim, item.number)
            if not partners or item.mixture:
                return item
            own = Axis(mixed_axis(run, claim.key, {item.number: float(item.factor)}))
            return with_other_sign(item) if own.cosine(partners[-1]) < -NEARLY_ONE else item

        return Fit(map(turned, fit.items)) if fit.items and claim.key in self.pairs.sides else fit

    def record(self, claim: Claim, fit: Fit, run: Run) -> None:
        for _, index, axis in self._axes(claim.key, fit, run):
            if not is_completion(claim.key, run, index):
                self.pairs.record(claim, index, axis)
            chosen = self._chosen(claim.key, run, index)
            self._first[id(chosen)].setdefault(index, axis)
            is_sharper = index not in chosen or axis.looseness <= chosen[index].looseness
            if is_sharper or not axis.mixed_from:
                chosen[index] = axis

    def _chosen(self, key: str, run: Run, index: int) -> dict[int, Axis]:
        """Return the choices that this item must keep to."""
        if is_completion(key, run, index):
            return self._completions[key]
        return self._raw if key == "raw_eigenvectors" else self._unit

    def forget_signs(self, key: str) -> None:
        """Forget the chosen signs after wrong kernel coefficients, which have no definite sign."""
        if key == "coefficients":
            self._unit.clear()

    def _conflict(
        self, key: str, item: ItemFit, index: int, axis: Axis, chosen: dict[int, Axis]
    ) -> str | None:
        if index in chosen and key not in DIRECTIONS and key not in self.pairs.sides:
            earlier = chosen[index]
            if item.mixture is None:
                return "sign-slip" if axis.cosine(earlier) < -NEARLY_ONE else None
            is_whole = len(item.written) >= len(item.mixture)
            return "" if is_whole and not axis.is_same(earlier) else None
        # A run's axes are always a valid basis, so only the student's own basis is checked.
        others = [
            other
            for number, other in chosen.items()
            if number != index and (number in axis.mixed_from or index in other.mixed_from)
        ]
        if not others:
            return None
        if not _is_independent(axis, others):
            return "parallel"
        leans = any(abs(axis.cosine(o)) > axis.looseness + o.looseness for o in others)
        must_be_orthogonal = self._are_orthogonal and key != "raw_eigenvectors"
        return "not-orthogonal" if leans and must_be_orthogonal else None

    def _axes(self, key: str, fit: Fit, run: Run) -> list[tuple[ItemFit, int, Axis]]:
        if key not in ALONG_AXES and not (key == "direction" and self._direction_is_axis):
            return []
        if run.has_given_axes(key) or ("eigenvectors" not in run.values and key not in VECTORS):
            return []
        axes, found = (0,) if key == "direction" else run.axes_of(key), []
        for item in fit.items:
            if any(item.item.floats) and (item.mixture or item.number < len(axes)):
                index = axes[item.number] if item.number < len(axes) else item.number
                direction = mixed_axis(run, key, item.mixture or {index: float(item.factor)})
                length = hypot(*direction)
                slack = looseness(item.written) if item.mixture else 1e-9
                if item.mixture and key != "raw_eigenvectors" and index in self._raw:
                    slack += self._raw[index].looseness
                axis = Axis([x / length for x in direction], slack, frozenset(item.mixture or ()))
                found.append((item, index, axis))
        return found


def _is_independent(axis: Axis, others: list[Axis]) -> bool:
    basis: list[Axis] = []
    for vector in [*others, axis]:
        rest = vector.direction
        for earlier in basis:
            part = Axis(rest).cosine(earlier)
            rest = [x - part * y for x, y in zip(rest, earlier.direction, strict=True)]
        if length := hypot(*rest):
            basis.append(Axis([x / length for x in rest]))
    return length > max(vector.looseness for vector in [*others, axis])
