"""One recipe for each method: a function that takes its steps on a worksheet."""

from collections.abc import Callable

from stepwise.core.problem import Problem
from stepwise.core.steps import Worksheet
from stepwise.methods.eigen import eigen
from stepwise.methods.klt import klt
from stepwise.methods.kpca import kpca
from stepwise.methods.lda import lda
from stepwise.methods.pca import pca

RECIPES: dict[str, Callable[[Worksheet, Problem], None]] = {
    recipe.__name__: recipe for recipe in (pca, lda, klt, kpca, eigen)
}
