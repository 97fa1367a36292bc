"""What every socket of the portal shares."""

import asyncio
import json
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, cast

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext

from . import metrics, open_files
from .hub import RESYNC, Message, hub
from .lanes import RETRY_AFTER_SECONDS
from .publish import session_mark, user_group
from .signed_in import SECOND_LOOKS

logger = logging.getLogger(__name__)

SIGNED_OUT = 4001
SHUT_OUT = 4003
TOO_MANY_SOCKETS = 4029
SERVER_FULL = 4503
MOST_SOCKETS = 50
# In all, not by address: a club's Wi-Fi or a mobile network puts many people behind one.
MOST_VISITORS_SOCKETS = 3000

# Those of people who are signed out are under None.
_open_by_user: Counter[int | None] = Counter()
_ever: Counter[str] = Counter()


def counts() -> tuple[int, int]:
    """How many sockets are open in this process, and how many have closed."""
    return _ever["opened"] - _ever["closed"], _ever["closed"]


metrics.SOCKETS.labels("signed out").set_function(lambda: _open_by_user[None])
metrics.SOCKETS.labels("signed in").set_function(lambda: counts()[0] - _open_by_user[None])


class PortalConsumer(AsyncWebsocketConsumer):
    """Speaks the visitor's language, and closes when they sign out.

    A message of type `x` for the user goes to a method `on_x`.
    """

    @property
    def route(self) -> dict[str, Any]:
        return self.scope["url_route"]["kwargs"]

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send, self.user = scope, send, cast(Any, scope["user"])
        self._session_key, self.language = scope["session_key"], _language(scope)
        self._tasks: set[asyncio.Task[None]] = set()
        # The active language is a context variable, so this reaches no other socket.
        translation.activate(self.language)
        user_id = self.user.pk
        if line := scope.get("line"):
            line.user_id = user_id
        if user_id:
            hub.join(user_group(user_id), self)
        _open_by_user[user_id] += 1
        _ever["opened"] += 1
        try:
            # Channels' own loop makes a task for each frame, and hops to a thread to tidy up.
            with suppress(StopConsumer):
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
        except Exception as error:
            error.add_note(f"On the socket {scope['path']}")
            raise
        finally:
            _ever["closed"] += 1
            _open_by_user[user_id] -= 1
            if not _open_by_user[user_id]:
                del _open_by_user[user_id]
            if user_id:
                hub.leave(user_group(user_id), self)
            for task in self._tasks:
                task.cancel()

    def keep_running(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Beside the socket's frames, until it is done or the socket closes."""
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._note_the_end)
        return task

    def keep_trying(self, work: Callable[[], Awaitable[None]]) -> None:
        """For work that nobody will ask for again, if its queue is full or the database away."""

        async def until_done() -> None:
            while True:
                with suppress(DatabaseError):
                    return await work()
                await asyncio.sleep(RETRY_AFTER_SECONDS)

        self.keep_running(until_done())

    def _note_the_end(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            logger.error("On the socket %s", self.scope["path"], exc_info=error)

    async def websocket_connect(self, message: Any) -> None:
        if self.user.pk and _open_by_user[self.user.pk] > MOST_SOCKETS:
            why = gettext("You have too many pages of this site open. Close some, then reload.")
            await self._refuse("too_many_sockets", why, TOO_MANY_SOCKETS)
        elif not self._has_room():
            metrics.TURNED_AWAY.labels("room").inc()
            why = gettext("The site is full just now. This page connects as soon as there is room.")
            await self._refuse("server_full", why, SERVER_FULL)
        else:
            if self.user.pk:
                self.keep_trying(self._close_if_signed_out_meanwhile)
            await self.connect()

    async def websocket_disconnect(self, message: Any) -> None:
        raise StopConsumer

    def _has_room(self) -> bool:
        """Visitors can take only half of it, so that players always get in."""
        room = open_files.most_sockets()
        for_visitors = min(MOST_VISITORS_SOCKETS, room // 2)
        return counts()[0] <= room and bool(self.user.pk or _open_by_user[None] <= for_visitors)

    async def _refuse(self, code: str, why: str, close_code: int) -> None:
        await self.accept()
        await self.send(json.dumps({"type": "error", "code": code, "message": why}))
        await self.close(close_code)

    async def hear(self, message: Message) -> None:
        if message is RESYNC and self.user.pk:
            self.keep_trying(self._close_if_signed_out_meanwhile)
            self.keep_trying(self._close_if_shut_out)
        if handler := getattr(self, f"on_{message['type']}", None):
            await handler(message)

    async def _close_if_signed_out_meanwhile(self) -> None:
        """While this process was not listening for them: during the handshake, or without Redis."""
        await hub.joined()
        if not (await SECOND_LOOKS.get(self._session_key)).is_authenticated:
            await self.close(SIGNED_OUT)

    async def may_listen(self) -> bool:
        """For what is not public. It is asked again whenever the answer may have changed."""
        return True

    async def on_access_changed(self, message: Message) -> None:
        self.keep_trying(self._close_if_shut_out)

    async def _close_if_shut_out(self) -> None:
        if not await self.may_listen():
            await self.close(SHUT_OUT)

    async def on_signed_out(self, message: Message) -> None:
        if message["session"] in (None, session_mark(self._session_key)):
            await self.close(SIGNED_OUT)


def _language(scope: Any) -> str:
    request = HttpRequest()
    request.COOKIES = scope["cookies"]
    accepted = dict(scope["headers"]).get(b"accept-language", b"")
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
    return translation.get_language_from_request(request)
