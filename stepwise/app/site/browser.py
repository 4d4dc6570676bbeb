"""What runs inside Pyodide. The packs are unpacked into the folder above this package."""

import sys
from collections.abc import Collection
from importlib.abc import MetaPathFinder

from stepwise.app.web import endpoints
from stepwise.app.web.replies import Job


class _PackNeeded(BaseException):
    """No handler of errors may catch it on its way out."""


class _AbsentPacks(MetaPathFinder):
    def __init__(self, packs: Collection[str]) -> None:
        self._packs = packs

    def find_spec(self, name: str, *_: object) -> None:
        if name in self._packs:
            raise _PackNeeded(name)


def start(packs: Collection[str]) -> None:
    sys.meta_path.append(_AbsentPacks(set(packs)))


def answer(endpoint: str, body: str, lang: str) -> dict[str, object]:
    """Return the reply, or the name of a pack to load before asking again."""
    try:
        reply = endpoints.answer(Job(endpoint, body.encode(), lang, is_from_page=True))
    except _PackNeeded as needed:
        return {"pack": needed.args[0]}
    return {"content": reply.content, "fileName": reply.file_name}
