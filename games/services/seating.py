"""Opening tables, and sitting down or getting up before the match starts."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.liveness import uptime
from games.models import (
    INVITATION_LASTS,
    BotLevel,
    LogEntry,
    Queue,
    Table,
    TableTerms,
    new_seed,
)
from games.scala40.match import MOST_SEATS
from games.scala40.shuffle import digest
from games.selectors import tables_of
from games.storage import store
from games.table.autoplay import REMOVED
from games.table.refusals import Reason
from games.table.state import Event, Kind, Status, TableState
from games.wording.refusals import refusal_for
from portal.accounts.models import Block, User
from portal.clubs import access

from . import presence
from .bot_accounts import computer_players
from .play import person

MOST_OPEN_TABLES = 20

_OTHER_TABLES_WAIT = timedelta(minutes=30)
_FOR_LATECOMERS = timedelta(hours=3)


@transaction.atomic
def open_table(
    *,
    host: User,
    terms: TableTerms,
    bots: int = 0,
    bot_level: str = BotLevel.MEDIUM,
    is_private: bool = False,
    meets_at: datetime | None = None,
    rematch_of: Table | None = None,
    queue: Queue | None = None,
    club_id: int | None = None,
) -> Table:
    _check_room_for_another(host)
    if club_id:
        access.check_is_member(host, club_id)
    is_invitation = is_private and not (rematch_of or club_id) and bots < terms.seats - 1
    wait = INVITATION_LASTS if is_invitation else _OTHER_TABLES_WAIT
    if meets_at:
        wait = max(wait, meets_at + _FOR_LATECOMERS - timezone.now())
    now = uptime.now()
    table = _new_table(
        terms,
        waits_until=now + wait.total_seconds(),
        meets_at=meets_at,
        bot_level=bot_level,
        is_private=is_private,
        may_be_rated=not is_private,
        rematch_of=rematch_of,
        queue=queue,
        club_id=club_id,
    )
    players = (host, *computer_players(bots))
    store.create([table], [[Event(Kind.SIT, now, person(user)) for user in players]])
    return table


@transaction.atomic
def arrange_tables(
    *,
    groups: Sequence[Sequence[User]],
    terms: TableTerms,
    title: str,
    return_path: str,
    wait_seconds: int,
    time_limit_seconds: int,
    may_be_rated: bool,
    club_id: int | None = None,
) -> list[Table]:
    """Seat each group in its order. A match starts without any who do not come in time."""
    now = uptime.now()
    tables = [
        _new_table(
            replace(terms, seats=len(group)),
            waits_until=now + wait_seconds,
            last_deal_at=now + time_limit_seconds,
            is_arranged=True,
            may_be_rated=may_be_rated,
            is_private=club_id is not None,
            club_id=club_id,
            title=title,
            return_path=return_path,
        )
        for group in groups
    ]
    store.create(tables, [[Event(Kind.SIT, now, person(user)) for user in g] for g in groups])
    return tables


def was_removed(table: Table, user_id: int | None) -> bool:
    removals = table.log.filter(kind=Kind.LEAVE, text=REMOVED)
    return user_id is not None and removals.filter(user=user_id).exists()


def join(*, table: Table, user: User, side: int | None = None) -> None:
    """At a table of pairs, a `side` also moves someone who is seated already."""
    if table.rematch_of and not table.rematch_of.seats.filter(user=user).exists():
        raise refusal_for(Reason.SEATS_RESERVED)
    if was_removed(table, user.pk):
        raise refusal_for(Reason.REMOVED)
    if table.club_id:
        access.check_is_member(user, table.club_id)
    _check_room_for_another(user, besides=table)
    chosen = str(side) if table.pairs and side is not None else ""

    def decide(state: TableState, now: float) -> Event | None:
        if (seat := state.seat_of(user.pk)) is not None:
            is_moving = chosen and state.players[seat].side != side
            return Event(Kind.SIDE, now, person(user), chosen) if is_moving else None
        seated = [player.person.id for player in state.players]
        if Block.objects.filter(user__in=seated, blocked=user).exists():
            raise refusal_for(Reason.BLOCKED)
        return Event(Kind.SIT, now, person(user), chosen)

    store.append(table.code, decide)


def fill_with_bots(*, code: str, user: User) -> None:
    bots = [person(bot) for bot in computer_players(MOST_SEATS - 1)]

    def decide(state: TableState, now: float) -> Event | None:
        if state.is_full:
            return None
        _check_is_host(state, user)
        return Event(Kind.SIT, now, next(bot for bot in bots if state.seat_of(bot.id) is None))

    # The last bot to sit down may start the match.
    presence.take_attendance(code)
    while not store.append(code, decide).is_full:
        pass


def leave(*, code: str, user: User) -> TableState:
    departures = LogEntry.objects.filter(table__code=code, user=user, kind=Kind.LEAVE)

    def decide(state: TableState, now: float) -> Event | None:
        has_left = state.seat_of(user.pk) is None and departures.exists()
        return None if has_left else Event(Kind.LEAVE, now, person(user))

    return store.append(code, decide)


def remove(*, table: Table, host: User, name: str) -> None:
    """Whoever is removed cannot sit down at this table again."""
    # Under Play now, it would let one choose one's opponents.
    if table.queue_id or table.is_arranged:
        raise refusal_for(Reason.NO_REMOVING)

    def decide(state: TableState, now: float) -> Event | None:
        if state.status is not Status.WAITING:
            raise refusal_for(Reason.NOT_WAITING)
        _check_is_host(state, host)
        others = (player.person for player in state.players if player.person.id != host.pk)
        if (unwanted := next((other for other in others if other.name == name), None)) is None:
            return None
        # Its seat would be open to strangers, on terms that a public table may not have.
        if unwanted.is_bot and not table.is_private:
            raise refusal_for(Reason.BOT_STAYS)
        return Event(Kind.LEAVE, now, unwanted, "" if unwanted.is_bot else REMOVED)

    store.append(table.code, decide)


def _check_is_host(state: TableState, user: User) -> None:
    if state.host is None or state.host.id != user.pk:
        raise refusal_for(Reason.NOT_HOST)


def _check_room_for_another(user: User, *, besides: Table | None = None) -> None:
    if tables_of(user).exclude(pk=besides.pk if besides else 0).count() >= MOST_OPEN_TABLES:
        raise refusal_for(Reason.TOO_MANY_TABLES)


def _new_table(terms: TableTerms, **fields: Any) -> Table:
    seed = new_seed()
    return Table(seed=seed, commitment=digest(seed), **terms.columns(), **fields)
