"""The theory sections, whose text is in `templates/theory`."""

from collections.abc import Sequence

from stepwise.core.problem import Problem
from stepwise.writing.narration import Narrator

# Each section follows the conventions of this method.
SECTIONS = {
    "variance": "pca",
    "error": "pca",
    "gram": "pca",
    "klt": "klt",
    "fisher": "lda",
    "multiclass": "lda",
    "classes": "lda",
    "kernel": "kpca",
    "eigen": "eigen",
}


def sections_for(problem: Problem) -> list[str]:
    if problem.method == "pca":
        gram = ["gram"] if problem.solves_gram else []
        return ["variance", "error", *gram, *(["classes"] if problem.labels else [])]
    if problem.method == "lda":
        return ["fisher" if len(problem.classes) <= 2 else "multiclass", "classes"]
    return ["kernel" if problem.method == "kpca" else problem.method]


def tell_theory(narrator: Narrator, sections: Sequence[str], told: Sequence[str] = ()) -> str:
    """A section does not define again what those before it, or those `told` already, define."""
    return "\n".join(
        narrator.narrate(f"theory/{section}.jinja", told=[*told, *sections[:index]])
        for index, section in enumerate(sections)
    )
