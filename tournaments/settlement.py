"""How a tournament ends: places and prizes, or refunds. The caller holds its row."""

from typing import NamedTuple

from django.utils import timezone

from portal.wallet import services as wallet

from . import chips
from .announcements import announce
from .formats import prizes
from .models import Dismissal, Entry, Tournament
from .results import Progress

SMALLEST_SEASON_FIELD = 8


class Award(NamedTuple):
    place: int | None = None
    prize: int = 0
    season_points: int = 0


def counts_for_the_season(tournament: Tournament, field: int) -> bool:
    return tournament.starts_at is not None and field >= SMALLEST_SEASON_FIELD


def awards(progress: Progress) -> dict[int, Award]:
    """Only those who played, and were not disqualified, win anything."""
    tournament, rows = progress.tournament, progress.standings
    field = len(rows)
    places = {
        row.entrant: row.place
        for row in rows
        # A champion may have had nothing but byes and walkovers.
        if (row.has_played or row.place == 1) and row.entrant not in progress.event.disqualified
    }
    paid = (
        prizes.payouts(tournament.pool(field), tournament.shares(field), places) if places else {}
    )
    counts = counts_for_the_season(tournament, field)
    return {
        row.entrant: Award(
            row.place,
            prize=0 if progress.entries[row.entrant].user.is_bot else paid.get(row.entrant, 0),
            season_points=field + 1 - row.place if counts and row.entrant in places else 0,
        )
        for row in rows
    }


def settle(progress: Progress) -> None:
    """Pay the prizes. After a correction, first reverse those that are no longer right."""
    tournament, due = progress.tournament, awards(progress)
    tournament.settlements += 1
    # Two payouts that share players lock their accounts in the same order.
    entries = sorted(progress.entries.values(), key=lambda entry: entry.user_id)
    repaid = [entry for entry in entries if entry.prize != due[entry.pk].prize]
    if any(entry.prize for entry in repaid):
        wallet.lock_accounts([entry.user for entry in repaid])
    for entry in repaid:
        chips.take_back_prize(entry)
    for entry in entries:
        entry.place, entry.prize, entry.season_points = due[entry.pk]
    chips.bring_pool_to(tournament, sum(entry.prize for entry in repaid))
    for entry in repaid:
        chips.pay(entry)
    Entry.objects.bulk_update(entries, Award._fields, batch_size=200)
    _end(tournament, Tournament.Status.FINISHED)


def cancel(tournament: Tournament, why: Tournament.Cancellation) -> None:
    for entry in tournament.entries.select_related("user").order_by("user_id"):
        chips.refund(entry)
    tournament.cancellation = why
    _end(tournament, Tournament.Status.CANCELLED)


def release(entry: Entry, why: Dismissal.Reason | None = None) -> None:
    """Refund and remove an entry before the start."""
    chips.refund(entry)
    entry.delete()
    if why:
        entry.tournament.dismissals.create(user_id=entry.user_id, reason=why)
    announce(entry.tournament_id)


def _end(tournament: Tournament, status: Tournament.Status) -> None:
    tournament.status, tournament.ended_at = status, tournament.ended_at or timezone.now()
    tournament.is_paused, tournament.next_round_at = False, None
    tournament.save()
    announce(tournament.pk)
