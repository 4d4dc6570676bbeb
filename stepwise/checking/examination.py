"""Judges the claims of one piece of work, in the method's order.

A claim is held against the right solution first, then against what the work's own errors lead to,
then against its own rounding. Only then is it wrong, and a cause is sought that reproduces it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from stepwise.checking.comparing.choices import Choices
from stepwise.checking.comparing.fits import UNDEFINED, Fit
from stepwise.checking.comparing.freedoms import SIGNED, VECTORS
from stepwise.checking.comparing.matching import fit, fit_if_defined, holding_fits
from stepwise.checking.diagnosing.hidden_slips import has_enough_digits, hidden_slips
from stepwise.checking.diagnosing.slips import repeats_another, slips_in
from stepwise.checking.diagnosing.undefined_steps import ROOT_STEPS, why_undefined
from stepwise.checking.findings import finding, values_up_to, why_fine
from stepwise.checking.hypotheses import ROUNDING_REACH, Hypotheses, Match
from stepwise.checking.replay.alternatives import Alternative
from stepwise.checking.replay.replayer import Replayer
from stepwise.checking.replay.run import Run, Scenario
from stepwise.checking.rounding import hidden_rounding
from stepwise.checking.rounding.drift import MOST_DOUBT, Drift
from stepwise.checking.rounding.sensitivity import Sensitivity
from stepwise.checking.valid_routes import routes_for
from stepwise.core.registry import QUANTITIES
from stepwise.core.work import Cause, Claim, Finding, Note

MOST_VERSIONS = 6  # of one item that are examined in full, which keeps a long work's time linear


class Examination:
    def __init__(
        self,
        replayer: Replayer,
        sensitivity: Sensitivity,
        claims: Sequence[Claim],
        mistakes: Sequence[Alternative],
        valid_routes: Sequence[Alternative],
        miscopy: Scenario = (),
    ) -> None:
        self._replayer, self._sensitivity, self._mistakes = replayer, sensitivity, mistakes
        self._written = {claim.key for claim in claims}
        self._valid_routes = routes_for(claims, valid_routes, replayer.right)
        self._hypotheses = Hypotheses(replayer, miscopy)
        self._choices = Choices(replayer.right, claims)
        self._versions: Counter[tuple[str, int | None]] = Counter()

    def own_scenarios(self) -> list[Scenario]:
        """Return the scenarios in which the work's later values are to be looked for."""
        likeliest = self._hypotheses.likeliest
        spared = [likeliest + route.departures for route in self._from_false_eigenvalues()]
        return [likeliest, *self._hypotheses.flawed[1:3], *spared] if likeliest else []

    def _from_false_eigenvalues(self) -> list[Alternative]:
        """Return the ways to solve (A − λI)v = 0 for a wrong λ: by all its rows but one."""
        if self._hypotheses.faulted.isdisjoint(ROOT_STEPS):
            return []
        spared = hidden_rounding.spare_rows(self._replayer.right)
        return [Alternative(Cause("other-route", each[0].key), each) for each in spared]

    def judge(self, claim: Claim) -> Finding:
        if claim.key == "new_class":
            return self._judge_labels(claim)
        hypotheses = self._hypotheses
        right = fit(claim, hypotheses.run(hypotheses.sound[0], claim.key))
        self._versions[place := (claim.key, claim.number)] += not claim.positions
        if self._versions[place] > MOST_VERSIONS:
            return self._judge_briefly(claim, right)
        for scenarios in (hypotheses.sound, hypotheses.flawed):
            for match in hypotheses.matches(claim, scenarios):
                return self._accept(claim, match, scenarios is hypotheses.sound, right)

        own = fit_if_defined(claim, hypotheses.run(hypotheses.likeliest, claim.key))
        for match in hypotheses.as_rounded(claim):
            return self._accept_as_rounded(claim, match, right, own)
        for match, is_sound in self._by_valid_route(claim):
            if match.needs_rounding:
                return self._accept_as_rounded(claim, match, right, own)
            return self._accept(claim, match, is_sound, right)

        before = self._replayer.worked_before(claim.key)
        left_out = [key for key in before if key not in self._written]
        may_be_rounding = False
        for each in chain([hypotheses], hypotheses.rivals()):
            run = each.run(each.likeliest, claim.key)
            found, hidden = fit_if_defined(claim, run), left_out
            if each is not hypotheses:
                for match in each.as_rounded(claim):
                    return self._accept_as_rounded(claim, match, right, found)
                hidden = [key for key in before if key not in dict(each.lines)]
            drift = Drift(self._sensitivity, each, claim, found, hidden)
            explanation = drift.explanation(self._valid_routes)
            if explanation == "rounding":
                match = Match(each.likeliest, run, found)
                return self._accept_as_rounded(claim, match, right, found)
            may_be_rounding |= explanation == "perhaps"
        return self._diagnose(claim, right, own, left_out, may_be_rounding)

    def _judge_briefly(self, claim: Claim, right: Fit) -> Finding:
        """Judge yet another version of an item, with no search for causes and nothing carried."""
        hypotheses = self._hypotheses
        for match in hypotheses.matches(claim, hypotheses.sound):
            return finding(claim, "correct", match.fit, notes=why_fine(claim.key, match))
        for match in hypotheses.matches(claim, hypotheses.flawed):
            return finding(claim, "follows", right, match.fit, notes=("earlier-error",))
        own = fit_if_defined(claim, hypotheses.run(hypotheses.likeliest, claim.key))
        if any(each.items and each.is_within(ROUNDING_REACH) for each in (right, own)):
            return finding(claim, "unchecked", right, notes=("sensitive",))
        return finding(claim, "wrong", right, right, notes=() if right.items else ("wrong-shape",))

    def _diagnose(
        self, claim: Claim, right: Fit, own: Fit, left_out: Sequence[str], may_be_rounding: bool
    ) -> Finding:
        hypotheses = self._hypotheses
        if QUANTITIES[claim.key].is_quadric:
            own = hypotheses.take_nearest(claim, own, self._valid_routes)
        run = self._replayer.run(hypotheses.likeliest, claim.key)
        own, right = (self._choices.oriented(claim, each, run) for each in (own, right))
        self._choices.forget_signs(claim.key)
        slips = slips_in(claim.key, own) or slips_in(claim.key, right)
        shown = self._written.intersection(self._replayer.worked_before(claim.key))
        sources = self._replayer.leading_to(claim.key)
        reason = why_undefined(claim, run, sources, shown, hypotheses.faulted)
        reason = "undefined" if own is UNDEFINED else reason
        if reason and "not-normalized" not in slips:
            hypotheses.carry(claim, own if own.items else right, ())
            return finding(claim, "unchecked", right, notes=(reason,))

        mistakes = () if claim.is_vague else self._mistakes
        explanations = list(hypotheses.reproducing(claim, hypotheses.likeliest, mistakes))
        if may_be_rounding and not explanations:
            hypotheses.carry(claim, own, ())
            return finding(claim, "unchecked", right, notes=("sensitive",))
        if claim.is_vague:
            return self._wrong(claim, right, own, (), ())
        if not explanations:
            slips = repeats_another(claim, run) + slips
        if not explanations and not slips:
            sources = self._replayer.leading_to(claim.key, frozenset(shown))
            guesses = hidden_slips(claim, run, sources, left_out)
            explanations = list(hypotheses.reproducing(claim, hypotheses.likeliest, guesses))
            if not has_enough_digits(claim):
                wrong = self._wrong(claim, right, own, (), ())
                hypotheses.add_guesses(explanations)
                return wrong
        causes = [match.cause for match in explanations if match.cause]
        causes += [Cause(code, claim.key) for code in slips]
        return self._wrong(claim, right, own, causes, explanations)

    def _by_valid_route(self, claim: Claim) -> Iterator[tuple[Match, bool]]:
        """Yield each other valid route that gives the claim, and whether it is free of errors."""
        hypotheses = self._hypotheses
        for base in dict.fromkeys([hypotheses.sound[0], *hypotheses.flawed[:2]]):
            spared = self._from_false_eigenvalues() if base in hypotheses.flawed else []
            for match in hypotheses.reproducing(claim, base, [*self._valid_routes, *spared]):
                is_own = match.cause is not None and match.cause.key in VECTORS
                yield match, base == hypotheses.sound[0] and not is_own

    def _accept(self, claim: Claim, match: Match, is_sound: bool, right: Fit) -> Finding:
        if contradiction := self._against_own_choices(claim, match, is_sound):
            return contradiction
        if match.cause != Cause("other-route", "characteristic_polynomial"):
            self._hypotheses.accept(claim, match, is_sound)
        notes = why_fine(claim.key, match)
        if is_sound:
            return finding(claim, "correct", match.fit, notes=notes)
        return finding(claim, "follows", right, match.fit, notes=("earlier-error", *notes))

    def _against_own_choices(self, claim: Claim, match: Match, is_sound: bool) -> Finding | None:
        is_side = claim.key in self._choices.pairs.sides and claim.number is None
        fits = [*(holding_fits(claim, match.run) if is_side else ()), match.fit]
        conflicts = [self._choices.conflict(claim, each, match.run) for each in fits]
        conflict = conflicts[-1] if all(conflicts) else None
        for each in fits:
            self._choices.record(claim, each, match.run)
        # Later steps need not keep to axes that are already wrong.
        is_unbound = claim.key not in VECTORS and not self._hypotheses.faulted.isdisjoint(VECTORS)
        if conflict is None or (is_unbound and conflict[1] != "sign-slip"):
            return None
        number, code = conflict
        is_as_solved = is_sound and all(item.factor == 1 for item in match.fit.items)
        is_continued = claim.positions and claim.key in dict(self._hypotheses.lines)
        is_bound = is_continued or self._choices.pairs.partners(claim, number)
        if code == "sign-slip" and is_as_solved and not is_bound:
            return None  # the solution's own value is right, whatever sign was chosen before
        expected = match.run.items(claim.key)
        called_for = Fit(
            item.against_earlier_choice(expected) if item.number == number else item
            for item in match.fit.items
        )
        causes = [Cause(code, claim.key)] if code else []
        return self._wrong(claim, called_for, called_for, causes, ())

    def _accept_as_rounded(self, claim: Claim, match: Match, right: Fit, own: Fit) -> Finding:
        # Only a value that is near the claim can tell which sign the claim has chosen.
        is_near = match.fit.is_within(MOST_DOUBT)
        if is_near and (contradiction := self._against_own_choices(claim, match, is_sound=False)):
            return contradiction
        self._hypotheses.record(claim.key, match.fit, is_rounded=True)
        has_error = bool(self._hypotheses.flawed) and own.floats != right.floats
        has_error |= bool(self._from_false_eigenvalues()) and claim.key in SIGNED
        notes: tuple[Note, ...] = ("earlier-error",) if has_error else ()
        return finding(claim, "follows", right, own, notes=(*notes, "earlier-rounding"))

    def _wrong(
        self,
        claim: Claim,
        right: Fit,
        own: Fit,
        causes: Sequence[Cause],
        explanations: Sequence[Match],
    ) -> Finding:
        hypotheses, order = self._hypotheses, self._replayer.order
        run = self._replayer.run(hypotheses.likeliest, claim.key)
        values = values_up_to(claim.key, own, run, order)
        own = own if own.items else right
        hypotheses.carry(claim, own, explanations)
        hypotheses.faulted.add(claim.key)
        nearest = {cause.code: cause for cause in sorted(causes, key=lambda c: order[c.key])}
        notes: tuple[Note, ...] = () if own.items else ("wrong-shape",)
        wrong = finding(claim, "wrong", right, own, notes=notes)
        return wrong._replace(causes=tuple(nearest.values()), values=values)

    def _judge_labels(self, claim: Claim) -> Finding:
        hypotheses, start = self._hypotheses, claim.number or 0

        def holds(run: Run) -> bool:
            expected = run.computed.get(claim.key, ())[start : start + len(claim.labels)]
            return tuple(expected) == claim.labels

        if holds(self._replayer.right):
            return finding(claim, "correct")
        routes = [(), *(route.departures for route in self._valid_routes)]
        flawed = (scenario + route for scenario in hypotheses.flawed for route in routes)
        if any(holds(self._replayer.run(scenario, claim.key)) for scenario in flawed):
            return finding(claim, "follows", notes=("earlier-error",))
        run = self._replayer.run(hypotheses.likeliest + hypotheses.rounding, claim.key)
        if holds(run):
            return finding(claim, "follows", notes=("earlier-rounding",))
        if claim.key not in run.computed:
            return finding(claim, "unchecked", notes=("undefined",))
        if claim.is_vague:
            return finding(claim, "unchecked", notes=("unidentified",))
        return finding(claim, "wrong")
