import asyncio
import json
from types import SimpleNamespace

import pytest

from games.consumers import room as room_module
from games.consumers.room import Room
from games.liveness import uptime
from games.table.view import view
from portal.realtime.hub import RESYNC, Hub
from tests.support.tables import move, playing
from tests.support.waiting import eventually

FIRST = playing()
SECOND = move(FIRST)
THIRD = move(SECOND)


class Socket:
    def __init__(self, user_id, sent):
        self.user, self.shown_seq = SimpleNamespace(pk=user_id), 0
        self.frames, self.heard, self._sent = [], [], sent

    async def send(self, text_data):
        self.frames.append(json.loads(text_data))
        self._sent.append(self.user.pk)

    async def hear(self, message):
        self.heard.append(message)

    @property
    def seqs(self):
        return [frame["seq"] for frame in self.frames]


class Scene:
    """A room with spectators, who came first, and two players. `stored` is the database."""

    def __init__(self):
        self.stored, self.hub, self.sent = FIRST, Hub(), []

    async def fill(self, spectators=0):
        self.watching = [Socket(None, self.sent) for _ in range(spectators)]
        self.seated = [Socket(user_id, self.sent) for user_id in (1, 2)]
        for socket in self.watching + self.seated:
            self.room = await Room.enter("code", socket)


@pytest.fixture
def scene(monkeypatch):
    scene = Scene()

    store = SimpleNamespace(
        load_all=lambda codes: dict.fromkeys(codes, scene.stored),
        cached=lambda code, at_least: None,
    )
    for name, stand_in in {"store": store, "hub": scene.hub}.items():
        monkeypatch.setattr(room_module, name, stand_in)
    monkeypatch.setattr(Room, "_open", {})
    monkeypatch.setattr(uptime, "estimate", lambda: 0)
    return scene


def test_players_are_told_before_any_spectator_and_each_gets_exactly_their_own_view(scene):
    async def play():
        await scene.fill(spectators=12)
        await scene.room.show(SECOND)
        assert scene.sent == [1, 2]
        await eventually(lambda: len(scene.sent) == 14)

    asyncio.run(play())
    for socket in scene.watching + scene.seated:
        expected = view(SECOND, person_id=socket.user.pk, now=0)
        assert socket.frames == [json.loads(json.dumps(expected))]


def test_an_old_state_is_never_sent_and_spectators_skip_one_that_was_overtaken(scene):
    async def play():
        await scene.fill(spectators=3)
        for state in (SECOND, THIRD, SECOND, THIRD):
            await scene.room.show(state)
        await eventually(lambda: all(socket.frames for socket in scene.watching))

    asyncio.run(play())
    assert [socket.seqs for socket in scene.seated] == [[SECOND.seq, THIRD.seq]] * 2
    assert [socket.seqs for socket in scene.watching] == [[THIRD.seq]] * 3


@pytest.mark.parametrize("message", [{"type": "table_changed", "seq": THIRD.seq}, RESYNC])
def test_it_reads_the_table_again_on_hearing_of_a_later_entry_or_of_lost_messages(scene, message):
    async def play():
        await scene.fill()
        # Its reading on opening must be over, or that would find the entry.
        await eventually(lambda: len(asyncio.all_tasks()) == 1)
        scene.stored = THIRD
        scene.hub.send("table.code", message)
        await eventually(lambda: scene.seated[1].frames)

    asyncio.run(play())
    assert scene.seated[0].seqs == [THIRD.seq]


def test_other_messages_are_passed_on_and_the_last_to_leave_closes_the_room(scene):
    async def play():
        await scene.fill()
        first, last = scene.seated
        scene.room.leave(first)
        scene.hub.send("table.code", {"type": "chat_said"})
        await eventually(lambda: last.heard)
        assert first.heard == []
        scene.room.leave(last)
        assert await Room.enter("code", first) is not scene.room

    asyncio.run(play())
