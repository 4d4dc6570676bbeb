"""Refusals as the page words them: by its own fields, where a command would name options."""

import re
from typing import Any

from stepwise.core.errors import Message
from stepwise.core.language import catalog
from stepwise.core.registry import RESULTS
from stepwise.typesetting import environment

# A quotation of the user, or an option with the word after it.
_FLAG = re.compile(r'"[^"]*"|“[^”]*”|「[^」]*」|--(no-)?([a-z][a-z-]*)(?: ([a-z]+)| (?=[\d"]))?')


def in_page_words(message: Message, lang: str) -> str:
    """Return a refusal with the labels of fields in place of the names of options."""
    names: Any = (
        environment().get_template("web/names.jinja").make_module({"_": catalog(lang).gettext})
    )
    labels = {key: each.caption.in_language(lang) for key, each in RESULTS.items() if each.caption}
    labels |= names.given | names.options | names.own_fields

    def quoted(label: str) -> str:
        return Message("“%(label)s”", label=label).in_language(lang)

    def labelled(each: Message) -> Message:
        values = dict(each.values)
        for place, value in values.items():
            if isinstance(value, Message):
                values[place] = labelled(value)
            elif isinstance(value, str) and value in labels and f'"%({place})s"' not in each.text:
                values[place] = quoted(labels[value])
        return each.with_values(values)

    def setting(found: re.Match[str]) -> str:
        negation, name, word = found[1], (found[2] or "").replace("-", "_"), found[3]
        if name not in labels:
            return found[0]
        choices, rest = names.choices.get(name, {}), f" {word}" if word else ""
        if "true" in choices:
            return (
                f"{quoted(labels[name])} = {quoted(choices['false' if negation else 'true'])}{rest}"
            )
        if word in choices:
            return f"{quoted(labels[name])} = {quoted(choices[word])}"
        return quoted(labels[name]) + (" = " if found[0].endswith(" ") else rest)

    return _FLAG.sub(setting, labelled(message).in_language(lang))
