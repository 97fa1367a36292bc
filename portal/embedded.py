"""A Celery worker and beat on threads, beside Daphne in the one-process server."""

import threading

from celery import beat

from portal.celery import app

_WORKER_THREADS = 4
_LONGEST_START_SECONDS = 60


def start_celery() -> None:
    """Returns once the worker takes tasks. The threads end with the process, at any point."""
    ready = threading.Event()
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=_WORKER_THREADS,
        ready_callback=lambda consumer: ready.set(),
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    threading.Thread(target=worker.start, name="celery-worker", daemon=True).start()
    if not ready.wait(_LONGEST_START_SECONDS):
        raise TimeoutError("the Celery worker did not start; is the broker reachable?")
    scheduler = beat.Service(app, scheduler_cls=beat.Scheduler)
    threading.Thread(target=scheduler.start, name="celery-beat", daemon=True).start()
