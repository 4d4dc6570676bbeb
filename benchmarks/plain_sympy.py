"""What Stepwise is measured against: PCA's bare answer, the way SymPy is usually used."""

from sympy import Matrix, latex, ones


def bare_answer(columns_are_samples: list[list[int]]) -> str:
    centered, covariance = _centered_and_covariance(columns_are_samples)
    lines = []
    for value, _, vectors in covariance.eigenvects():
        for vector in vectors:
            axis = vector.normalized()
            lines += [latex(value), latex(axis), latex(axis.T * centered)]
    return "\n".join(lines)


def first_scores(columns_are_samples: list[list[int]]) -> str:
    centered, covariance = _centered_and_covariance(columns_are_samples)
    _, _, (vector, *_) = max(covariance.eigenvects(), key=lambda each: each[0])
    return latex(vector.normalized().T * centered)


def _centered_and_covariance(columns_are_samples: list[list[int]]) -> tuple[Matrix, Matrix]:
    data = Matrix(columns_are_samples)
    centered = data - data * ones(data.cols, data.cols) / data.cols
    return centered, centered * centered.T / data.cols
