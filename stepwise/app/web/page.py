"""The browser page, and the files that it loads."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from stepwise.core.language import catalog
from stepwise.core.registry import OPTIONS, RESULTS, all_methods, methods_with
from stepwise.saving.output import FORMATS
from stepwise.typesetting import environment, stylesheet

_FOLDER = files("stepwise_templates") / "web"

# MathML and SVG carry style attributes, so styles may be inline. Scripts may not.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "font-src 'self' data:; img-src 'self' data:; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'"
)
EXAMPLE = {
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


class Site(NamedTuple):
    """How the static page differs from the server's."""

    course: tuple[tuple[str, str], ...]  # the title and the address of each of its problems
    formats: tuple[str, ...]


@cache
def page(lang: str, site: Site | None = None) -> str:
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
        example=EXAMPLE,
        site=site,
        policy=POLICY,
        methods=methods,
        methods_with=methods_with,
        options=OPTIONS,
        common=[OPTIONS[name] for name in _COMMON],
        folded=folded,
        results=RESULTS,
        given=given,
        formats=site.formats if site else FORMATS,
    )


def assets(transport: str) -> dict[str, bytes]:
    """`transport` is the script that carries the page's requests."""
    scripts = {each.name: each.read_bytes() for each in (_FOLDER / "scripts").iterdir()}
    return scripts | {
        "transport.js": (_FOLDER / "transports" / transport).read_bytes(),
        "page.css": stylesheet().encode() + (_FOLDER / "page.css").read_bytes(),
        "icon.svg": (_FOLDER / "icon.svg").read_bytes(),
    }
