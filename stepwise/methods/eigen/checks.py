"""A bare matrix has its eigenvalues in any order."""

from stepwise.checking.comparing.orders import other_orders, reordering
from stepwise.checking.replay.alternatives import Checks
from stepwise.methods.shared import mistakes

CHECKS = Checks(
    (mistakes.of_eigensystem,),
    (lambda right: (reordering(right, order) for order in other_orders(right)),),
)
