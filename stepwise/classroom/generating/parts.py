"""What a question asks for."""

from collections.abc import Iterable

_MARKS = {
    "mean": 1,
    "deviations": 1,
    "covariance": 2,
    "correlation": 2,
    "autocorrelation": 2,
    "gram": 2,
    "class_means": 1,
    "within_scatter": 2,
    "within_inverse": 1,
    "between_scatter": 1,
    "fisher_matrix": 1,
    "kernel_matrix": 2,
    "centered_kernel": 2,
    "eigenvalues": 2,
    "eigenvectors": 2,
    "singular_values": 1,
    "separability": 1,
    "loadings": 1,
    "coefficients": 1,
    "projection": 2,
    "reconstruction": 1,
    "mean_squared_error": 1,
    "direction": 1,
    "threshold": 1,
    "new_projection": 1,
    "new_class": 1,
}


def marks_for(steps: Iterable[str]) -> dict[str, float]:
    """The parts among a solution's steps, in their order, each with its marks."""
    return {key: _MARKS[key] for key in steps if key in _MARKS}
