"""One computation for all the sockets of a process that want the same thing."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

_FORGET_AFTER_SECONDS = 30


class _Run(NamedTuple, Generic[T]):
    starts_at: float
    result: "asyncio.Task[T]"


class Coalescer(Generic[T]):
    """Runs for one key start at least `pause` seconds apart, and whoever is waiting shares one."""

    def __init__(self, pause: float) -> None:
        self._pause = pause
        self._runs: dict[Hashable, _Run[T]] = {}

    async def get(self, key: Hashable, compute: Callable[[], Awaitable[T]], *, since: float) -> T:
        """The result of a run that started after `since`, a reading of `time.monotonic`."""
        run = self._runs.get(key)
        if run is None or run.starts_at < since:
            starts_at = max(time.monotonic(), run.starts_at + self._pause if run else 0)
            run = self._runs[key] = _Run(starts_at, asyncio.create_task(_at(starts_at, compute)))
            asyncio.get_running_loop().call_later(
                _FORGET_AFTER_SECONDS, self._forget, key, starts_at
            )
        # One socket closing must not cancel what the others wait for.
        return await asyncio.shield(run.result)

    def _forget(self, key: Hashable, starts_at: float) -> None:
        if key in self._runs and self._runs[key].starts_at == starts_at:
            del self._runs[key]


async def _at(moment: float, compute: Callable[[], Awaitable[T]]) -> T:
    await asyncio.sleep(moment - time.monotonic())
    return await compute()
