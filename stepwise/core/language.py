"""Which language is asked for, and its catalog. English is the source text, so it has none."""

import re
from collections.abc import Mapping
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from os import PathLike
from pathlib import Path

LANGUAGES = ("en", "zh-Hans", "zh-Hant")

_SETTING = rb"""(?im)^(?:\xef\xbb\xbf)?[ \t"']*lang[ \t"']*[=:][ \t"']*([\w-]+)"""
_SEARCHED_BYTES = 1 << 20


def catalog_path(lang: str) -> Path:
    from importlib.resources import files

    return Path(str(files("stepwise_templates")), "locale", f"{lang}.po")


@cache
def catalog(lang: str) -> NullTranslations:
    if lang == "en":
        return NullTranslations()
    import polib

    return GNUTranslations(BytesIO(polib.pofile(str(catalog_path(lang))).to_binary()))


def asked_language(*sources: object) -> str | None:
    """The first `lang` in mappings of settings and in files, however faulty the rest may be."""
    known = {lang.casefold(): lang for lang in LANGUAGES}
    for source in sources:
        if lang := known.get(re.sub(r"[\s_]+", "-", _stated_in(source).strip().casefold())):
            return lang
    return None


def _stated_in(source: object) -> str:
    if isinstance(source, Mapping):
        stated = (value for key, value in source.items() if str(key).casefold() == "lang")
        return next((value for value in stated if isinstance(value, str)), "")
    if isinstance(source, str | PathLike) and (found := re.search(_SETTING, _start_of(source))):
        return found[1].decode()
    return ""


def _start_of(name: str | PathLike[str]) -> bytes:
    try:
        if (path := Path(name).expanduser()).is_file():
            with path.open("rb") as file:
                return file.read(_SEARCHED_BYTES)
    except (OSError, RuntimeError):
        pass  # The refusal that is being worded says what is wrong with the file.
    return b""
