"""Signed-in players at real sockets, making moves that were worked out beforehand."""

import asyncio
import json
import random
import re
import sys
import time

from websockets.asyncio.client import connect

_STATE = re.compile(r'\{"type": ?"state", ?"seq": ?(\d+)')
_PING = json.dumps({"type": "ping"})
# A browser pings after three quiet seconds.
_QUIET_SECONDS = 3


def open_socket(port, code, session=None):
    headers = {"Cookie": f"sessionid={session}"} if session else {}
    address = f"ws://127.0.0.1:{port}/ws/tables/{code}/"
    return connect(
        address,
        additional_headers=headers,
        proxy=None,
        ping_interval=None,
        compression=None,
        open_timeout=60,
    )


class Table:
    def __init__(self, code, sessions, script):
        self.code, self.sessions, self.script = code, sessions, iter(script)
        self.seen, self.tasks, self.moved_at = [0] * 4, [], time.monotonic()
        self.all_told, self.is_busy = asyncio.Event(), False

    async def sit(self, port):
        self.sockets = [await open_socket(port, self.code, key) for key in self.sessions]
        self.tasks = [asyncio.create_task(self._listen(seat)) for seat in range(4)]
        await self.all_told.wait()

    async def _listen(self, seat):
        async for text in self.sockets[seat]:
            assert '"error"' not in text[:20], text
            if state := _STATE.match(text):
                self.seen[seat] = int(state[1])
                if len(set(self.seen)) == 1:
                    self.all_told.set()

    async def move(self):
        """Seconds from sending the next move until the last seat has been told."""
        seat, text = next(self.script)
        seq, self.is_busy = self.seen[seat], True
        self.all_told.clear()
        began = self.moved_at = time.monotonic()
        await self.sockets[seat].send(
            json.dumps({"type": "move", "id": seq, "seq": seq, "move": text})
        )
        await asyncio.wait_for(self.all_told.wait(), 30)
        self.is_busy = False
        return time.monotonic() - began

    def ping_like_a_browser(self):
        async def keep_pinging():
            await asyncio.sleep(random.Random(self.code).uniform(0, _QUIET_SECONDS))
            while True:
                if time.monotonic() - self.moved_at >= _QUIET_SECONDS:
                    for socket in self.sockets:
                        await socket.send(_PING)
                await asyncio.sleep(_QUIET_SECONDS)

        self.tasks.append(asyncio.create_task(keep_pinging()))

    async def leave(self):
        for task in self.tasks:
            task.cancel()
        for socket in self.sockets:
            await socket.close()


async def seat_all(port, staged):
    tables, at_once = [Table(**table) for table in staged], asyncio.Semaphore(8)

    async def sit(table):
        async with at_once:
            await table.sit(port)

    await asyncio.gather(*map(sit, tables))
    return tables


async def flat_out(tables, seconds):
    """Moves a second, with every table moving as soon as it may."""

    async def play(table):
        moves = 0
        while time.monotonic() < ends:
            await table.move()
            moves += 1
        return moves

    began = time.monotonic()
    ends = began + seconds
    return sum(await asyncio.gather(*map(play, tables))) / (time.monotonic() - began)


async def paced(tables, rate, seconds):
    """Latencies with moves sent on schedule, whether or not earlier ones have been answered."""
    began, moves = time.monotonic(), []

    async def move(table, due):
        while table.is_busy:
            await asyncio.sleep(0.001)
        await table.move()
        return time.monotonic() - due

    for number in range(int(rate * seconds)):
        await asyncio.sleep(began + number / rate - time.monotonic())
        moves.append(asyncio.create_task(move(tables[number % len(tables)], time.monotonic())))
    return await asyncio.gather(*moves)


async def watch(port, code, count):
    """For a process of its own, so that reading for a crowd does not delay the players."""

    async def drain(socket):
        async for _ in socket:
            pass

    readers = [asyncio.create_task(drain(await open_socket(port, code))) for _ in range(count)]
    print("watching", flush=True)
    await asyncio.gather(*readers)


if __name__ == "__main__":
    asyncio.run(watch(int(sys.argv[1]), sys.argv[2], int(sys.argv[3])))
