"""Lists of tournaments, and the season's standings."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models import LogEntry, Table
from games.table.state import Kind
from portal.accounts.models import User

from .formats.ranking import places
from .models import Entry, Tournament

LISTED = 30
_RECENT = 10
_SEASON_ROWS = 100


def with_field(events: QuerySet[Any]) -> QuerySet[Any]:
    """Counts entrants by subquery, so only for the rows that a page shows."""
    entered = Entry.objects.filter(tournament=OuterRef("pk")).order_by().values("tournament")
    counted: QuerySet[Any] = events.annotate(
        field=Coalesce(entered.annotate(count=Count("pk")).values("count"), 0)
    )
    return counted


def schedule() -> dict[str, QuerySet[Tournament]]:
    """`open_events` has also those that are off and that somebody may still expect."""
    events = with_field(Tournament.objects.all())
    soonest = ("-is_practice", F("starts_at").asc(nulls_first=True), "max_players", "pk")
    finished = events.filter(status=Tournament.Status.FINISHED, is_practice=False)
    winners = Prefetch("entries", Entry.objects.filter(place=1).select_related("user"), "winners")
    is_off = Q(status=Tournament.Status.CANCELLED, starts_at__gt=timezone.now())
    is_expected = Q(field__gt=0) | Q(series__isnull=False)
    listed = Tournament.objects.filter(status=Tournament.Status.OPEN).order_by(*soonest)[:LISTED]
    coming = events.filter(Q(pk__in=listed.values("pk")) | is_off & is_expected)
    return {
        "open_events": coming.order_by(*soonest),
        "running_events": events.filter(status=Tournament.Status.RUNNING).order_by("-pk")[:LISTED],
        "recent_events": finished.prefetch_related(winners).order_by("-ended_at")[:_RECENT],
    }


def check_ins_to_make(user_ids: Collection[int]) -> defaultdict[int, list[Tournament]]:
    """Open or still to open."""
    entries = Entry.objects.filter(
        user__in=user_ids,
        has_checked_in=False,
        tournament__status=Tournament.Status.OPEN,
        tournament__check_in_minutes__gt=0,
    )
    pairs = list(entries.order_by("tournament").values_list("user", "tournament"))
    events, by_user = Tournament.objects.in_bulk({pk for _, pk in pairs}), defaultdict(list)
    for user_id, pk in pairs:
        by_user[user_id].append(events[pk])
    return by_user


def season(begins: datetime, ends: datetime) -> list[dict[str, Any]]:
    """Season points, added up over the events that started in this month."""
    counted = Entry.objects.filter(
        season_points__gt=0, tournament__starts_at__gte=begins, tournament__starts_at__lt=ends
    )
    totals = counted.values("user").annotate(
        points=Sum("season_points"), events=Count("pk"), wins=Count("pk", filter=Q(place=1))
    )
    rows = list(totals.order_by("-points", "-wins", "user")[:_SEASON_ROWS])
    ranks = places({index: (-row["points"], -row["wins"]) for index, row in enumerate(rows)})
    users = User.objects.in_bulk([row["user"] for row in rows])
    return [
        {**row, "user": users[row["user"]], "place": ranks[index]} for index, row in enumerate(rows)
    ]


def ruled_table_codes(tournament: Tournament) -> set[str]:
    """The tables whose result staff have set. Nothing but a ruling follows one in a log."""
    ruling = LogEntry.objects.filter(table=OuterRef("pk"), seq=OuterRef("seq"), kind=Kind.RULING)
    tables = Table.objects.filter(Exists(ruling), pairing__tournament=tournament)
    return set(tables.values_list("code", flat=True))
