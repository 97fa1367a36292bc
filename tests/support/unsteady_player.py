"""A tournament player on a bad line, who does only what docs/protocol.md asks of a client."""

import asyncio
import json
import re
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from .frames import good_move, is_my_turn

_BROKEN = (OSError, TimeoutError, WebSocketException)
_DROPPED = _DUPLICATED = 0.04


class UnsteadyPlayer:
    def __init__(self, url, session, rng, think_seconds):
        self.url, self.session, self.rng = url.replace("http", "ws"), session, rng
        self.think_seconds, self.cut = think_seconds, str(rng.random())
        # The last state of each table, and each (table, id, seq) that the server acknowledged.
        self.states, self.acks, self.pending = {}, set(), None

    def connect(self, path):
        headers = {"Cookie": f"sessionid={self.session}"}
        return connect(self.url + path, additional_headers=headers, proxy=None, close_timeout=1)

    async def play_event(self, event):
        while code := await self._persist(self._next_table, event):
            await self._persist(self._play, code)

    async def _persist(self, step, argument):
        while True:
            with suppress(*_BROKEN):
                return await step(argument)
            await asyncio.sleep(self.rng.uniform(0.2, 1))

    async def _next_table(self, event):
        async with self.connect(f"/ws/tournaments/{event}/") as page:
            while "The tournament is over" not in (html := await asyncio.wait_for(page.recv(), 15)):
                link = re.search(r'href="/tables/(\w+)/" data-follow', html)
                if link and link[1] not in self.states:
                    self.pending = None
                    return link[1]
        return None

    async def _play(self, code):
        async with self.connect(f"/ws/tables/{code}/") as socket:
            silences = 0
            while (state := self.states.get(code, {})).get("status") != "finished":
                try:
                    frame = json.loads(await asyncio.wait_for(socket.recv(), 1))
                except TimeoutError:
                    if (silences := silences + 1) > 8:
                        raise
                    await self._send(socket, {"type": "ping"})
                    await self._act(socket, state, again=True)
                    continue
                silences = 0
                if self.rng.random() > _DROPPED or not state:
                    self._take_in(code, frame)
                    await self._act(socket, self.states.get(code, {}))
                if frame["type"] == "pong" and frame["seq"] > state.get("seq", 0):
                    raise TimeoutError("an update was lost")

    def _take_in(self, code, frame):
        if frame["type"] == "state" and frame["seq"] >= self.states.get(code, frame)["seq"]:
            self.states[code] = frame
        elif frame["type"] == "ack":
            self.acks.add((code, frame["id"], frame["seq"]))
        elif frame["type"] == "error":
            assert frame["code"] in ("unavailable", "rate_limited"), frame

    async def _act(self, socket, state, again=False):
        if not state:
            return
        if state["status"] == "waiting" and not state["cut_hash"]:
            frame = {"type": "ready", "cut": self.cut}
        elif is_my_turn(state):
            frame = {
                "type": "move",
                "id": f"m{state['seq']}",
                "seq": state["seq"],
                "move": good_move(state),
            }
        else:
            return
        if frame != self.pending:
            await asyncio.sleep(self.think_seconds)
        elif not again:
            return
        self.pending = frame
        await self._send(socket, frame)

    async def _send(self, socket, frame):
        luck = self.rng.random()
        for _ in range(0 if luck < _DROPPED else 2 if luck > 1 - _DUPLICATED else 1):
            await socket.send(json.dumps(frame))
