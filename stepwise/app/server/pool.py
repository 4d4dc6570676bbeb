"""Runs jobs on workers so that heavy ones never hold up light ones.

A job's cost is not known in advance, so each starts in the quick lane. After `QUICK_SECONDS` it
moves to the slow lane, and continues at a low priority. If that lane is full, the job is stopped,
and starts again when its turn comes.
"""

import asyncio
import os
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http import HTTPStatus
from typing import NamedTuple

from stepwise.app.server.lanes import Lane
from stepwise.app.server.worker import Worker, prepare
from stepwise.app.web.replies import Job, Refusal, Reply, out_of_memory
from stepwise.core import limits
from stepwise.core.errors import Message

QUICK_SECONDS = 0.5
QUICK_PLACES = min(max(os.cpu_count() or 1, 2), 6) + 2
SLOW_PLACES = 3


class _Run(NamedTuple):
    worker: Worker
    reply: asyncio.Future[Reply | None]

    async def ends_within(self, seconds: float) -> bool:
        await asyncio.wait([self.reply], timeout=seconds)
        return self.reply.done()


class Pool:
    def __init__(self, seconds: int) -> None:
        """`seconds` is the time limit of a job."""
        self._seconds = seconds
        self._quick, self._slow = Lane(QUICK_PLACES), Lane(SLOW_PLACES)
        self._threads = ThreadPoolExecutor(2 * (QUICK_PLACES + SLOW_PLACES))
        self._requests: Counter[str] = Counter()
        self._busy: set[Worker] = set()
        self._is_closed = False
        prepare()
        self._idle = [Worker(seconds) for _ in range(QUICK_PLACES)]

    def close(self) -> None:
        """Stop the workers. Jobs that are running or waiting are refused."""
        self._is_closed = True
        for worker in (*self._idle, *self._busy):
            worker.stop()
        self._idle.clear()

    @contextmanager
    def queueing(self, client: str) -> Iterator[None]:
        """Count a request while it is open. Refuse it if the server or the client has too many."""
        requests = self._requests
        if requests.total() >= limits.REQUESTS or requests[client] >= limits.CLIENT_REQUESTS:
            raise _busy()
        requests[client] += 1
        try:
            yield
        finally:
            requests -= Counter([client])

    async def answer(
        self, job: Job, client: str, is_abandoned: Callable[[], Awaitable[bool]]
    ) -> Reply:
        async with self._quick.place(client, len(job.body)):
            run = await self._start(job)
            if await run.ends_within(QUICK_SECONDS):
                return await self._collect(run, is_reusable=True)
            continues = self._slow.has_room_for(client)
            if not continues:
                await self._stop(run.worker)
        async with self._slow.place(client, len(job.body)):
            run = run if continues else await self._start(job)
            run.worker.lower_priority()
            for _ in range(continues, round(self._seconds / QUICK_SECONDS)):
                if await is_abandoned() or await run.ends_within(QUICK_SECONDS):
                    break
            return await self._collect(run, is_reusable=False)

    async def _start(self, job: Job) -> _Run:
        loop = asyncio.get_running_loop()
        while self._idle and not self._idle[-1].is_alive:
            self._idle.pop().stop()
        if self._is_closed:
            raise _busy()
        if self._idle:
            worker = self._idle.pop()
        else:
            worker = await loop.run_in_executor(self._threads, Worker, self._seconds)
        self._busy.add(worker)
        return _Run(worker, loop.run_in_executor(self._threads, worker.answer, job))

    async def _collect(self, run: _Run, is_reusable: bool) -> Reply:
        """Release the worker and return its reply. One that died first ran out of memory."""
        has_ended = run.reply.done()
        reply = run.reply.result() if has_ended else None
        if reply and is_reusable:
            self._busy.remove(run.worker)
            self._idle.append(run.worker)
        else:
            await self._stop(run.worker)
        if reply is None:
            raise out_of_memory() if has_ended else _out_of_time(self._seconds)
        return reply

    async def _stop(self, worker: Worker) -> None:
        self._busy.remove(worker)
        await asyncio.get_running_loop().run_in_executor(self._threads, worker.stop)


def _out_of_time(seconds: int) -> Refusal:
    message = Message(
        "This problem takes longer than the server's limit of %(seconds)s s. Use less data, or "
        "solve it on the command line.",
        seconds=seconds,
    )
    return Refusal(message, HTTPStatus.UNPROCESSABLE_ENTITY, "data")


def _busy() -> Refusal:
    message = Message("The server is busy. Try again in a moment.")
    return Refusal(message, HTTPStatus.TOO_MANY_REQUESTS)
