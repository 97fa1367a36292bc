"""The match on a table's socket: a seat for its players, a spectator's view for anyone else."""

from collections.abc import Mapping
from typing import Any

from games import groups, play, store, uptime
from games.frames import BadFrame, Frame
from games.hints import hint
from games.models import Table
from games.preview import preview
from games.table.refusals import Reason, Refused
from games.table.state import TableState
from games.table.view import view
from portal.accounts.models import User
from portal.sockets import in_thread

from .base import FrameConsumer, Handler


class MatchConsumer(FrameConsumer):
    # The latest state that this socket was sent.
    shown: TableState | None = None

    @property
    def code(self) -> str:
        return str(self.route["code"])

    def listens_to(self) -> list[str]:
        return [groups.table(self.code)]

    def handlers(self) -> Mapping[str, Handler]:
        return {
            "ready": self._ready,
            "move": self._move,
            "preview": self._preview,
            "hint": self._hint,
            "ping": self._ping,
            "return": self._return,
            "resign": self._resign,
        }

    async def connect(self) -> None:
        # The group is already joined, so no change can fall between this read and the first news.
        try:
            state = await in_thread(store.load, self.code)
        except Table.DoesNotExist:
            await self.close()
            return
        await self.accept()
        await self._show(state)

    async def table_changed(self, event: dict[str, Any]) -> None:
        await self._catch_up(event["seq"])

    async def _ready(self, frame: Frame) -> None:
        user, cut = self._player(), frame.text("cut")
        await self._send_state(await in_thread(play.ready, code=self.code, user=user, cut=cut))

    async def _move(self, frame: Frame) -> None:
        user, move_id = self._player(), frame.required_id()
        try:
            seen_seq, text = frame.count("seq"), frame.text("move")
        except BadFrame:
            seq = await in_thread(play.stored_move, code=self.code, user=user, move_id=move_id)
            if seq is None:
                raise
        else:
            seq = await in_thread(
                play.move, code=self.code, user=user, move_id=move_id, seen_seq=seen_seq, text=text
            )
        await self.send_frame({"type": "ack", "id": frame.id, "seq": seq})
        await self._catch_up(seq)

    async def _preview(self, frame: Frame) -> None:
        user, move, select = self._player(), frame.text("move"), frame.text("select", "")

        def work_out() -> dict[str, Any]:
            return preview(store.load(self.code), person_id=user.pk, move=move, select=select)

        await self.send_frame({"type": "preview", "id": frame.id, **await in_thread(work_out)})

    async def _hint(self, frame: Frame) -> None:
        user = self._player()
        advice = await in_thread(lambda: hint(store.load(self.code), person_id=user.pk))
        await self.send_frame({"type": "hint", "id": frame.id, **advice})

    async def _ping(self, frame: Frame) -> None:
        state = await in_thread(store.load, self.code)
        await self.send_frame({"type": "pong", "seq": state.seq})
        await self._show(state)

    async def _return(self, frame: Frame) -> None:
        await self._send_state(await in_thread(play.come_back, code=self.code, user=self._player()))

    async def _resign(self, frame: Frame) -> None:
        await self._send_state(await in_thread(play.resign, code=self.code, user=self._player()))

    def _player(self) -> User:
        if not isinstance(self.user, User):
            raise Refused(Reason.NOT_SEATED)
        return self.user

    async def _catch_up(self, seq: int) -> None:
        if self.shown and seq > self.shown.seq:
            state = store.cached(self.code, at_least=seq) or await in_thread(store.load, self.code)
            await self._show(state)

    async def _show(self, state: TableState) -> None:
        if not self.shown or state.seq > self.shown.seq:
            await self._send_state(state)

    async def _send_state(self, state: TableState) -> None:
        self.shown = state
        await self.send_frame(view(state, person_id=self.user.pk, now=uptime.estimate()))
