"""Whether people are still finding their way back to their tables, after a web process has ended.

Its presence rows say who they are. The clocks wait for them, though not for one who never comes.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Count, Exists, OuterRef

from games.models import Presence

_LONGEST = timedelta(minutes=1)
# Or a process whose heartbeat keeps lapsing would stop the clocks each time.
_REMEMBERED = timedelta(minutes=2)

# For each silent process: when it was noticed, and the fewest of its people that have been missing.
_watched: dict[str, tuple[datetime, int]] = {}


def is_there_news(silent: Collection[str], now: datetime) -> bool:
    """True when a process is first found to have cut people off, and whenever more are back."""
    global _watched
    _watched = {name: seen for name, seen in _watched.items() if now - seen[0] < _REMEMBERED}
    if not silent:
        return False
    elsewhere = Presence.objects.filter(table=OuterRef("table"), user=OuterRef("user"))
    is_back = Exists(elsewhere.exclude(process__in=silent))
    cut_off = Presence.objects.filter(process__in=silent, user__isnull=False).values("process")
    has_news = False
    for row in cut_off.annotate(missing=Count("pk", filter=~is_back)):
        since, fewest = _watched.get(row["process"], (now, None))
        if fewest is None or (row["missing"] < fewest and now - since < _LONGEST):
            _watched[row["process"]], has_news = (since, row["missing"]), True
    return has_news
