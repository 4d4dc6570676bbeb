"""The theory sections, whose templates are named `theory/SECTION.jinja`."""

from collections.abc import Sequence

from stepwise.core.method import Method
from stepwise.core.problem import Problem
from stepwise.core.registry import METHODS
from stepwise.writing.narration import Narrator


def all_sections() -> dict[str, Method]:
    """Return each section, with the method whose conventions it follows."""
    return {section: method for method in METHODS.values() for section in method.theory}


def sections_for(problem: Problem) -> list[str]:
    return [section for section, is_told in problem.method.theory.items() if is_told(problem)]


def tell_theory(narrator: Narrator, sections: Sequence[str], told: Sequence[str] = ()) -> str:
    """A section does not define again what those before it, or those `told` already, define."""
    return "\n".join(
        narrator.narrate(f"theory/{section}.jinja", told=[*told, *sections[:index]])
        for index, section in enumerate(sections)
    )
