"""ASGI middleware that everything passes on its way in from Daphne."""

from typing import Any

from games.liveness import heartbeat
from portal.realtime import open_files, sockets, way_in
from portal.realtime.signed_in import HANDSHAKES
from portal.realtime.spawning import spawn

_CLOSED_WITHOUT_A_WORD = 1006


class Door:
    """Tells `way_in` what arrives, and answers the probe of a page that wants its socket back."""

    def __init__(self, application: Any) -> None:
        self._application = application
        self._is_asking = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if not self._is_asking:
            self._is_asking = True
            spawn(way_in.ask_whenever_it_is_quiet())
        # A monitor may stand on this side of the proxy.
        if scope["path"] != "/healthz":
            way_in.hear()
        if scope["type"] == "websocket":
            await self._watch_socket(scope, receive, send)
        elif scope["path"] == "/reachable":
            await _say_if_a_socket_would_open(send)
        else:
            await self._application(scope, receive, send)

    async def _watch_socket(self, scope: Any, receive: Any, send: Any) -> None:
        # ASGI has no pings, so this reaches for the connection that Daphne bound to `send`. A live
        # page sends no frames at all: without its pongs, five quiet seconds would stop the clocks.
        connection = send.args[0]
        connection.onPong = lambda payload: way_in.hear()
        line, said_goodbye = way_in.Line(ping=connection.sendPing), False

        async def receive_and_note() -> Any:
            nonlocal said_goodbye
            message = await receive()
            if message["type"] == "websocket.disconnect":
                said_goodbye = message["code"] != _CLOSED_WITHOUT_A_WORD
            else:
                way_in.hear()
            return message

        way_in.open_line(line)
        try:
            await self._application({**scope, "line": line}, receive_and_note, send)
        finally:
            way_in.close_line(line, said_goodbye=said_goodbye)


async def _say_if_a_socket_would_open(send: Any) -> None:
    """From memory alone, since after an outage every page asks at once."""
    still_open, _ = sockets.counts()
    has_room = still_open < open_files.most_sockets() and not HANDSHAKES.is_full
    would_open = heartbeat.is_beating() and has_room
    status, headers = 204 if would_open else 503, [(b"cache-control", b"no-store")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body"})
