"""What passes between the page and the engine. It loads no mathematics."""

import json
import re
from http import HTTPStatus
from typing import NamedTuple

from stepwise.core.errors import Message
from stepwise.core.language import asked_language


class Job(NamedTuple):
    endpoint: str
    body: bytes
    browser_lang: str
    is_from_page: bool = False  # whose refusals name its fields, and not the command's options

    @property
    def lang(self) -> str:
        """The language that the body asks for, however faulty the rest of it may be."""
        stated = re.search(rb'(?i)"lang"\s*:\s*"([\w -]{2,10})"', self.body)
        return asked_language({"lang": stated and stated[1].decode()}) or self.browser_lang


class Reply(NamedTuple):
    content: bytes
    media_type: str = "application/json"
    status: int = HTTPStatus.OK
    file_name: str | None = None


class Refusal(Exception):
    """A rejected request. `field` names the setting at fault, if there is one."""

    def __init__(
        self, message: Message, status: int = HTTPStatus.BAD_REQUEST, field: str | None = None
    ) -> None:
        super().__init__(message.text)
        self.message, self.status, self.field = message, status, field

    def reply(self, lang: str, words: str | None = None) -> Reply:
        reply = as_json({"error": words or self.message.in_language(lang), "field": self.field})
        return reply._replace(status=self.status)


def as_json(answer: object) -> Reply:
    # A problem file may hold a date, which is text to every option.
    return Reply(json.dumps(answer, default=str).encode())


def no_route(status: int) -> Refusal:
    return Refusal(Message("There is nothing at this address."), status)


def out_of_memory() -> Refusal:
    message = Message(
        "This problem needs more memory than the server allows. Use less data, or solve it on the "
        "command line."
    )
    return Refusal(message, HTTPStatus.UNPROCESSABLE_ENTITY, "data")
