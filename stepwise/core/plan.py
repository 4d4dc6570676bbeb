"""Which steps answer a problem, and what it states in vain."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from stepwise.core.errors import InputError, Message
from stepwise.core.registry import RESULTS
from stepwise.core.steps import Step
from stepwise.core.worksheet import Worksheet, why_missing


def told_keys(sheet: Worksheet) -> set[str]:
    """Return what `find` needs, or else the usual derivation as far as it can be worked."""
    problem = sheet.problem
    for key in problem.find:
        if not sheet.has(key):
            raise sheet.why_missing(key)
    targets = list(problem.find)
    if not targets:
        left_out = problem.recipe.left_out(problem)
        usual = (key for key in sheet.steps if key not in left_out and problem.wants(key))
        targets = [key for key in usual if isinstance(sheet.node(key).result, Step)]
        _require_goal(sheet, targets)
    return sheet.ancestry([*targets, *problem.given, *filter(sheet.has, ("data", "matrix"))])


def _require_goal(sheet: Worksheet, targets: list[str]) -> None:
    keys, goal = list(sheet.steps), sheet.problem.recipe.goal
    later = [key for key in keys[keys.index(goal) if goal else 0 :] if key in RESULTS]
    open_steps = [key for key in later if key not in sheet.problem.given]
    if set(targets).isdisjoint(open_steps):
        raise sheet.why_missing(next((k for k in open_steps if sheet.node(k).missing), later[0]))


def whole_log(sheet: Worksheet, told: set[str], results: Iterable[str]) -> dict[str, Step[Any]]:
    """Return the told steps and, unless `find` is set, those of `results` that can be had."""
    keys = set(told)
    for key in () if sheet.problem.find else sheet.steps.keys() & results:
        with suppress(InputError):  # nobody asked for it
            if sheet.has(key):
                sheet.consult(key)
                if sheet.problem.is_parametric:  # any part may turn out to fall into cases
                    for step in sheet.log(sheet.ancestry([key]) - keys).values():
                        step.work_out()
                keys |= sheet.ancestry([key])
    return sheet.log(keys)


def unused_settings(sheet: Worksheet, told: set[str]) -> Iterator[tuple[str, Message]]:
    """Yield each stated option or given that no told step uses, with a sentence that says so."""
    problem, options = sheet.problem, sheet.problem.method.options
    worked = told - problem.given.keys()
    for name, value in problem.options.items():
        option = options[name]
        is_set = value is not False or option.default is True
        if not (is_set and option.steps and worked.isdisjoint(option.steps)):
            continue
        # `find` leaves steps out on purpose, but a convention must hold for what is given.
        if (option.is_convention or not problem.find) and sheet.node(option.steps[0]).missing:
            raise why_missing(name, option.steps[0], *sheet.node(option.steps[0]).missing)
        if option.if_unused or not problem.find:
            yield name, option.if_unused or _not_used(name)
    needed = {key for each in worked for key in sheet.node(each).needs}
    for name in () if problem.find else problem.given:
        if name in RESULTS and name not in needed:
            yield name, _not_used(name)


def _not_used(name: str) -> Message:
    return Message("No step of this problem uses %(name)s.", name=name)
