"""The singular value decomposition of any matrix."""

from stepwise.core.errors import Message
from stepwise.core.method import Method, always, never
from stepwise.core.options import Option
from stepwise.core.quantities import Freedom, Quantity
from stepwise.methods.shared import options, quantities

_SHARED = quantities.EIGENSYSTEM
_QUANTITIES = {
    "matrix": Quantity("matrix", "A", "A"),
    "normal_matrix": Quantity(
        "matrix",
        "AtA",
        "B",
        Message("Product with the transpose"),
        Message("Find $@AtA$, the smaller of $@A^T @A$ and $@A @A^T$, or the first if they tie."),
        sizes="mm",
        names="B",
        law="semidefinite",
        marks=1,
    ),
    **_SHARED,
    "eigenvalues": _SHARED["eigenvalues"]._replace(whole_names=""),
    # The letters v and u belong to the singular vectors here, and they carry the marks.
    "raw_eigenvectors": _SHARED["raw_eigenvectors"]._replace(
        symbol="x", names="xi alpha p eigenvector raweigenvector 特征向量", rare_names=""
    ),
    "eigenvectors": _SHARED["eigenvectors"]._replace(marks=0, is_minor=True, whole_names=""),
    "singular_values": quantities.SINGULAR_VALUES._replace(
        names="sigma s d singularvalue 奇异值", whole_names="Sigma S D", cues="奇异值 singval sval"
    ),
    "right_vectors": Quantity(
        "vectors",
        "vr",
        "v",
        Message("Right singular vectors"),
        Message("Find a full orthonormal basis of right singular vectors $@vr_i$."),
        sizes="ad",
        names="v V rightsingularvector rightsingularvectors 右奇异向量",
        freedom=Freedom.AXIS,
        law="orthonormal",
        marks=2,
    ),
    "left_vectors": Quantity(
        "vectors",
        "ul",
        "u",
        Message("Left singular vectors"),
        Message("Find a full orthonormal basis of left singular vectors $@ul_i$."),
        sizes="an",
        names="u U leftsingularvector leftsingularvectors 左奇异向量",
        freedom=Freedom.AXIS,
        law="orthonormal",
        marks=2,
    ),
    "approximation": Quantity(
        "matrix",
        "Ak",
        "@A_k",
        Message("Best approximation"),
        Message("Find the best approximation $@Ak$ of rank at most $k$."),
        sizes="nd",
        names="Ak Ahat Atilde bestapproximation 最佳逼近 最优近似 低秩近似",
        cues="approximation truncated 近似 逼近 截断",
        marks=1,
    ),
    "approximation_error": Quantity(
        "number",
        "errk",
        r"\varepsilon",
        Message("Error of the approximation"),
        Message("Find its error $@errk$, the Frobenius norm of $@A - @Ak$."),
        names="epsilon ‖A-Ak‖ error err 误差 近似误差",
        cues="frobenius",
        marks=1,
    ),
    "pseudoinverse": Quantity(
        "matrix",
        "Aplus",
        "@A^{+}",
        Message("Pseudoinverse"),
        Message("Find the pseudoinverse $@Aplus$."),
        sizes="dn",
        names="A^+ Aplus pinv pinv(A) 伪逆 广义逆",
        cues="penrose",
        marks=1,
    ),
}

METHOD = Method(
    "svd",
    Message("Singular value decomposition"),
    f"{__name__}.recipe:RECIPE",
    _QUANTITIES,
    own_options=(
        Option(
            "components",
            "integer",
            "Show the best approximation of this rank.",
            steps=("approximation", "approximation_error"),
            short="-k",
        ),
        Option(
            "pseudoinverse",
            "flag",
            "Show the pseudoinverse.",
            default=False,
            steps=("pseudoinverse",),
        ),
        options.SIGN,
        options.ASSUME,
    ),
    examples=('"[3 2 2; 2 3 -2]" -k 1 --pseudoinverse', "photo.png -k 20 --figures -o photo.html"),
    takes="matrix",
    order="m",
    centers=never,
    summary=(
        "singular_values",
        "left_vectors",
        "right_vectors",
        "approximation",
        "approximation_error",
        "pseudoinverse",
    ),
    checks=f"{__name__}.checks:CHECKS",
    mistake_names={
        "root-forgotten": Message("Square root forgotten"),
        "not-divided": Message("Not divided by the singular value"),
        "smallest-kept": Message("Smallest terms kept"),
    },
    proposer=f"{__name__}.proposer:PROPOSER",
    theory={"decomposition": always},
    figures=dict.fromkeys((f"{__name__}.figures:ELLIPSE", f"{__name__}.figures:RANKS"), always),
)
