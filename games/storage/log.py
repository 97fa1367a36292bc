"""The three statements that run for every move and ping.

They are written out because, on SQLite, each of the two reads takes 0.5 ms or more of CPU through
the ORM, and 0.03 ms without it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.db import connection
from django.utils import timezone

from games.table.state import Event, Kind, Person


def add(table_id: int, seq: int, event: Event) -> None:
    """Raises `IntegrityError` if that `seq`, or that player's move id, is there already."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    said = [event.kind.value, event.person_id, event.text, event.move_id]
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO games_logentry"
            " (table_id, seq, kind, user_id, text, move_id, uptime, created_at)"
            " VALUES (%s, %s, %s, %s, %s, %s, %s, %s)",
            [table_id, seq, *said, event.at, now],
        )


def events_after(seq_by_table: Mapping[int, int]) -> defaultdict[int, list[Event]]:
    wanted = " OR ".join(["(table_id = %s AND seq > %s)"] * len(seq_by_table))
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT table_id, kind, uptime, text, user_id, username, is_bot, is_guest"
            " FROM games_logentry LEFT JOIN accounts_user ON accounts_user.id = user_id"
            f" WHERE {wanted} ORDER BY seq",
            [number for pair in seq_by_table.items() for number in pair],
        )
        rows = cursor.fetchall()
    events = defaultdict(list)
    for table_id, kind, at, text, user_id, name, is_bot, is_guest in rows:
        person = Person(user_id, name, bool(is_bot), bool(is_guest)) if user_id else None
        events[table_id].append(Event(Kind(kind), at, person, text))
    return events


def latest_seqs(codes: Sequence[str]) -> dict[str, int]:
    """Zero for a table that does not exist."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT code, (SELECT MAX(seq) FROM games_logentry WHERE table_id = games_table.id)"
            f" FROM games_table WHERE code IN ({', '.join(['%s'] * len(codes))})",
            list(codes),
        )
        return dict.fromkeys(codes, 0) | dict(cursor.fetchall())
