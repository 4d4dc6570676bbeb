"""Sharing a few places fairly among clients."""

import asyncio
from collections import Counter


class Lane:
    """A free place goes to the client who holds the fewest, and no client holds them all."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._held: Counter[str] = Counter()
        self._waiting: list[tuple[str, asyncio.Future[None]]] = []

    def has_room_for(self, client: str) -> bool:
        return self._held.total() < self._places and self._held[client] < self._places - 1

    async def enter(self, client: str) -> None:
        turn = asyncio.get_running_loop().create_future()
        self._waiting.append((client, turn))
        self._admit()
        await turn

    def leave(self, client: str) -> None:
        self._held -= Counter([client])
        self._admit()

    def _admit(self) -> None:
        eligible = [
            (client, turn)
            for client, turn in self._waiting
            if self.has_room_for(client) and not turn.cancelled()
        ]
        if eligible:
            client, turn = min(eligible, key=lambda each: self._held[each[0]])
            self._waiting.remove((client, turn))
            self._held[client] += 1
            turn.set_result(None)
