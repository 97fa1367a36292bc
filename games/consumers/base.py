"""The grammar of a table's socket: limits, dispatch by type, and errors that leave it open."""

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

# Not orjson, which refuses the long numbers that a client may use as ids.
_encode = json.JSONEncoder(separators=(",", ":")).encode

Handler = Callable[[Frame], Awaitable[None]]


class FrameConsumer(PortalConsumer):
    def __init__(self) -> None:
        super().__init__()
        self._rate_limit = RateLimit()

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
        except Refusal as refusal:
            await self._say_no(frame, refusal)
        except DatabaseError as error:
            logger.warning("%s: the database did not answer: %s", self.scope["path"], error)
            again = gettext("The server is busy. Try again in a moment.")
            await self._say_no(frame, Refusal("unavailable", again))

    async def _say_no(self, frame: Frame | None, refusal: Refusal) -> None:
        why = {"code": refusal.code, "message": refusal.message}
        await self.send_frame({"type": "error", "id": frame.id if frame else None, **why})

    async def send_frame(self, frame: Mapping[str, Any]) -> None:
        await self.send(_encode(frame))
