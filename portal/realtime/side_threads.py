"""Calls to another server, made on threads of their own so that the caller never waits."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec

from django.db import connection, connections

logger = logging.getLogger(__name__)

P = ParamSpec("P")

_LONGEST_WAIT_SECONDS = 5


def give_back_the_connection() -> None:
    """To the database's pool, for as long as the other server takes."""
    if not connection.in_atomic_block:
        connection.close()


class SideThreads:
    """Only for work that a sweep asks for again: what finds no free thread in time is dropped."""

    def __init__(self, name: str, *, threads: int) -> None:
        self._name = name
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)

    def run(self, call: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
        too_late = time.monotonic() + _LONGEST_WAIT_SECONDS

        def run_unless_too_late() -> None:
            if time.monotonic() > too_late:
                return
            try:
                call(*args, **kwargs)
            except Exception:
                logger.exception("A call to the %s failed: %s", self._name, args)
            finally:
                connections.close_all()

        self._threads.submit(run_unless_too_late)
