"""Reaching the database from the event loop."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import Error as DatabaseError
from django.db import OperationalError, connection
from django.utils import translation

P = ParamSpec("P")
T = TypeVar("T")


# Channels' default is a single thread, on which one slow query holds up every table.
_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="database")
_mine = threading.local()
_outages = 0
_LONGEST_QUEUE_SECONDS = 3


def note_an_outage() -> None:
    """Every thread's connection has died. Each would otherwise find out by failing a socket."""
    global _outages
    _outages += 1


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call code that uses the database. Each thread keeps its connection until it fails."""

    language = translation.get_language()
    asked_at, outages_then = time.monotonic(), _outages

    def call() -> T:
        # Or each call in the queue would wait out its own time limit, one after another.
        if _outages != outages_then and time.monotonic() - asked_at > _LONGEST_QUEUE_SECONDS:
            raise OperationalError("the database is down")
        if getattr(_mine, "outages", 0) != _outages:
            _mine.outages = _outages
            connection.close()
        try:
            with translation.override(language):
                return function(*args, **kwargs)
        except DatabaseError:
            connection.close()
            raise

    return await asyncio.get_running_loop().run_in_executor(_threads, call)
