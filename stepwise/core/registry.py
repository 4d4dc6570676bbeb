"""The methods, and all their options and quantities by name.

Other packages' methods join the tables only once a name is not found, or a whole list is wanted.
"""

from collections import ChainMap
from collections.abc import Mapping
from functools import cache

from stepwise.core.errors import InputError, Message
from stepwise.core.method import Method, Recipe, loaded
from stepwise.core.options import Option
from stepwise.core.quantities import Quantity

METHODS: dict[str, Method] = {}
OPTIONS: dict[str, Option] = {}
QUANTITIES: dict[str, Quantity] = {}
RESULTS: dict[str, Quantity] = {}
MISTAKE_NAMES: dict[str, Message] = {}
TEMPLATE_FOLDERS: list[str] = []

# For a document that belongs to no one problem.
NO_METHOD = Method("", Message("Results"), Recipe(lambda _: {}), {})


def _register(method: Method) -> None:
    tokens = {quantity.token: key for key, quantity in QUANTITIES.items()}
    taken = [method.name] * (method.name in METHODS) + [
        key
        for key, own in method.quantities.items()
        if tokens.get(own.token, key) != key or QUANTITIES.get(key, own)[:2] != own[:2]
    ]
    if taken:
        raise InputError(
            "The method %(method)s uses a name or a token that is taken: %(name)s.",
            method=method.name,
            name=taken[0],
        )
    METHODS[method.name] = method
    for name, option in method.options.items():
        OPTIONS.setdefault(name, option)
    for key, quantity in method.quantities.items():
        if QUANTITIES.setdefault(key, quantity).caption:
            RESULTS.setdefault(key, quantity)
    MISTAKE_NAMES.update(method.mistake_names)
    TEMPLATE_FOLDERS.extend(map(str, filter(None, [method.templates])))


@cache
def all_methods() -> Mapping[str, Method]:
    """Return the methods, once those of other packages have been added."""
    from importlib.metadata import entry_points

    for entry_point in entry_points(group="stepwise.methods"):
        _register(entry_point.load())
    return METHODS


@cache
def results_of(method: Method) -> Mapping[str, Quantity]:
    """Return all results, in the method's own version where it words or marks one otherwise."""
    return ChainMap({key: own for key, own in method.quantities.items() if own.caption}, RESULTS)


def is_basis(key: str) -> bool:
    """Return whether the quantity is a list of unit vectors at right angles to each other."""
    return key in QUANTITIES and QUANTITIES[key].law == "orthonormal"


def find_method(name: str) -> Method | None:
    return METHODS.get(name) or all_methods().get(name)


def is_option(name: str) -> bool:
    return name in OPTIONS or any(name in method.options for method in all_methods().values())


def methods_with(option: str) -> list[str]:
    return [name for name, method in METHODS.items() if option in method.options]


_built_in: tuple[Method, ...] = loaded("stepwise.methods:BUILT_IN")
for _method in _built_in:
    _register(_method)
