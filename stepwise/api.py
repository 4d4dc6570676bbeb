"""The functions that Python users call. Their options are those of docs/options.md."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

from stepwise.reading import read_problem, read_problem_file
from stepwise.solution import Solution as Solution


def solve(problem: str | PathLike[str] | Mapping[str, object], **options: object) -> Solution:
    """Solve a problem file, or a mapping with the same keys. The options override it."""
    if isinstance(problem, Mapping):
        return Solution(read_problem({**problem, **options}))
    return Solution(read_problem_file(Path(problem), options))


def pca(data: object = None, **options: object) -> Solution:
    """Principal component analysis."""
    return solve(options, method="pca", data=data)


def lda(data: object = None, labels: object = None, **options: object) -> Solution:
    """Fisher's linear discriminant analysis."""
    return solve(options, method="lda", data=data, labels=labels)


def klt(data: object = None, **options: object) -> Solution:
    """The Karhunen-Loève transform."""
    return solve(options, method="klt", data=data)


def kpca(data: object = None, **options: object) -> Solution:
    """Kernel principal component analysis."""
    return solve(options, method="kpca", data=data)


def eigen(data: object, **options: object) -> Solution:
    """The eigenvalues and eigenvectors of a square matrix."""
    return solve(options, method="eigen", data=data)
