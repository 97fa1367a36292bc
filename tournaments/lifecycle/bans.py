"""A ban frees a partner at once. Someone who plays alone is simply absent from their tables."""

from datetime import datetime

from portal.accounts.sanctions import Banned
from portal.realtime.facts import before_commit
from tournaments.entries import registration, releasing
from tournaments.locking import locked
from tournaments.models import Dismissal, Entry, Tournament
from tournaments.progress import progress_of


@before_commit(Banned)
def take_them_out_of_their_pairs(fact: Banned) -> None:
    unended = Tournament.objects.filter(pairs=True, ended_at=None, entries__user=fact.user)
    for event in [locked(pk) for pk in unended.order_by("pk").values_list("pk", flat=True)]:
        for entry in event.entries.filter(user=fact.user):
            _take_out(entry, until=fact.until)


def _take_out(entry: Entry, *, until: datetime) -> None:
    event = entry.tournament
    if event.status == Tournament.Status.OPEN:
        if event.starts_at is None or event.starts_at < until:
            releasing.release(entry, Dismissal.Reason.BANNED)
    elif not event.ended_at and entry.entrant in progress_of(event).still_in:
        # The standings are public, and do not say who is banned.
        registration.take_out(entry, Entry.Exit.WITHDREW)
