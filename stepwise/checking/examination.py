"""Judges the claims of one piece of work, in the method's order.

A claim is held against the right solution first, then against what the work's own errors lead to,
then against its own rounding. Only then is it wrong, and a cause is sought that reproduces it.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import isinf
from typing import Any

from stepwise.checking import drift
from stepwise.checking.accounts import Accounts, Match, differs, substitutions
from stepwise.checking.choices import Choices
from stepwise.checking.items import with_item
from stepwise.checking.matching import ALONG_AXES, NO_FIT, Fit, fit, same_eigenvalue
from stepwise.checking.mistakes import Alternative, from_direction
from stepwise.checking.replay import Replayer, Run, Substitution
from stepwise.checking.slips import hidden_slips, repeats_another, slips_in
from stepwise.checking.tolerance import coarseness
from stepwise.quantities import QUANTITIES, RESULTS
from stepwise.work import Cause, Claim, Finding, Note, Verdict

VECTORS = ("raw_eigenvectors", "eigenvectors")
AFTER_VECTORS = (*ALONG_AXES[2:], "separability", "reconstruction", "mean_squared_error")
# A unit vector may have been divided by a rounded length, such as 1.41.
ROUNDED_LENGTH = 0.004


class Examination:
    def __init__(
        self,
        replayer: Replayer,
        claims: Sequence[Claim],
        mistakes: Sequence[Alternative],
        detours: Sequence[Alternative],
    ) -> None:
        self._replayer, self._mistakes = replayer, mistakes
        self._written = {claim.key for claim in claims}
        self._detours = _detours_for(claims, detours, replayer.right)
        self._accounts = Accounts(replayer, claims[-1].key if claims else "")
        self._choices = Choices(replayer.right)
        self._rounded_share = self._coarsest = 0.0

    def judge(self, claim: Claim) -> Finding:
        try:
            return self._judge_labels(claim) if claim.key == "new_class" else self._judge(claim)
        except Exception:
            # A failure of ours must never be held against the student.
            return _finding(claim, "unchecked", notes=("failure",))

    def _judge(self, claim: Claim) -> Finding:
        accounts = self._accounts
        right = fit(claim, accounts.run(accounts.sound[0]))
        for match, is_sound in self._acceptable(claim):
            return self._accept(claim, match, is_sound, right)

        run = accounts.run(accounts.likeliest)
        own = fit(claim, run)
        for match in accounts.matches(
            claim, filter(None, [accounts.rounding and accounts.likeliest + accounts.rounding])
        ):
            return self._drifted(claim, match.fit, right, own)

        slips = slips_in(claim.key, own) or slips_in(claim.key, right)
        if "not-normalized" not in slips and (reason := self._why_undefined(claim, run)):
            accounts.carry(claim, own if own.items else right, ())
            return _finding(claim, "unchecked", right, notes=(reason,))

        explanations = list(accounts.reproducing(claim, accounts.likeliest, self._mistakes))
        if not explanations and slips in ([], ["not-normalized"]) and self._has_drifted(claim, own):
            return self._drifted(claim, own, right, own)
        if not explanations:
            slips = repeats_another(claim, run) + slips
            explanations = [] if slips else self._hidden_slips(claim, run)
        causes = [
            *(m.cause for m in explanations if m.cause),
            *(Cause(c, claim.key) for c in slips),
        ]
        return self._wrong(claim, right, own, causes, explanations)

    def _acceptable(self, claim: Claim) -> Iterator[tuple[Match, bool]]:
        """The scenarios in which the claim holds, and whether each is free of errors."""
        accounts = self._accounts
        yield from ((match, True) for match in accounts.matches(claim, accounts.sound))
        yield from ((match, False) for match in accounts.matches(claim, accounts.flawed))
        for base in dict.fromkeys([accounts.sound[0], accounts.likeliest]):
            for match in accounts.reproducing(claim, base, self._detours):
                is_own = match.cause is not None and match.cause.key in VECTORS
                yield match, base == accounts.sound[0] and not is_own

    def _accept(self, claim: Claim, match: Match, is_sound: bool, right: Fit) -> Finding:
        breach = self._choices.breach(claim.key, match.fit, match.run)
        self._choices.record(claim.key, match.fit, match.run)
        if breach is not None:
            index, code = breach
            right = Fit(
                tuple(
                    item.as_unchosen(match.run, claim.key) if item.number == index else item
                    for item in match.fit.items
                )
            )
            return self._wrong(claim, right, right, [Cause(code, claim.key)] if code else [], ())
        if match.cause != Cause("other-route", "characteristic_polynomial"):
            self._accounts.accept(claim, match, is_sound)
        self._note_precision(claim, match.fit)
        notes = _notes(claim.key, match)
        if is_sound:
            return _finding(claim, "correct", match.fit, notes=notes)
        return _finding(claim, "follows", right, match.fit, notes=("earlier-error", *notes))

    def _drifted(self, claim: Claim, found: Fit, right: Fit, own: Fit) -> Finding:
        self._accounts.note_rounding(claim, found)
        self._note_precision(claim, found, is_rounded=True)
        has_error = bool(self._accounts.flawed) and own.comparisons != right.comparisons
        notes: tuple[Note, ...] = ("earlier-error", "earlier-rounding")[not has_error :]
        return _finding(claim, "follows", right, own, notes=notes)

    def _wrong(
        self,
        claim: Claim,
        right: Fit,
        own: Fit,
        causes: Sequence[Cause],
        explanations: Sequence[Match],
    ) -> Finding:
        own = own if own.items else right
        values = self._values_up_to(claim, own)
        self._accounts.carry(claim, own, explanations)
        order = self._replayer.order
        nearest = {cause.code: cause for cause in sorted(causes, key=lambda c: order[c.key])}
        notes: tuple[Note, ...] = () if own.items else ("wrong-shape",)
        finding = _finding(claim, "wrong", right, own, notes=notes)
        return finding._replace(causes=tuple(nearest.values()), values=values)

    def _values_up_to(self, claim: Claim, own: Fit) -> dict[str, Any]:
        run = self._accounts.run(self._accounts.likeliest)
        order = self._replayer.order
        values = {k: v for k, v in run.values.items() if order.get(k, -1) <= order[claim.key]}
        if claim.key in run.computed and own.items:
            value = values.get(claim.key, run.computed[claim.key])
            for part in substitutions(claim.key, own, as_written=True):
                assert isinstance(part, Substitution)
                value = with_item(value, QUANTITIES[claim.key].shape, part.number, part.entries)
            values[claim.key] = value
        return values

    def _judge_labels(self, claim: Claim) -> Finding:
        accounts, start = self._accounts, claim.index or 0

        def holds(run: Run) -> bool:
            expected = run.computed.get(claim.key, ())[start : start + len(claim.labels)]
            return tuple(expected) == claim.labels

        if holds(self._replayer.right):
            return _finding(claim, "correct")
        if any(holds(accounts.run(scenario)) for scenario in accounts.flawed):
            return _finding(claim, "follows", notes=("earlier-error",))
        run = accounts.run(accounts.likeliest + accounts.rounding)
        if holds(run):
            return _finding(claim, "follows", notes=("earlier-rounding",))
        if claim.key not in run.computed:
            return _finding(claim, "unchecked", notes=("undefined",))
        return _finding(claim, "wrong")

    def _why_undefined(self, claim: Claim, run: Run) -> Note | None:
        """Why the work's earlier lines leave no value to hold this one against."""
        key = claim.key
        if key not in run.computed:
            return "undefined"
        rests_on_eigenvalues = (key in VECTORS or key in AFTER_VECTORS) and not any(
            self._replayer.order[earlier] < self._replayer.order[key]
            for earlier in self._written.intersection(VECTORS)
        )
        if not rests_on_eigenvalues:
            return None
        if run.has_gap:
            return "undefined"
        pairs = list(zip(run.values["eigenvalues"], run.spectrum, strict=False))
        involved = pairs if claim.index is None else pairs[claim.index : claim.index + 1]
        if any(stated is not true and stated != true for stated, true in involved):
            return "no-eigenvector"
        if key == "reconstruction" and _splits_an_eigenspace(run):
            return "open-basis"
        return None

    def _left_out(self, claim: Claim) -> list[str]:
        """The steps before the claim's that the work does not write."""
        right = self._replayer.right
        before = list(right.values)[: self._replayer.order[claim.key]]
        return [
            key
            for key in before
            if key in RESULTS and key not in self._written and right.log[key].rule != "stated"
        ]

    def _hidden_slips(self, claim: Claim, run: Run) -> list[Match]:
        """Only for a claim with enough digits that it cannot be reproduced by chance."""
        if not drift.is_distinctive(claim):
            return []
        keys = [key for key in self._left_out(claim) if key in run.computed]
        keys = [key for key in keys if key not in ("raw_eigenvectors", "variance_ratio")][-3:]
        slips = chain.from_iterable(hidden_slips(run, key) for key in keys)
        return list(self._accounts.reproducing(claim, self._accounts.likeliest, slips))

    def _note_precision(self, claim: Claim, found: Fit, is_rounded: bool = False) -> None:
        if is_rounded or any(map(differs, found.items)):
            unit = max(coarseness(item.written) for item in found.items)
            self._coarsest = max(self._coarsest, unit)
            if claim.key not in (*ALONG_AXES, "variance_ratio") or claim.key == VECTORS[0]:
                self._rounded_share = max(self._rounded_share, unit / self._size(claim, found))

    def _size(self, claim: Claim, found: Fit) -> float:
        values = [value for item in found.items for value in item.floats]
        if claim.key == "eigenvalues":
            values += self._replayer.right.items(claim.key)[0].floats
        return max((abs(value) for value in values if not isinf(value)), default=0) or 1

    def _has_drifted(self, claim: Claim, own: Fit) -> bool:
        accounts = self._accounts
        if not own.items or not any(coarseness(item.written) for item in own.items):
            return False
        base, size = accounts.likeliest + accounts.rounding, self._size(claim, own)
        is_parallel = claim.key == "eigenvectors" and slips_in(claim.key, own) == ["not-normalized"]
        if is_parallel and drift.has_only_drifted([own], ROUNDED_LENGTH, size):
            return True
        if accounts.rounding:
            share = 3 * self._rounded_share
            if claim.key in AFTER_VECTORS:
                share = 0 if "eigenvectors" in self._written else share + self._coarsest
            if drift.has_only_drifted([own, fit(claim, accounts.run(base))], share, size):
                return True
        return any(
            fit(claim, self._replayer.run(base + scrap, claim.key)).holds
            for scrap in drift.unwritten_rounding(self._left_out(claim))
        )


def _finding(
    claim: Claim,
    verdict: Verdict,
    right: Fit = NO_FIT,
    own: Fit = NO_FIT,
    notes: tuple[Note, ...] = (),
) -> Finding:
    return Finding(
        claim.line,
        claim.text,
        claim.key,
        verdict,
        claim,
        notes=notes,
        against_right=right.comparisons,
        against_own=(own if own.items else right).comparisons,
    )


def _notes(key: str, match: Match) -> tuple[Note, ...]:
    items, has_sign = match.fit.items, key in (*ALONG_AXES, "direction")
    rescaled = any(abs(item.factor) != 1 if has_sign else item.factor != 1 for item in items)
    code = match.cause and match.cause.code
    applies: dict[Note, bool] = {
        "other-sign": has_sign and any(item.factor < 0 for item in items),
        "other-length" if has_sign else "other-scale": rescaled,
        "other-basis": any(item.mixture for item in items),
        "other-order": code == "unsorted",
        "other-route": code == "other-route",
        "rounded": any(map(differs, items)),
    }
    return tuple(note for note, holds in applies.items() if holds)


def _splits_an_eigenspace(run: Run) -> bool:
    kept, axes = run.values["kept"], range(len(run.spectrum))
    return any(not set(same_eigenvalue(run, axes, axis)) <= set(kept) for axis in kept)


def _detours_for(
    claims: Sequence[Claim], detours: Sequence[Alternative], right: Run
) -> Sequence[Alternative]:
    """Of w and the first eigenvector, the one written later may have been taken from the other."""
    on_axes = [claim for claim in claims if claim.key in (*ALONG_AXES, "direction")]
    first = min(on_axes, key=lambda claim: claim.line, default=None)
    if first is None or first.key != "direction":
        return detours
    entries = [entry.value for row in first.rows for entry in row]
    others = [detour for detour in detours if detour.cause.key != "direction"]
    return [*others, from_direction(right, entries)]
