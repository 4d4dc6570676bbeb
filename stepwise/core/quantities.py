"""The named results of the methods: their shapes and their symbols."""

from typing import Literal, NamedTuple

Shape = Literal[
    "number",
    "numbers",
    "vector",
    "vectors",
    "matrix",
    "matrices",
    "samples",  # a matrix with one sample a row, printed the way the data was written
    "scores",  # vectors with an entry for each sample
    "polynomial",
    "labels",
]


class Quantity(NamedTuple):
    shape: Shape
    token: str  # templates write @token for the symbol
    symbol: str


RESULTS = {
    "mean": Quantity("vector", "mu", r"\mu"),
    "centered": Quantity("samples", "Xc", "X_c"),
    "deviations": Quantity("numbers", "s", "s"),
    "standardized": Quantity("samples", "Z", "Z"),
    "covariance": Quantity("matrix", "C", "C"),
    "correlation": Quantity("matrix", "R", "R"),
    "autocorrelation": Quantity("matrix", "Rx", "R"),
    "gram": Quantity("matrix", "G", "G"),
    "class_means": Quantity("vectors", "m", "m"),
    "class_scatter": Quantity("matrices", "S", "S"),
    "within_scatter": Quantity("matrix", "Sw", "S_w"),
    "within_inverse": Quantity("matrix", "Swinv", "@Sr^{-1}"),
    "between_scatter": Quantity("matrix", "Sb", "S_b"),
    "fisher_matrix": Quantity("matrix", "F", "@Swinv @Sb"),
    "kernel_matrix": Quantity("matrix", "K", "K"),
    "centered_kernel": Quantity("matrix", "Kc", "K_c"),
    "characteristic_polynomial": Quantity("polynomial", "p", "p"),
    "eigenvalues": Quantity("numbers", "lambda", r"\lambda"),
    "raw_eigenvectors": Quantity("vectors", "v", "v"),
    "eigenvectors": Quantity("vectors", "e", "e"),
    "singular_values": Quantity("numbers", "sigma", r"\sigma"),
    "singular_vectors": Quantity("scores", "q", "q"),
    "variance_ratio": Quantity("numbers", "eta", r"\eta"),
    "separability": Quantity("numbers", "Js", "J"),
    "coefficients": Quantity("vectors", "alpha", r"\alpha"),
    "projection": Quantity("scores", "y", "y"),
    "loadings": Quantity("vectors", "l", "l"),
    "reconstruction": Quantity("samples", "Xhat", r"\hat{X}"),
    "mean_squared_error": Quantity("number", "mse", r"\mathrm{MSE}"),
    "direction": Quantity("vector", "w", "w"),
    "criterion": Quantity("number", "J", "J"),
    "threshold": Quantity("number", "cut", "w_0"),
    "new_projection": Quantity("scores", "ynew", "y'"),
    "new_class": Quantity("labels", "class", "c"),
}

# Values that a derivation names on its way, but that are no results.
INTERMEDIATES = {
    "data": Quantity("samples", "X", "X"),
    "matrix": Quantity("matrix", "A", "A"),
    "prepared": Quantity("samples", "Xp", r"\tilde{X}"),
    "new": Quantity("samples", "Xnew", "X'"),
    "new_prepared": Quantity("samples", "Xnewp", r"\tilde{X}'"),
    "new_kernel": Quantity("samples", "Knew", "K'"),
    "new_centered_kernel": Quantity("samples", "Knewc", "K'_c"),
    "divided_gram": Quantity("matrix", "Gn", "M"),
    "gram_eigenvalues": Quantity("numbers", "lambdaG", "@lambda"),
    "gram_eigenvectors": Quantity("vectors", "u", "u"),
    "overall_mean": Quantity("vector", "mall", "@m"),
    "ridged_within": Quantity("matrix", "Sr", "S_r"),
    "reduced_fisher_matrix": Quantity("matrix", "Fplus", "@Sw^{+} @Sb"),
}

QUANTITIES = RESULTS | INTERMEDIATES

# Symbols that courses rename too, although no step's value bears them.
NOTATION = {
    "sample_count": Quantity("number", "n", "n"),
    "projection_matrix": Quantity("matrix", "P", "P"),
    "score_matrix": Quantity("samples", "Y", "Y"),
}

SYMBOLS = QUANTITIES | NOTATION
