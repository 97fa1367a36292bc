"""Playing again. An offer is a waiting table, and stands while someone has that table open."""

from collections.abc import Collection
from typing import Any

from django.db import transaction

from games import groups
from games.models import Table
from games.storage import store
from games.storage.table_facts import (
    WaitingRoomChanged,
)
from games.table.refusals import Reason
from games.table.sides import has_room_on
from games.table.state import Status, TableState
from games.wording.refusals import refusal_for
from portal.accounts.models import Block, User
from portal.realtime.facts import after_commit
from portal.realtime.publish import publish

from . import presence, seating


@transaction.atomic
def ask(*, code: str, user: User) -> Table:
    """The first to ask opens a table on the same terms, and the others join that one."""
    played = Table.objects.select_for_update(no_key=True).get(code=code)
    if not played.seats.filter(user=user).exists():
        raise refusal_for(Reason.NOT_SEATED)
    if played.status != Status.FINISHED or played.is_arranged:
        raise refusal_for(Reason.NO_REMATCH)
    for table in played.rematches.exclude(status=Status.FINISHED).order_by("pk"):
        if table.seats.filter(user=user, place=None).exists():
            return table
        if table.seats.count() < table.size:
            seating.join(table=table, user=user, side=_side_as_before(played, table, user))
            return table
    return seating.open_table(
        host=user,
        terms=played.terms,
        bots=played.seats.filter(user__is_bot=True).count(),
        bot_level=played.bot_level,
        is_private=played.is_private,
        rematch_of=played,
        club_id=played.club_id,
    )


def _side_as_before(played: Table, rematch: Table, user: User) -> int | None:
    """With the same partner, unless those who came first have chosen otherwise."""
    if not played.pairs:
        return None
    before, state = store.load(played.code), store.load(rematch.code)
    if not (before.match and state.host):
        return None
    own, hosts = before.seat_of(user.pk), state.seat_of(state.host.id)
    assert own is not None
    assert hosts is not None
    was_with_the_host = any(player.person.id == state.host.id for player in before.team_of(own))
    hosts_side = state.players[hosts].side or 0
    side = hosts_side if was_with_the_host else 1 - hosts_side
    return side if has_room_on(state, side) else None


def standing_offer(code: str) -> dict[str, Any]:
    """For those at the finished table with this code."""
    table = Table.objects.filter(rematch_of__code=code, status=Status.WAITING).last()
    if table is None:
        return {"by": [], "not_for": []}
    return _offer(store.load(table.code), presence.user_ids(table.code))


@after_commit(WaitingRoomChanged)
def follow_the_seats(fact: WaitingRoomChanged) -> None:
    if fact.table.setup.rematch_of:
        # Whoever has just sat down is on the way to the page.
        arriving = [person.id for person in fact.arrivals]
        _publish_offer(fact.table, [*presence.user_ids(fact.table.setup.code), *arriving])


@after_commit(presence.CompanyChanged)
def follow_the_company(fact: presence.CompanyChanged) -> None:
    _publish_offer(fact.table, fact.here)


def _publish_offer(state: TableState, here: Collection[int | None]) -> None:
    if state.setup.rematch_of:
        publish(groups.table(state.setup.rematch_of), "rematch_changed", **_offer(state, here))


def _offer(state: TableState, here: Collection[int | None]) -> dict[str, Any]:
    has_room = state.status is Status.WAITING and not state.is_full
    seated = [player.person for player in state.players if has_room and not player.person.is_bot]
    barred = Block.objects.filter(user__in=[person.id for person in seated])
    return {
        "by": [[person.id, person.name] for person in seated if person.id in here],
        "not_for": [*barred.values_list("blocked", flat=True), *(person.id for person in seated)],
    }
