"""PCA, Fisher LDA and their relatives, worked step by step in exact arithmetic."""

from importlib import import_module
from typing import TYPE_CHECKING

from stepwise.core.errors import InputError

if TYPE_CHECKING:
    from stepwise.app.api import (
        Solution,
        answer_sheet,
        autograder,
        bayes,
        check,
        eigen,
        generate,
        handout,
        klt,
        kpca,
        lda,
        marking_key,
        papers,
        pca,
        solve,
        svd,
    )

__version__ = "0.1.0"
__all__ = [
    "InputError",
    "Solution",
    "answer_sheet",
    "autograder",
    "bayes",
    "check",
    "eigen",
    "generate",
    "handout",
    "klt",
    "kpca",
    "lda",
    "marking_key",
    "papers",
    "pca",
    "solve",
    "svd",
]


def __getattr__(name: str) -> object:
    # SymPy loads with the first use, so that `stepwise --help` does not wait for it.
    if name in __all__:
        return getattr(import_module("stepwise.app.api"), name)
    raise AttributeError(f"module 'stepwise' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
