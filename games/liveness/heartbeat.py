"""Each web process says twice a second that it is alive, and moves the portal's clock on."""

import logging
import math
import secrets
import threading
import time
from contextlib import nullcontext
from datetime import timedelta

from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Heartbeat
from portal.realtime.lanes import note_an_outage

from . import cut_off, returning, uptime

logger = logging.getLogger(__name__)

BEAT_SECONDS = 0.5

_WEB = "web."
THIS_PROCESS = _WEB + secrets.token_hex(8)
_PROCESS_PATIENCE_SECONDS = 10
_BEAT_PATIENCE_SECONDS = 5
_SILENCE = timedelta(seconds=2)

_stored_at = -math.inf


def beat() -> None:
    global _stored_at
    # One commit is cheaper on SQLite. Elsewhere, a process that hung here would hold the lock.
    with transaction.atomic() if connection.vendor == "sqlite" else nullcontext():
        rows, moment = Heartbeat.objects.in_bulk(), timezone.now()
        clock = rows.get(uptime.ROW) or uptime.start()
        notes = {name: row.beat_at for name, row in rows.items()}
        news = cut_off.news(notes, moment) | {THIS_PROCESS: moment}
        if returning.is_there_news(_silent_processes(notes), moment):
            news |= cut_off.for_a_few_seconds(moment)
        if not cut_off.stops_the_clocks(notes | news, moment):
            clock = uptime.advance(clock)
        Heartbeat.objects.bulk_create(
            [Heartbeat(name, at, clock.uptime) for name, at in sorted(news.items())],
            update_conflicts=True,
            unique_fields=["name"],
            update_fields=["beat_at", "uptime"],
        )
        if outdated := cut_off.outdated(notes | news):
            Heartbeat.objects.filter(name__in=outdated).delete()
    uptime.remember(clock)
    _stored_at = time.monotonic()


def is_beating() -> bool:
    """Whether this web process can write to the database. It makes no query."""
    return time.monotonic() - _stored_at < _BEAT_PATIENCE_SECONDS


def start() -> None:
    threading.Thread(target=_keep_beating, name="heartbeat", daemon=True).start()


def dead_processes() -> QuerySet[Heartbeat]:
    silent_since = uptime.now() - _PROCESS_PATIENCE_SECONDS
    return Heartbeat.objects.filter(name__startswith=_WEB, uptime__lt=silent_since)


def _silent_processes(notes: cut_off.Notes) -> list[str]:
    since = timezone.now() - _SILENCE
    others = (name for name in notes if name.startswith(_WEB) and name != THIS_PROCESS)
    return [name for name in others if notes[name] < since]


def _keep_beating() -> None:
    while True:
        try:
            beat()
        except DatabaseError as error:
            logger.warning("The clocks are stopped: cannot reach the database: %s", error)
            connection.close()
            note_an_outage()
            # The pool's idle connections died too, and a request would wait on each in turn.
            if pool := getattr(connection, "pool", None):
                pool.check()
        except Exception:
            logger.exception("The clocks are stopped: the heartbeat failed")
        time.sleep(BEAT_SECONDS)
