"""Sharing a few places fairly among clients."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple


class _Waiter(NamedTuple):
    client: str
    size: int
    turn: asyncio.Future[None]


class Lane:
    """A queue that gives a free place to the client with the fewest, and never all to one client.

    Among equals the shortest request goes first, since a whole class may share one address.
    """

    def __init__(self, places: int) -> None:
        self._places = places
        self._held: Counter[str] = Counter()
        self._waiting: list[_Waiter] = []

    def has_room_for(self, client: str) -> bool:
        return self._held.total() < self._places and self._held[client] < self._places - 1

    @asynccontextmanager
    async def place(self, client: str, size: int) -> AsyncIterator[None]:
        turn = asyncio.get_running_loop().create_future()
        # Lengths count in kilobytes, so that hand-sized problems keep their order.
        self._waiting.append(_Waiter(client, size // 1000, turn))
        self._admit()
        await turn
        try:
            yield
        finally:
            self._held -= Counter([client])
            self._admit()

    def _admit(self) -> None:
        self._waiting = [each for each in self._waiting if not each.turn.done()]
        if eligible := [each for each in self._waiting if self.has_room_for(each.client)]:
            first = min(eligible, key=lambda each: (self._held[each.client], each.size))
            self._held[first.client] += 1
            first.turn.set_result(None)
