"""The one exception that users meet, and the translatable text that it carries."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from stepwise.core.language import asked_language, catalog


class Message:
    """English text with `%(name)s` places, kept apart from its values until a language is known."""

    def __init__(self, text: str, /, **values: object) -> None:
        self.text = text
        self.values = values

    def worded(self, translate: Callable[[str], str]) -> str:
        values = dict(self.values)
        if isinstance(reason := values.get("reason"), str):
            values["reason"] = _SYSTEM_REASONS.get(reason, reason)
        return translate(self.text) % {
            name: value.worded(translate) if isinstance(value, Message) else value
            for name, value in values.items()
        }

    def without_advice(self) -> "Message":
        """Return the bare cause, which a message with advice on the input holds as its `fact`."""
        if isinstance(fact := self.values.get("fact"), Message):
            return fact
        values = self.values.items()
        bare = {k: v.without_advice() if isinstance(v, Message) else v for k, v in values}
        return self.with_values(bare)

    def with_values(self, values: Mapping[str, object]) -> "Message":
        return Message(self.text, **values)

    def in_language(self, lang: str) -> str:
        return self.worded(catalog(lang).gettext)

    def __str__(self) -> str:
        return self.worded(str)


# The common values of `OSError.strerror`, which messages quote as their `reason`.
_SYSTEM_REASONS = {
    message.text: message
    for message in (
        Message("File exists"),
        Message("File name too long"),
        Message("Is a directory"),
        Message("No space left on device"),
        Message("No such file or directory"),
        Message("Not a directory"),
        Message("Permission denied"),
        Message("Read-only file system"),
    )
}


class InputError(ValueError):
    """The input is refused. The message names the place and the cure."""

    def __init__(self, text: str, /, **values: object) -> None:
        super().__init__(text)
        self.message = Message(text, **values)
        self.lang = "en"

    def at(self, place: object) -> "InputError":
        """Return the refusal with `place` in front."""
        return InputError("%(place)s: %(cause)s", place=place, cause=self.message)

    def __str__(self) -> str:
        return self.message.in_language(self.lang)


def print_notes(notes: Iterable[Message], lang: str) -> None:
    """Log notes that the output has no room for. Unless logging is set up, they go to stderr."""
    import logging

    for note in notes:
        logging.getLogger("stepwise.notes").warning(note.in_language(lang))


@contextmanager
def speaking(*sources: object) -> Iterator[None]:
    """Word any refusal raised inside in the language that `asked_language` finds."""
    try:
        yield
    except InputError as error:
        error.lang = asked_language(*sources) or error.lang
        raise
