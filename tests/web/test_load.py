import asyncio
import random
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing

import numpy
import pytest
from classroom import heavy_problem, lesson, light_problem
from serving import ask, connect, running

import stepwise
from stepwise.app.server.lanes import Lane
from stepwise.core import limits

LIGHT = light_problem(random.Random(1))


def test_a_class_gets_every_answer_while_one_client_runs_into_the_time_limit():
    with running("--time-limit", "1") as server:
        solved, refused = lesson(server.url, random.Random(7))
    assert len(solved) == 600
    for problem, answer, _ in solved:
        solution = stepwise.solve(problem)
        assert answer.content.decode() == solution.render("json")
        expected = numpy.linalg.eigvalsh(numpy.cov(problem["data"], bias=True))[::-1]
        assert numpy.allclose(solution.to_numpy("eigenvalues"), expected)
    assert {answer.status for answer in refused} == {422}
    assert all("limit of 1 s" in answer.json["error"] for answer in refused)


def test_light_problems_overtake_more_heavy_ones_than_there_are_workers():
    heavy = heavy_problem()
    with ThreadPoolExecutor(12) as threads, running("--time-limit", "600") as server:
        pending = [threads.submit(ask, server.url, "/api/solve", heavy) for _ in range(12)]
        assert not wait(pending, timeout=1, return_when=FIRST_COMPLETED).done
        assert [ask(server.url, "/api/solve", LIGHT).status for _ in range(20)] == [200] * 20
        assert not any(each.done() for each in pending)


def test_the_queue_is_bounded_for_each_address():
    with running() as server, ExitStack() as stack:
        for _ in range(limits.CLIENT_REQUESTS):
            unfinished = stack.enter_context(closing(connect(server.url)))
            unfinished.request("POST", "/api/solve", b"{", {"Content-Length": "2"})
        ask(server.url, "/")
        refused = ask(server.url, "/api/solve", LIGHT)
        assert (refused.status, refused.json["field"]) == (429, None)
        # This is how a proxy on the same computer names its client.
        assert ask(server.url, "/api/solve", LIGHT, {"X-Forwarded-For": "127.0.0.2"}).status == 200
        stack.close()
        ask(server.url, "/")
        assert ask(server.url, "/api/solve", LIGHT).status == 200


@pytest.mark.parametrize(
    ("arrivals", "order"),
    [
        ([("a", 0), ("a", 0), ("a", 0), ("b", 0)], [0, 1, 3, 2]),
        ([("a", 0), ("a", 0), ("b", 0), ("a", 0), ("c", 9000)], [0, 1, 2, 4, 3]),
        ([("a", 0), ("a", 0), ("a", 9000), ("a", 90), ("a", 80)], [0, 1, 3, 4, 2]),
    ],
)
def test_a_lane_favors_whoever_holds_least_and_then_short_requests(arrivals, order):
    lane, admitted = Lane(3), []

    async def visit(number, client, size):
        async with lane.place(client, size):
            admitted.append(number)
            await asyncio.sleep(0)

    async def visit_all():
        await asyncio.gather(*(visit(number, *each) for number, each in enumerate(arrivals)))

    asyncio.run(visit_all())
    assert admitted == order
