"""Kernel principal component analysis."""

from stepwise.core import limits
from stepwise.core.errors import Message
from stepwise.core.method import Method, always, never
from stepwise.core.options import Option
from stepwise.core.quantities import Freedom, Quantity
from stepwise.methods.shared import options, quantities

_QUANTITIES = {
    "kernel_matrix": Quantity(
        "matrix",
        "K",
        "K",
        Message("Kernel matrix"),
        Message("Find the kernel matrix $@K$."),
        sizes="nn",
        names="K kernel 核矩阵",
        law="symmetric",
        marks=2,
    ),
    "normalized_kernel": Quantity(
        "matrix",
        "Kn",
        "K_n",
        Message("Normalized kernel matrix"),
        Message("Find the normalized kernel matrix $@Kn$."),
        sizes="nn",
        names="Kn normalizedkernelmatrix normalisedkernelmatrix 归一化核矩阵",
        law="symmetric",
        marks=2,
    ),
    "centered_kernel": Quantity(
        "matrix",
        "Kc",
        "K_c",
        Message("Centered kernel matrix"),
        Message("Find the centered kernel matrix $@Kc$."),
        sizes="nn",
        names="Kc Ktilde Kbar Khat centredkernel centeredkernelmatrix centredkernelmatrix "
        "中心化核矩阵",
        law="symmetric",
        marks=2,
    ),
    "coefficients": Quantity(
        "vectors",
        "alpha",
        r"\alpha",
        Message("Coefficients"),
        Message(
            "Find the coefficients $@alpha_i$ that give each kept axis length 1 in feature space."
        ),
        sizes="kn",
        names="alpha coefficient 系数 系数向量",
        freedom=Freedom.AXIS,
        marks=1,
    ),
    "new_kernel": Quantity("samples", "Knew", "K'"),
    "new_normalized_kernel": Quantity("samples", "Knewn", "K'_n"),
    "new_centered_kernel": Quantity("samples", "Knewc", "K'_c"),
}

METHOD = Method(
    "kpca",
    Message("Kernel principal component analysis"),
    f"{__name__}.recipe:RECIPE",
    quantities.SAMPLES | _QUANTITIES | quantities.EIGENSYSTEM | quantities.COMPONENTS,
    own_options=(
        *options.COMPONENTS,
        Option(
            "kernel",
            "choice",
            "x·y (default), (gamma x·y + coef0)^degree, or exp(-gamma |x - y|^2).",
            ("linear", "poly", "rbf"),
            "linear",
            steps=("kernel",),
        ),
        Option("gamma", "number", "The scale of the poly or rbf kernel (default 1).", default=1),
        Option("sigma", "number", "The width of the rbf kernel: gamma = 1/(2 sigma^2)."),
        Option("coef0", "number", "The constant of the poly kernel (default 1).", default=1),
        Option(
            "degree",
            "integer",
            "The degree of the poly kernel (default 2).",
            default=2,
            most=limits.KERNEL_DEGREE,
        ),
        Option(
            "normalize_kernel",
            "flag",
            "Scale each sample to length 1 in feature space, before any centering.",
            default=False,
            steps=("normalized_kernel",),
        ),
        Option(
            "center_kernel",
            "flag",
            "Center the kernel matrix (the default).",
            default=True,
            is_convention=True,
        ),
    ),
    examples=('"(-1,1), (0,0), (1,1)" --kernel poly --new "(2,4)"',),
    order="n",
    centers=never,
    summary=("eigenvalues", "coefficients", "projection", "new_projection", "new_class"),
    names={"eigenvectors": "u U w W"},
    checks=f"{__name__}.checks:CHECKS",
    proposer=f"{__name__}.proposer:PROPOSER",
    theory={"kernel": always},
    figures={"scree": always, "scores": always},
)
