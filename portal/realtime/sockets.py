"""What every socket of the portal shares."""

import json
from collections import Counter
from contextlib import suppress
from typing import Any, cast

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext

from . import open_files
from .database_threads import in_thread
from .hub import RESYNC, Message, hub, spawn
from .publish import session_mark, user_group

SIGNED_OUT = 4001
TOO_MANY_SOCKETS = 4029
SERVER_FULL = 4503
MOST_SOCKETS = 50

_open_by_user: Counter[int] = Counter()
_ever: Counter[str] = Counter()


def counts() -> tuple[int, int]:
    """How many sockets are open in this process, and how many have closed."""
    return _ever["opened"] - _ever["closed"], _ever["closed"]


class PortalConsumer(AsyncWebsocketConsumer):
    """Speaks the visitor's language, and closes when they sign out.

    A message of type `x` for a group in `listens_to`, or for the user, goes to a method `on_x`.
    """

    # No such layer: events come from the hub, and a socket needs no channel of its own.
    channel_layer_alias = "hub"

    def listens_to(self) -> list[str]:
        return []

    @property
    def route(self) -> dict[str, Any]:
        return self.scope["url_route"]["kwargs"]

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.user = scope, cast(Any, scope["user"])
        self.language = _language(scope)
        # The active language is a context variable, so this reaches no other socket.
        translation.activate(self.language)
        user_id = self.user.pk
        if line := scope.get("line"):
            line.user_id = user_id
        self._groups: set[str] = set()
        self.listen_afresh()
        _open_by_user[user_id] += 1
        _ever["opened"] += 1
        try:
            await super().__call__(scope, receive, send)
        except Exception as error:
            error.add_note(f"On the socket {scope['path']}")
            raise
        finally:
            _ever["closed"] += 1
            _open_by_user[user_id] -= 1
            if not _open_by_user[user_id]:
                del _open_by_user[user_id]
            for group in self._groups:
                hub.leave(group, self)

    def listen_afresh(self) -> bool:
        """For when the answer of `listens_to` changes. Returns whether any group is new."""
        wanted = {*self.listens_to(), *([user_group(self.user.pk)] if self.user.pk else ())}
        new, old, self._groups = wanted - self._groups, self._groups - wanted, wanted
        for group in new:
            hub.join(group, self)
        for group in old:
            hub.leave(group, self)
        return bool(new)

    async def websocket_connect(self, message: Any) -> None:
        if self.user.pk and _open_by_user[self.user.pk] > MOST_SOCKETS:
            why = gettext("You have too many pages of this site open. Close some, then reload.")
            await self._refuse("too_many_sockets", why, TOO_MANY_SOCKETS)
        elif counts()[0] > open_files.most_sockets():
            why = gettext("The site is full just now. This page connects as soon as there is room.")
            await self._refuse("server_full", why, SERVER_FULL)
        else:
            await self.connect()

    async def _refuse(self, code: str, why: str, close_code: int) -> None:
        await self.accept()
        await self.send(json.dumps({"type": "error", "code": code, "message": why}))
        await self.close(close_code)

    async def dispatch(self, message: Any) -> None:
        # The base class first hops to a thread to tidy connections, which `in_thread` does itself.
        await getattr(self, get_handler_name(message))(message)

    async def hear(self, message: Message) -> None:
        if message is RESYNC and self.user.pk:
            spawn(self._close_if_signed_out_meanwhile())
        if handler := getattr(self, f"on_{message['type']}", None):
            await handler(message)

    async def _close_if_signed_out_meanwhile(self) -> None:
        request = HttpRequest()
        request.session = SessionStore(self.scope["session"].session_key)
        with suppress(DatabaseError):
            if not (await in_thread(get_user, request)).is_authenticated:
                await self.close(SIGNED_OUT)

    async def on_signed_out(self, message: Message) -> None:
        if message["session"] in (None, session_mark(self.scope["session"].session_key or "")):
            await self.close(SIGNED_OUT)


def _language(scope: Any) -> str:
    request = HttpRequest()
    request.COOKIES = scope["cookies"]
    accepted = dict(scope["headers"]).get(b"accept-language", b"")
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
    return translation.get_language_from_request(request)
