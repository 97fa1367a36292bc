"""One query for all the sockets that ask the same kind of thing at about the same time.

Someone alone is answered at once. In a crowd, each one's share of a query is next to nothing.
"""

import asyncio
from collections.abc import Callable, Hashable, Mapping
from itertools import islice
from typing import Generic, TypeVar

from django.db import Error as DatabaseError

from . import metrics
from .lanes import Busy, Lane
from .spawning import spawn

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

_LARGEST_BATCH = 50


class Batches(Generic[Key, Value]):
    """`answer` is always called after the question was asked, so nothing that it says is stale."""

    def __init__(
        self,
        name: str,
        answer: Callable[[list[Key]], Mapping[Key, Value]],
        lane: Lane,
        *,
        pause: float = 0.05,
        room: int = 10_000,
    ) -> None:
        self._name, self._answer, self._lane = name, answer, lane
        self._pause, self._room = pause, room
        self._waiting: dict[Key, list[asyncio.Future[Value]]] = {}
        self._worker: asyncio.Task[None] | None = None
        metrics.JOBS.labels(name).set_function(lambda: len(self._waiting))

    @property
    def is_full(self) -> bool:
        return len(self._waiting) >= self._room

    async def get(self, key: Key) -> Value:
        if self.is_full:
            metrics.TURNED_AWAY.labels(self._name).inc()
            raise Busy(f"too many are waiting for {self._name}")
        future = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(key, []).append(future)
        if self._worker is None or self._worker.done():
            self._worker = spawn(self._work())
        value: Value = await future
        return value

    async def _work(self) -> None:
        while self._waiting:
            batch = {
                key: self._waiting.pop(key) for key in [*islice(self._waiting, _LARGEST_BATCH)]
            }
            await self._settle({k: fs for k, fs in batch.items() if not all(f.done() for f in fs)})
            if len(self._waiting) < _LARGEST_BATCH:
                await asyncio.sleep(self._pause * self._lane.patience())

    async def _settle(self, batch: dict[Key, list[asyncio.Future[Value]]]) -> None:
        try:
            answers = await self._lane.run(self._answer, list(batch)) if batch else {}
            for key, futures in batch.items():
                for future in _pending(futures):
                    future.set_result(answers[key])
        except Exception as error:
            if len(batch) == 1 or isinstance(error, DatabaseError):
                for future in _pending([each for futures in batch.values() for each in futures]):
                    future.set_exception(error)
            else:
                # One broken table must not fail those that were read with it.
                for key, futures in batch.items():
                    await self._settle({key: futures})


def _pending(futures: list[asyncio.Future[Value]]) -> list[asyncio.Future[Value]]:
    return [future for future in futures if not future.done()]
