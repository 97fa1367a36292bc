"""The lesson's socket. It speaks as a table does, so the table's page plays it unchanged."""

from collections.abc import Mapping

from django.http import QueryDict

from games.learning import lesson
from games.table.reducer import apply
from games.table.state import Event, Kind
from games.table.view import view
from games.wording.refusals import worded

from .base import FrameConsumer, Handler
from .frames import Frame
from .preview import preview


class LessonConsumer(FrameConsumer):
    def handlers(self) -> Mapping[str, Handler]:
        return {"move": self._move, "preview": self._preview, "ping": self._ping}

    async def connect(self) -> None:
        # A page that reconnects says how far it had got.
        seen = QueryDict(self.scope["query_string"]).get("seen", "")
        await self.accept()
        await self._go_to(int(seen) if seen.isdecimal() and len(seen) < 4 else 0)

    async def _move(self, frame: Frame) -> None:
        state, text = self._state, frame.text("move")
        if frame.count("seq") == state.seq:
            with worded():
                state = apply(state, Event(Kind.MOVE, 0, state.players[0].person, text))
            lesson.coaching(self._state, text)
        await self.send_frame({"type": "ack", "id": frame.id, "seq": state.seq})
        await self._go_to(state.seq)

    async def _preview(self, frame: Frame) -> None:
        move, select = frame.text("move"), frame.text("select", "")
        draft = preview(self._state, person_id=lesson.PUPIL, move=move, select=select)
        coaching = lesson.coaching(self._state, move)
        await self.send_frame({"type": "preview", "id": frame.id, **draft, "coaching": coaching})

    async def _ping(self, frame: Frame) -> None:
        await self.send_frame({"type": "pong", "seq": self._state.seq})

    async def _go_to(self, seq: int) -> None:
        self._state = lesson.state_at(seq)
        frame = view(self._state, person_id=lesson.PUPIL, now=0)
        await self.send_frame(frame | {"clock": dict.fromkeys(frame["clock"])})
        if lesson.is_teachers_move(self._state):
            await self._go_to(seq + 1)
