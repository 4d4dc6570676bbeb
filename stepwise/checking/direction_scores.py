"""Two classes' scores as y = wᵀx, where the solution has them along the unit eigenvector.

They are judged in a second examination, in whose runs the scores come after w and rest on it.
So w's length, rounding and errors carry on to them as they do to the threshold.
"""

from collections.abc import Sequence

from stepwise.core.work import Claim, Finding

SCORES = ("projection", "new_projection")


def without_later_directions(claims: Sequence[Claim]) -> Sequence[Claim]:
    """Drop any restatement of w that comes after the scores, since it cannot affect them."""
    first = min(claim.line for claim in claims if claim.key in SCORES)
    later = [claim for claim in claims if claim.key == "direction" and claim.line > first]
    is_restated = len(later) < sum(claim.key == "direction" for claim in claims)
    return [claim for claim in claims if not (is_restated and claim in later)]


def on_own_scale(usual: Sequence[Finding], along: Sequence[Finding]) -> list[Finding]:
    """Return the `usual` findings, but those `along` w for scores that fit w better."""
    by_claim = {id(found.claim): found for found in along if _is_compared(found)}
    pairs = [(found, by_claim.get(id(found.claim), found)) for found in usual]
    if not any(_badness(new) < _badness(old) for old, new in pairs):
        return list(usual)
    return [
        _with_note(new) if new is not old and _badness(new) <= _badness(old) else old
        for old, new in pairs
    ]


def _is_compared(finding: Finding) -> bool:
    is_undefined = finding.verdict == "unchecked" and "sensitive" not in finding.notes
    return finding.key in SCORES and bool(finding.against_own) and not is_undefined


def _badness(finding: Finding) -> tuple[bool, int, bool]:
    if finding.verdict != "wrong":
        return finding.verdict == "unchecked", 0, False
    wrong_count = sum(len(item.wrong) for item in finding.against_own)
    # Scores along w always look not normalized, so prefer any other cause.
    is_vague = set(finding.mistakes) <= {"not-normalized"}
    return True, 1 if finding.causes else wrong_count, is_vague


def _with_note(finding: Finding) -> Finding:
    # The solution's w need not point as its scores do, so "opposite" could be untrue.
    notes = (note for note in finding.notes if note != "other-sign")
    return finding._replace(notes=("along-direction", *notes))
