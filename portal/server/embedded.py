"""A Celery worker and beat on threads, beside Daphne in the one-process server."""

import threading
from typing import Any

from celery import beat
from celery.concurrency.thread import TaskPool
from django.conf import settings

from portal.celery import app

from .beat import SleepingScheduler

_WORKER_THREADS = 4
_LONGEST_START_SECONDS = 60


class _BotsApart(TaskPool):
    """Threads of their own for the bots, as they have a worker of their own on the full stack."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._for_bots = TaskPool(*args, **kwargs)

    def on_apply(self, target: Any, args: Any = None, *more: Any, **options: Any) -> Any:
        is_for_bots = settings.CELERY_TASK_ROUTES.get(args[0]) == {"queue": "bots"}
        apply = self._for_bots.on_apply if is_for_bots else super().on_apply
        return apply(target, args, *more, **options)


def start_celery() -> None:
    """Returns once the worker takes tasks. The threads end with the process, at any point."""
    # Here pushes share the interpreter with the moves, and eight at a time hold those up.
    settings.PUSH_THREADS = 1
    ready = threading.Event()
    worker = app.WorkController(
        pool_cls=_BotsApart,
        # With a limit, bots that wait for a thread could be all that the worker has fetched.
        prefetch_multiplier=0,
        concurrency=_WORKER_THREADS,
        ready_callback=lambda consumer: ready.set(),
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    threading.Thread(target=worker.start, name="celery-worker", daemon=True).start()
    if not ready.wait(_LONGEST_START_SECONDS):
        raise TimeoutError("the Celery worker did not start; is the broker reachable?")
    scheduler = beat.Service(app, scheduler_cls=SleepingScheduler)
    threading.Thread(target=scheduler.start, name="celery-beat", daemon=True).start()
