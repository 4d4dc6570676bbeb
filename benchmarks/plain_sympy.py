"""What Stepwise is measured against: PCA's bare answer, the way SymPy is usually used."""

from sympy import Matrix, latex, ones


def bare_answer(columns_are_samples: list[list[int]]) -> str:
    data = Matrix(columns_are_samples)
    count = data.cols
    centered = data - data * ones(count, count) / count
    covariance = centered * centered.T / count
    lines = []
    for value, _, vectors in covariance.eigenvects():
        for vector in vectors:
            axis = vector.normalized()
            lines += [latex(value), latex(axis), latex(axis.T * centered)]
    return "\n".join(lines)
