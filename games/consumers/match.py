"""The match on a table's socket: a seat for its players, a spectator's view for anyone else."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from django.db import Error as DatabaseError

from games.learning.hints import hint
from games.models import Table
from games.services import play, presence
from games.storage import store
from games.table.refusals import Reason
from games.table.state import TableState
from games.wording.refusals import refusal_for
from portal.accounts.models import User
from portal.realtime.database_threads import in_thread
from portal.realtime.hub import spawn

from .base import FrameConsumer, Handler
from .frames import BadFrame, Frame
from .pings import stored_seq
from .preview import preview
from .room import Room


class MatchConsumer(FrameConsumer):
    room: Room
    # That of the latest state which this socket was sent; below zero until it has had one.
    shown_seq = -1

    @property
    def code(self) -> str:
        return str(self.route["code"])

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

    async def __call__(self, *args: Any, **kwargs: Any) -> None:
        # Unlike `disconnect`, this also runs when a handler has failed.
        try:
            await super().__call__(*args, **kwargs)
        finally:
            if self.shown_seq >= 0:
                self.room.leave(self)
                await self.departed()

    async def connect(self) -> None:
        try:
            self.room = await Room.enter(self.code, self)
        except (Table.DoesNotExist, DatabaseError):
            await self.close()
            return
        self.shown_seq = 0
        await self.accept()
        await self.room.send_state(self)
        await self.arrived()

    async def arrived(self) -> None:
        pass

    async def departed(self) -> None:
        pass

    async def _ready(self, frame: Frame) -> None:
        cut = frame.text("cut")

        def cut_before_those_who_are_here(*, code: str, user: User) -> TableState:
            presence.take_attendance(code)
            return play.ready(code=code, user=user, cut=cut)

        await self._act(cut_before_those_who_are_here)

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
        await self.room.catch_up(seq)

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
        # The answer may wait for the next shared query, and a move must not wait behind it.
        spawn(self._pong())

    async def _pong(self) -> None:
        with suppress(DatabaseError):
            seq = await stored_seq(self.code)
            await self.send_frame({"type": "pong", "seq": max(seq, self.room.state.seq)})
            await self.room.catch_up(seq)

    async def _return(self, frame: Frame) -> None:
        await self._act(play.come_back)

    async def _resign(self, frame: Frame) -> None:
        await self._act(play.resign)

    async def _act(self, service: Callable[..., TableState]) -> None:
        """The answer is a state, also when nothing has changed."""
        seen = self.shown_seq
        await self.room.show(await in_thread(service, code=self.code, user=self._player()))
        if self.shown_seq == seen:
            await self.room.send_state(self)

    def _player(self) -> User:
        if not isinstance(self.user, User):
            raise refusal_for(Reason.NOT_SEATED)
        return self.user
