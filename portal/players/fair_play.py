"""What staff are shown unasked, for a person to look into. It is not proof."""

from datetime import timedelta
from typing import Any

from django.db.models import Count, F, Max, QuerySet
from django.utils import timezone

from games.models import Seat, Table
from games.table.state import Kind
from portal.accounts.models import Visitor

_OFTEN = 3
_LATELY = timedelta(days=7)
# Nothing indexes when a table ended, so this keeps the search short on a large portal.
_LATEST_TABLES = 20_000


def frequent_quitters(staff: Visitor) -> QuerySet[Any, Any]:
    """Who has lately kept giving up to one winner. Leads about the reader are for other staff."""
    newest = Table.objects.aggregate(pk=Max("pk"))["pk"] or 0
    given_up = Seat.objects.filter(
        table__gt=newest - _LATEST_TABLES,
        table__finished_at__gt=timezone.now() - _LATELY,
        table__may_be_rated=True,
        table__seats__place=1,
        table__seats__user__is_bot=False,
        table__seats__user__is_active=True,
        left_by__in=[Kind.RESIGN, Kind.FORFEIT],
    )
    won_by = given_up.annotate(
        winner=F("table__seats__user"), winner_name=F("table__seats__user__username")
    )
    others = won_by.exclude(user=staff.pk).exclude(winner=staff.pk)
    pairs = others.values("user", "winner", "winner_name", name=F("user__username"))
    return pairs.annotate(times=Count("pk")).filter(times__gte=_OFTEN).order_by("-times", "user")
