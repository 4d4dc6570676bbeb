"""Every option, once. The command line, problem files and Python all take these names.

The defaults are those of `stepwise.problem.Problem`. This module stays free of heavy imports,
because `--help` is built from it.
"""

from typing import Literal, NamedTuple

from stepwise.core import limits
from stepwise.core.language import LANGUAGES

METHODS = ("pca", "lda", "klt", "kpca", "eigen")
_ON_SAMPLES = ("pca", "lda", "klt", "kpca")
TABLE_OPTIONS = ("header", "skip_rows", "keep_rows", "decimal", "sheet", "hidden", "encoding")
# These are about data that the user brings.
DATA_OPTIONS = ("labels", "label_column", "columns", "given", *TABLE_OPTIONS)

# The statistics that may stand in for data, and the methods that can start from each.
GIVEN = {
    "covariance": ("pca", "klt"),
    "correlation": ("pca",),
    "autocorrelation": ("klt",),
    "class_means": ("lda", "klt"),
    "class_sizes": ("lda", "klt"),
    "class_scatter": ("lda", "klt"),
    "within_scatter": ("lda", "klt"),
    "between_scatter": ("lda", "klt"),
    "kernel_matrix": ("kpca",),
}

Kind = Literal[
    "choice",
    "flag",
    "integer",
    "number",
    "numbers",
    "rows",
    "share",
    "text",
    "names",
    "points",
    "mapping",
    "folder",
]


class Option(NamedTuple):
    name: str
    kind: Kind
    methods: tuple[str, ...]
    help: str
    choices: tuple[str, ...] = ()
    short: str | None = None
    least: int = 1  # the range of an integer
    most: int = limits.CELLS


_TABLE = (
    Option(
        "samples",
        "choice",
        _ON_SAMPLES,
        "Whether the samples are the rows or the columns of the data.",
        ("rows", "columns"),
    ),
    Option("labels", "names", _ON_SAMPLES, "The class of each sample, such as 1,1,2,2."),
    Option(
        "label_column", "text", _ON_SAMPLES, "The column of labels, by name or by number from 1."
    ),
    Option("columns", "names", _ON_SAMPLES, "The feature columns, by name or by number from 1."),
    Option("header", "flag", METHODS, "Whether the first row of the table names the columns."),
    Option("skip_rows", "rows", METHODS, "Rows of the file that are not samples, such as 2,9-11."),
    Option(
        "keep_rows", "rows", METHODS, "Rows of the file that are samples, whatever they look like."
    ),
    Option("decimal", "choice", METHODS, "The table's decimal mark.", ("point", "comma")),
    Option("sheet", "text", METHODS, "The sheet of a workbook, or the variable of a .mat file."),
    Option(
        "hidden", "choice", METHODS, "What to do with a sheet's hidden cells.", ("read", "skip")
    ),
    Option("encoding", "text", METHODS, "The encoding of a text file, such as gbk or cp1252."),
    Option(
        "given",
        "mapping",
        _ON_SAMPLES,
        'A statistic to start from in place of data, such as covariance="[1 4; 4 100]".',
    ),
    Option("new", "points", _ON_SAMPLES, "Points to project and, with labels, to classify."),
    Option("components", "integer", _ON_SAMPLES, "How many components to keep.", short="-k"),
    Option("variance", "share", _ON_SAMPLES, "Keep enough components for this share: 0.95, 95%."),
    Option(
        "divisor",
        "choice",
        ("pca", "klt"),
        "What the covariance divides by (default n); 1 gives the scatter matrix.",
        ("n", "n-1", "1"),
    ),
    Option("standardize", "flag", ("pca",), "Analyze the correlation matrix."),
    Option(
        "project",
        "choice",
        ("pca", "lda", "klt"),
        "Project the centered samples or the raw ones.",
        ("centered", "raw"),
    ),
    Option(
        "route",
        "choice",
        ("pca",),
        "How to reach the components; auto takes gram where features outnumber samples.",
        ("auto", "covariance", "gram", "svd"),
    ),
    Option("loadings", "flag", ("pca",), "Show the loadings."),
    Option("reconstruct", "flag", ("pca",), "Show the reconstruction and its error."),
    Option(
        "within",
        "choice",
        ("lda",),
        "What each class adds to Sw (default scatter).",
        ("scatter", "covariance", "sample-covariance", "prior", "pooled"),
    ),
    Option(
        "between",
        "choice",
        ("lda",),
        "How Sb is formed (default difference for two classes, size for more).",
        ("difference", "size", "prior", "plain"),
    ),
    Option("priors", "numbers", ("lda", "klt"), "Each class's prior (default its share of n)."),
    Option(
        "threshold",
        "choice",
        ("lda",),
        "Cut midway between two projected means (default), or weight them by class size.",
        ("midpoint", "weighted"),
    ),
    Option("ridge", "number", ("lda",), "Add this multiple of the identity to Sw (default 0)."),
    Option(
        "matrix",
        "choice",
        ("klt",),
        "The matrix whose eigenvectors are the axes (default covariance).",
        ("covariance", "autocorrelation", "within"),
    ),
    Option(
        "rank",
        "choice",
        ("klt",),
        "Which axes come first (default those of the largest eigenvalues).",
        ("largest", "smallest", "separability"),
    ),
    Option(
        "kernel",
        "choice",
        ("kpca",),
        "x·y (default), (gamma x·y + coef0)^degree, or exp(-gamma |x - y|^2).",
        ("linear", "poly", "rbf"),
    ),
    Option("gamma", "number", ("kpca",), "The scale of the poly or rbf kernel (default 1)."),
    Option("sigma", "number", ("kpca",), "The width of the rbf kernel: gamma = 1/(2 sigma^2)."),
    Option("coef0", "number", ("kpca",), "The constant of the poly kernel (default 1)."),
    Option(
        "degree",
        "integer",
        ("kpca",),
        "The degree of the poly kernel (default 2).",
        most=limits.KERNEL_DEGREE,
    ),
    Option("center_kernel", "flag", ("kpca",), "Center the kernel matrix (the default)."),
    Option(
        "sign",
        "choice",
        METHODS,
        "Which non-zero entry of an eigenvector is positive (default last).",
        ("last", "first", "largest"),
    ),
    Option(
        "digits",
        "integer",
        METHODS,
        "Decimal places (default 4).",
        least=0,
        most=limits.PRINTED_DIGITS,
    ),
    Option(
        "detail",
        "choice",
        METHODS,
        "brief shows results only, full every sum and row operation (default normal).",
        ("normal", "brief", "full"),
    ),
    Option("compare", "flag", _ON_SAMPLES, "Close with what scikit-learn returns, and why."),
    Option("theory", "flag", METHODS, "Open with the theory of the method."),
    Option("figures", "flag", METHODS, "Include the figures that suit the problem."),
    Option(
        "symbols", "mapping", METHODS, r"The course's symbol for a quantity: covariance='\Sigma'."
    ),
    Option("templates", "folder", METHODS, "A folder of templates that override ours."),
    Option("lang", "choice", METHODS, "The language (default en).", LANGUAGES),
    Option("title", "text", METHODS, "The title of the document."),
)

OPTIONS = {option.name: option for option in _TABLE}
