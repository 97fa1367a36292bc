import asyncio
import logging
from contextlib import suppress

from django.db import Error as DatabaseError

from portal.realtime.hub import Message

logger = logging.getLogger(__name__)

_TRY_AGAIN_SECONDS = 3.0


class Refresher:
    """Refreshes after each message. A burst of them costs one refresh, and a lost one a delay."""

    shortest_pause = 0.25
    longest_pause = 10.0

    def __init__(self, name: str) -> None:
        self._name, self.is_failing = name, False
        self._news = asyncio.Event()

    async def refresh(self) -> None:
        raise NotImplementedError

    async def hear(self, message: Message) -> None:
        self._news.set()

    async def keep_fresh(self) -> None:
        while True:
            self._news.clear()
            try:
                await self.refresh()
            except Exception as error:
                if not self.is_failing:
                    log = logger.warning if isinstance(error, DatabaseError) else logger.exception
                    log("Could not refresh %s: %r", self._name, error)
                self.is_failing = True
                await asyncio.sleep(_TRY_AGAIN_SECONDS)
                continue
            self.is_failing = False
            await asyncio.sleep(self.shortest_pause)
            with suppress(TimeoutError):
                async with asyncio.timeout(self.longest_pause):
                    await self._news.wait()
