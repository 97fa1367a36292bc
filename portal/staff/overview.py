"""The staff's front page."""

from datetime import timedelta
from typing import Any

from django.db.models import Min, Q
from django.utils import timezone

from games.liveness import uptime, workers
from games.models import Presence, Table
from games.selectors import with_players
from games.table.state import Status
from portal.accounts.models import User, Visitor
from portal.players import fair_play, reports
from tournaments.models import Tournament
from tournaments.staff_limits.ownership import directs_everything, own_only

_LISTED = 12
_ONLINE_WITHIN = timedelta(minutes=5)
_ON_TIME_SECONDS = 5


def overview(staff: Visitor) -> dict[str, Any]:
    recently = Q(last_seen_at__gt=timezone.now() - _ONLINE_WITHIN)
    online = User.objects.filter(recently | Q(pk__in=Presence.objects.values("user")))
    live = Table.objects.filter(status=Status.PLAYING)
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING)
    scheduled = Tournament.objects.filter(status=Tournament.Status.OPEN, starts_at__isnull=False)
    open_reports = reports.readable_by(staff).filter(is_open=True)
    lateness = _seconds_late()
    return {
        "online_count": online.count(),
        "online": online.order_by("-last_seen_at")[:_LISTED],
        "live_count": live.count(),
        "live": with_players(
            live if staff.has_perm("games.view_table") else live.filter(is_private=False)
        ).order_by("-pk")[:_LISTED],
        "running_count": running.count(),
        "running": running.filter(
            Q() if directs_everything(staff) else Q(is_members_only=False)
        ).order_by("-pk")[:_LISTED],
        "directed_ids": set(own_only(running, staff, "director").values_list("pk", flat=True)),
        "coming": own_only(scheduled, staff, "director").order_by("starts_at")[:_LISTED],
        "report_count": open_reports.count(),
        "reports": open_reports.select_related("reporter", "subject").order_by("pk")[:_LISTED],
        "quitters": fair_play.frequent_quitters(staff)[:_LISTED],
        "scheduler_is_alive": workers.scheduler_is_alive(),
        "seconds_late": round(lateness) if lateness > _ON_TIME_SECONDS else 0,
    }


def _seconds_late() -> float:
    """How long the most overdue clock, start or round has been waiting."""
    now = timezone.now()
    table = Table.objects.filter(due_at__isnull=False).aggregate(at=Min("due_at"))["at"]
    events = Tournament.objects.filter(ended_at=None, is_paused=False).aggregate(
        start=Min("starts_at", filter=Q(status=Tournament.Status.OPEN)), round=Min("next_round_at")
    )
    waits = [(now - at).total_seconds() for at in events.values() if at]
    return float(max([0, *waits, 0 if table is None else uptime.now() - table]))
