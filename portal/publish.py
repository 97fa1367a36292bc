"""Store, then tell: sockets and workers hear of a change only once it is committed.

A failure here is logged and never undoes or fails the change. Sockets notice a lost message by
their heartbeat, and the sweeps make good a lost task.
"""

from typing import Any

from asgiref.sync import async_to_sync
from celery import Task
from channels.layers import get_channel_layer
from django.db import transaction

PAGE_CHANGED = "page.changed"


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def publish(group: str, kind: str = PAGE_CHANGED, **fields: object) -> None:
    def send_to_group() -> None:
        layer = get_channel_layer()
        assert layer is not None
        async_to_sync(layer.group_send)(group, {"type": kind, **fields})

    transaction.on_commit(send_to_group, robust=True)


def enqueue(task: "Task[Any, None]", *args: object, delay: float = 0) -> None:
    def send_to_worker() -> None:
        if delay > 0:
            task.apply_async(args, countdown=delay)
        else:
            task.apply_async(args)

    transaction.on_commit(send_to_worker, robust=True)
