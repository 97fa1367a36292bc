"""The grammar of a table's socket: limits, dispatch by type, and errors that leave it open."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.db import Error as DatabaseError
from django.utils.translation import gettext

from portal.realtime.sockets import PortalConsumer
from portal.refusals import Refusal

from .frames import BadFrame, Frame
from .rate_limit import RateLimit

logger = logging.getLogger(__name__)

FLOODED = 4008

_MOST_ERRANDS = 20

# Not orjson, which refuses the long numbers that a client may use as ids.
_encode = json.JSONEncoder(separators=(",", ":")).encode

Handler = Callable[[Frame], Awaitable[None]]


class FrameConsumer(PortalConsumer):
    def __init__(self) -> None:
        super().__init__()
        self._rate_limit = RateLimit()
        self._errands: set[asyncio.Task[None]] = set()
        self._one_errand_at_a_time = asyncio.Lock()

    def handlers(self) -> Mapping[str, Handler]:
        raise NotImplementedError

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        frame = None
        allowed = self._rate_limit.allows_another()
        if self._rate_limit.is_flooded:
            await self.close(FLOODED)
            return
        try:
            frame = Frame.read(text_data)
            if not allowed:
                raise Refusal("rate_limited", gettext("Too many messages: wait a moment."))
            handlers = self.handlers()
            if (kind := frame.text("type")) not in handlers:
                message = gettext("“type” must be one of: %(types)s.")
                raise BadFrame(message % {"types": ", ".join(handlers)})
            await handlers[kind](frame)
        except (Refusal, DatabaseError) as cause:
            await self._say_no(frame, cause)

    async def websocket_disconnect(self, message: Any) -> None:
        # A goodbye in the chat is often a page's last frame.
        if self._errands:
            await asyncio.wait(self._errands)
        await super().websocket_disconnect(message)

    def start_errand(self, work: Callable[[], Awaitable[None]]) -> None:
        """For work that may queue behind a crowd. It keeps its order, and holds up no move."""

        async def in_turn() -> None:
            async with self._one_errand_at_a_time:
                await work()

        self._errands.add(errand := self.keep_running(in_turn()))
        errand.add_done_callback(self._errands.discard)

    def as_errand(self, handler: Handler) -> Handler:
        async def answer(frame: Frame) -> None:
            try:
                await handler(frame)
            except (Refusal, DatabaseError) as cause:
                await self._say_no(frame, cause)

        async def start(frame: Frame) -> None:
            if len(self._errands) >= _MOST_ERRANDS:
                await asyncio.wait(self._errands)
            self.start_errand(lambda: answer(frame))

        return start

    async def _say_no(self, frame: Frame | None, cause: Refusal | DatabaseError) -> None:
        if not isinstance(cause, Refusal):
            logger.warning("%s: the database did not answer: %s", self.scope["path"], cause)
            cause = Refusal("unavailable", gettext("The server is busy. Try again in a moment."))
        why = {"code": cause.code, "message": cause.message}
        await self.send_frame({"type": "error", "id": frame.id if frame else None, **why})

    async def send_frame(self, frame: Mapping[str, Any]) -> None:
        await self.send(_encode(frame))
