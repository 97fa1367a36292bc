"""Who has a table open. Rows, so that every web process gives the same answer."""

import time

from portal.publish import publish

from . import groups, store, uptime
from .models import Presence, Table


def arrive(*, code: str, user_id: int | None) -> int:
    table_id = store.table_id(code)
    return Presence.objects.create(
        table_id=table_id, user_id=user_id, process=uptime.THIS_PROCESS
    ).pk


def depart(presence_id: int) -> None:
    Presence.objects.filter(pk=presence_id).delete()


def user_ids(table: Table) -> set[int | None]:
    return set(Presence.objects.filter(table=table).values_list("user_id", flat=True))


def forget_dead_processes() -> None:
    """A process that was killed never said that its sockets closed."""
    for process in uptime.dead_processes():
        rows = Presence.objects.filter(process=process.name)
        codes = set(rows.values_list("table__code", flat=True))
        rows.delete()
        process.delete()
        for code in codes:
            announce(code)


def announce(code: str) -> None:
    # Of two counts that cross, the one that began later has seen both changes.
    counted_at = time.time()
    here = list(Presence.objects.filter(table__code=code).values_list("user", flat=True))
    seated = {player.person.id: player.person.name for player in store.load(code).players}
    others = [user_id for user_id in here if user_id not in seated]
    publish(
        groups.table(code),
        "presence_changed",
        counted_at=counted_at,
        connected=sorted(name for user_id, name in seated.items() if user_id in here),
        watchers=sum(user_id is None for user_id in others) + len(set(others) - {None}),
    )
