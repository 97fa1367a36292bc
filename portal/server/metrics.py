"""Prometheus metrics, on a port and a thread of their own: out of the public's reach, and still
there when every queue is full."""

import logging
from collections.abc import Iterator
from typing import Any

from django.db import connections
from django.db.models import Min
from django.utils import timezone
from kombu import Queue
from prometheus_client import REGISTRY, start_http_server
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from games.liveness import uptime, workers
from games.models import Heartbeat, Table
from portal.celery import app

logger = logging.getLogger(__name__)


class _Workers(Collector):
    """How far behind the workers are. It is the same on every web process."""

    def describe(self) -> list[GaugeMetricFamily]:
        """Or registering would collect, before the database is known to be there."""
        return []

    def collect(self) -> Iterator[GaugeMetricFamily]:
        for read in (_sweeps, _task_queues):
            try:
                yield from list(read())
            except Exception as error:
                logger.warning("Could not read some metrics: %r", error)
            finally:
                connections.close_all()


def _sweeps() -> Iterator[GaugeMetricFamily]:
    if swept := Heartbeat.objects.filter(name=workers.SCHEDULER).first():
        age = (timezone.now() - swept.beat_at).total_seconds()
        yield GaugeMetricFamily("scala40_sweep_lag_seconds", "Since the last sweep", age)
    soonest = Table.objects.aggregate(at=Min("due_at"))["at"]
    overdue = 0 if soonest is None else max(0, uptime.now() - soonest)
    yield GaugeMetricFamily("scala40_overdue_seconds", "The oldest unmet deadline", overdue)


def _task_queues() -> Iterator[GaugeMetricFamily]:
    waiting = GaugeMetricFamily("scala40_tasks_waiting", "Celery's queues", labels=["queue"])
    with app.connection_for_read() as broker:
        for name in app.conf.task_queues:
            declared: Any = Queue(name, channel=broker.default_channel).queue_declare()
            waiting.add_metric([name], declared.message_count)
    yield waiting


def serve(host: str, port: int) -> None:
    REGISTRY.register(_Workers())
    start_http_server(port, host)
