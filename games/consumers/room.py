"""The sockets that one process holds at one table, and getting each new state to them."""

import asyncio
import logging
from typing import Any, ClassVar, Protocol

import orjson
from django.db import Error as DatabaseError

from games import groups
from games.liveness import uptime
from games.models import Table
from games.services import presence
from games.storage import store
from games.table import view
from games.table.state import TableState
from portal.realtime import lanes
from portal.realtime.batches import Batches
from portal.realtime.hub import Message, hub
from portal.realtime.spawning import spawn

logger = logging.getLogger(__name__)

# Spectators are served a few at a time, so that a crowd never holds up the next move.
_SPECTATORS_AT_ONCE = 5
_RECOUNT_PAUSE_SECONDS = 0.3


def _load(codes: list[str]) -> dict[str, TableState | None]:
    return {**dict.fromkeys(codes), **store.load_all(codes)}


def _announce(codes: list[str]) -> dict[str, None]:
    presence.announce(*codes)
    return dict.fromkeys(codes)


_OPENINGS = Batches("tables to open", _load, lanes.SOCKETS, room=1000)
# How a move that another process has stored gets here.
_CATCH_UPS = Batches("tables to catch up", _load, lanes.MOVES, pause=0)
_COUNTS = Batches("tables to count", _announce, lanes.SOCKETS, pause=0.1)


class Viewer(Protocol):
    user: Any
    shown_seq: int

    async def may_see(self, state: TableState) -> bool: ...

    async def send(self, text_data: str) -> None: ...

    async def hear(self, message: Message) -> None: ...


class Room:
    _open: ClassVar[dict[str, "Room"]] = {}

    def __init__(self, code: str, state: TableState) -> None:
        self.code, self.state = code, state
        self._viewers: dict[Viewer, None] = {}
        self._public: view.Json | None = None
        self._is_serving = self._is_counting = self._needs_a_count = False

    @classmethod
    async def enter(cls, code: str, viewer: Viewer) -> "Room":
        """Raises `Table.DoesNotExist`, also for a club's table that is hidden from them."""
        state = await _OPENINGS.get(code)
        if state is None or (state.setup.club_id and not await viewer.may_see(state)):
            raise Table.DoesNotExist
        room = cls._open.get(code)
        if room is None:
            room = cls._open[code] = cls(code, state)
            hub.join(groups.table(code), room)
            spawn(room._make_good_the_opening())
        await room.show(state)
        room._viewers[viewer] = None
        return room

    def leave(self, viewer: Viewer) -> None:
        del self._viewers[viewer]
        if not self._viewers:
            del self._open[self.code]
            hub.leave(groups.table(self.code), self)

    async def hear(self, message: Message) -> None:
        if message["type"] == "resync":
            spawn(self.reload())
        elif message["type"] == "table_changed":
            await self.catch_up(message["seq"])
        else:
            for viewer in list(self._viewers):
                await viewer.hear(message)

    async def catch_up(self, seq: int) -> None:
        if seq <= self.state.seq:
            return
        if state := store.cached(self.code, at_least=seq):
            await self.show(state)
        else:
            spawn(self.reload())

    async def show(self, state: TableState) -> None:
        if state.seq <= self.state.seq:
            return
        self.state, self._public = state, None
        seated = {player.person.id for player in state.players}
        players = [viewer for viewer in self._viewers if viewer.user.pk in seated]
        for viewer in players:
            await self.send_state(viewer)
        if len(players) < len(self._viewers) and not self._is_serving:
            self._is_serving = True
            spawn(self._serve_spectators())

    async def send_state(self, viewer: Viewer) -> None:
        viewer.shown_seq = self.state.seq
        await viewer.send(self._frame(viewer.user.pk))

    def recount(self) -> None:
        """Someone came or went. However many do so together, they are counted once."""
        self._needs_a_count = True
        if not self._is_counting:
            self._is_counting = True
            spawn(self._count())

    def _frame(self, person_id: int | None) -> str:
        self._public = self._public or view.public(self.state)
        own = view.personal(self.state, person_id=person_id, now=uptime.estimate())
        return orjson.dumps(self._public | own).decode()

    async def _serve_spectators(self) -> None:
        try:
            while behind := [v for v in self._viewers if v.shown_seq < self.state.seq]:
                for start in range(0, len(behind), _SPECTATORS_AT_ONCE):
                    await asyncio.sleep(0.001)
                    frame = self._frame(None)
                    for viewer in behind[start : start + _SPECTATORS_AT_ONCE]:
                        # One who has sat down meanwhile has been sent their own view.
                        if viewer.shown_seq < self.state.seq:
                            viewer.shown_seq = self.state.seq
                            await viewer.send(frame)
        finally:
            self._is_serving = False

    async def _make_good_the_opening(self) -> None:
        """Nobody here was listening while the table was read."""
        await hub.joined()
        await self.reload()

    async def reload(self) -> None:
        try:
            if state := await _CATCH_UPS.get(self.code):
                await self.show(state)
        except DatabaseError as error:
            logger.warning("Table %s could not be read: %s", self.code, error)

    async def _count(self) -> None:
        try:
            while self._needs_a_count:
                self._needs_a_count = False
                await _COUNTS.get(self.code)
                await asyncio.sleep(_RECOUNT_PAUSE_SECONDS)
        except DatabaseError as error:
            logger.warning("Table %s could not be counted: %s", self.code, error)
        finally:
            self._is_counting = False
