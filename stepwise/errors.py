"""The one exception that users meet, and the translatable text that it carries."""

from collections.abc import Callable


class Message:
    """English text with `%(name)s` places, kept apart from its values until a language is known."""

    def __init__(self, text: str, /, **values: object) -> None:
        self.text = text
        self.values = values

    def worded(self, translate: Callable[[str], str]) -> str:
        return translate(self.text) % {
            name: value.worded(translate) if isinstance(value, Message) else value
            for name, value in self.values.items()
        }

    def __str__(self) -> str:
        return self.worded(str)


class InputError(ValueError):
    """The input is refused. The message names the place and the cure."""

    def __init__(self, text: str, /, **values: object) -> None:
        super().__init__(text)
        self.message = Message(text, **values)

    def __str__(self) -> str:
        return str(self.message)
