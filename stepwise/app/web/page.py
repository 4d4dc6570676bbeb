"""The browser page, and the files that it loads."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files

from stepwise.core.language import catalog
from stepwise.core.options import GIVEN, METHODS, OPTIONS
from stepwise.saving.output import FORMATS
from stepwise.typesetting import environment, stylesheet

_FOLDER = files("stepwise_templates") / "web"

_EXAMPLE = {
    "method": "pca",
    "data": "-1 -1  0  2  0\n-2  0  0  1  1",
    "samples": "columns",
    "components": "1",
}
_COMMON = ("labels", "components", "divisor", "standardize", "within", "matrix", "kernel", "new")
_PLACED_APART = ("samples", "given", "lang")
_ON_AT_FIRST = ("center_kernel", "figures")


@cache
def page(lang: str) -> str:
    folded = [
        option
        for name, option in OPTIONS.items()
        if name not in (*_COMMON, *_PLACED_APART) and option.kind != "folder"
    ]
    template = environment().overlay(autoescape=True).get_template("web/page.jinja")
    return template.render(
        _=catalog(lang).gettext,
        lang=lang,
        example=_EXAMPLE,
        methods=METHODS,
        options=OPTIONS,
        common=[OPTIONS[name] for name in _COMMON],
        folded=folded,
        on_at_first=_ON_AT_FIRST,
        given=GIVEN,
        formats=FORMATS,
    )


def _style() -> bytes:
    return stylesheet().encode() + (_FOLDER / "page.css").read_bytes()


ASSETS: dict[str, tuple[str, Callable[[], bytes]]] = {
    "page.css": ("text/css", _style),
    "icon.svg": ("image/svg+xml", (_FOLDER / "icon.svg").read_bytes),
    **{
        script.name: ("text/javascript", script.read_bytes)
        for script in _FOLDER.iterdir()
        if script.name.endswith(".js")
    },
}
