"""Keeping anyone from being due at two tables.

An entry that plainly clashes is refused. One that only may, since nobody knows how long the other
event will last, is accepted, and refunded at the start if the player is still busy.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils import timezone

from portal.accounts.models import User
from tournaments.models import Tournament
from tournaments.progress import progress_of


def still_playing(user_ids: Collection[int], *, besides: Tournament) -> dict[int, Tournament]:
    """The running event that each of these people may yet be seated in, for those who have one."""
    # Held to the end of the transaction, so two events cannot both find a person free.
    people = User.objects.filter(pk__in=user_ids, is_bot=False).order_by("pk")
    ids = set(people.select_for_update(no_key=True).values_list("pk", flat=True))
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING, entries__user__in=ids)
    busy: dict[int, Tournament] = {}
    for other in running.exclude(pk=besides.pk).distinct():
        progress = progress_of(other)
        busy |= {entry.user_id: other for entry in progress.people(progress.still_in)}
    return {user_id: other for user_id, other in busy.items() if user_id in ids}


def clash_on_entering(tournament: Tournament, user: User) -> Tournament | None:
    playing = still_playing([user.pk], besides=tournament).get(user.pk)
    now = timezone.now()
    begins, ends = _first_round(tournament, now)
    if playing and begins == now:
        return playing
    for other in Tournament.objects.filter(status=Tournament.Status.OPEN, entries__user=user):
        other_begins, other_ends = _first_round(other, now)
        if other_begins < ends and begins < other_ends:
            return other
    return None


def _first_round(tournament: Tournament, now: datetime) -> tuple[datetime, datetime]:
    begins = max(tournament.starts_at or now, now)
    return begins, begins + timedelta(minutes=tournament.round_minutes)
