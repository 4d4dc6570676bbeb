"""The parts from which a solution, or an example in a handout, is put together."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from stepwise.core.notation import Notation
from stepwise.core.problem import Problem
from stepwise.core.steps import Step
from stepwise.numbers.parameters.regions import ParameterError
from stepwise.syntax.parameters import latex_of
from stepwise.typesetting import Manuscript
from stepwise.writing.narration import Narrator
from stepwise.writing.stages import Stage, stages_of
from stepwise.writing.theory import sections_for, tell_theory

if TYPE_CHECKING:
    from stepwise.typesetting.pictures import Picture


class Derivation:
    def __init__(self, problem: Problem, log: Mapping[str, Step[Any]]) -> None:
        self.problem, self.log = problem, log
        self.narrator = Narrator(problem, log)

    @cached_property
    def stages(self) -> list[Stage]:
        return stages_of(self.narrator)

    def stages_for(self, key: str, told: Collection[str]) -> list[Stage]:
        """Return the stages as far as they lead to a step, without the steps that are `told`."""
        needed = {key}
        for each in reversed([*self.log]):
            needed |= self.log[each].needs if each in needed else set()
        needed.difference_update(told)
        own = (Stage(x.title, {k: x.steps[k] for k in x.steps if k in needed}) for x in self.stages)
        return [stage for stage in own if stage.steps]

    def answer(self, key: str) -> str:
        """Return the markup of a result, with no working."""
        return self.narrator.narrate("questions/answer.jinja", key=key, values=self._values_of(key))

    def _values_of(self, key: str) -> list[tuple[Sequence[object], object, object]]:
        """Return, for each case, its conditions, the step's value, and any refusal."""
        return [((), self.log[key].value, None)]

    def require_own_letters(self) -> None:
        """Refuse a parameter whose letter the derivation uses for something else."""
        assert self.problem.parameters
        markup = "".join(step for stage in self.stages for step in stage.steps.values())
        taken = Notation(self.problem).letters_in(self.log, markup)
        for name in self.problem.parameters.names:
            if latex_of(name) in taken:
                raise ParameterError(
                    "%(name)s has another meaning in this derivation. Give the parameter another "
                    "letter.",
                    name=name,
                )

    def theory(self) -> str:
        """The markup of the sections that the `theory` option asks for."""
        return tell_theory(self.narrator, sections_for(self.problem) if self.problem.theory else ())

    def figures(self) -> dict[str, str]:
        """The kinds that the `figures` option asks for, each with the step that it follows."""
        if not self.problem.figures or self.problem.is_parametric:
            return {}
        from stepwise import figures

        kinds = figures.suitable(self.problem, self.log)
        return {kind: self.steps_in(kind)[-1] for kind in kinds}

    def steps_in(self, kind: str) -> Sequence[str]:
        """The steps whose values a figure shows, in their order."""
        from stepwise import figures

        return [key for key in self.log if key in figures.all_kinds()[kind].shows.split()]

    def draw(self, kind: str) -> "Picture":
        from stepwise import figures

        return figures.draw(kind, self.problem, self.log)

    def manuscript(self, template: str = "derivation.jinja", **values: object) -> Manuscript:
        figures = self.figures()
        manuscript = self.narrator.manuscript(
            template,
            theory=self.theory(),
            stages=() if self.problem.detail == "brief" else self.stages,
            shown=self.log,
            hidden=(),
            figures=figures,
            is_whole=True,
            **values,
        )
        return manuscript._replace(attachments={kind: self.draw(kind) for kind in figures})
