"""Importing this loads everything that requests use, so that forked workers start quickly."""

import gc
import json

from stepwise.app.web.endpoints import answer as answer
from stepwise.app.web.replies import Job, Reply
from stepwise.core.language import LANGUAGES, catalog
from stepwise.core.registry import all_methods


def _ask(endpoint: str, **request: object) -> Reply:
    return answer(Job(endpoint, json.dumps(request).encode(), "en"))


def _warm_up() -> None:
    for lang in LANGUAGES:
        catalog(lang)
    for name, method in all_methods().items():
        data = (
            "(0, 1), (2, 0), (1, 3) | (3, 4), (5, 4), (6, 7)"
            if method.takes_samples
            else "2 1\n1 2"
        )
        problem = {"method": name, "data": data}
        _ask("solve", **problem)
        for endpoint in ("columns", "preview", "derivation", "steps", "check", "mark"):
            _ask(endpoint, problem=problem, answers={"eigenvalues": "7, 1"}, text="λ1 = 3 + 4 = 7")
    _ask("practice", method=next(iter(all_methods())))


_warm_up()
gc.freeze()  # the collector would otherwise copy every shared page into each worker
