"""Help for messages that point at a place in the input."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from stepwise.core.errors import InputError, Message

_EXCERPT_LENGTH = 40
_LISTED_NAMES = 12
_NEAR = 0.7


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put `place` in front of any refusal raised inside."""
    try:
        yield
    except InputError as error:
        raise error.at(place) from None


def placed(place: object, notes: Iterable[Message]) -> list[Message]:
    return [Message("%(place)s: %(cause)s", place=place, cause=note) for note in notes]


def excerpt(text: str) -> str:
    """The start of `text`, on one line and free of control characters."""
    start = text[:_EXCERPT_LENGTH] + ("…" if len(text) > _EXCERPT_LENGTH else "")
    return "".join(char if char.isprintable() else "?" for char in " ".join(start.split()))


def listing(names: Iterable[str]) -> str:
    names = list(names)
    rest = ["…"] if len(names) > _LISTED_NAMES else []
    return ", ".join([*map(excerpt, names[:_LISTED_NAMES]), *rest])


def unknown_key(key: str, known: Iterable[str]) -> InputError:
    from difflib import get_close_matches

    known = list(known)
    are_few = 1 < len(known) <= _LISTED_NAMES
    close = get_close_matches(excerpt(key), known, n=1, cutoff=_NEAR)
    completed = [name for name in known if len(key) > 2 and name.startswith(key)]
    distant = [] if are_few else get_close_matches(excerpt(key), known, n=1, cutoff=0)
    for nearest in close + completed + distant:
        return InputError(
            'The key "%(key)s" is unknown. The nearest known one is "%(nearest)s".',
            key=excerpt(key),
            nearest=nearest,
        )
    return InputError(
        'The key "%(key)s" is unknown. The known ones are: %(known)s.',
        key=excerpt(key),
        known=", ".join(known),
    )
