"""The portal's own clock, which stops while the portal is down or nobody can reach it.

Every deadline at a table is a reading of this clock. An outage therefore costs players at most
`LONGEST_STEP` seconds, and no deadline has to be moved afterwards.
"""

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
from portal.realtime.database_threads import note_an_outage

from . import cut_off, workers

logger = logging.getLogger(__name__)

BEAT_SECONDS = 0.5
LONGEST_STEP = 1.0

_WEB = "web."
THIS_PROCESS = _WEB + secrets.token_hex(8)
_PROCESS_PATIENCE_SECONDS = 10
_BEAT_PATIENCE_SECONDS = 5

_PORTAL = "portal"

_last_seen: Heartbeat | None = None
_stored_at = -math.inf


def now() -> float:
    """A web process has just read the clock for its heartbeat, and need not ask again."""
    if _last_seen and timezone.now() - _last_seen.beat_at < timedelta(seconds=LONGEST_STEP):
        return _reading(_last_seen)
    return _reading(Heartbeat.objects.filter(name=_PORTAL).first())


def estimate() -> float:
    """Never makes a query, and is right only in a web process."""
    return _reading(_last_seen)


def beat() -> None:
    global _last_seen, _stored_at
    # One commit is cheaper on SQLite. Elsewhere, a process that hung here would hold the lock.
    with transaction.atomic() if connection.vendor == "sqlite" else nullcontext():
        rows, moment = Heartbeat.objects.in_bulk(), timezone.now()
        clock = rows.get(_PORTAL) or _start_the_clock()
        notes = {name: row.beat_at for name, row in rows.items()}
        news = cut_off.news(notes, moment) | {THIS_PROCESS: moment}
        if not cut_off.stops_the_clocks(notes | news, moment):
            clock = _advance(clock)
        Heartbeat.objects.bulk_create(
            [Heartbeat(name, at, clock.uptime) for name, at in sorted(news.items())],
            update_conflicts=True,
            unique_fields=["name"],
            update_fields=["beat_at", "uptime"],
        )
        if outdated := cut_off.outdated(notes | news):
            Heartbeat.objects.filter(name__in=outdated).delete()
    _last_seen, _stored_at = clock, time.monotonic()


def is_beating() -> bool:
    """Whether this web process can write to the database. It makes no query."""
    return time.monotonic() - _stored_at < _BEAT_PATIENCE_SECONDS


def start_heartbeat() -> None:
    threading.Thread(target=_keep_beating, name="heartbeat", daemon=True).start()


def dead_processes() -> QuerySet[Heartbeat]:
    silent_since = now() - _PROCESS_PATIENCE_SECONDS
    return Heartbeat.objects.filter(name__startswith=_WEB, uptime__lt=silent_since)


def note_scheduler_alive() -> None:
    workers.note(workers.SCHEDULER)


def scheduler_is_alive() -> bool:
    return workers.is_alive(workers.SCHEDULER)


def _start_the_clock() -> Heartbeat:
    return Heartbeat.objects.get_or_create(name=_PORTAL, defaults={"beat_at": timezone.now()})[0]


def _advance(clock: Heartbeat) -> Heartbeat:
    """Unless another process has just done so, which is as good."""
    ahead = Heartbeat(_PORTAL, uptime=_reading(clock), beat_at=timezone.now())
    as_read = Heartbeat.objects.filter(name=_PORTAL, uptime=clock.uptime, beat_at=clock.beat_at)
    as_read.update(uptime=ahead.uptime, beat_at=ahead.beat_at)
    return ahead


def _reading(row: Heartbeat | None) -> float:
    if row is None:
        return 0
    gap = (timezone.now() - row.beat_at).total_seconds()
    return row.uptime + min(max(gap, 0), LONGEST_STEP)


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
