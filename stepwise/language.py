"""The message catalogs. English is the text in the source, so it has none."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

import stepwise_templates

LANGUAGES = ("en", "zh-Hans", "zh-Hant")


def catalog_path(lang: str) -> Path:
    return Path(stepwise_templates.__file__).with_name("locale") / f"{lang}.po"


@cache
def catalog(lang: str) -> NullTranslations:
    if lang == "en":
        return NullTranslations()
    import polib

    return GNUTranslations(BytesIO(polib.pofile(str(catalog_path(lang))).to_binary()))
