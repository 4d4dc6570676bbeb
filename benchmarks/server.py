"""The rows about `stepwise serve`: each feature beside Python, and a class at work."""

import random
import statistics
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

from inputs import random_matrix
from measure import seconds_of

import stepwise

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from classroom import lesson
from serving import connect, exchange, running

# An endpoint, its request, and the same work from Python.
Call = tuple[str, dict[str, object], Callable[[], object]]


def _problem(method: str, shape: tuple[int, int], generator: random.Random) -> dict[str, object]:
    data = random_matrix(*shape, generator)
    if method == "eigen":
        symmetric = [[a + data[j][i] for j, a in enumerate(row)] for i, row in enumerate(data)]
        return {"method": method, "data": symmetric}
    particular = {"lda": {"labels": [i % 3 for i in range(shape[1])]}, "kpca": {"kernel": "poly"}}
    return {"method": method, "data": data, "samples": "columns", **particular.get(method, {})}


def _solving(method: str, shape: tuple[int, int], format: str, generator: random.Random) -> Call:
    problem = _problem(method, shape, generator)
    request = {"problem": problem, "format": format}
    return "download", request, lambda: stepwise.solve(problem).to_bytes(format)


def _checking(generator: random.Random) -> Call:
    problem = _problem("pca", (2, 5), generator)
    answers = {"mean": "(1, 2)", "covariance": "[5 2; 2 2]", "eigenvalues": "6, 1"}
    work = "\n".join(f"{key} = {value}" for key, value in answers.items())
    request = {"problem": problem, "answers": answers}
    return "check", request, lambda: stepwise.check(problem, work).render("html")


def _practising(generator: random.Random) -> Call:
    request = {"method": "pca", "seed": generator.randrange(10**6)}
    return "practice", request, lambda: stepwise.generate(count=1, **request)[0].problem


FEATURES: dict[str, Callable[[random.Random], Call]] = {
    "PCA, 2×5, as JSON": partial(_solving, "pca", (2, 5), "json"),
    "PCA, 3×6, as HTML": partial(_solving, "pca", (3, 6), "html"),
    "PCA, 3×6, as PDF": partial(_solving, "pca", (3, 6), "pdf"),
    "PCA, 30×2,000, as HTML": partial(_solving, "pca", (30, 2000), "html"),
    "LDA, 2×9, as HTML": partial(_solving, "lda", (2, 9), "html"),
    "LDA, 10×2,000, as HTML": partial(_solving, "lda", (10, 2000), "html"),
    "K-L, 3×6, as HTML": partial(_solving, "klt", (3, 6), "html"),
    "K-L, 30×2,000, as HTML": partial(_solving, "klt", (30, 2000), "html"),
    "Kernel PCA, 2×4, as HTML": partial(_solving, "kpca", (2, 4), "html"),
    "Kernel PCA, 4×300, as HTML": partial(_solving, "kpca", (4, 300), "html"),
    "Eigenproblem, 5×5, as HTML": partial(_solving, "eigen", (5, 5), "html"),
    "Checking three steps": _checking,
    "Generating one variant": _practising,
}


def _ask(connection: HTTPConnection, endpoint: str, request: dict[str, object]) -> None:
    if (answer := exchange(connection, f"/api/{endpoint}", request)).status != 200:
        raise RuntimeError(f"{endpoint} failed: {answer.content!r}")


def feature_rows(generator: random.Random) -> Iterator[tuple[str, float, float]]:
    """Each feature's median seconds from Python and through the server, on the same inputs."""
    with running() as server, closing(connect(server.url)) as connection:
        for title, make_call in FEATURES.items():
            pairs = [
                (seconds_of(in_python), seconds_of(_ask, connection, endpoint, request))
                for endpoint, request, in_python in (make_call(generator) for _ in range(15))
            ]
            direct, served = (statistics.median(side) for side in zip(*pairs, strict=True))
            yield title, direct, served


def under_load(generator: random.Random) -> tuple[float, float]:
    """The median and the 95th percentile of a class's waits, in seconds."""
    with running("--time-limit", "2") as server:
        solved, refused = lesson(server.url, generator, problems_each=50)
    if {each.answer.status for each in solved} != {200} or {a.status for a in refused} != {422}:
        raise RuntimeError("A light problem was refused, or a heavy one was not.")
    percentiles = statistics.quantiles((each.seconds for each in solved), n=100)
    return percentiles[49], percentiles[94]
