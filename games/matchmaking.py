"""Bringing people to the same table: play now, and the rematch."""

from contextlib import suppress

from django.db import transaction

from games.table.refusals import Reason, Refused
from games.table.state import Status
from portal.accounts.models import User
from portal.publish import publish

from . import groups, presence, seating, store, uptime
from .models import MatchTerms, Queue, Table

# Time for the browser of someone who has just sat down to reach the table.
_ARRIVAL_SECONDS = 15


@transaction.atomic
def play_now(*, user: User, terms: MatchTerms, size: int) -> Table:
    """Sit with those who are waiting for the same game, or be the first to wait for it."""
    game = f"{size} {terms.mode} {terms.target} {terms.clock} {' '.join(terms.house_rules)}"
    queue, _ = Queue.objects.select_for_update().get_or_create(game=game)
    filling = queue.tables.filter(status=Status.WAITING).order_by("pk")
    for table in filling.exclude(seats__user__in=user.blocks.values("blocked")):
        with suppress(Refused):
            _unseat_the_absent(table)
            seating.join(table=table, user=user)
            return table
    return seating.open_table(host=user, terms=terms, size=size, queue=queue)


@transaction.atomic
def rematch(*, code: str, user: User) -> Table:
    """The first to ask opens a table on the same terms, and the others join that one."""
    played = Table.objects.select_for_update(no_key=True).get(code=code)
    if not played.seats.filter(user=user).exists():
        raise Refused(Reason.NOT_SEATED)
    if played.status != Status.FINISHED or played.is_arranged:
        raise Refused(Reason.NO_REMATCH)
    if table := played.rematches.filter(is_void=False).first():
        seating.join(table=table, user=user)
        return table
    publish(groups.table(code), "rematch_offered", name=user.username)
    return seating.open_table(
        host=user,
        terms=played,
        size=played.size,
        bots=played.seats.filter(user__is_bot=True).count(),
        bot_level=played.bot_level,
        is_private=played.is_private,
        rematch_of=played,
    )


def waiting_for_a_rematch(code: str) -> str | None:
    """The name of someone who is."""
    offers = Table.objects.filter(rematch_of__code=code, status=Status.WAITING)
    people = offers.filter(seats__user__is_bot=False)
    return people.values_list("seats__user__username", flat=True).first()


def _unseat_the_absent(table: Table) -> None:
    if uptime.now() - store.load(table.code).changed_at < _ARRIVAL_SECONDS:
        return
    present = presence.user_ids(table)
    for seat in table.seats.filter(user__is_bot=False).select_related("user"):
        if seat.user_id not in present:
            seating.leave(code=table.code, user=seat.user)
