"""A ban frees a partner at once. Someone who plays alone is simply absent from their tables."""

from portal.accounts.sanctions import Banned
from portal.realtime.facts import before_commit
from tournaments.entries import registration, releasing
from tournaments.locking import locked
from tournaments.models import Dismissal, Tournament


@before_commit(Banned)
def take_them_out_of_their_pairs(fact: Banned) -> None:
    unended = Tournament.objects.filter(pairs=True, ended_at=None, entries__user=fact.user)
    for event in [locked(pk) for pk in unended.order_by("pk").values_list("pk", flat=True)]:
        if event.status != Tournament.Status.OPEN:
            registration.withdraw(tournament_id=event.pk, user=fact.user, may_forfeit=True)
        elif event.starts_at is None or event.starts_at < fact.until:
            for entry in event.entries.filter(user=fact.user):
                releasing.release(entry, Dismissal.Reason.BANNED)
