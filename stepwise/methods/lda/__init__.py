"""Fisher's linear discriminant analysis."""

from stepwise.core import limits as limits
from stepwise.core.errors import Message
from stepwise.core.method import Method, always, never
from stepwise.core.options import Option
from stepwise.core.quantities import Freedom as Freedom
from stepwise.core.quantities import Quantity
from stepwise.methods.shared import options, quantities

_QUANTITIES = {
    "within_inverse": Quantity(
        "matrix",
        "Swinv",
        "@Sr^{-1}",
        Message("Inverse of the within-class scatter"),
        Message("Find the inverse $@Swinv$."),
        sizes="dd",
        names="Sw^-1 Sw-1 Swinv invSw Sr^-1 inverseofsw swinverse "
        "inversewithinscatter 类内散度矩阵的逆 sw的逆",
        cues="invers invert 逆",
        law="semidefinite",
        marks=1,
        is_minor=True,
    ),
    "fisher_matrix": Quantity(
        "matrix",
        "F",
        "@Swinv @Sb",
        Message("Fisher's matrix"),
        Message("Find Fisher's matrix $@F$."),
        sizes="dd",
        names="F Sw^-1Sb Sw-1Sb SwinvSb invSwSb inv(Sw)Sb Sr^-1Sb fisher'smatrix fisher矩阵",
        marks=1,
        is_minor=True,
    ),
    "reduced_fisher_matrix": Quantity("matrix", "Fplus", "@Sw^{+} @Sb"),
    "criterion": Quantity(
        "number",
        "J",
        "J",
        Message("Fisher's criterion"),
        Message("Find the value of Fisher's criterion $@J$ along that direction."),
        names="J J(w) JF JF(w) Jmax fishercriterion fisher'scriterion 准则函数 fisher准则",
        is_minor=True,
    ),
    "threshold": Quantity(
        "number",
        "cut",
        "w_0",
        Message("Threshold"),
        Message("Find the threshold $@cut$ on $@w^T x$."),
        names="w0 y0 b cut cutoff bias 阈值 门槛值 临界值",
        cues="cutting midpoint 分界 门限 中点",
        marks=1,
    ),
    "eigenvectors": quantities.EIGENSYSTEM["eigenvectors"]._replace(law="unit"),
    "variance_ratio": quantities.COMPONENTS["variance_ratio"]._replace(is_minor=True),
    **quantities.CONFUSION,
}

METHOD = Method(
    "lda",
    Message("Fisher's linear discriminant analysis"),
    f"{__name__}.recipe:RECIPE",
    quantities.SAMPLES
    | quantities.CLASSES
    | quantities.EIGENSYSTEM
    | quantities.CENTERING
    | quantities.COMPONENTS
    | quantities.DIRECTION
    | _QUANTITIES,
    own_options=(
        *options.COMPONENTS,
        options.PROJECT,
        Option(
            "within",
            "choice",
            "What each class adds to Sw (default scatter).",
            ("scatter", "covariance", "sample-covariance", "prior", "pooled"),
            "scatter",
            steps=("within_scatter",),
            is_convention=True,
        ),
        Option(
            "between",
            "choice",
            "How Sb is formed (default difference for two classes, size for more).",
            ("difference", "size", "prior", "plain"),
            steps=("between_scatter",),
            is_convention=True,
        ),
        options.PRIORS,
        Option(
            "threshold",
            "choice",
            "Cut midway between two projected means (default), or weight them by class size.",
            ("midpoint", "weighted"),
            "midpoint",
            steps=("threshold",),
            is_convention=True,
        ),
        Option(
            "ridge",
            "number",
            "Add this multiple of the identity to Sw (default 0).",
            default=0,
            steps=("within",),
        ),
    ),
    examples=(
        '"[-1 -1 0 | 2 0; -2 0 0 | 1 1]" --new "(1, 0)"',
        "iris.csv --label-column species -o solution.tex",
    ),
    centers=never,
    summary=(
        "eigenvalues",
        "eigenvectors",
        "direction",
        "threshold",
        "projection",
        "new_projection",
        "new_class",
    ),
    maximizes=lambda problem: (
        "between_scatter",
        "ridged_within" if problem["ridge"] else "within_scatter",
    ),
    names={"raw_eigenvectors": "alpha W"},
    checks=f"{__name__}.checks:CHECKS",
    proposer=f"{__name__}.proposer:PROPOSER",
    theory={
        "fisher": lambda problem: len(problem.classes) <= 2,
        "multiclass": lambda problem: len(problem.classes) > 2,
        "classes": always,
    },
    figures={
        "boundary": always,
        "scree": lambda problem: len(problem.classes) > 2,
        "scores": always,
        f"{__name__}.figures:COMPARISON": always,
    },
)
