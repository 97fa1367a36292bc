"""Taking a tournament from its start to its payout.

`advance` works out the next step from what is stored, under the tournament's row lock and in one
transaction. It is therefore safe to run twice, late, or after a worker died halfway.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.seating import arrange_table

from . import chips
from .announcements import announce
from .formats import knockout, prizes
from .models import Booking, Tournament
from .results import Round, rounds_of


def locked(tournament_id: int) -> Tournament:
    return Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)


@transaction.atomic
def advance(tournament_id: int) -> None:
    tournament = locked(tournament_id)
    if tournament.status == Tournament.Status.OPEN:
        _start_if_due(tournament)
    elif tournament.status == Tournament.Status.RUNNING:
        _go_on_if_due(tournament)


@transaction.atomic
def cancel(tournament_id: int) -> bool:
    """Call off a tournament that has not started, and refund everyone."""
    tournament = locked(tournament_id)
    if tournament.status != Tournament.Status.OPEN:
        return False
    for entry in tournament.entries.order_by("user_id"):
        chips.refund(entry)
    _set_status(tournament, Tournament.Status.CANCELLED)
    return True


def next_round_at(tournament: Tournament, last: Round) -> datetime | None:
    ended_at = last.ended_at
    return ended_at + timedelta(seconds=tournament.break_seconds) if ended_at else None


def final_awards(tournament: Tournament, rounds: Sequence[Round]) -> dict[int, tuple[int, int]]:
    """Each entry's place and prize."""
    standings = knockout.standings([played.result for played in rounds])
    places = {row.entrant: row.place for row in standings if row.place}
    table = prizes.prize_table(tournament.buy_in * len(standings), len(standings))
    return {entry: (places[entry], prize) for entry, prize in prizes.payouts(table, places).items()}


def _start_if_due(tournament: Tournament) -> None:
    entrants = list(tournament.entries.values_list("pk", flat=True))
    if tournament.starts_at is None:
        if len(entrants) < tournament.max_players:
            return
        _reopen(tournament)
    elif tournament.starts_at > timezone.now():
        return
    elif len(entrants) < tournament.min_players:
        cancel(tournament.pk)
        return
    _set_status(tournament, Tournament.Status.RUNNING)
    _seat_round(tournament, 1, knockout.draw(entrants, tournament.seed))


def _go_on_if_due(tournament: Tournament) -> None:
    rounds = rounds_of(tournament)
    last = rounds[-1]
    due_at = next_round_at(tournament, last)
    if due_at is None:
        return
    winners = knockout.winners(last.result)
    if len(winners) == 1:
        _settle(tournament, rounds)
    elif due_at <= timezone.now():
        _seat_round(tournament, last.number + 1, winners)


def _seat_round(tournament: Tournament, number: int, bracket: Sequence[int]) -> None:
    entries = {entry.pk: entry for entry in tournament.entries.select_related("user")}
    for position, group in enumerate(knockout.seat(bracket, tournament.table_size), start=1):
        table = None
        if len(group) > 1:
            table = arrange_table(
                players=[entries[pk].user for pk in group],
                terms=tournament,
                title=tournament.name,
                return_path=tournament.get_absolute_url(),
            )
        pairing = tournament.pairings.create(round=number, position=position, table=table)
        Booking.objects.bulk_create(
            Booking(pairing=pairing, entry_id=pk, round=number) for pk in group
        )
    announce(tournament.pk)


def _settle(tournament: Tournament, rounds: Sequence[Round]) -> None:
    awards = final_awards(tournament, rounds)
    # Two payouts that share players lock their accounts in the same order.
    for entry in tournament.entries.order_by("user_id"):
        entry.place, entry.prize = awards[entry.pk]
        entry.save(update_fields=["place", "prize"])
        chips.pay(entry)
    _set_status(tournament, Tournament.Status.FINISHED)


def _reopen(sit_and_go: Tournament) -> None:
    terms = [
        field.name for field in Tournament._meta.fields if field.editable and field.name != "id"
    ]
    Tournament.objects.create(**{name: getattr(sit_and_go, name) for name in terms})


def _set_status(tournament: Tournament, status: Tournament.Status) -> None:
    tournament.status = status
    tournament.ended_at = None if status == Tournament.Status.RUNNING else timezone.now()
    tournament.save(update_fields=["status", "ended_at"])
    announce(tournament.pk)
