"""Whether a value that was judged wrong has a reasonable reading as something else.

The weaker the tie between the value and its quantity, the less it takes.
"""

from collections.abc import Sequence

from stepwise.checking.comparing.freedoms import ALONG_AXES, ANY_LENGTH, VECTORS
from stepwise.checking.identifying import remarks
from stepwise.checking.identifying.eigensystems import UNIT
from stepwise.checking.identifying.mentions import Found, Pin
from stepwise.checking.identifying.script import Script
from stepwise.core.registry import RESULTS
from stepwise.core.work import FINE, Finding

_PEN_SLIPS = {"sign-slip", "reciprocal", "swapped-entries", "decimal-point"}
_ALIKE = 0.02


class Appeal:
    """The case for one doubtful finding, in the light of all the others."""

    def __init__(
        self, finding: Finding, findings: Sequence[Finding], found: Sequence[Found], script: Script
    ) -> None:
        assert finding.claim and finding.claim.origin is not None
        self._finding, self._findings, self._script = finding, findings, script
        self._found, self._all_found = found[finding.claim.origin], found
        self._is_known_mistake = bool(set(finding.mistakes) - _PEN_SLIPS)

    def is_upheld(self, has_own_runs: bool) -> bool:
        pin = self._found.pin
        if self._found.mention.owners[-1].is_open_ended:
            return True
        if pin is Pin.KEY:
            return False
        if self._is_remark():
            return True
        if self._is_right_elsewhere():
            if self._has_own_signs():
                return True
            return self._symbol_is_reused() if pin is Pin.SYMBOL else not self._is_miscopied()
        if pin is Pin.VALUE:
            is_unused = not any(each.verdict == "follows" for each in self._findings)
            is_only_longer = "not-normalized" in self._finding.mistakes and is_unused
            return is_only_longer or not self._is_known_mistake
        return pin is Pin.WORDS and self._words_mislead(has_own_runs)

    def _is_remark(self) -> bool:
        found, findings, script = self._found, self._findings, self._script
        if remarks.is_of_symmetric_matrix(found, findings, script):
            return True
        if remarks.is_other_function(found, self._finding, findings):
            return True
        is_defined = remarks.is_opening_definition(found, self._all_found)
        if is_defined and self._is_right_elsewhere():
            return True
        if self._is_known_mistake:  # a sentence may tell what another convention would give
            return found.chain.statement.is_doubted
        is_copy = is_defined and remarks.is_the_data(found, script)
        return is_copy or remarks.is_afterthought(found, findings, script)

    def _is_right_elsewhere(self) -> bool:
        """Return whether another line gives the same items, and is fine."""
        finding, found = self._finding, self._found
        fine: set[int] = set()
        for other in self._findings:
            if other.key != finding.key or other.verdict not in FINE or not other.claim:
                continue
            if other.verdict == "correct" or not _say_the_same(other, finding):
                is_same_part = bool(found.positions) and other.claim.positions == found.positions
                fine |= {c.number for c in other.against_right if is_same_part or all(c.written)}
        items = [item for item in finding.against_right if item.wrong] or finding.against_right
        return ({item.number for item in items} or {found.item or 0}) <= fine

    def _has_own_signs(self) -> bool:
        """Return whether it is in decimals with whole axes turned, as a program prints them."""
        finding, mention = self._finding, self._found.mention
        is_printed = mention.width > 1 and any(x.is_rounded for x in mention.entries)
        return self._found.key in ALONG_AXES and is_printed and finding.mistakes == ["sign-slip"]

    def _symbol_is_reused(self) -> bool:
        found = self._found
        is_trial = found.key == "eigenvalues" and found.chain.is_number and not found.label
        in_prose = not self._script.is_answer_list and (is_trial or self._is_known_mistake)
        is_other = remarks.is_parallel_boundary(found, self._finding)
        is_worded = found.chain.is_verified and not found.chain.heads and not found.chain.slip
        return found.chain.is_explained or in_prose or is_other or is_worded

    def _is_miscopied(self) -> bool:
        """Return whether the work gave this very name to the item before, and now changes it."""
        found, chain = self._found, self._found.chain
        if self._is_known_mistake or chain.is_number or self._finding.verdict != "wrong":
            return False
        if not (chain.heads and chain.values) or (chain.is_explained and found.pin > Pin.VALUE):
            return False
        same = (
            each for each in self._all_found if (each.key, each.item) == (found.key, found.item)
        )
        return any(
            each.chain.heads[:1] == chain.heads[:1] and each.chain.place < chain.place
            for each in same
        )

    def _words_mislead(self, has_own_runs: bool) -> bool:
        finding, following = self._finding, self._next_step()
        if self._comes_too_early():
            return True
        may_be_unused = not self._is_known_mistake or finding.key == UNIT
        if following and may_be_unused and self._is_all_correct(following):
            # A right eigenvector is easily had from a wrong eigenvalue.
            return not (following.key in VECTORS and finding.key == "eigenvalues")
        is_used = following is not None and following.verdict == "follows"
        is_idle = not (is_used or finding.causes or self._found.chain.slip)
        if is_idle and (self._is_unlike() or remarks.is_other_number(self._found, self._findings)):
            return True
        # After an error, it may come of a route that the replay does not know.
        is_later = any(f.verdict == "wrong" and f.line < finding.line for f in self._findings)
        return is_later and has_own_runs and finding.verdict == "wrong"

    def _comes_too_early(self) -> bool:
        """Return whether it stands before what it would rest on, as the question's numbers do."""
        key, script = self._found.key, self._script
        sources = script.replayer.leading_to(key) - {key}
        starts: dict[str, int] = {}
        for each in self._findings:
            if each.key in sources and each.verdict == "correct":
                starts[each.key] = min(each.line, starts.get(each.key, each.line))
        worked = (line for source, line in starts.items() if script.right.is_worked(source))
        return self._finding.line < max(worked, default=0)

    def _next_step(self) -> Finding | None:
        key, replayer = self._found.key, self._script.replayer
        later = [
            (replayer.order[each.key], at)
            for at, each in enumerate(self._findings)
            if each.key and each.key != key and each.line >= self._finding.line
            if key in replayer.leading_to(each.key) and RESULTS[each.key].shape != "labels"
        ]
        return self._findings[min(later)[1]] if later else None

    def _is_all_correct(self, first: Finding) -> bool:
        lines = (each for each in self._findings if each.key == first.key)
        stated = {(item.number, each.verdict) for each in lines for item in each.against_right}
        if not stated:
            return first.verdict == "correct"
        return first.verdict != "wrong" and all((item, "correct") in stated for item, _ in stated)

    def _is_unlike(self) -> bool:
        """Return whether no entry is right, and they do not look like the quantity either."""
        values = self._found.mention.middles
        are_shares = RESULTS[self._found.key].law == "shares" and abs(sum(values) - 1) < _ALIKE
        is_all_wrong = all(len(c.wrong) == len(c.written) for c in self._finding.against_own)
        return is_all_wrong and bool(values[1:]) and not are_shares


def _say_the_same(first: Finding, second: Finding) -> bool:
    claims = (each.claim for each in (first, second) if each.claim)
    sizes = [sorted(abs(float(entry.value)) for entry in claim.entries) for claim in claims]
    if (first.key or "") in ANY_LENGTH:
        sizes = [[size / (each[-1] or 1) for size in each] for each in sizes]
    few, many = sorted(sizes, key=len)
    if len(few) < len(many):
        return all(any(_are_alike(a, b) for b in many) for a in few)
    return all(map(_are_alike, *sizes))


def _are_alike(first: float, second: float) -> bool:
    return abs(first - second) <= _ALIKE * (first + 0.25)
