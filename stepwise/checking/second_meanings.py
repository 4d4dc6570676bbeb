"""Short names that may stand for another quantity, as y does for the score of a new point."""

from collections.abc import Callable, Sequence

from stepwise.checking.comparing.matching import fit_if_defined
from stepwise.checking.replay.run import Run
from stepwise.core.work import Claim, Finding

Examine = Callable[[Sequence[Claim]], list[Finding]]


def as_meant(claims: Sequence[Claim], examine: Examine, right: Run) -> list[Finding]:
    """Return the findings, after trying each wrong line under its name's other meaning."""
    findings = examine(claims)
    wrong = {id(f.claim): f for f in findings if f.verdict == "wrong"}
    others = {
        id(claim): other
        for claim in claims
        if id(claim) in wrong and (other := _other_meaning(claim, claims, right))
    }
    while others:
        again = examine([others.get(id(claim), claim) for claim in claims])
        found = {id(f.claim): f for f in again}
        likelier = {
            at: other for at, other in others.items() if _is_likelier(found[id(other)], wrong[at])
        }
        if len(likelier) == len(others):
            return again
        others = likelier
    return findings


def _other_meaning(claim: Claim, claims: Sequence[Claim], right: Run) -> Claim | None:
    # Fisher's direction is the first eigenvector, so that would be the same claim again.
    if claim.other_key is None or claim.key == "direction":
        return None
    if _is_unnormalized(claim) and not _is_meant_unnormalized(claim, claims):
        return None
    other = claim._replace(key=claim.other_key)
    return other if fit_if_defined(other, right).items else None


def _is_unnormalized(claim: Claim) -> bool:
    return claim.key == "eigenvectors" and claim.other_key == "raw_eigenvectors"


def _is_meant_unnormalized(claim: Claim, claims: Sequence[Claim]) -> bool:
    """Return whether an entry of 1 or more, or a later restatement, shows it is not normalized."""
    return any(abs(float(entry.value)) >= 1 for entry in claim.entries) or any(
        other.key == claim.key and other.number in (claim.number, None) and other.line > claim.line
        for other in claims
    )


def _is_likelier(other: Finding, usual: Finding) -> bool:
    is_plain = "wrong-shape" in usual.notes or (usual.claim and _is_unnormalized(usual.claim))
    return bool(is_plain) or other.verdict in ("correct", "follows")
