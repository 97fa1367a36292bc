"""The threads of a web process. Each kind of work has its own, so none waits behind another kind.

A thread holds one database connection at most, and the pool has one for every thread.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import OperationalError, connection
from django.utils import translation

from . import metrics
from .spawning import spawn

P = ParamSpec("P")
T = TypeVar("T")

LONGEST_WAIT_SECONDS = 40
RETRY_AFTER_SECONDS = 3

_LONGEST_WAIT_IN_AN_OUTAGE_SECONDS = 3
# A job that takes longer is probably waiting for something, and need not keep the next one out.
_TURN_SECONDS = 0.25

_this_thread = threading.local()
_outages = 0


class Busy(OperationalError):
    """A queue is full. Like any passing trouble with the database, it calls for another try."""


def note_an_outage() -> None:
    """Every thread's connection has died. Each would otherwise find out by failing a socket."""
    global _outages
    _outages += 1


class Lane:
    def __init__(self, name: str, *, threads: int) -> None:
        self.name, self.threads, self.jobs = name, threads, 0
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        metrics.JOBS.labels(name).set_function(lambda: self.jobs)

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call code that uses the database. Each thread keeps its connection until it fails."""
        language = translation.get_language() or settings.LANGUAGE_CODE
        asked_at, outages_then = time.monotonic(), _outages

        def job() -> T:
            waited = time.monotonic() - asked_at
            # Or each job in the queue would wait out its own time limit, one after another.
            if _outages != outages_then and waited > _LONGEST_WAIT_IN_AN_OUTAGE_SECONDS:
                raise OperationalError("the database is down")
            if getattr(_this_thread, "outages", 0) != _outages:
                _this_thread.outages = _outages
                connection.close()
            translation.activate(language)
            try:
                return function(*args, **kwargs)
            except DatabaseError:
                connection.close()
                raise

        self.jobs += 1
        try:
            return await self._in_turn(job)
        finally:
            self.jobs -= 1

    def patience(self) -> int:
        """How many times longer than usual it is worth gathering questions for one query."""
        return 1

    async def _in_turn(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._executor, job)


class CrowdLane(Lane):
    """Threads share one interpreter with the tables, so a crowd's jobs run few at a time.

    It is the event loop that starts each, after it has dealt with every frame that was waiting.
    The more the tables ask of it, the slower the crowd goes.
    """

    def __init__(self, name: str, *, threads: int, at_once: int, room: int) -> None:
        super().__init__(name, threads=threads)
        self._room = room
        self._free_threads, self._turns = asyncio.Semaphore(threads), asyncio.Semaphore(at_once)

    def second_queue(self, name: str, *, threads: int) -> "CrowdLane":
        """It takes turns with this one, so neither fills the other and no more run at once."""
        lane = CrowdLane(name, threads=threads, at_once=1, room=self._room)
        lane._turns = self._turns
        return lane

    def patience(self) -> int:
        """While pages queue the process is short of time, and fuller batches save it some."""
        return min(1 + (PAGES.jobs + TABLE_PAGES.jobs) // 4, 10)

    async def _in_turn(self, job: Callable[[], T]) -> T:
        await self._wait_for_a_thread()
        try:
            await self._turns.acquire()
        except asyncio.CancelledError:
            self._free_threads.release()
            raise
        running = asyncio.get_running_loop().run_in_executor(self._executor, job)
        # A thread cannot be stopped, so a job keeps its place even if its asker goes.
        spawn(self._keep_the_place_of(running))
        return await asyncio.shield(running)

    async def _keep_the_place_of(self, running: asyncio.Future[T]) -> None:
        await asyncio.wait([running], timeout=_TURN_SECONDS)
        self._turns.release()
        if not running.done():
            await asyncio.wait([running])
        self._free_threads.release()

    async def _wait_for_a_thread(self) -> None:
        if self.jobs <= self._room:
            with suppress(TimeoutError):
                async with asyncio.timeout(LONGEST_WAIT_SECONDS):
                    await self._free_threads.acquire()
                return
        metrics.TURNED_AWAY.labels(self.name).inc()
        raise Busy(f"too many are waiting for the threads of {self.name}")


MOVES = Lane("moves", threads=3)
# All else that sockets want: handshakes, cuts, chat and live fragments.
SOCKETS = CrowdLane("sockets", threads=3, at_once=1, room=2000)
# Hints, and the coach's verdicts. It reads nothing, so it needs no connection.
THINKING = CrowdLane("thinking", threads=1, at_once=1, room=200)
PAGES = CrowdLane("pages", threads=3, at_once=1, room=1000)
# Whoever asks for one may be on the clock, and must not wait behind a crowd that is only looking.
TABLE_PAGES = PAGES.second_queue("table_pages", threads=2)
SIGN_INS = CrowdLane("sign_ins", threads=2, at_once=1, room=100)
# The other forms about an account, which may wait for the mail server or for Google.
ACCOUNTS = CrowdLane("accounts", threads=3, at_once=1, room=100)
HEALTH = CrowdLane("health", threads=1, at_once=1, room=50)
