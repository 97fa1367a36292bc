"""Daphne, set up for a crowd. Importing this installs Twisted's reactor."""

import asyncio
import sys
from collections.abc import Callable
from typing import Any

if sys.platform != "win32":
    import uvloop

    # Before Daphne makes its loop.
    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

from autobahn.websocket import protocol as autobahn
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server

from games.services import presence
from portal.realtime import lanes, open_files
from portal.realtime.hub import hub
from portal.realtime.spawning import spawn

# Well above the protocol's limit, so that a frame a little too long gets an answer.
_LARGEST_FRAME = 64 * 1024
# Twisted's own is 50. A connection that finds it full tries again after 1, 3, 7… seconds.
_BACKLOG = 4096
_ACCEPTED_AT_ONCE = 10
# The queues are bounded, so a handshake keeps its place until one of them refuses it.
_HANDSHAKE_SECONDS = lanes.LONGEST_WAIT_SECONDS + 10
# How long a thread keeps the interpreter from one that wants it. A move wants it after each of a
# dozen system calls, and Python's own 5 ms would be a page's time over again.
_LONGEST_HOLD_SECONDS = 0.001
_CHECKED_AT_ONCE = 50
_CHECK_EVERY_SECONDS = 2


class PortalServer(Server):  # type: ignore[misc]
    def __init__(self, application: Any, host: str, port: int, ready: Callable[[], None]) -> None:
        (endpoint,) = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog={_BACKLOG}"],
            websocket_max_message_size=_LARGEST_FRAME,
            websocket_max_frame_size=_LARGEST_FRAME,
            websocket_handshake_timeout=_HANDSHAKE_SECONDS,
            websocket_connect_timeout=_HANDSHAKE_SECONDS,
            application_close_timeout=lanes.LONGEST_WAIT_SECONDS,
            # A phone that drops off the network says nothing; this is how its seat shows it.
            ping_interval=10,
            ping_timeout=15,
            ready_callable=lambda: self._get_ready(ready),
        )

    def _get_ready(self, ready: Callable[[], None]) -> None:
        # Autobahn pretty-prints its settings for a log line that it drops: a sixth of a handshake.
        autobahn.pformat = type  # type: ignore[attr-defined,assignment]
        sys.setswitchinterval(_LONGEST_HOLD_SECONDS)
        asyncio.get_event_loop().call_soon(hub.listen)
        ready()

    def kill_all_applications(self) -> Any:
        presence.keep_the_rows()
        return super().kill_all_applications()

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        accept, build = port.doRead, self.http_factory.buildProtocol

        def accept_a_few() -> None:
            """Twisted takes ever more in one go, and the tables wait until all are parsed."""
            port.numberAccepts = _ACCEPTED_AT_ONCE
            accept()

        def build_if_there_is_room(address: Any) -> Any:
            """Twisted closes a connection for which it gets no protocol."""
            return build(address) if open_files.has_room_for_a_connection() else None

        port.doRead, self.http_factory.buildProtocol = accept_a_few, build_if_there_is_room

    def timeout_checker(self) -> None:
        """Daphne's own pings every quiet socket in one go."""
        spawn(self._keep_checking_timeouts())

    async def _keep_checking_timeouts(self) -> None:
        while True:
            for count, protocol in enumerate(list(self.connections), start=1):
                if "disconnected" not in self.connections.get(protocol, {"disconnected": True}):
                    protocol.check_timeouts()
                if count % _CHECKED_AT_ONCE == 0:
                    await asyncio.sleep(0.005)
            await asyncio.sleep(_CHECK_EVERY_SECONDS)
