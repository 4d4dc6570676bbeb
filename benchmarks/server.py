"""The rows about `stepwise serve`, measured with the clients of the load test."""

import random
import statistics
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from measure import seconds_of

import stepwise

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from classroom import lesson, light_problem
from serving import connect, exchange, running


def rows(generator: random.Random) -> Iterator[tuple[str, str]]:
    with running("--time-limit", "2") as server:
        with closing(connect(server.url)) as connection:
            pairs = [
                (seconds_of(exchange, connection, "/api/solve", each), seconds_of(_in_python, each))
                for each in (light_problem(generator) for _ in range(320))
            ][20:]
        solved, refused = lesson(server.url, generator, problems_each=50)
    if {each.answer.status for each in solved} != {200} or {a.status for a in refused} != {422}:
        raise RuntimeError("A light problem was refused, or a heavy one was not.")
    served, direct = (statistics.median(side) for side in zip(*pairs, strict=True))
    percentiles = statistics.quantiles((each.seconds for each in solved), n=100)
    yield "One client, median", f"{served * 1000:.1f} ms"
    yield "The same calls from Python, median", f"{direct * 1000:.1f} ms"
    yield "Server ÷ Python", f"{served / direct:.2f}×"
    yield "30 clients and a heavy one, median", f"{percentiles[49] * 1000:.0f} ms"
    yield "30 clients and a heavy one, 95th percentile", f"{percentiles[94] * 1000:.0f} ms"


def _in_python(problem: dict[str, object]) -> str:
    return stepwise.solve(problem).render("json")
