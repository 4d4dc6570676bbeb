"""Explains why a work's earlier lines leave no value to compare a later line with."""

from collections.abc import Collection

from stepwise.checking.comparing.freedoms import ALONG_AXES, VECTORS
from stepwise.checking.comparing.mixtures import same_eigenvalue
from stepwise.checking.replay.run import Run
from stepwise.core.registry import is_basis
from stepwise.core.work import Claim, Note

ROOT_STEPS = ("characteristic_polynomial", "eigenvalues")


def why_undefined(
    claim: Claim,
    run: Run,
    sources: Collection[str],
    written_before: Collection[str],
    faulted: Collection[str],
) -> Note | None:
    if claim.key not in run.computed:
        return "undefined"
    is_on_axes = any(key in sources and run.is_worked(key) for key in VECTORS)
    if not is_on_axes or any(key in VECTORS or is_basis(key) for key in written_before):
        return None
    if run.gaps:
        return "undefined"
    if any(key in faulted for key in ROOT_STEPS) and _has_false_eigenvalue(claim, run):
        return "no-eigenvector"
    is_tied = run.is_worked(claim.key) and run.worked[claim.key].working.get("is_tied")
    if is_tied or (claim.key == "reconstruction" and _splits_an_eigenspace(run)):
        return "open-basis"
    return None


def _has_false_eigenvalue(claim: Claim, run: Run) -> bool:
    pairs = list(zip(run.values.get("eigenvalues", ()), run.spectrum, strict=False))
    if claim.number is not None and claim.key in ALONG_AXES:
        pairs = [pairs[axis] for axis in run.axes_of(claim.key)[claim.number :][:1] if pairs]
    return any(stated is not true and stated != true for stated, true in pairs)


def _splits_an_eigenspace(run: Run) -> bool:
    kept, axes = run.values["kept"], range(len(run.spectrum))
    return any(not set(same_eigenvalue(run, axes, axis)) <= set(kept) for axis in kept)
