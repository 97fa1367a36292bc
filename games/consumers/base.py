"""The grammar of a table's socket: limits, dispatch by type, and errors that leave it open."""

import json
import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.db import Error as DatabaseError
from django.utils.translation import gettext

from games.scala40.faults import IllegalMove
from games.table.refusals import Refused
from portal.realtime.sockets import PortalConsumer

from .frames import BadFrame, Frame, error_frame
from .rate_limit import RateLimit

logger = logging.getLogger(__name__)

FLOODED = 4008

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
                raise BadFrame(gettext("Too many messages: wait a moment."), "rate_limited")
            handlers = self.handlers()
            if (kind := frame.text("type")) not in handlers:
                message = gettext("“type” must be one of: %(types)s.")
                raise BadFrame(message % {"types": ", ".join(handlers)})
            await handlers[kind](frame)
        except (BadFrame, Refused, IllegalMove) as error:
            await self.send_frame(error_frame(error, frame))
        except DatabaseError as error:
            logger.warning("%s: the database did not answer: %s", self.scope["path"], error)
            again = BadFrame(gettext("The server is busy. Try again in a moment."), "unavailable")
            await self.send_frame(error_frame(again, frame))

    async def send_frame(self, frame: Mapping[str, Any]) -> None:
        await self.send(json.dumps(frame, separators=(",", ":")))
