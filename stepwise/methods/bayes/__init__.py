"""Bayes' classifier for Gaussian classes."""

from stepwise.core.errors import Message
from stepwise.core.method import Method, always, never
from stepwise.core.options import Option
from stepwise.core.quantities import Freedom, Quantity
from stepwise.methods.shared import options, quantities

_COVARIANCES = ("Sigma", "Sigmahat", "C", "K")
_DETERMINANTS = " ".join(f"|{each}| det({each}) det{each}" for each in _COVARIANCES)
_INVERSES = " ".join(f"{each}^-1" for each in (*_COVARIANCES, "S"))
_SCATTER = quantities.CLASSES["class_scatter"]
_QUANTITIES = {
    **{key: quantities.CLASSES[key] for key in ("class_means", "class_sizes")},
    # Statistics books write Sᵢ for the covariance, and those on pattern recognition for this.
    "class_scatter": _SCATTER._replace(
        class_names=_SCATTER.class_names.removeprefix("S "), rare_names="S"
    ),
    "covariance": quantities.COVARIANCE["covariance"]._replace(
        symbol=r"\Sigma",
        names="Sigma S C Sp Spooled Sigmahat sigma^2 sigmahat^2 sp^2 pooledcovariance "
        "合并协方差 公共协方差",
        cues="pooled shared common 合并 公共 共同",
    ),
    "class_covariance": Quantity(
        "matrices",
        "Sigma",
        r"\Sigma",
        Message("Covariance of each class"),
        Message("Find the covariance matrix $@Sigma_i$ of each class."),
        sizes="cdd",
        names="classcovariances 各类协方差矩阵",
        class_names="Sigma Sigmahat C K S sigma^2 sigmahat^2 s^2 cov covariance covariancematrix "
        "协方差 协方差矩阵",
        cues="variance 方差 变异数",
        law="semidefinite",
        marks=2,
    ),
    "class_determinant": Quantity(
        "numbers",
        "detSigma",
        r"\Delta",
        Message("Determinants"),
        Message("Find the determinant of each class's covariance matrix."),
        sizes="c",
        names="determinants",
        class_names=_DETERMINANTS,
        whole_names=_DETERMINANTS,
        cues="determinant 行列式",
        law="positive",
        is_minor=True,
    ),
    "class_inverse": Quantity(
        "matrices",
        "Sigmainv",
        "K",
        Message("Inverse covariances"),
        Message("Find the inverse of each class's covariance matrix."),
        sizes="cdd",
        names="inverses",
        class_names=_INVERSES,
        whole_names=f"{_INVERSES} Sp^-1",
        cues="invers invert precision 逆",
        law="semidefinite",
        is_minor=True,
    ),
    "discriminant_functions": Quantity(
        "vectors",
        "gx",
        "g",
        Message("Discriminant functions"),
        Message("Write each class's discriminant $@gx_i(x)$ as a polynomial in the features."),
        sizes="c",
        names="各类判别函数",
        is_quadric=True,
        is_minor=True,
    ),
    "new": quantities.COMPONENTS["new"],
    "mahalanobis": Quantity(
        "vectors",
        "dd",
        "d^2",
        Message("Mahalanobis distances"),
        Message("Find each new point's squared Mahalanobis distance $@dd_i$ from each class."),
        sizes="cp",
        class_names="d^2 D^2 r^2 Delta^2 mahalanobis 马氏距离",
        cues="mahalanobis 马氏 马哈拉诺比斯",
        marks=2,
    ),
    "discriminants": Quantity(
        "vectors",
        "g",
        "g",
        Message("Discriminants"),
        Message("Find each class's discriminant $@g_i$ at each new point."),
        sizes="cp",
        class_names="g delta discriminant 判别函数",
        cues="discriminant 判别函数 判别值",
        factors=(2, -2),
        marks=2,
    ),
    "posterior": Quantity(
        "vectors",
        "post",
        "q",
        Message("Posterior probabilities"),
        Message("Find each class's posterior probability $@post_i$ at each new point."),
        sizes="cp",
        names="post",
        class_names="posterior 后验概率",
        cues="posterior 后验",
        factors=(100,),
        law="probabilities",
        marks=1,
    ),
    "new_class": quantities.COMPONENTS["new_class"],
    "boundary": Quantity(
        "vectors",
        "bound",
        "B",
        Message("Boundary"),
        Message("Find the equation of the boundary between each two classes."),
        sizes="b",
        names="decisionboundary 决策面 决策边界 分界面 分界线",
        cues="boundary threshold 决策面 边界 分界 界面 阈值 门槛",
        freedom=Freedom.SIGN | Freedom.LENGTH,
        is_quadric=True,
        marks=2,
    ),
    **quantities.CONFUSION,
}

METHOD = Method(
    "bayes",
    Message("Bayes' classifier for Gaussian classes"),
    f"{__name__}.recipe:RECIPE",
    quantities.SAMPLES | _QUANTITIES,
    own_options=(
        Option("new", "points", "Points to classify.", steps=("mahalanobis",)),
        options.PRIORS._replace(if_unused=None),
        Option(
            "shared_covariance",
            "flag",
            "Give all classes one pooled covariance matrix.",
            default=False,
            is_convention=True,
        ),
        options.DIVISOR._replace(
            help="Divide by the numbers of samples (default), or by their degrees of freedom.",
            choices=("n", "n-1"),
        ),
    ),
    examples=(
        '"(0,0), (2,0), (1,3) | (4,4), (7,5), (4,6)" --new "(3,3)" --priors 1/4,3/4',
        "iris.csv --label-column species --shared-covariance --find confusion",
    ),
    centers=never,
    summary=("posterior", "new_class", "boundary"),
    checks=f"{__name__}.checks:CHECKS",
    mistake_names={
        "priors-forgotten": Message("Priors left out"),
        "priors-swapped": Message("Priors swapped"),
        "determinant-forgotten": Message("Determinant's term left out"),
        "half-forgotten": Message("Factor ½ left out"),
        "euclidean": Message("Plain distance for Mahalanobis'"),
        "root-taken": Message("Distance for its square"),
    },
    proposer=f"{__name__}.proposer:PROPOSER",
    theory={"gaussians": always},
    figures={f"{__name__}.figures:DENSITIES": always},
)
