"""Beat's schedulers: one for the one-process server, and one for the full stack."""

import logging
import time
from typing import Any

from celery import beat
from django.db import connections
from kombu import Queue

from games.liveness import workers

logger = logging.getLogger(__name__)

_WORKER_OF_QUEUE = {"celery": workers.SCHEDULER, "bots": workers.BOTS}
_CHECK_EVERY_SECONDS = 5


class SleepingScheduler(beat.Scheduler):
    def adjust(self, n: Any, drift: float = 0) -> Any:
        """Celery's own wakes 10 ms before each task, and spins until it is due."""
        return n


class Scheduler(SleepingScheduler):
    """Also keeps a dead worker's queue from filling Redis."""

    _checked_at = 0.0

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() - self._checked_at > _CHECK_EVERY_SECONDS:
            try:
                self._empty_unattended_queues()
            except Exception as error:
                logger.warning("Could not look after the queues: %r", error)
            finally:
                connections.close_all()
                self._checked_at = time.monotonic()
        return super().tick(*args, **kwargs)

    def _empty_unattended_queues(self) -> None:
        """Nothing is lost: once the worker is back, a sweep asks again for whatever is due."""
        for queue, worker in _WORKER_OF_QUEUE.items():
            if not workers.is_alive(worker):
                with self.app.connection_for_write() as broker:
                    Queue(queue, channel=broker.default_channel).purge()
