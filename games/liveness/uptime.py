"""The portal's own clock, which stops while the portal is down or nobody can reach it.

Every deadline at a table is a reading of this clock, so none has to be moved after an outage. The
clock runs on for `LONGEST_STEP` seconds after a web process last moved it.
"""

from datetime import timedelta

from django.utils import timezone

from games.models import Heartbeat

LONGEST_STEP = 1.0
ROW = "portal"

_last_seen: Heartbeat | None = None


def now() -> float:
    """A web process has just read the clock for its heartbeat, and need not ask again."""
    if _last_seen and timezone.now() - _last_seen.beat_at < timedelta(seconds=LONGEST_STEP):
        return _reading(_last_seen)
    return _reading(Heartbeat.objects.filter(name=ROW).first())


def estimate() -> float:
    """Never makes a query, and is right only in a web process."""
    return _reading(_last_seen)


def start() -> Heartbeat:
    return Heartbeat.objects.get_or_create(name=ROW, defaults={"beat_at": timezone.now()})[0]


def advance(clock: Heartbeat) -> Heartbeat:
    """Unless another process has just done so, which is as good."""
    ahead = Heartbeat(ROW, uptime=_reading(clock), beat_at=timezone.now())
    as_read = Heartbeat.objects.filter(name=ROW, uptime=clock.uptime, beat_at=clock.beat_at)
    as_read.update(uptime=ahead.uptime, beat_at=ahead.beat_at)
    return ahead


def remember(clock: Heartbeat) -> None:
    global _last_seen
    _last_seen = clock


def _reading(row: Heartbeat | None) -> float:
    if row is None:
        return 0
    gap = (timezone.now() - row.beat_at).total_seconds()
    return row.uptime + min(max(gap, 0), LONGEST_STEP)
