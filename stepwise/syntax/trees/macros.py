"""Expands an author's LaTeX macros. Every line stays where it was."""

import re
from typing import NamedTuple

from stepwise.core import limits
from stepwise.core.errors import InputError

_DEFINITION = re.compile(
    r"\\(?:(?P<environment>(?:re)?newenvironment)|(?P<operator>DeclareMathOperator)"
    r"|(?:re)?newcommand|providecommand|DeclareRobustCommand|[gex]?def|let)(?![a-zA-Z])\*?\s*"
    r"\{?\s*(?P<name>\\?[a-zA-Z]+\*?)\s*\}?=?(?P<hashes>(?:#\d)*)"
    r"(?:\s*\[(?P<count>\d)\](?:\[(?P<default>[^][\n]*)\])?)?"
)
_COMMAND = re.compile(r"\\(?:(?:begin|end)\{[a-zA-Z]+\*?\}|[a-zA-Z]+|.)")
_ARGUMENT = re.compile(r"\s*(\\[a-zA-Z]+|\S)")
_OPTION = re.compile(r"\s*\[([^][]*)\]")
_BRACE = re.compile(r"\\.|[{}]")


class _Macro(NamedTuple):
    body: str
    arity: int = 0
    default: str | None = None  # of the first argument, which is then optional


def expanded(text: str) -> str:
    """Return the text without its definitions and preamble, and with each macro replaced."""
    macros: dict[str, _Macro] = {}
    kept, end = [], 0
    while found := _DEFINITION.search(text, end):
        kept.append(text[end : found.start()])
        body, end = _argument(text, found.end())
        name, arity = found["name"], int(found["count"] or len(found["hashes"]) // 2)
        if found["environment"]:
            closing, end = _argument(text, end)
            macros[f"\\end{{{name}}}"], name = _Macro(closing), f"\\begin{{{name}}}"
        macros[name] = _Macro(body + " " * bool(found["operator"]), arity, found["default"])
        kept.append("\n" * text.count("\n", found.start(), end))
    preamble, start, body = "".join([*kept, text[end:]]).rpartition("\\begin{document}")
    text = "\n" * preamble.count("\n") + body.partition("\\end{document}")[0] if start else body
    for _ in range(limits.MACRO_DEPTH):
        if not macros or text == (text := _expanded_once(text, macros)):
            return text
    raise _too_much()


def _expanded_once(text: str, macros: dict[str, _Macro]) -> str:
    pieces, end, size = [], 0, len(text)
    for found in _COMMAND.finditer(text):
        if found.start() < end or found[0] not in macros:
            continue
        pieces.append(text[end : found.start()])
        (body, arity, default), end = macros[found[0]], found.end()
        arguments = []
        if default is not None:
            option = _OPTION.match(text, end)
            first, end = (option[1], option.end()) if option else (default, end)
            arguments.append(first)
        while len(arguments) < arity:
            argument, end = _argument(text, end)
            arguments.append(argument)
        size += len(body) + body.count("#") * (end - found.end())
        if size > limits.EXPANDED_CHARACTERS:
            raise _too_much()
        pieces.append(_filled(body, arguments, text.count("\n", found.start(), end)))
    return "".join([*pieces, text[end:]])


def _filled(body: str, arguments: list[str], line_breaks: int) -> str:
    by_mark = {f"#{number}": each for number, each in enumerate(arguments, start=1)}
    body = re.sub(r"(?<!\\)%.*|\n", " ", body)
    filled = re.sub(r"#\d", lambda mark: by_mark.get(mark[0], ""), body)
    if filled.count("\n") != line_breaks:
        filled = filled.replace("\n", " ") + "\n" * line_breaks
    return filled + " " * filled[-1:].isalpha()


def _argument(text: str, start: int) -> tuple[str, int]:
    """Return the next group or single token, and where it ends."""
    first = _ARGUMENT.match(text, start)
    if not first or first[1] != "{":
        return (first[1], first.end()) if first else ("", len(text))
    depth = 0
    for brace in _BRACE.finditer(text, first.start(1)):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return text[first.end() : brace.start()], brace.end()
    return text[first.end() :], len(text)


def _too_much() -> InputError:
    return InputError(
        "Macros may be nested at most %(depth)s deep, and expand to at most %(size)s characters.",
        depth=limits.MACRO_DEPTH,
        size=f"{limits.EXPANDED_CHARACTERS:,}",
    )
