"""The Karhunen-Loève (Hotelling) transform."""

from stepwise.core import limits as limits
from stepwise.core.errors import Message
from stepwise.core.method import Method, always
from stepwise.core.method import never as never
from stepwise.core.options import Option
from stepwise.core.quantities import Freedom as Freedom
from stepwise.core.quantities import Quantity
from stepwise.methods.shared import options, quantities

_QUANTITIES = {
    "autocorrelation": Quantity(
        "matrix",
        "Rx",
        "R",
        Message("Autocorrelation matrix"),
        Message("Find the autocorrelation matrix $@Rx$."),
        sizes="dd",
        names="R Rx Rxx E[xx^T] E(xx^T) autocorrelationmatrix 自相关矩阵",
        law="semidefinite",
        marks=2,
    ),
    "separability": Quantity(
        "numbers",
        "Js",
        "J",
        Message("Separability"),
        Message("Find the separability $@Js_i = @e_i^T @Sb @e_i / @lambda_i$ of each axis."),
        sizes="d",
        names="J 可分性 可分性判据",
        marks=1,
    ),
}

METHOD = Method(
    "klt",
    Message("Karhunen-Loève transform"),
    f"{__name__}.recipe:RECIPE",
    quantities.SAMPLES
    | quantities.CENTERING
    | quantities.COVARIANCE
    | quantities.CLASSES
    | _QUANTITIES
    | quantities.EIGENSYSTEM
    | quantities.COMPONENTS
    | quantities.RECONSTRUCTION,
    own_options=(
        *options.COMPONENTS,
        options.DIVISOR,
        options.PROJECT,
        Option(
            "matrix",
            "choice",
            "The matrix whose eigenvectors are the axes (default covariance).",
            ("covariance", "autocorrelation", "within"),
            "covariance",
        ),
        Option(
            "rank",
            "choice",
            "Which axes come first (default those of the largest eigenvalues).",
            ("largest", "smallest", "separability"),
            "largest",
            steps=("kept",),
        ),
        options.PRIORS._replace(if_unused=None),
    ),
    examples=('"(4,5), (5,4), (-4,-5), (-5,-4)" --matrix autocorrelation -k 1',),
    centers=lambda problem: problem["matrix"] == "covariance",
    summary=(
        "eigenvalues",
        "eigenvectors",
        "projection",
        "mean_squared_error",
        "new_projection",
        "new_class",
    ),
    names=quantities.AXIS_NAMES,
    checks=f"{__name__}.checks:CHECKS",
    proposer=f"{__name__}.proposer:PROPOSER",
    theory={"klt": always},
    figures=dict.fromkeys(
        ("eigenvectors", "axes", "scree", "eigenfaces", "scores", "reconstructions"), always
    ),
)
