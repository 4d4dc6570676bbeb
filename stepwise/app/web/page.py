"""The browser page, and the files that it loads."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files

from stepwise.core.language import catalog
from stepwise.core.registry import OPTIONS, RESULTS, all_methods, methods_with
from stepwise.saving.output import FORMATS
from stepwise.typesetting import environment, stylesheet

_FOLDER = files("stepwise_templates") / "web"

_EXAMPLE = {
    "method": "pca",
    "data": "-1 -1  0  2  0\n-2  0  0  1  1",
    "samples": "columns",
    "components": "1",
}
_COMMON = (
    "labels",
    "components",
    "divisor",
    "standardize",
    "shared_covariance",
    "within",
    "matrix",
    "kernel",
    "new",
    "find",
    "assume",
)
_PLACED_APART = ("samples", "given", "lang")


@cache
def page(lang: str) -> str:
    methods = all_methods()
    folded = [
        option
        for name, option in OPTIONS.items()
        if name not in (*_COMMON, *_PLACED_APART) and option.kind != "folder"
    ]
    given = {
        key: [name for name, method in methods.items() if key in method.givens]
        for key in (*RESULTS, "class_sizes")
    }
    template = environment().overlay(autoescape=True).get_template("web/page.jinja")
    return template.render(
        _=catalog(lang).gettext,
        lang=lang,
        example=_EXAMPLE,
        methods=methods,
        methods_with=methods_with,
        options=OPTIONS,
        common=[OPTIONS[name] for name in _COMMON],
        folded=folded,
        results=RESULTS,
        given=given,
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
