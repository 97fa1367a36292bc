"""Celery's work. The sweep may run twice, late or never: the logs keep all that it needs."""

from celery import shared_task
from django.core.cache import caches

from . import backlog

# A tenth of the time between sweeps. Under `serve` it shares the interpreter with the moves.
_COUNTING_SECONDS = 0.2
_SECONDS_BETWEEN_LONG_LOOKS = 600
_NONE_OVERLOOKED = "stats.none_overlooked"


@shared_task
def sweep() -> None:
    backlog.look_through_the_latest()
    is_idle = backlog.count_for(_COUNTING_SECONDS)
    if is_idle and _NONE_OVERLOOKED not in caches["local"] and not backlog.look_through_all():
        caches["local"].set(_NONE_OVERLOOKED, True, _SECONDS_BETWEEN_LONG_LOOKS)
