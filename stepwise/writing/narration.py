"""Tells the step log in words and formulas, through one template for each rule."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import combinations, islice
from math import isqrt
from operator import matmul
from typing import Any

import jinja2

from stepwise.core.errors import Message
from stepwise.core.language import catalog
from stepwise.core.method import loaded
from stepwise.core.notation import Notation
from stepwise.core.problem import Problem
from stepwise.core.registry import MISTAKE_NAMES, QUANTITIES, RESULTS
from stepwise.core.steps import Step
from stepwise.rules.eigenvectors import Eigenproblem
from stepwise.typesetting import Manuscript, environment, locating_errors, quote
from stepwise.writing.printing.matrices import LONGEST_SIDE
from stepwise.writing.printing.numbers import NumberStyle
from stepwise.writing.printing.printer import Printer

PATIENCE_BY_HAND, PATIENCE_OTHERWISE = 14, 5
_SURNAMES = ("Gram", "Mahalanobis")

# Filters are shared by all documents, while digits and symbols belong to one.
_narrator: ContextVar["Narrator"] = ContextVar("narrator")


def printer_for(problem: Problem) -> Printer:
    by_hand = problem.data is None or max(problem.data.shape) <= LONGEST_SIDE
    decimals = problem.is_in_decimals
    patience = PATIENCE_BY_HAND if by_hand or problem.number_form == "exact" else PATIENCE_OTHERWISE
    style = NumberStyle(problem.digits, decimals, patience, is_thorough=problem.detail == "full")
    return Printer(style, problem.samples == "rows")


class Narrator:
    def __init__(self, problem: Problem, log: Mapping[str, Step[Any]], **shared: object) -> None:
        self.printer = printer_for(problem)
        self.catalog = catalog(problem.lang)
        self.problem, self.log = problem, log
        self._keys = {id(log[key].value): key for key in reversed([*log]) if key in QUANTITIES}
        self._notation = Notation(problem)
        self._environment = _narrating(environment(problem.templates))
        self._shared = {
            "task": problem,
            "log": log,
            "worked": {key for key, step in log.items() if step.rule != "stated"},
            "needed": {key for step in log.values() for key in step.needs},
            "full": problem.detail == "full",
            "in_rows": problem.samples == "rows",
            "cases": (),
            "is_for_students": False,
            **shared,
        }

    def manuscript(self, template: str, **values: object) -> Manuscript:
        problem = self.problem
        return Manuscript(self.narrate(template, **values), problem.lang, {}, problem.templates)

    def narrate(self, template: str, **values: object) -> str:
        """The markup of a whole document."""
        with self._as_current():
            markup = self._render(template, values)
        self._notation.require_distinct([template.removesuffix(".jinja")], markup)
        return self._notation.resolve(markup)

    def narrate_step(self, key: str) -> str:
        """The markup of one logged step, for `narrate` to finish."""
        with self._as_current():
            return self.tell(self.log[key], key)

    def tell(self, step: Step[Any], key: str = "", **context: object) -> str:
        values = {**step.inputs, **step.working, "value": step.value, "key": key, **context}
        return self._render(f"steps/{step.rule}.jinja", values)

    def wording(self, slot: str, caller: Callable[[], str] = str, **values: object) -> str:
        """Return what the method's own block `slot` says or, if nothing, the body of the call."""
        own = self._own_wording
        if own is None or slot not in own.blocks:
            return caller()
        return "".join(own.blocks[slot](own.new_context(self._shared | values))) or caller()

    @cached_property
    def _own_wording(self) -> jinja2.Template | None:
        with suppress(jinja2.TemplateNotFound):
            return self._environment.get_template(f"{self.problem.method.name}.jinja")
        return None

    def symbol(self, value: object) -> str:
        """The symbol of a quantity, given its key or the very object that its step produced."""
        if isinstance(value, Eigenproblem):
            value = value.matrix
        return "@" + QUANTITIES[value if isinstance(value, str) else self._keys[id(value)]].token

    def _render(self, template: str, values: Mapping[str, object]) -> str:
        return self._environment.get_template(template).render(self._shared, **values)

    @contextmanager
    def _as_current(self) -> Iterator[None]:
        token = _narrator.set(self)
        try:
            with locating_errors(self.problem.templates):
                yield
        finally:
            _narrator.reset(token)


def _latex(value: object) -> str:
    return value if type(value) is str else _narrator.get().printer.latex(value)


def _filled(text: str, values: Mapping[str, object]) -> str:
    return text % {name: _latex(value) for name, value in values.items()}


def _gettext(text: str, /, **values: object) -> str:
    return _filled(_narrator.get().catalog.gettext(text), values)


def _ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    text = _narrator.get().catalog.ngettext(singular, plural, count)
    return _filled(text, {"num": count, **values})


def _worded(message: Message) -> str:
    return quote(message.worded(_narrator.get().catalog.gettext))


def _as_noun(caption: Message) -> str:
    """Return a quantity's caption as it stands inside a sentence."""
    text = caption.worded(_narrator.get().catalog.gettext)
    if not text.isascii() or "'" in text:  # as in Fisher's matrix
        return text
    return "the " + (text if text.startswith(_SURNAMES) else text[0].lower() + text[1:])


def _aligned(column: Iterable[object]) -> list[str]:
    """Return a table's column in LaTeX, with the same number of places in each decimal."""
    cells = list(map(_latex, column))
    if not all(re.fullmatch(r"-?[\d.]+", cell) for cell in cells):
        return cells
    places = max(len(cell.partition(".")[2]) for cell in cells)
    return [f"{Decimal(cell):.{places}f}" for cell in cells]


def _class_pair(pair_count: int, index: int) -> tuple[int, ...]:
    """Return the numbers of the two classes that make this one of all their pairs."""
    numbers = range(1, isqrt(2 * pair_count) + 2)
    return next(islice(combinations(numbers, 2), index, None))


def _of_trees(name: str) -> Callable[..., Any]:
    """Only feedback prints trees, so their module is loaded late."""
    return lambda excerpt: loaded(f"stepwise.writing.printing.trees:{name}")(excerpt)


def _of_printer(method: Callable[..., object]) -> Callable[..., object]:
    return lambda *arguments, **named: method(_narrator.get().printer, *arguments, **named)


@lru_cache(maxsize=8)
def _narrating(shared: jinja2.Environment) -> jinja2.Environment:
    steps = shared.overlay(finalize=_latex, keep_trailing_newline=True)
    steps.policies["ext.i18n.trimmed"] = True
    steps.filters = steps.filters | {
        "quote": quote,
        "worded": _worded,
        "translated": lambda message: message.worded(_narrator.get().catalog.gettext),
        "as_noun": _as_noun,
        "aligned": _aligned,
        "ordinal": lambda index: str(index + 1),
    }
    steps.filters |= {n: _of_printer(m) for n, m in vars(Printer).items() if n[0] != "_"}
    for name in ("excerpt_latex", "fits_a_page", "side_by_side"):
        steps.filters[name] = _of_trees(name)
    steps.filters["symbol"] = lambda value: _narrator.get().symbol(value)
    steps.globals = steps.globals | {
        "_": _gettext,
        "gettext": _gettext,
        "ngettext": _ngettext,
        "N_": str,  # marks text that is translated where it is used
        "tell": lambda *arguments, **named: _narrator.get().tell(*arguments, **named),
        "wording": lambda *arguments, **named: _narrator.get().wording(*arguments, **named),
        "zip": zip,
        "matmul": matmul,
        "class_pair": _class_pair,
        "quantities": QUANTITIES,
        "results": RESULTS,
        "mistake_names": MISTAKE_NAMES,
    }
    return steps
