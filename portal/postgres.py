"""Connections that give up on a PostgreSQL which has stopped answering.

libpq limits only the wait to connect, `statement_timeout` needs a server that runs, and TCP sees
nothing wrong with one that is paused.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NoReturn, Self, TypeVar

import psycopg
from psycopg.abc import PQGen

T = TypeVar("T")

CONNECT_SECONDS = 2
LONGEST_QUERY_SECONDS = 30
_SILENCE_SECONDS = 3
_longest_query: ContextVar[float] = ContextVar("longest_query", default=LONGEST_QUERY_SECONDS)


@contextmanager
def queries_may_take(seconds: float) -> Iterator[None]:
    """A migration may need hours. A server that falls silent is given up on all the same."""
    before = _longest_query.set(seconds)
    try:
        yield
    finally:
        _longest_query.reset(before)


class WatchfulConnection(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        connection = super().connect(*args, **kwargs)
        # Or a process of ours that hangs would keep its locks from the others for good.
        connection.execute("SET idle_in_transaction_session_timeout = '60s'")
        return connection

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        return super().wait(self._watched(gen), *args, **kwargs)

    def _watched(self, steps: PQGen[T]) -> PQGen[T]:
        """psycopg resumes a query's steps ten times a second, also when nothing is ready."""
        began = checked_at = time.monotonic()
        try:
            awaited = next(steps)
            while True:
                is_ready = yield awaited
                if not is_ready and time.monotonic() - checked_at > _SILENCE_SECONDS:
                    self._check_it_is_worth_waiting(time.monotonic() - began)
                    checked_at = time.monotonic()
                awaited = steps.send(is_ready)
        except StopIteration as end:
            result: T = end.value
            return result

    def _check_it_is_worth_waiting(self, waited: float) -> None:
        """A server that is only busy, or waiting for a lock, still answers a newcomer."""
        if waited > _longest_query.get():
            self._give_up(f"a query had no answer in {waited:.0f} seconds")
        try:
            psycopg.connect(
                self.info.dsn, password=self.info.password, connect_timeout=CONNECT_SECONDS
            ).close()
        except psycopg.errors.ConnectionTimeout:
            self._give_up("the server has stopped answering")
        except psycopg.OperationalError:
            # A refusal, as of one connection too many, is an answer.
            pass

    def _give_up(self, why: str) -> NoReturn:
        self.pgconn.finish()
        raise psycopg.OperationalError(why)
