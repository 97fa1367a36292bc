"""What every socket of the portal shares, and the socket that keeps part of a page fresh."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hashlib import sha256
from typing import Any, ParamSpec, TypeVar, cast

from channels.consumer import get_handler_name
from channels.db import DatabaseSyncToAsync
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import translation

P = ParamSpec("P")
T = TypeVar("T")

logger = logging.getLogger(__name__)

SIGNED_OUT = 4001

# Channels' default is a single thread, on which one slow query holds up every table.
_database_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="database")


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call code that uses the database."""
    call = DatabaseSyncToAsync(function, thread_sensitive=False, executor=_database_threads)
    return await call(*args, **kwargs)


def session_group(session_key: str) -> str:
    return f"session.{sha256(session_key.encode()).hexdigest()}"


class PortalConsumer(AsyncWebsocketConsumer):
    """Speaks the visitor's language, and closes when they sign out."""

    async def websocket_connect(self, message: Any) -> None:
        request = HttpRequest()
        request.COOKIES = self.scope["cookies"]
        accepted = dict(self.scope["headers"]).get(b"accept-language", b"")
        request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
        # The active language is a context variable, so this reaches no other socket.
        translation.activate(translation.get_language_from_request(request))
        self.user = cast(Any, self.scope["user"])
        self.groups = self.listens_to()
        if self.user.is_authenticated:
            self.groups.append(session_group(self.scope["session"].session_key or ""))
        await super().websocket_connect(message)

    def listens_to(self) -> list[str]:
        raise NotImplementedError

    @property
    def route(self) -> dict[str, Any]:
        return self.scope["url_route"]["kwargs"]

    async def dispatch(self, message: Any) -> None:
        # The base class first hops to a thread to tidy connections, which `in_thread` does itself.
        await getattr(self, get_handler_name(message))(message)

    async def session_ended(self, event: object) -> None:
        await self.close(SIGNED_OUT)


class FragmentConsumer(PortalConsumer):
    """Sends a template to htmx's WebSocket extension whenever its rendering changes."""

    template_name: str
    # A burst of changes costs one rendering, and a lost message only a delay.
    shortest_pause = 0.25
    longest_pause = 10.0

    _refreshing: "asyncio.Task[None] | None" = None

    def context(self) -> dict[str, Any]:
        raise NotImplementedError

    async def connect(self) -> None:
        self._changed, self._heard_at = asyncio.Event(), time.monotonic()
        await self.accept()
        self._refreshing = asyncio.create_task(self._keep_fresh())

    async def __call__(self, *args: Any, **kwargs: Any) -> None:
        try:
            await super().__call__(*args, **kwargs)
        finally:
            if self._refreshing:
                self._refreshing.cancel()

    async def page_changed(self, event: object) -> None:
        self._heard_at = time.monotonic()
        self._changed.set()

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
            except DatabaseError as error:
                logger.warning("Could not refresh %s: %s", self.scope["path"], error)
            else:
                for html in fragments:
                    if html not in shown:
                        await self.send(html)
                shown = fragments
            await asyncio.sleep(self.shortest_pause)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), self.longest_pause)

    def _render(self) -> str:
        return render_to_string(self.template_name, {"user": self.user, **self.context()})
