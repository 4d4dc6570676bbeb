r"""Puts computed values into a lecturer's prose, where it says \value{λ1}."""

import re
from collections.abc import Mapping
from typing import Any

from stepwise.core.errors import InputError
from stepwise.core.places import excerpt, listing
from stepwise.core.quantities import LISTS
from stepwise.core.registry import RESULTS
from stepwise.documents.solution import Solution
from stepwise.numbers import Matrix, Real
from stepwise.syntax.names import Scope, Target, targets_of
from stepwise.typesetting import ROUNDED
from stepwise.typesetting.passages import CODE_OR_FORMULA
from stepwise.writing.narration import Narrator

_CALL = r"\\(?P<form>value|decimal|percent)\{(?P<quoted>(?:[^{}]|\{[^{}]*\})+)\}"
_IN_A_FORMULA = re.compile(rf"(?P<equals>=\s*)?{_CALL}")
_ANYWHERE = re.compile(f"{CODE_OR_FORMULA}|{_CALL}")


def with_values(markdown: str, own: Solution | None, named: Mapping[str, Solution] = {}) -> str:
    """Return the text with each value put in: that of `own`, or after `NAME.` that of another."""

    def quoted(call: re.Match[str]) -> str:
        block, dot, name = call["quoted"].rpartition(".")
        if (solution := named.get(block.strip()) if dot else own) is None:
            raise InputError(
                "%(call)s belongs to no problem. Put the name of a block before the quantity, as "
                "in cloud.eigenvalues.",
                call=excerpt(call[0]),
            )
        return _written(solution, name.strip(), call["form"])

    def in_a_formula(call: re.Match[str]) -> str:
        tex = quoted(call)
        sign = r"\approx " if call["equals"] and ROUNDED in tex else call["equals"] or ""
        return sign + tex.replace(ROUNDED, "")

    def replaced(found: re.Match[str]) -> str:
        if found["form"]:
            return f"${quoted(found).replace(ROUNDED, '')}$"
        is_code = found[0].startswith(("`", "~"))
        return found[0] if is_code else _IN_A_FORMULA.sub(in_a_formula, found[0])

    return _ANYWHERE.sub(replaced, markdown)


def _written(solution: Solution, name: str, form: str) -> str:
    keys = [key for key in solution if RESULTS[key].shape != "labels"]
    targets = targets_of(name, Scope.of(solution.problem, keys))
    value = _part_of(solution.steps[targets[0].key].value, targets[0]) if targets else None
    values = list(value) if value is not None and _is_whole_list(targets[0]) else [value]
    if value is None or (form == "percent" and not isinstance(values[0], Real)):
        raise InputError(
            '"%(name)s" is no value of this problem that can be quoted so. It has: %(names)s.',
            name=excerpt(name),
            names=listing(keys) or "-",
        )
    narrator = Narrator(solution.problem, {})
    shape = RESULTS[targets[0].key].shape
    return narrator.narrate("questions/value.jinja", values=values, form=form, shape=shape).strip()


def _is_whole_list(target: Target) -> bool:
    return RESULTS[target.key].shape in LISTS and not target.is_part


def _part_of(value: Any, target: Target) -> Any:
    """Return the item or the entry that a name such as λ1 or C12 picks, if there is one."""
    if target.entry:
        row, column = target.entry
        return value[row, column] if row < value.height and column < value.width else None
    if not target.is_part:
        return value
    index = (target.number or 0) - 1 if target.item is None else target.item
    items = value.entries() if isinstance(value, Matrix) else value
    return items[index] if 0 <= index < len(items) else None
