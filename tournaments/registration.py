"""Entering and withdrawing. Both hold the tournament's row, as does whatever starts it."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from portal.accounts.models import User
from portal.publish import enqueue
from portal.wallet.services import NotEnoughChips

from . import chips, tasks
from .announcements import announce
from .models import Entry, Tournament
from .running import locked


class EntryRefused(Exception):
    """Its message is for the player."""


@transaction.atomic
def enter(*, tournament_id: int, user: User) -> Entry:
    """Entering twice gives one entry and one debit."""
    tournament = locked(tournament_id)
    if entry := tournament.entries.filter(user=user).first():
        return entry
    _check_open(tournament)
    field = tournament.entries.count()
    if field >= tournament.max_players:
        raise EntryRefused(gettext("This tournament is full."))
    entry = tournament.entries.create(user=user)
    try:
        chips.charge(entry)
    except NotEnoughChips as shortage:
        message = gettext("The buy-in is %(buy_in)d chips and you have %(balance)d.")
        figures = {"buy_in": tournament.buy_in, "balance": shortage.balance}
        raise EntryRefused(message % figures) from shortage
    if field + 1 == tournament.max_players:
        enqueue(tasks.advance, tournament.pk)
    announce(tournament.pk)
    return entry


@transaction.atomic
def withdraw(*, tournament_id: int, user: User) -> None:
    tournament = locked(tournament_id)
    if entry := tournament.entries.filter(user=user).first():
        _check_open(tournament)
        chips.refund(entry)
        entry.delete()
        announce(tournament.pk)


def _check_open(tournament: Tournament) -> None:
    if tournament.status == Tournament.Status.CANCELLED:
        raise EntryRefused(gettext("This tournament was cancelled."))
    is_late = tournament.starts_at is not None and tournament.starts_at <= timezone.now()
    if is_late or tournament.status != Tournament.Status.OPEN:
        raise EntryRefused(gettext("This tournament has already started."))
