"""Store, then tell: sockets and workers hear of a change only once it is committed.

A failure here is logged and never undoes or fails the change. Sockets notice a lost message by
their heartbeat, and the sweeps make good a lost task.
"""

import logging
from hashlib import sha256
from typing import Any

from celery import Task
from django.conf import settings
from django.db import transaction
from kombu.exceptions import OperationalError
from redis import RedisError

from .hub import hub
from .side_threads import SideThreads

logger = logging.getLogger(__name__)

PAGE_CHANGED = "page_changed"

_to_the_broker = SideThreads("broker", threads=4)


def user_group(user_id: int) -> str:
    """Every socket of a signed-in person is in it."""
    return f"user.{user_id}"


def session_mark(session_key: str) -> str:
    return sha256(session_key.encode()).hexdigest()


def publish(group: str, kind: str = PAGE_CHANGED, **fields: object) -> None:
    transaction.on_commit(lambda: hub.send(group, {"type": kind, **fields}), robust=True)


def close_sockets(user_id: int, *, session_key: str | None = None) -> None:
    publish(user_group(user_id), "signed_out", session=session_key and session_mark(session_key))


def check_access_again(user_id: int) -> None:
    """A socket is let in once, when it opens."""
    publish(user_group(user_id), "access_changed")


def enqueue(task: "Task[Any, None]", *args: object, delay: float = 0) -> None:
    def send_to_worker() -> None:
        options: dict[str, Any] = {"countdown": delay} if delay > 0 else {}
        try:
            task.apply_async(args, **options)
        except (OperationalError, RedisError) as error:
            logger.warning("Could not queue %s%s: %s", task.name, args, error)

    if settings.REDIS_URL:
        transaction.on_commit(lambda: _to_the_broker.run(send_to_worker), robust=True)
    else:
        transaction.on_commit(send_to_worker, robust=True)
