"""Lists of tables for pages. They read the `Table` and `Seat` rows, never a hand."""

from typing import Any

from django.db.models import Count, F, OuterRef, Prefetch, Q, QuerySet

from games.table.state import UNFINISHED, Status
from portal.accounts.models import User, Visitor

from .models import Seat, Table

_LISTED = 20


def with_players(tables: QuerySet[Table]) -> QuerySet[Table]:
    return tables.defer("seed").prefetch_related(
        Prefetch("seats", Seat.objects.select_related("user"))
    )


def lobby(visitor: Visitor) -> dict[str, Any]:
    public = with_players(Table.objects.filter(is_private=False)).order_by("-pk")
    waiting = public.filter(status=Status.WAITING, rematch_of=None).annotate(taken=Count("seats"))
    return {
        "open_tables": waiting.filter(taken__lt=F("size"))[:_LISTED],
        "live_tables": public.filter(status=Status.PLAYING)[:_LISTED],
        "my_table_ids": {table.pk for table in tables_of(visitor)},
    }


def tables_of(visitor: Visitor) -> QuerySet[Table]:
    """Where this person is waiting or still playing."""
    if not isinstance(visitor, User):
        return Table.objects.none()
    return Table.objects.filter(
        status__in=UNFINISHED, seats__user=visitor, seats__place=None, seats__left_by=""
    ).order_by("-is_arranged", "-pk")


def tables_awaiting(user: User) -> QuerySet[Table]:
    """`tables_of`, first each that `is_calling`: a tournament's, or one that has filled."""
    taken = Seat.objects.filter(table=OuterRef("pk")).order_by().values("table")
    count = taken.annotate(count=Count("pk")).values("count")[:1]
    has_filled = Q(status=Status.WAITING, size=count)
    tables = tables_of(user).defer("seed").annotate(is_calling=Q(is_arranged=True) | has_filled)
    return tables.order_by("-is_calling", "-is_arranged", "-pk")


def table_calling(user: Visitor, *, besides: str) -> Table | None:
    """The tournament table at which this person is due, other than the one they are at."""
    return tables_of(user).filter(is_arranged=True).exclude(code=besides).first()
