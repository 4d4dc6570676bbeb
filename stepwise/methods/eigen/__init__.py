"""The eigenvalues and eigenvectors of a square matrix."""

from stepwise.core import limits as limits
from stepwise.core.errors import Message
from stepwise.core.method import Method, always, never
from stepwise.core.options import Option as Option
from stepwise.core.quantities import Freedom as Freedom
from stepwise.core.quantities import Quantity
from stepwise.methods.shared import options, quantities

_QUANTITIES = {
    "matrix": Quantity("matrix", "A", "A"),
    "eigenvectors": quantities.EIGENSYSTEM["eigenvectors"]._replace(law="unit"),
}

METHOD = Method(
    "eigen",
    Message("Eigenvalues and eigenvectors"),
    f"{__name__}.recipe:RECIPE",
    quantities.EIGENSYSTEM | _QUANTITIES,
    own_options=(options.SIGN, options.ASSUME),
    examples=('"[2 1 0; 1 3 1; 0 1 5]"',),
    takes="square",
    centers=never,
    summary=("eigenvalues", "eigenvectors"),
    names=quantities.AXIS_NAMES,
    checks=f"{__name__}.checks:CHECKS",
    proposer=f"{__name__}.proposer:PROPOSER",
    theory={"eigen": always},
    figures={"eigenvectors": always},
)
