"""Traces a wrong result back to the line of working that it comes from."""

from collections.abc import Collection, Iterable, Sequence
from itertools import product

from stepwise.checking.comparing.freedoms import ANY_LENGTH, VECTORS
from stepwise.checking.diagnosing.faults import Fault
from stepwise.checking.diagnosing.mending import accounts_for, carried, is_close, mends_of
from stepwise.checking.identifying.mentions import Found, Mention
from stepwise.checking.identifying.script import Script
from stepwise.checking.identifying.slots import TIGHT_DRIFT, Layer, is_multiple, misses
from stepwise.checking.working.chains import Certainty, Chain, flat
from stepwise.checking.working.systems import solves
from stepwise.core.registry import RESULTS, is_basis
from stepwise.core.work import Finding, Slip
from stepwise.syntax.trees.intervals import Interval
from stepwise.syntax.trees.nodes import is_constant, spelling

LOOK_BACK = 40  # chains
MOST_SUSPECTS, MOST_VALUES = 12, 80
# Deviations and means are written side by side with the sums that use them.
_WRITTEN_ALONGSIDE = ("centered", "mean", "class_means")

Pairs = Sequence[tuple[Interval, float]]  # wrong entries, each with what it should be


class Tracer:
    def __init__(
        self,
        script: Script,
        judged: dict[Chain, Finding],
        layer: Layer,
        own_working: Sequence[tuple[str, float]],
        withdrawn: Iterable[Found],
    ) -> None:
        self._script, self._judged = script, judged
        self._withdrawn = {each.chain: each.mention for each in withdrawn}
        self._layer, self._own_working = layer, own_working

    def is_false(self, chain: Chain) -> bool:
        """Return whether a chain's slip stands by itself. That takes more if its value is right."""
        if not chain.slip:
            return False
        if judged := self._judged.get(chain):
            is_right = judged.verdict == "correct" and chain.slip.kind != "value"
            is_known = is_right or judged.verdict == "follows"
        else:
            is_known = chain.is_explained
        return chain.certainty >= (Certainty.CERTAIN if is_known else Certainty.LIKELY)

    def window(self, finding: Finding, chain: Chain) -> list[Chain]:
        """Return the chains before this one, back to the last result that the finding rests on."""
        window: list[Chain] = []
        for other in reversed(self._script.chains[max(chain.place - LOOK_BACK, 0) : chain.place]):
            if other in self._judged and self._ends_a_step(other, finding):
                break
            if not other.statement.is_comment:
                window.append(other)
        return window[::-1]

    def _ends_a_step(self, chain: Chain, before: Finding) -> bool:
        result, key = self._judged[chain], before.key or ""
        if key == VECTORS[0] and result.key in VECTORS and result.item != before.item:
            return True
        is_source = result.key != key and result.key in self._script.replayer.leading_to(key)
        if not is_source or chain.is_number or result.key in _WRITTEN_ALONGSIDE:
            return False
        earlier = (f for other, f in self._judged.items() if other.place < chain.place)
        return not any(
            f is not result and (f.key, f.item) == (result.key, result.item) for f in earlier
        )

    def origin(
        self, finding: Finding, mention: Mention, faults: Sequence[Fault], window: list[Chain]
    ) -> Chain | None:
        """Return the earlier chain whose slip gives the wrong entries."""
        pairs = [(fault.entry, fault.right) for fault in faults]
        if RESULTS[finding.key or ""].is_equation:  # whose constant may stand on either side
            pairs = [
                (-entry, -right) if entry.middle < 0 else (entry, right) for entry, right in pairs
            ]
        turned = [(entry, -right) for entry, right in pairs if finding.key == "threshold"]
        targets = list(dict.fromkeys(fault.chain for fault in faults))
        for at, chain in enumerate(window):
            if mends := mends_of(chain):
                mends = carried(mends, [*window[at + 1 :], *targets])
                if any(accounts_for(mends, each, by_ratio=True) for each in (pairs, turned)):
                    return chain
        is_vector = finding.key in (*VECTORS, "direction")
        if is_vector and (equation := self._false_equation(finding, mention, window)):
            return equation
        if self.is_false(targets[0]):
            return None
        number = self._wrong_number(finding, pairs, window, targets)
        return (
            number
            or self._earlier_form(finding, mention, window)
            or self._wrong_formula(finding, mention, faults[0], window)
        )

    def _earlier_form(
        self, finding: Finding, mention: Mention, window: list[Chain]
    ) -> Chain | None:
        """Return the first line that has a wrong direction or equation, at any scale."""
        key, count = finding.key or "", self._script.right.problem.feature_count
        if mention.width > 1 or not (RESULTS[key].is_equation or is_basis(key)):
            return None
        right = [float(value) for value in finding.against_own[0].expected]
        normal = slice(-1 - count, -1) if RESULTS[key].is_equation else slice(None)

        def has_it(entries: Sequence[Interval], part: slice) -> bool:
            wrong = mention.middles[part]
            is_alike = 1 < len(entries) == len(wrong) == len(right[part])
            return (
                is_alike and is_multiple(entries, wrong) and not is_multiple(entries, right[part])
            )

        for chain in (each for each in window if each not in self._judged and each.sides[1:]):
            own = self._withdrawn.get(chain)
            is_vector = bool(chain.values) and not chain.is_explained
            if (own and has_it(own.entries, slice(None))) or (
                is_vector and has_it(chain.entries, normal)
            ):
                return chain.suspected(Slip("value", chain.line, chain.worked_sides))
        return None

    def _false_equation(
        self, finding: Finding, vector: Mention, window: list[Chain]
    ) -> Chain | None:
        """Return the first system that the wrong vector solves, and the right one does not."""
        right = [Interval(float(x), 0, None, True) for x in finding.against_own[0].expected]
        for chain in window if len(vector.entries) == len(right) else ():
            is_known = chain.values and chain.is_explained and not chain.is_number
            rows = (row for row in chain.equations if len(row) == len(right))
            is_false = any(solves(row, vector.entries) and not solves(row, right) for row in rows)
            if is_false and not is_known and chain not in self._judged:
                shown = chain.sides[chain.last :] if chain.values else chain.sides
                return chain.suspected(Slip("equation", chain.line, shown))
        return None

    def _working_numbers(self, key: str) -> list[float]:
        """Return the numbers that a right calculation of the step passes through."""
        replayer, numbers = self._script.replayer, self._layer.working_numbers
        nearest, steps = (key, *replayer.right.node(key).uses, "data"), replayer.leading_to(key)
        own = (value for step, value in self._own_working if step in steps)
        return [*(value for step in nearest for value in numbers.get(step, ())), *own]

    def _wrong_number(
        self, finding: Finding, pairs: Pairs, window: list[Chain], targets: list[Chain]
    ) -> Chain | None:
        """Return a computed number that is no value of the solution, and that one would mend."""
        known = self._working_numbers(finding.key or "")
        # The result's other entries may have been worked out one by one, and are right.
        right = [
            float(value)
            for item in finding.against_own
            for at, value in enumerate(item.expected)
            if item.wrong and at not in item.wrong and value
        ]
        unjudged = [chain for chain in window if chain not in self._judged]
        worked = [chain for chain in unjudged if chain.is_number and chain.earlier]
        problem = self._script.right.problem
        sizes = (problem.sample_count, problem.feature_count, *problem.class_sizes)
        suspects = [c for c in unjudged if _is_stray_number(c, [*known, *right], sizes)]
        if RESULTS[finding.key or ""].law == "shares" and (
            total := self._wrong_total(pairs, suspects)
        ):
            return total
        if total := self._wrong_sum(pairs, worked, known):
            return total
        may_be_norm = set(finding.mistakes) <= {"not-normalized"} and not right
        is_scaled = may_be_norm and len(pairs) > 1 and all(x.size != 1 for x, _ in pairs)
        for chain in suspects[-MOST_SUSPECTS:]:
            later, wrong = [*window[window.index(chain) + 1 :], *targets], chain.entries[0].middle
            # Where any other value would change no later formula, none can mend one.
            if not pairs[1:] and len(carried([(wrong, 1.37 * wrong + 1)], later)) <= 2:
                continue
            for value in known[:MOST_VALUES]:
                if accounts_for(carried([(wrong, value)], later), pairs, by_ratio=is_scaled):
                    return _mended(chain, value)
        if "not-normalized" in finding.mistakes:
            return None
        # A free entry of a direction is chosen, and so cannot be wrong.
        computed = [c for c in suspects if c.earlier or (finding.key or "") not in ANY_LENGTH]
        entries = [c for c in worked if finding.key in self._script.names.keys(c)]  # as s₁₂ is
        return self._copied_number(finding, pairs, window, [*entries, *computed])

    def _wrong_sum(self, pairs: Pairs, sums: list[Chain], known: list[float]) -> Chain | None:
        """Return the sum that gives the one wrong number, once it is divided by a count."""
        if len({right for _, right in pairs}) > 1:
            return None
        problem, (entry, right) = self._script.right.problem, pairs[0]
        sizes = (*problem.class_sizes, problem.sample_count)
        counts = {size - less for size in sizes for less in (0, 1) if size - less > 1}
        for chain, count in product(sums, counts):
            total = chain.entries[0].middle
            is_source = is_close(total / count, entry.middle, entry.radius)
            is_stray = not any(is_close(total, x) for x in known)
            if is_source and is_stray and any(is_close(right * count, x) for x in known):
                return _mended(chain, right * count)
        return None

    def _wrong_total(self, pairs: Pairs, suspects: list[Chain]) -> Chain | None:
        """Return the number that wrong shares were divided by, in place of the total variance."""
        total = sum(map(float, self._script.right.values.get("eigenvalues", ())))
        for chain in (each for each in suspects if total and each.earlier):
            if accounts_for([(chain.entries[0].middle, total)], pairs, by_ratio=True):
                return _mended(chain, total)
        return None

    def _copied_number(
        self, finding: Finding, pairs: Pairs, window: list[Chain], suspects: list[Chain]
    ) -> Chain | None:
        """Return the first line that has the wrong entry, or the one that this comes from."""
        for chain in suspects:
            number, before = chain.entries[0], window[: window.index(chain)]
            for entry, right in pairs:
                is_source = entry.middle and is_close(entry.middle, number.middle, entry.radius)
                if is_source and number.gap(Interval(right)) > 0:
                    if chain.slip:
                        return chain
                    deeper = self._wrong_number(finding, [(number, right)], before, [chain])
                    return deeper or _mended(chain, right)
        return None

    def _wrong_formula(
        self, finding: Finding, mention: Mention, first: Fault, window: list[Chain]
    ) -> Chain | None:
        """Return a formula in letters that gives the wrong value, or the choice of a wrong axis."""

        def gives_it(values: list[float]) -> bool:
            if len(values) == len(mention.entries) and not misses(mention.entries, values):
                return True
            is_entry = bool(len(values) == 1 and finding.causes and first.entry.middle)
            return is_entry and not misses([first.entry], values, TIGHT_DRIFT)

        for chain in window:
            readings = () if chain.values else chain.earlier
            is_choice = "wrong-axis" in finding.mistakes and self.chooses_dropped_axis(chain)
            if is_choice or any(gives_it([x.middle for x in flat(each)]) for each in readings):
                return chain.suspected(Slip("formula", chain.sides[0].line, chain.sides))
        return None

    def chooses_dropped_axis(self, chain: Chain) -> bool:
        """Return whether the chain names or repeats an axis that should not be kept."""
        kept = self._script.right.values["kept"]
        dropped = [c for c, f in self._judged.items() if f.key in VECTORS and f.item not in kept]
        names = {spelling(head) for each in dropped for head in each.heads}
        return chain in dropped or (not chain.sides[1:] and spelling(chain.sides[0].node) in names)


def _is_stray_number(chain: Chain, known: Collection[float], sizes: Collection[int]) -> bool:
    if not chain.is_number or abs((number := chain.entries[0]).middle) in (0, 1):
        return False
    is_size = number.middle in sizes and not chain.earlier
    is_formula = not (chain.heads or is_constant(chain.sides[0].node))
    if is_size or (is_formula and chain.is_verified and not chain.sides[2:]):
        return False  # it is true, whatever was done with it
    is_stated = bool(chain.sides[1:] or chain.sides[0].relation) or number.is_rounded
    return is_stated and all(misses([number], [value], TIGHT_DRIFT) for value in known)


def _mended(chain: Chain, right: float) -> Chain:
    return chain.suspected(Slip("value", chain.line, chain.worked_sides, (0,), (right,)))
