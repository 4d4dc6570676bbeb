"""The message catalogs."""

from gettext import NullTranslations

LANGUAGES = ("en", "zh-Hans", "zh-Hant")


def catalog(lang: str) -> NullTranslations:
    return NullTranslations()
