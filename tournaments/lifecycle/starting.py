"""From open to running. The caller holds the tournament's row."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.models import kind_of_rating
from games.scala40.shuffle import Chance
from games.services.bot_accounts import computer_players
from games.services.ratings import STARTING_VALUE
from tournaments import notices
from tournaments.entries import clashes, partners, releasing
from tournaments.models import Dismissal, Entry, Tournament
from tournaments.progress import progress_of
from tournaments.staff_limits import house_money

from . import rounds, settlement

BOTS_JOIN_AFTER = timedelta(seconds=8)
# By then someone who entered a sit-and-go has gone, and would lose the buy-in as a no-show.
LONGEST_WAIT = timedelta(minutes=30)
_LATEST_START = timedelta(minutes=10)


def start_if_due(tournament: Tournament) -> None:
    now, entries = timezone.now(), tournament.entries
    if tournament.starts_at is None:
        _release(entries.filter(created_at__lte=now - LONGEST_WAIT), Dismissal.Reason.LONG_WAIT)
        if _is_ready(tournament):
            release_the_busy(tournament)
            release_those_left_alone(tournament, for_good=False)
        if _is_ready(tournament):
            start(tournament)
    elif tournament.starts_at + _LATEST_START < now:
        settlement.cancel(tournament, Tournament.Cancellation.OUTAGE)
    elif tournament.starts_at <= now:
        release_the_unconfirmed(tournament)
        release_the_busy(tournament)
        release_those_left_alone(tournament)
        if entries.count() < tournament.min_players:
            settlement.cancel(tournament, Tournament.Cancellation.TOO_FEW)
        else:
            start(tournament)


def release_the_unconfirmed(tournament: Tournament) -> None:
    if tournament.check_in_minutes:
        _release(tournament.entries.filter(has_checked_in=False), Dismissal.Reason.NO_CHECK_IN)


def release_the_busy(tournament: Tournament) -> None:
    entered = list(tournament.entries.values_list("user", flat=True))
    busy = clashes.still_playing(entered, besides=tournament)
    _release(tournament.entries.filter(user__in=busy), Dismissal.Reason.CLASH)


def release_those_left_alone(tournament: Tournament, *, for_good: bool = True) -> None:
    """In pairs. Unless it is `for_good`, an odd one in the lot may wait for another entrant."""
    if not tournament.pairs:
        return
    entries = tournament.entries
    _release(entries.filter(user__banned_until__gt=timezone.now()), Dismissal.Reason.BANNED)
    left_out = partners.left_without_one(list(entries.all()))
    if left_out:
        releasing.prepare_to_refund(tournament)
    for entry in sorted(left_out, key=lambda entry: entry.user_id):
        if for_good or not entry.wants_lot:
            releasing.release(entry, left_out[entry])


def start(tournament: Tournament) -> None:
    if tournament.starts_at is None:
        tournament.lineage = tournament.lineage or tournament.pk
        reopened = Tournament.objects.create(lineage=tournament.lineage, **tournament.terms())
        house_money.keep_within_allowance(reopened)
    if tournament.is_practice:
        for bot in computer_players(tournament.max_players - tournament.entries.count()):
            tournament.entries.create(user=bot)
    notices.forget_the_start(tournament)
    if tournament.pairs:
        partners.draw_the_lot(tournament)
    _make_the_draw(tournament)
    tournament.status = Tournament.Status.RUNNING
    progress = progress_of(tournament)
    rounds.seat(progress, progress.next_round())


def _is_ready(sit_and_go: Tournament) -> bool:
    entries = sit_and_go.entries
    have_waited = entries.filter(created_at__lte=timezone.now() - BOTS_JOIN_AFTER)
    return entries.count() >= sit_and_go.max_players or (
        sit_and_go.is_practice and have_waited.exists()
    )


def _release(entries: QuerySet[Entry], why: Dismissal.Reason) -> None:
    leaving = list(entries.order_by("user_id"))
    if leaving:
        releasing.prepare_to_refund(leaving[0].tournament)
    for entry in leaving:
        releasing.release(entry, why)


def _make_the_draw(tournament: Tournament) -> None:
    entries = list(tournament.entries.all())
    teams: dict[int, list[Entry]] = {}
    for entry in entries:
        teams.setdefault(entry.entrant, []).append(entry)
    order = list(Chance.of(tournament.seed).shuffled(teams.values(), "draw"))
    if tournament.is_seeded or tournament.has_groups:
        ratings = kind_of_rating(pairs=tournament.pairs).objects
        rated = ratings.filter(user__entry__tournament=tournament)
        values = dict(rated.values_list("user", "value"))
        order.sort(key=lambda team: -sum(values.get(e.user_id, STARTING_VALUE) for e in team))
    for number, team in enumerate(order, start=1):
        for entry in team:
            entry.draw = number
    Entry.objects.bulk_update(entries, ["draw"], batch_size=200)
