"""One computation for all the sockets of a process that want the same thing."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")

_FORGET_AFTER_SECONDS = 30


class _Run(Generic[T]):
    def __init__(self, due_at: float, compute: Callable[[], Awaitable[T]]) -> None:
        self.due_at, self.started_at = due_at, math.inf
        self.result = asyncio.create_task(self._when_due(compute))

    async def _when_due(self, compute: Callable[[], Awaitable[T]]) -> T:
        await asyncio.sleep(self.due_at - time.monotonic())
        self.started_at = time.monotonic()
        return await compute()


class Coalescer(Generic[T]):
    """Runs for one key start at least `pause` seconds apart, and whoever is waiting shares one."""

    def __init__(self, pause: float) -> None:
        self._pause = pause
        self._runs: dict[Hashable, _Run[T]] = {}

    async def get(self, key: Hashable, compute: Callable[[], Awaitable[T]], *, since: float) -> T:
        """The result of a run that started after `since`, a reading of `time.monotonic`."""
        run = self._runs.get(key)
        if run is None or run.started_at < since:
            due_at = max(time.monotonic(), run.due_at + self._pause if run else 0)
            run = self._runs[key] = _Run(due_at, compute)
            asyncio.get_running_loop().call_later(_FORGET_AFTER_SECONDS, self._forget, key, due_at)
        # One socket closing must not cancel what the others wait for.
        return await asyncio.shield(run.result)

    def _forget(self, key: Hashable, due_at: float) -> None:
        if key in self._runs and self._runs[key].due_at == due_at:
            del self._runs[key]
