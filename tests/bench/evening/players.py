"""Seated players, who send what a table's page sends: pings, previews, moves and a little chat."""

import asyncio
import json
import random
import re
import time
from functools import partial

from .line import Line, sockets_of
from .web import Browser

_STATE = re.compile(rb'\{"type": ?"state", ?"seq": ?(\d+)')
_PING = json.dumps({"type": "ping"})
_QUIET_SECONDS = 3
_THINKING_SECONDS = (2, 8)
_MOVES_FOR_EACH_CHAT_LINE = 20
_SEND_AGAIN_SECONDS = 4


class Table:
    def __init__(self, port, sockets, code, sessions, script):
        self.code, self._script, self._chance = code, script, random.Random(code)
        # When each move was due to be sent, and when its last seat was told.
        self.moves, self.errors = [], []
        self._seen, self._heard_at = [0] * 4, [0.0] * 4
        self._all_told = asyncio.Event()
        self._browsers = [Browser(port, session) for session in sessions]
        self._seats, self._others = [], []
        for seat, browser in enumerate(self._browsers):
            own, *others = (path.replace("CODE", code) for path in sockets)
            self._seats.append(Line(browser, own, partial(self._hear, seat)))
            self._others += [Line(browser, path) for path in others]
        self._tasks = [asyncio.create_task(work) for work in (self._play(), self._keep_pinging())]

    @property
    def lines(self):
        return self._seats + self._others

    async def is_seated(self):
        for line in self.lines:
            await line.is_up.wait()

    def leave(self):
        for part in (*self.lines, *self._browsers):
            part.close()
        for task in self._tasks:
            task.cancel()

    def _hear(self, seat, text):
        self._heard_at[seat] = time.monotonic()
        if state := _STATE.match(text):
            self._seen[seat] = int(state[1])
            if len(set(self._seen)) == 1:
                self._all_told.set()
        elif text.startswith(b'{"type":"error"'):
            self.errors.append(json.loads(text)["code"])

    async def _play(self):
        await self._all_told.wait()
        # So that tables which sat down together do not move together.
        pause = self._chance.uniform(0, sum(_THINKING_SECONDS) / 2)
        for seat, move in self._script:
            drafts = _drafts(move)
            for steps, selection in drafts:
                self._send(seat, type="preview", id="p", move=steps, select=selection)
                due = time.monotonic() + pause / len(drafts)
                await asyncio.sleep(pause / len(drafts))
            await self._move(seat, move, due)
            if self._chance.randrange(_MOVES_FOR_EACH_CHAT_LINE) == 0:
                self._send(seat, type="chat", id=self._seen[seat], text="Bella giocata!")
            pause = self._chance.uniform(*_THINKING_SECONDS)

    async def _move(self, seat, move, due):
        seq, timing = max(self._seen), [due, None]
        self.moves.append(timing)
        while min(self._seen) <= seq:
            self._all_told.clear()
            self._send(seat, type="move", id=seq, seq=seq, move=move)
            try:
                async with asyncio.timeout(_SEND_AGAIN_SECONDS):
                    await self._all_told.wait()
            except TimeoutError:
                continue
        timing[1] = time.monotonic()

    def _send(self, seat, **frame):
        self._seats[seat].send(json.dumps(frame))

    async def _keep_pinging(self):
        while True:
            for seat, line in enumerate(self._seats):
                if time.monotonic() - self._heard_at[seat] >= _QUIET_SECONDS:
                    self._heard_at[seat] = time.monotonic()
                    line.send(_PING)
            # The page looks at its watch twice a second.
            await asyncio.sleep(min(self._heard_at) + _QUIET_SECONDS + 0.25 - time.monotonic())


def _drafts(move):
    """The page previews each new state, each selection of three cards, and each step laid."""
    drafts, steps = [("", "")], move.split("; ")
    for number, step in enumerate(steps[:-1]):
        if step.startswith("meld"):
            drafts.append(("; ".join(steps[:number]), re.sub(r"meld |=\w+", "", step)))
        drafts.append(("; ".join(steps[: number + 1]), ""))
    return drafts


class Hall:
    """All who are playing."""

    def __init__(self, portal):
        self._portal, self.tables, self._groups = portal, [], 0

    async def fill_to(self, players, played=0):
        self._groups += 1
        order = {"stem": f"seated{self._groups}x", "count": players // 4 - len(self.tables)}
        staged = await asyncio.to_thread(self._portal.stage, "bench.tables", **order, played=played)
        sockets = await self._sockets_of_a_tables_page(staged[0]["sessions"][0])
        at_once = asyncio.Semaphore(8)

        async def sit(table):
            async with at_once:
                self.tables.append(seated := Table(self._portal.port, sockets, **table))
                await seated.is_seated()

        await asyncio.gather(*map(sit, staged))

    async def _sockets_of_a_tables_page(self, session):
        browser = Browser(self._portal.port, session)
        await browser.open("/tables/new/")
        made = await browser.post("/tables/new/", seats=2, mode="deals", target=1, private="on")
        page = await browser.open(address := made.header(b"location"))
        await browser.post(address + "leave/")
        browser.close()
        return [path.replace(address.split("/")[2], "CODE") for path in sockets_of(page)]

    def waits(self, since):
        """Seconds for each move since then. One that has no answer counts, however old it is."""
        now = time.monotonic()
        moves = (timing for table in self.tables for timing in table.moves)
        return [(told or now) - due for due, told in moves if due >= since or not told]

    def leave(self):
        for table in self.tables:
            table.leave()
