"""Adding up the stored counts, for one person or for everyone."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date

from django.core.cache import caches
from django.db.models import Count, QuerySet, Sum

from portal.accounts.models import User

from .models import COUNTS, SeatCount

_MANY_ROWS = 5000
_KEPT_SECONDS = 600

# By the names in `COUNTS`, and "matches".
Sums = Counter[str]


@dataclass
class Totals:
    overall: Sums = field(default_factory=Counter)
    by_month: defaultdict[date, Sums] = field(default_factory=lambda: defaultdict(Counter))
    by_size: defaultdict[int, Sums] = field(default_factory=lambda: defaultdict(Counter))
    by_opponents: defaultdict[str, Sums] = field(default_factory=lambda: defaultdict(Counter))


def of_player(player: User) -> Totals:
    return _kept_if_large(f"stats.player.{player.pk}", SeatCount.objects.filter(user=player))


def of_everyone() -> Totals:
    """People only, since a bot's seat has no row."""
    return _kept_if_large("stats.everyone", SeatCount.objects.all())


def _kept_if_large(key: str, rows: QuerySet[SeatCount]) -> Totals:
    """A small sum is quick and every match shows in it. A large one is slow and hardly moves."""
    totals: Totals | None = caches["local"].get(key)
    if totals is None:
        totals = _add_up(rows)
        if totals.overall["matches"] >= _MANY_ROWS:
            caches["local"].set(key, totals, _KEPT_SECONDS)
    return totals


def _add_up(rows: QuerySet[SeatCount]) -> Totals:
    columns = {f"all_{name}": Sum(name) for name in COUNTS}
    groups = rows.values_list("month", "size", "opponents").annotate(matches=Count("pk"), **columns)
    totals = Totals()
    for month, size, opponents, *numbers in groups:
        sums = dict(zip(("matches", *COUNTS), numbers, strict=True))
        totals.overall.update(sums)
        totals.by_month[month].update(sums)
        totals.by_size[size].update(sums)
        totals.by_opponents[opponents].update(sums)
    return totals
