"""The portal's own clock, which runs only while a web process can reach the database.

Every deadline at a table is a reading of this clock. An outage therefore costs players at most
`LONGEST_STEP` seconds, and no deadline has to be moved afterwards.
"""

import logging
import secrets
import threading
import time
from datetime import timedelta

from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from portal.database_threads import note_an_outage

from .models import Heartbeat

logger = logging.getLogger(__name__)

BEAT_SECONDS = 0.5
LONGEST_STEP = 1.0

_WEB = "web."
THIS_PROCESS = _WEB + secrets.token_hex(8)
_PROCESS_PATIENCE_SECONDS = 10

_PORTAL = "portal"
_SCHEDULER = "scheduler"
_SCHEDULER_PATIENCE = timedelta(seconds=15)

_last_seen: Heartbeat | None = None


def now() -> float:
    """A web process has just read the clock for its heartbeat, and need not ask again."""
    if _last_seen and timezone.now() - _last_seen.beat_at < timedelta(seconds=LONGEST_STEP):
        return _reading(_last_seen)
    return _reading(Heartbeat.objects.filter(name=_PORTAL).first())


def estimate() -> float:
    """Never makes a query, and is right only in a web process."""
    return _reading(_last_seen)


def beat() -> None:
    global _last_seen
    with transaction.atomic():
        row, _ = Heartbeat.objects.select_for_update().get_or_create(
            name=_PORTAL, defaults={"beat_at": timezone.now()}
        )
        row.uptime, row.beat_at = _reading(row), timezone.now()
        row.save()
        Heartbeat(THIS_PROCESS, beat_at=row.beat_at, uptime=row.uptime).save()
    _last_seen = row


def start_heartbeat() -> None:
    threading.Thread(target=_keep_beating, name="heartbeat", daemon=True).start()


def dead_processes() -> QuerySet[Heartbeat]:
    silent_since = now() - _PROCESS_PATIENCE_SECONDS
    return Heartbeat.objects.filter(name__startswith=_WEB, uptime__lt=silent_since)


def note_scheduler_alive() -> None:
    Heartbeat.objects.update_or_create(name=_SCHEDULER, defaults={"beat_at": timezone.now()})


def scheduler_is_alive() -> bool:
    recently = timezone.now() - _SCHEDULER_PATIENCE
    return Heartbeat.objects.filter(name=_SCHEDULER, beat_at__gt=recently).exists()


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
        time.sleep(BEAT_SECONDS)
