"""Principal component analysis."""

from stepwise.core import limits as limits
from stepwise.core.errors import Message
from stepwise.core.method import Method, always, never
from stepwise.core.options import Option
from stepwise.core.quantities import Freedom, Quantity
from stepwise.methods.shared import options, quantities

_QUANTITIES = {
    "deviations": Quantity(
        "numbers",
        "s",
        "s",
        Message("Standard deviations"),
        Message("Find the standard deviations $@s_i$."),
        sizes="d",
        names="s sigma sd std standarddeviation standarddeviations 标准差",
        rare_names="sigma",
        law="positive",
        marks=1,
        is_minor=True,
    ),
    "standardized": Quantity(
        "samples",
        "Z",
        "Z",
        Message("Standardized data"),
        Message("Find the standardized data $@Z$."),
        sizes="nd",
        names="Z Xs Xstd standardised standardizeddata standardiseddata zscores 标准化 "
        "标准化数据 标准化矩阵 标准化资料",
        law="centered",
    ),
    "correlation": Quantity(
        "matrix",
        "R",
        "R",
        Message("Correlation matrix"),
        Message("Find the correlation matrix $@R$."),
        sizes="dd",
        names="R rho corr corr(X) correlationmatrix 相关矩阵 相关系数矩阵",
        cues="相关",
        law="correlation",
        marks=2,
    ),
    "gram": Quantity(
        "matrix",
        "G",
        "G",
        Message("Gram matrix"),
        Message(
            "Find the Gram matrix $@G$ of the samples' inner products after centering, with "
            "no divisor."
        ),
        sizes="nn",
        names="G M grammatrix gram矩阵 格拉姆矩阵 内积矩阵",
        law="semidefinite",
        marks=2,
    ),
    "singular_values": quantities.SINGULAR_VALUES,
    "singular_vectors": Quantity(
        "scores",
        "q",
        "q",
        Message("Singular vectors"),
        Message("Find the singular vectors $@q_i$, which have an entry for each sample."),
        sizes="an",
        names="q singularvector 奇异向量",
        freedom=Freedom.AXIS,
    ),
    "loadings": Quantity(
        "vectors",
        "l",
        "l",
        Message("Loadings"),
        Message(r"Find the loadings $@l_i = \sqrt{@lambda_i} @e_i$ of the kept axes."),
        sizes="kd",
        names="l loading 载荷 因子载荷 负荷量",
        freedom=Freedom.AXIS,
        marks=1,
    ),
    "prepared": Quantity("samples", "Xp", r"\tilde{X}"),
    "divided_gram": Quantity("matrix", "Gn", "M"),
    "gram_eigenvalues": Quantity("numbers", "lambdaG", "@lambda"),
    "gram_eigenvectors": Quantity("vectors", "u", "u"),
    "projected_variance": Quantity(
        "number",
        "vary",
        "s_y^2",
        Message("Variance along the direction"),
        Message("Find the variance $@vary$ along the given direction."),
        names="vary var(y) sy^2 投影方差",
        marks=1,
    ),
    "component_correlations": Quantity(
        "vectors",
        "rho",
        r"\rho",
        Message("Correlations with the features"),
        Message("Find the correlations $@rho_i$ of each kept component with the features."),
        sizes="kd",
        names="rho 因子负荷量",
        freedom=Freedom.AXIS,
        is_on_request=True,
    ),
}

METHOD = Method(
    "pca",
    Message("Principal component analysis"),
    f"{__name__}.recipe:RECIPE",
    quantities.SAMPLES
    | quantities.CENTERING
    | quantities.COVARIANCE
    | _QUANTITIES
    | quantities.EIGENSYSTEM
    | quantities.COMPONENTS
    | quantities.RECONSTRUCTION
    | quantities.DIRECTION,
    own_options=(
        *options.COMPONENTS,
        options.DIVISOR,
        options.PROJECT,
        Option("standardize", "flag", "Analyze the correlation matrix.", default=False),
        Option(
            "route",
            "choice",
            "How to reach the components; auto takes gram where features outnumber samples.",
            ("auto", "covariance", "gram", "svd"),
            "auto",
            is_convention=True,
        ),
        Option("loadings", "flag", "Show the loadings.", default=False, steps=("loadings",)),
        Option(
            "reconstruct",
            "flag",
            "Show the reconstruction and its error.",
            default=False,
            steps=("reconstruction", "new_reconstruction"),
        ),
    ),
    examples=(
        '"[-1 -1 0 2 0; -2 0 0 1 1]" --samples columns -k 1',
        "iris.csv --label-column species --variance 95% -o scores.csv",
    ),
    summary=(
        "eigenvalues",
        "eigenvectors",
        "projection",
        "projected_variance",
        "mean_squared_error",
        "new_projection",
        "new_class",
    ),
    names=quantities.AXIS_NAMES,
    maximizes=lambda problem: () if problem["standardize"] else ("covariance",),
    checks=f"{__name__}.checks:CHECKS",
    proposer=f"{__name__}.proposer:PROPOSER",
    theory={
        "variance": always,
        "error": always,
        "gram": lambda problem: problem.pairs_samples,
        "classes": lambda problem: bool(problem.labels),
    },
    figures=dict.fromkeys(
        ("eigenvectors", "axes", "scree", "eigenfaces", "scores", "reconstructions"), always
    )
    | {"stepwise.methods.lda.figures:COMPARISON": never},
)
