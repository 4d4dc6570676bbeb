"""Puts each error where it was made, so that it is charged once."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import inf
from operator import mul

from stepwise.checking.comparing.freedoms import VECTORS
from stepwise.checking.diagnosing.faults import (
    completes,
    faults_of,
    may_be_rounding,
    restates,
    without_drift,
)
from stepwise.checking.diagnosing.miscopies import note_miscopies
from stepwise.checking.diagnosing.origins import Tracer
from stepwise.checking.identifying.identifier import Identifier
from stepwise.checking.identifying.mentions import Found, Mention
from stepwise.checking.identifying.script import Script
from stepwise.checking.identifying.slots import Layer
from stepwise.checking.working.chains import Certainty, Chain
from stepwise.core.registry import RESULTS
from stepwise.core.work import FINE, Cause, Excerpt, Finding, Note, Slip, Verdict
from stepwise.syntax.trees.nodes import names_in, spelling

MOST_TRACED = 12  # wrong results
SHARES = "variance_ratio"


class Blame:
    def __init__(self, script: Script, identifier: Identifier, layer: Layer) -> None:
        self._script, self._found_of = script, identifier.found_of
        self._judged: dict[Chain, Finding] = {}  # the chains that give a result
        self._charged: dict[Chain, Finding] = {}  # those that a wrong result goes back to
        self._settled: set[Chain] = set()  # those whose slip is told with their result
        self._withdrawn = identifier.withdrawn
        doubted = (found for found, _ in self._withdrawn)
        self._tracer = Tracer(script, self._judged, layer, identifier.along, doubted)
        self._has_working = any(chain.is_verified for chain in script.chains)

    def findings(self, examined: Sequence[Finding]) -> list[Finding]:
        """Return the findings on the results, and those on the working."""
        examined = self._where_first_made(sorted(examined, key=lambda finding: finding.line))
        for finding in examined:
            self._judged.update(dict.fromkeys(self._owners(finding), finding))
        self._note_miscopies(examined)
        wrong: list[Finding] = []
        results: list[Finding] = []
        for finding in examined:
            found, told = self._found_of(finding), finding
            if finding.verdict == "wrong" and any(self._is_twin(finding, each) for each in wrong):
                told = _following(finding, "earlier-error", "restated")
            elif finding.verdict == "wrong" and found and len(wrong) < MOST_TRACED:
                told = self._traced(without_drift(finding), found.mention, wrong)
                wrong.append(finding)
            elif (
                finding.verdict == "wrong" and not found and self._is_on_own_side(finding, results)
            ):
                told = _following(finding, "earlier-error")
            results.append(told)
        self._charge_dropped_axes(results)
        shown = (each._replace(excerpts=tuple(self._excerpts(each))) for each in results)
        return [*shown, *self._working(results)]

    def _where_first_made(self, findings: list[Finding]) -> list[Finding]:
        """Move a mistake that two separate steps share to the one that the work writes first."""
        flawed = (f for f in findings if f.verdict == "wrong" or "earlier-error" in f.notes)
        first, wrong = next(flawed, None), next((f for f in findings if f.verdict == "wrong"), None)
        if not (first and wrong and first.key and first.against_right and wrong.causes):
            return findings
        if first.line == wrong.line or wrong.key in self._script.replayer.leading_to(first.key):
            return findings
        if any(self._tracer.is_false(c) for c in self._script.chains if c.line < first.line):
            return findings  # it follows from the problem as the work has copied it
        causes = tuple(cause._replace(key=first.key) for cause in wrong.causes)
        made = first._replace(
            verdict="wrong", notes=(), causes=causes, against_own=first.against_right
        )
        carried = _following(wrong, "earlier-error")
        return [made if f is first else carried if f is wrong else f for f in findings]

    def _owners(self, finding: Finding) -> list[Chain]:
        return found.mention.chains if (found := self._found_of(finding)) else []

    def _is_twin(self, finding: Finding, other: Finding) -> bool:
        """Return whether both are on one written value, as in Σ₁ = Σ₂ = …"""
        first, second = self._found_of(finding), self._found_of(other)
        return bool(first and second and first.mention == second.mention)

    def _note_miscopies(self, examined: Sequence[Finding]) -> None:
        """Look for a miscopied number in the values that pass, and in those that were withdrawn."""
        first_error = min((f.line for f in examined if f.verdict == "wrong"), default=inf)
        passed = ((self._found_of(each), each) for each in examined if each.verdict in FINE)
        doubted = (pair for pair in self._withdrawn if not self._is_corrected(*pair, examined))
        for found, finding in (*passed, *doubted):
            if found and finding.line < first_error and "earlier-error" not in finding.notes:
                note_miscopies(finding, found.mention)

    def _is_corrected(self, found: Found, finding: Finding, examined: Sequence[Finding]) -> bool:
        """Return whether the work gives the value again before it goes on to another step."""
        later = (each for each in examined if each.line > finding.line)
        same_step = takewhile(lambda each: each.key == finding.key, later)
        return found.chain.statement.is_doubted or any(f.item == finding.item for f in same_step)

    def _traced(self, finding: Finding, mention: Mention, earlier: Sequence[Finding]) -> Finding:
        """Return a wrong result as it is to be told: as a slip of its own, or as following one."""
        if any(restates(finding, other) for other in earlier):
            return _following(finding, "earlier-error", "restated")
        eigenproblem = self._script.right.values.get("eigenproblem")
        if (
            eigenproblem
            and eigenproblem.is_symmetric
            and any(completes(finding, x) for x in earlier)
        ):
            return _following(finding, "earlier-error")
        if not (faults := faults_of(finding, mention)):
            return finding
        chain = faults[0].chain
        if chain is not mention.owners[0]:
            finding = finding._replace(line=chain.line, text=self._script.text_of(chain))
        has_slip = chain.slip and chain.slip.kind != "value" and chain not in self._settled
        is_false = has_slip and chain.certainty > Certainty.SUSPECT
        if self._has_working and not is_false and may_be_rounding(finding, faults):
            if chain.is_verified:
                return _following(finding, "earlier-rounding")
            return finding._replace(verdict="unchecked", notes=("sensitive",))
        window = self._tracer.window(finding, chain)
        if origin := self._tracer.origin(finding, mention, faults, window):
            self._charge(origin, finding)
            return _following(finding, "earlier-error", "own-slip")
        if has_slip:
            return self._with_slip(finding, chain)
        source = next((each for each in window if self._rests_on(finding, chain, each)), None)
        if source in self._charged or source in self._settled:
            return _following(finding, "earlier-error", "own-slip")
        return self._with_slip(finding, source) if source else finding

    def _rests_on(self, finding: Finding, chain: Chain, working: Chain) -> bool:
        """Return whether an earlier slip is in the result's working, though it cannot be mended."""
        if not working.slip or working in self._judged:
            return False
        names = {name for side in chain.sides for name in names_in(side.node)}
        is_named = any(spelling(head) in names for head in working.heads)
        is_of_step = working.step == finding.key and working.slip.kind == "value"
        is_other_root = working.has_both_signs and working in self._charged
        return is_named or is_of_step or is_other_root or self._tracer.is_false(working)

    def _is_on_own_side(self, finding: Finding, earlier: Sequence[Finding]) -> bool:
        """Return whether a class is the one that the work's own score and threshold give."""
        inputs = self._script.right.worked[finding.key or ""].inputs
        last = {each.key: each for each in earlier if each.claim and each.claim.rows}
        own = [last[key] for key in ("direction", "threshold", "new_projection") if key in last]
        if len(own) < 3 or "threshold" not in inputs or not any(map(self._has_error, own)):
            return False
        claims = (each.claim for each in own if each.claim)
        direction, (threshold, *_), scores = ([float(x.value) for x in c.entries] for c in claims)
        way = sum(map(mul, direction, map(float, inputs["direction"].entries())))
        labels = finding.claim.labels if finding.claim else ()
        scores = scores[finding.item or 0 :][: len(labels)]
        return any(
            labels == tuple(inputs["classes"][way * (score - cut) < 0] for score in scores)
            for cut in (threshold, -threshold)  # a bias w₀ has the other sign
        )

    def _has_error(self, finding: Finding) -> bool:
        is_off = finding.verdict == "wrong" or "earlier-error" in finding.notes
        return is_off or any(map(self._tracer.is_false, self._owners(finding)))

    def _charge_dropped_axes(self, results: Sequence[Finding]) -> None:
        """Charge a work whose only components, written as formulas, are along the wrong axes."""
        if any(each.key == "projection" or each.verdict == "wrong" for each in results):
            return
        components = [c for c, each in self._judged.items() if c.unknown and each.key in VECTORS]
        count = len(self._script.right.values.get("kept", ()))
        is_dropped = self._tracer.chooses_dropped_axis
        if 0 < len(components) == count and all(map(is_dropped, components)):
            place = components[0].place
            named = (c for c in self._script.chains[max(place - 3, 0) : place] if not c.values)
            chain = next(filter(is_dropped, named), components[0])
            chain.slip = Slip("formula", chain.sides[0].line, chain.sides)
            cause = Cause("wrong-axis", "projection")
            self._charge(chain, Finding(0, "", cause.key, "wrong", causes=(cause,)))

    def _with_slip(self, finding: Finding, chain: Chain) -> Finding:
        assert chain.slip
        self._settled.add(chain)
        text, causes = self._script.text_of(chain), _causes(finding, chain.slip)
        return finding._replace(line=chain.slip.line, text=text, slip=chain.slip, causes=causes)

    def _charge(self, chain: Chain, result: Finding) -> None:
        assert chain.slip
        if chain not in self._settled:
            finding = self._false_working(chain, result.key)
            self._charged.setdefault(chain, finding._replace(causes=_causes(result, chain.slip)))

    def _false_working(self, chain: Chain, step: str | None) -> Finding:
        assert chain.slip
        line, text = chain.slip.line, self._script.text_of(chain)
        return Finding(line, text, step, "wrong", slip=chain.slip, excerpts=(_marked(chain),))

    def _excerpts(self, finding: Finding) -> Iterator[Excerpt]:
        """Yield the chains of a result, with the entries at fault marked."""
        if not (found := self._found_of(finding)):
            return
        faults = faults_of(finding, found.mention) if finding.verdict == "wrong" else []
        for chain in found.mention.chains:
            places = [fault.place for fault in faults if fault.chain is chain]
            if chain.polynomial:
                places = [len(chain.polynomial) - 1 - place for place in places]
            elif RESULTS[found.key].is_quadric:
                places = []  # its coefficients may be spread over several terms and sides
            own = Excerpt(chain.sides, chain.last if places else None, tuple(places))
            yield _marked(chain) if finding.slip else own

    def _working(self, results: Sequence[Finding]) -> Iterator[Finding]:
        """Yield the findings on the links: each false one, and each chain of working that holds."""
        errors = (each for each in (*results, *self._charged.values()) if each.verdict == "wrong")
        first_error = min((each.line for each in errors), default=inf)
        for chain, step in self._with_steps():
            is_after_error = chain.line > first_error
            if chain in self._charged:
                yield self._charged[chain]
            elif chain in self._settled:
                continue
            elif self._tracer.is_false(chain) and not (is_after_error and _may_be_carried(chain)):
                first_error = min(first_error, chain.line)
                yield self._false_working(chain, step)
            elif chain in self._judged:
                continue
            elif _is_running_total(chain):
                yield self._fine(chain, SHARES, "correct")._replace(notes=("running-total",))
            elif chain.is_verified and not chain.slip:
                follows = is_after_error and not chain.is_explained
                finding = self._fine(chain, step, "follows" if follows else "correct")
                yield finding._replace(is_working=True)

    def _with_steps(self) -> list[tuple[Chain, str | None]]:
        """Return each chain with the step of the next result, which it is taken to work towards."""
        pairs, step = [], None
        for chain in reversed(self._script.chains):
            step = self._judged[chain].key if chain in self._judged else step
            pairs.append((chain, step))
        return pairs[::-1]

    def _fine(self, chain: Chain, step: str | None, verdict: Verdict) -> Finding:
        line, text = chain.sides[0].line, self._script.text_of(chain)
        return Finding(line, text, step, verdict, excerpts=(Excerpt(chain.sides),))


def _is_running_total(chain: Chain) -> bool:
    is_share = chain.step == SHARES and chain.is_explained
    is_stated = bool(chain.sides[1:]) or SHARES in chain.statement.hints
    return is_share and is_stated and chain.entries[0].middle not in (1, 100)


def _marked(chain: Chain) -> Excerpt:
    """Return the whole chain, with its slip marked."""
    if not chain.slip or chain.slip.shown[-1] not in chain.sides:
        return Excerpt(chain.sides)
    return Excerpt(chain.sides, chain.sides.index(chain.slip.shown[-1]), chain.slip.entries)


def _causes(result: Finding, slip: Slip) -> tuple[Cause, ...]:
    """Return the causes that still stand. False arithmetic is its own cause."""
    is_arithmetic = slip.kind == "link" and not any(names_in(side.node) for side in slip.shown)
    return () if is_arithmetic or slip.kind in ("rows", "operation", "equation") else result.causes


def _may_be_carried(chain: Chain) -> bool:
    """Return whether a slip may only come of an earlier error, since it rests on other lines."""
    assert chain.slip
    unknowns = 1 if chain.polynomial else 0
    has_names = any(len(names_in(side.node)) > unknowns for side in chain.slip.shown)
    return has_names or chain.certainty < Certainty.CERTAIN


def _following(finding: Finding, *notes: Note) -> Finding:
    return finding._replace(verdict="follows", notes=notes, causes=())
