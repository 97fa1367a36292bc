"""Who has a table open. Rows, so that every web process gives the same answer."""

import time
from typing import Any

from django.db.models import Count, Q

from portal.publish import publish

from . import groups, uptime
from .models import Presence, Table


def arrive(*, code: str, user_id: int | None) -> tuple[Presence, dict[str, Any]]:
    table = Table.objects.only("code").get(code=code)
    row = Presence.objects.create(table=table, user_id=user_id, process=uptime.THIS_PROCESS)
    return row, _announce(table)


def depart(row: Presence) -> None:
    row.delete()
    _announce(row.table)


def user_ids(table: Table) -> set[int | None]:
    return set(Presence.objects.filter(table=table).values_list("user_id", flat=True))


def forget_dead_processes() -> None:
    """A process that was killed never said that its sockets closed."""
    for process in uptime.dead_processes():
        rows = Presence.objects.filter(process=process.name)
        tables = list(Table.objects.filter(pk__in=rows.values("table")).only("code"))
        rows.delete()
        process.delete()
        for table in tables:
            _announce(table)


def _announce(table: Table) -> dict[str, Any]:
    # Of two counts that cross, the one that began later has seen both changes.
    counted_at = time.time()
    here = Presence.objects.filter(table=table)
    seated = table.seats.filter(user__in=here.values("user"))
    others = here.exclude(user__in=table.seats.values("user")).aggregate(
        signed_in=Count("user", distinct=True), visitors=Count("pk", filter=Q(user=None))
    )
    count = {
        "counted_at": counted_at,
        "connected": sorted(seated.values_list("user__username", flat=True)),
        "watchers": others["signed_in"] + others["visitors"],
    }
    publish(groups.table(table.code), "presence.changed", **count)
    return count
