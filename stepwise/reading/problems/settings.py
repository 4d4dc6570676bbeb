"""The keys of a problem, and each option's value on its own."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from stepwise.core import limits
from stepwise.core.errors import InputError, Message
from stepwise.core.method import Method
from stepwise.core.options import Option
from stepwise.core.places import excerpt, listing, located, unknown_key
from stepwise.core.quantities import LISTS
from stepwise.core.registry import (
    METHODS,
    NO_METHOD,
    OPTIONS,
    RESULTS,
    all_methods,
    is_option,
    methods_with,
)
from stepwise.numbers import Real
from stepwise.reading.cells import is_list, number_of, text_of
from stepwise.reading.files import Files, read_text
from stepwise.reading.tables.labels import label_of, split_names
from stepwise.reading.tables.python_data import entries_of
from stepwise.syntax.brackets import parse_value
from stepwise.syntax.literals import Number
from stepwise.syntax.tokens import name_key

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def keys_of() -> tuple[str, ...]:
    """Return the keys of a problem, under the methods that are loaded."""
    return ("method", "data", "data_file", "weights", *OPTIONS)


def known_settings(settings: Mapping[str, object]) -> dict[str, Any]:
    """The settings that are set, under their proper keys, whatever their letter case."""
    named = (value for key, value in settings.items() if name_key(str(key)) == "method")
    if any(isinstance(name, str) and name not in METHODS for name in named):
        all_methods()
    known = known_keys(settings, keys_of())
    given = known.pop("given", {})
    if not isinstance(given, Mapping):
        raise InputError('given must name its statistics, as in covariance = "[1 4; 4 100]".')
    method = METHODS.get(str(known.get("method")).casefold(), NO_METHOD)
    # Overrides name no method, so their numbered items wait until they meet a problem's.
    others = METHODS.values() if method is NO_METHOD else ()
    waiting = {k: v for k, v in given.items() if any(_item_named(str(k), m) for m in others)}
    rest = _gathered({key: given[key] for key in given if key not in waiting}, method)
    if statistics := known_keys(rest, ("class_sizes", *RESULTS), method) | waiting:
        known["given"] = statistics
    return known


class Numbered(list[object]):
    """The items of a given list that were stated one by one, as μ1 and μ2 are."""


def _gathered(given: Mapping[str, object], method: Method) -> dict[str, object]:
    """Return the givens, with those that are numbered items of one list joined under its key."""
    whole: dict[str, object] = {}
    lists: dict[str, dict[int, object]] = {}
    for written, value in given.items():
        item = None if value is None else _item_named(str(written), method)
        if item is None:
            whole[written] = value
        elif item[1] in lists.setdefault(item[0], {}):
            raise InputError("%(key)s is set twice. Keep one.", key=excerpt(str(written)))
        else:
            lists[item[0]][item[1]] = value
    for key, items in lists.items():
        if key in whole:
            raise InputError("%(key)s is set twice. Keep one.", key=key)
        numbers = sorted(items)
        is_for_classes = RESULTS[key].sizes.startswith("c")
        first = min(numbers[0], 1)
        for missing in range(first, first + max(len(numbers), 1 + is_for_classes)):
            if missing not in items:
                raise InputError(
                    "%(key)s is given item by item, but number %(number)s is missing. Add it.",
                    key=key,
                    number=missing,
                )
        whole[key] = Numbered(items[number] for number in numbers)
    return whole


def _item_named(written: str, method: Method) -> tuple[str, int] | None:
    """Return the list and the number that a name such as Σ1 stands for."""
    if not any(map(str.isdigit, written)):
        return None
    from stepwise.syntax.names import Scope, targets_of  # it loads the table of names

    own = frozenset(RESULTS.keys() & method.quantities.keys())
    targets = targets_of(written, Scope(own, method=method))
    if len(targets) != 1 or targets[0].number is None or RESULTS[targets[0].key].shape not in LISTS:
        return None
    return targets[0].key, targets[0].number


def names_in(settings: Mapping[str, object]) -> set[str]:
    """Return the names of the options and the givens that are set."""
    known = known_settings(settings)
    return {*known, *known.get("given", ())}


def read_method(value: object) -> Method:
    if value is None:
        names = listing(all_methods())
        raise InputError("The method is missing. Set it to one of: %(all)s.", all=names)
    with located("method"):
        is_built_in = isinstance(value, str) and value in METHODS
        return METHODS[choice_of(value, METHODS if is_built_in else all_methods())]


def taken_by(method: Method, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Return the settings, less the options of other methods."""
    own = method.options
    return {name: value for name, value in settings.items() if name in own or name not in OPTIONS}


def read_options(settings: Mapping[str, object], method: Method, files: Files) -> dict[str, Any]:
    """The values of the options among `settings`. `new` and `given` stay as they came."""
    values, own = {}, method.options
    for name, value in settings.items():
        if name not in OPTIONS:
            continue
        if (option := own.get(name)) is None:
            raise InputError(
                "%(name)s does not apply to %(method)s, only to %(methods)s. Take it out.",
                name=name,
                method=method.name,
                methods=listing(methods_with(name)),
            )
        with located(name):
            values[name] = _value(option, value, files)
            if name == "symbols":
                from stepwise.reading.problems.course_symbols import (
                    read_symbols,  # it loads the table of names
                )

                values[name] = read_symbols(value, method)
    return values


def numbers_in(value: object) -> list[Number]:
    return list(map(number_of, entries_of(parse_value(value) if isinstance(value, str) else value)))


def whole_number(value: object, least: int = 1, most: int = limits.CELLS) -> int:
    whole = number_of(value).integer
    if whole is None or not least <= whole <= most:
        raise InputError(
            "This must be a whole number from %(least)s to %(most)s.", least=least, most=f"{most:,}"
        )
    return whole


def key_for(written: str, results: Collection[str], method: Method = NO_METHOD) -> str:
    """Return the key that is written, or else the one of `results` that it is another name of."""
    key = name_key(written.replace("-", " ")).replace(" ", "_")
    if not results or key in results:
        return key
    from stepwise.syntax.names import Scope, meanings  # it loads the table of names

    own = Scope(frozenset(results).intersection(method.quantities), method=method)
    for scope in (own, Scope(frozenset(results))):
        found = {target for meaning in meanings(written, scope) for target in meaning}
        whole = [target.key for target in found if target == type(target)(target.key)]
        if len(whole) == 1:
            return whole[0]
    return key


def known_keys(
    settings: Mapping[str, object], keys: Collection[str], method: Method = NO_METHOD
) -> dict[str, Any]:
    known = {}
    for written, value in settings.items():
        key = key_for(str(written), keys if "class_sizes" in keys else (), method)
        if key not in keys and ("method" not in keys or not is_option(key)):
            raise _misplaced(key, keys) or unknown_key(key, keys)
        if value is None:
            continue
        if key in known:
            raise InputError("%(key)s is set twice. Keep one.", key=key)
        known[key] = value
    return known


def _misplaced(key: str, keys: Iterable[str]) -> InputError | None:
    if "method" not in keys and "class_sizes" not in keys:
        return None
    if key in ("class_sizes", *RESULTS):
        return InputError("%(key)s belongs under given. Move it there.", key=key)
    if key in keys_of():
        return InputError("%(key)s does not belong under given. Move it above [given].", key=key)
    if key in ("k", "n_components"):
        return unknown_key(key, ["components"])
    return None


def _value(option: Option, value: object, files: Files) -> object:
    match option.kind:
        case "choice":
            return choice_of(value, option.choices)
        case "flag":
            if text_of(value).casefold() not in _TRUTH:
                raise InputError("This must be true or false.")
            return _TRUTH[text_of(value).casefold()]
        case "integer":
            return whole_number(value, option.least, option.most)
        case "number":
            return number_of(value).value
        case "numbers":
            return tuple(number.value for number in numbers_in(value))
        case "rows":
            return _row_numbers(value)
        case "share":
            return _share(value)
        case "text":
            return text_of(value)
        case "names":
            if option.name == "labels":
                return _labels(value, files)
            return tuple(listed(value))
        case "folder":
            if not (folder := files.required(value)).is_dir():
                raise InputError("%(path)s is a file. Name the folder that holds it.", path=folder)
            return folder
        case "conditions":
            return tuple(map(text_of, entries_of(value) if is_list(value) else [value]))
        case "points" | "mapping":
            return value


def choice_of(value: object, choices: Collection[str]) -> str:
    written = text_of(value)
    for choice in choices:
        if re.sub(r"[\s_-]+", "-", name_key(written)) == choice.casefold():
            return choice
    raise InputError(
        '"%(value)s" is not a choice. Choose one of: %(choices)s.',
        value=excerpt(written),
        choices=listing(choices),
    )


def _row_numbers(value: object) -> frozenset[int]:
    """Read numbers and ranges, such as 2, 5-7."""
    rows: set[int] = set()
    for name in _names(value):
        first, _, last = text_of(name).partition("-")
        start = whole_number(first)
        rows.update(range(start, whole_number(last or first, least=start) + 1))
    return frozenset(rows)


def _share(value: object) -> Real:
    share = number_of(value).value
    if not 0 < share <= 1:
        raise InputError("A share must be above 0 and at most 1. Write it as 0.95 or as 95%%.")
    return share


def _labels(value: object, files: Files) -> tuple[str, ...]:
    path = files.existing(value)
    if path is not None:
        with read_text(path) as text:
            return _labels(_names(text), files)
    labels = []
    for number, entry in enumerate(_names(value), start=1):
        try:
            labels.append(label_of(entry))
        except InputError:
            with located(Message("sample %(number)s", number=number)):
                raise
    return tuple(labels)


def listed(value: object) -> list[str]:
    """Return the names in a list, or in a text such as "a, b"."""
    return list(map(text_of, _names(value)))


def _names(value: object) -> list[Any]:
    return entries_of(value) if is_list(value) else split_names(text_of(value))
