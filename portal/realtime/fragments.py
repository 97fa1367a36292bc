"""The socket that keeps parts of an ordinary page fresh."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

from django.db import Error as DatabaseError
from django.template.loader import render_to_string

from .database_threads import in_thread
from .sockets import PortalConsumer

logger = logging.getLogger(__name__)

# A page cannot see the protocol's own pings, so this is how it tells a quiet line from a dead one.
_SIGN_OF_LIFE = "<!---->"
_SIGN_OF_LIFE_SECONDS = 10
_TRY_AGAIN_SECONDS = 3.0


class FragmentConsumer(PortalConsumer):
    """Sends a template to `static/js/fragments.js` whenever its rendering changes."""

    template_name: str
    # A burst of changes costs one rendering, and a lost message only a delay.
    shortest_pause = 0.25
    longest_pause = 10.0

    def __init__(self) -> None:
        super().__init__()
        self._changed, self._heard_at = asyncio.Event(), time.monotonic()
        self._is_failing = False
        self._tasks: list[asyncio.Task[None]] = []

    def context(self) -> dict[str, Any]:
        raise NotImplementedError

    async def connect(self) -> None:
        await self.accept()
        self._tasks += map(asyncio.create_task, (self._keep_fresh(), self._show_life()))

    async def __call__(self, *args: Any, **kwargs: Any) -> None:
        try:
            await super().__call__(*args, **kwargs)
        finally:
            for task in self._tasks:
                task.cancel()

    async def on_page_changed(self, message: object) -> None:
        self._heard_at = time.monotonic()
        self._changed.set()

    on_resync = on_page_changed

    async def fragments(self, since: float) -> list[str]:
        """The page's live parts, as they are at some moment after `since`."""
        return [await in_thread(self._render)]

    async def _keep_fresh(self) -> None:
        shown: list[str] = []
        while True:
            self._changed.clear()
            # With no news, a rendering that was made a moment ago for someone else will do.
            since = max(self._heard_at, time.monotonic() - self.longest_pause)
            try:
                fragments = await self.fragments(since)
            except Exception as error:
                self._note_failure(error)
                await asyncio.sleep(_TRY_AGAIN_SECONDS)
                continue
            for html in fragments:
                if html not in shown:
                    await self.send(html)
            shown, self._is_failing = fragments, False
            await asyncio.sleep(self.shortest_pause)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), self.longest_pause)

    def _note_failure(self, error: Exception) -> None:
        if not self._is_failing:
            log = logger.warning if isinstance(error, DatabaseError) else logger.exception
            log("Could not refresh %s: %r", self.scope["path"], error)
        # The next try must not be handed the shared rendering that has just failed.
        self._is_failing, self._heard_at = True, time.monotonic()

    async def _show_life(self) -> None:
        while True:
            await asyncio.sleep(_SIGN_OF_LIFE_SECONDS)
            # A page that is not being kept fresh should come to say so.
            if not self._is_failing:
                await self.send(_SIGN_OF_LIFE)

    def _render(self) -> str:
        return render_to_string(self.template_name, {"user": self.user, **self.context()})
