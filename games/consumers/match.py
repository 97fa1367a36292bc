"""The match on a table's socket: a seat for its players, a spectator's view for anyone else."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from django.db import Error as DatabaseError

from games.learning.hints import hint
from games.models import Table
from games.services import play, presence
from games.storage import log, store
from games.table.refusals import Reason
from games.table.state import TableState
from games.wording.refusals import refusal_for
from portal.accounts.models import User
from portal.clubs import access
from portal.realtime import lanes, metrics
from portal.realtime.batches import Batches
from portal.refusals import Refusal

from .base import FrameConsumer, Handler
from .frames import BadFrame, Frame
from .preview import preview
from .room import Room

# With the moves, since a page gives up on a line whose pong is late.
_STORED_SEQS = Batches("pings", log.latest_seqs, lanes.MOVES, pause=0.2)
_A_LONG_QUEUE = 5


class MatchConsumer(FrameConsumer):
    room: Room
    # That of the latest state which this socket was sent; below zero until it has had one.
    shown_seq = -1

    @property
    def code(self) -> str:
        return str(self.route["code"])

    def handlers(self) -> Mapping[str, Handler]:
        return {
            "ready": self.as_errand(self._ready),
            "move": self._move,
            "preview": self._preview,
            "hint": self.as_errand(self._hint),
            "ping": self._ping,
            "return": self._return,
            "pause": self._pause,
            "resume": self._resume,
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
        except Table.DoesNotExist:
            await self.close()
            return
        self.shown_seq = 0
        await self.accept()
        await self.room.send_state(self)
        self.arrived()

    async def may_see(self, state: TableState) -> bool:
        if state.setup.club_id is None or state.seat_of(self.user.pk) is not None:
            return True
        return await lanes.SOCKETS.run(access.sees_inside, self.user, state.setup.club_id)

    async def may_listen(self) -> bool:
        return self.shown_seq < 0 or await self.may_see(await self._latest_state())

    async def _latest_state(self) -> TableState:
        """Word that they have left the club may overtake word that their seat was freed."""
        if self.room.state.setup.club_id:
            await self.room.reload()
        return self.room.state

    def arrived(self) -> None:
        pass

    async def departed(self) -> None:
        pass

    async def _ready(self, frame: Frame) -> None:
        cut = frame.text("cut")

        def cut_before_those_who_are_here(*, code: str, user: User) -> TableState:
            if not self.room.state.setup.arranged:
                presence.take_attendance(code)
            return play.ready(code=code, user=user, cut=cut)

        await self._act(cut_before_those_who_are_here, lanes.SOCKETS)

    async def _move(self, frame: Frame) -> None:
        user, move_id, began = self._player(), frame.required_id(), time.monotonic()
        try:
            seen_seq, text = frame.count("seq"), frame.text("move")
        except BadFrame:
            seq = await lanes.MOVES.run(
                play.stored_move, code=self.code, user=user, move_id=move_id
            )
            if seq is None:
                raise
        else:
            seq = await lanes.MOVES.run(
                play.move, code=self.code, user=user, move_id=move_id, seen_seq=seen_seq, text=text
            )
        await self.send_frame({"type": "ack", "id": frame.id, "seq": seq})
        await self.room.catch_up(seq)
        metrics.MOVE_SECONDS.observe(time.monotonic() - began)

    async def _preview(self, frame: Frame) -> None:
        user, move, select = self._player(), frame.text("move"), frame.text("select", "")

        try:
            draft = preview(self.room.state, person_id=user.pk, move=move, select=select)
        except Refusal:
            # As for a move, a "no" is final only from a fresh read.
            await self.room.reload()
            draft = preview(self.room.state, person_id=user.pk, move=move, select=select)
        await self.send_frame({"type": "preview", "id": frame.id, **draft})

    async def _hint(self, frame: Frame) -> None:
        user, state = self._player(), await lanes.SOCKETS.run(store.load, self.code)
        in_a_hurry = lanes.THINKING.jobs >= _A_LONG_QUEUE
        advice = await lanes.THINKING.run(hint, state, person_id=user.pk, in_a_hurry=in_a_hurry)
        await self.send_frame({"type": "hint", "id": frame.id, **advice})

    async def _ping(self, frame: Frame) -> None:
        # The answer may wait for the next shared query, and a move must not wait behind it.
        self.keep_running(self._pong())

    async def _pong(self) -> None:
        with suppress(DatabaseError):
            seq = await _STORED_SEQS.get(self.code)
            await self.send_frame({"type": "pong", "seq": max(seq, self.room.state.seq)})
            await self.room.catch_up(seq)

    async def _return(self, frame: Frame) -> None:
        await self._act(play.come_back, lanes.MOVES)

    async def _pause(self, frame: Frame) -> None:
        await self._act(play.ask_for_a_pause, lanes.MOVES)

    async def _resume(self, frame: Frame) -> None:
        await self._act(play.play_on, lanes.MOVES)

    async def _resign(self, frame: Frame) -> None:
        await self._act(play.resign, lanes.MOVES)

    async def _act(self, service: Callable[..., TableState], lane: lanes.Lane) -> None:
        """The answer is a state, also when nothing has changed."""
        seen = self.shown_seq
        await self.room.show(await lane.run(service, code=self.code, user=self._player()))
        if self.shown_seq == seen:
            await self.room.send_state(self)

    def _player(self) -> User:
        if not isinstance(self.user, User):
            raise refusal_for(Reason.NOT_SEATED)
        return self.user
