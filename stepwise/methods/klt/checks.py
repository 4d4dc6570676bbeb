"""The mistakes and the other valid routes of the Karhunen-Loève transform."""

from stepwise.checking.replay.alternatives import Checks, at, derived
from stepwise.methods.shared import mistakes

_CENTERED = at("centered", "autocorrelation", derived, "samples", mistakes.centered, is_common=True)

CHECKS = Checks(
    (
        mistakes.of_centering,
        mistakes.of_classes,
        lambda _: [_CENTERED],
        mistakes.of_layout,
        mistakes.of_projection,
        mistakes.of_divisors,
        mistakes.of_eigensystem,
    ),
    (mistakes.reduction_routes,),
)
