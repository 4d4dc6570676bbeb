"""A request's JSON, and the problem in it."""

import json
import re
from base64 import b64decode
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, NoReturn, TypeVar

from stepwise.app.web.replies import Refusal
from stepwise.core.errors import Message
from stepwise.core.places import listing
from stepwise.core.problem import Problem
from stepwise.reading import read_problem

Request = Mapping[str, Any]
T = TypeVar("T")

_QUOTED_ITEMS = re.compile(r'[\[{]{1,4}"')
_KINDS = {dict: "object", str: "string", bool: "boolean"}


def parse(body: bytes) -> Request:
    """Return the body's JSON object. Floats are kept as text, so that they stay exact."""
    try:
        request = json.loads(body, parse_float=str, parse_constant=_no_constant)
        json.dumps(request, ensure_ascii=False).encode()  # half of a surrogate pair is not text
    except (ValueError, RecursionError):
        request = None
    if not isinstance(request, dict):
        raise Refusal(Message("The request cannot be read. Send one JSON object, in UTF-8."))
    return request


def member(request: Request, name: str, kind: type[T], default: T | None = None) -> T:
    value = request.get(name, default)
    if not isinstance(value, kind):
        raise Refusal(
            Message("The request needs %(name)s, as a JSON %(kind)s.", name=name, kind=_KINDS[kind])
        )
    return value


def choice(request: Request, name: str, choices: Collection[str], default: str = "") -> str:
    value = member(request, name, str, default)
    if value not in choices:
        message = Message(
            "The request needs %(name)s, as one of: %(choices)s.",
            name=name,
            choices=listing(choices),
        )
        raise Refusal(message)
    return value


def problem_of(settings: Request) -> Problem:
    """Read a problem with file access turned off. Every request must go through this."""
    return read_problem(decoded(settings), allow_files=False)


def decoded(value: Any) -> Any:
    """Return settings, with the lists that fields hold as JSON. See `fields`."""
    if isinstance(value, Mapping):
        return {name: decoded(each) for name, each in value.items()}
    if isinstance(value, str) and _QUOTED_ITEMS.match(value):
        with suppress(ValueError):
            return json.loads(value, parse_float=str, parse_constant=_no_constant)
    return value


def file_in(request: Request) -> tuple[str, bytes]:
    name = member(request, "name", str)
    try:
        return name, b64decode(member(request, "base64", str), validate=True)
    except ValueError:
        raise Refusal(Message("The file's content is not valid Base64.")) from None


def problem_in(request: Request) -> Problem:
    return problem_of(member(request, "problem", dict))


def _no_constant(name: str) -> NoReturn:
    raise ValueError(name)
