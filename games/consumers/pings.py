"""Each table's stored `seq`, for heartbeats. Pings that arrive together share one query."""

import time

from games.storage import store
from portal.realtime.coalescing import Coalescer
from portal.realtime.database_threads import in_thread

_queries: Coalescer[dict[str, int]] = Coalescer(pause=0.12)
_asked: set[str] = set()


async def stored_seq(code: str) -> int:
    _asked.add(code)
    return (await _queries.get(None, _look_up, since=time.monotonic()))[code]


async def _look_up() -> dict[str, int]:
    codes = list(_asked)
    _asked.clear()
    return await in_thread(store.latest_seqs, codes)
