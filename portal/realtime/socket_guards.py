"""ASGI middleware that stands between Daphne and every socket."""

from contextlib import suppress
from typing import Any, cast

from autobahn.exception import Disconnected
from channels.middleware import BaseMiddleware
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.db import Error as DatabaseError
from django.http.request import split_domain_port, validate_host

from .lanes import RETRY_AFTER_SECONDS

LARGEST_BACKLOG = 256 * 1024

deny: Any = WebsocketDenier.as_asgi()


class SameOriginOnly(BaseMiddleware):
    """Refuses sockets opened by another site's pages. Programs, which send no Origin, may pass.

    Channels' own validator compares host names alone, and so trusts other ports of this host.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
        if _is_own(headers.get(b"origin"), headers.get(b"host", "")):
            return await super().__call__(scope, receive, send)
        return await deny(scope, receive, send)


def _is_own(origin: str | None, host: str) -> bool:
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    schemes = ("https",) if settings.SESSION_COOKIE_SECURE else ("https", "http")
    return origin is None or origin in [f"{scheme}://{host}" for scheme in schemes]


class RefuseWhenBusy(BaseMiddleware):
    """A handshake that finds a queue full, or no database, gets the 503 that a page would."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        try:
            return await super().__call__(scope, receive, send)
        except DatabaseError:
            # Daphne itself can refuse a handshake only with 403.
            connection = send.args[0]
            if connection.state == connection.STATE_CONNECTING:
                connection.failHandshake("Busy", 503, [("Retry-After", RETRY_AFTER_SECONDS)])
            elif connection.state == connection.STATE_OPEN:
                raise


class DropWhoeverNeverReads(BaseMiddleware):
    """Daphne accepts frames for a client without limit, whether or not it takes them.

    Five clients that ask 4,500 times and never read cost 34 MB without this, and 6 MB with it.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        # ASGI has no flow control, so this reaches for the connection that Daphne bound to `send`.
        backlog = _Backlog(send.args[0].transport)

        async def send_within_limit(message: dict[str, Any]) -> None:
            if backlog.has_room_for(len(message.get("text") or "")):
                # Daphne raises while a socket is closing, which would end a broadcast halfway.
                with suppress(Disconnected):
                    await send(message)

        return await super().__call__(scope, receive, cast(Any, send_within_limit))


class _Backlog:
    """A Twisted producer, which the transport pauses while its own small buffer is full."""

    def __init__(self, transport: Any) -> None:
        self._transport, self._is_full, self._waiting = transport, False, 0
        if transport.producer:
            transport.unregisterProducer()
        transport.registerProducer(self, True)

    def has_room_for(self, size: int) -> bool:
        if self._is_full:
            self._waiting += size
        if self._waiting > LARGEST_BACKLOG:
            self._transport.abortConnection()
        return self._waiting <= LARGEST_BACKLOG

    def pauseProducing(self) -> None:  # noqa: N802
        self._is_full = True

    def resumeProducing(self) -> None:  # noqa: N802
        self._is_full, self._waiting = False, 0

    def stopProducing(self) -> None:  # noqa: N802
        pass
