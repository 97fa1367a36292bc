"""Opening tables, and sitting down or getting up before the match starts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction

from games.liveness import uptime
from games.models import (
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
from games.table.refusals import Reason
from games.table.state import Event, Kind, TableState
from games.wording.refusals import refusal_for
from portal.accounts.models import Block, User

from . import presence
from .bot_accounts import computer_players
from .play import person

CASUAL_WAIT_SECONDS = 30 * 60
MOST_OPEN_TABLES = 20


@transaction.atomic
def open_table(
    *,
    host: User,
    terms: TableTerms,
    bots: int = 0,
    bot_level: str = BotLevel.MEDIUM,
    is_private: bool = False,
    rematch_of: Table | None = None,
    queue: Queue | None = None,
) -> Table:
    _check_room_for_another(host)
    now = uptime.now()
    table = _new_table(
        terms,
        waits_until=now + CASUAL_WAIT_SECONDS,
        bot_level=bot_level,
        is_private=is_private,
        may_be_rated=not is_private,
        rematch_of=rematch_of,
        queue=queue,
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
            title=title,
            return_path=return_path,
        )
        for group in groups
    ]
    store.create(tables, [[Event(Kind.SIT, now, person(user)) for user in g] for g in groups])
    return tables


def join(*, table: Table, user: User) -> None:
    if table.rematch_of and not table.rematch_of.seats.filter(user=user).exists():
        raise refusal_for(Reason.SEATS_RESERVED)
    _check_room_for_another(user, besides=table)

    def decide(state: TableState, now: float) -> Event | None:
        if state.seat_of(user.pk) is not None:
            return None
        seated = [player.person.id for player in state.players]
        if Block.objects.filter(user__in=seated, blocked=user).exists():
            raise refusal_for(Reason.BLOCKED)
        return Event(Kind.SIT, now, person(user))

    store.append(table.code, decide)


def fill_with_bots(*, code: str, user: User) -> None:
    bots = [person(bot) for bot in computer_players(MOST_SEATS - 1)]

    def decide(state: TableState, now: float) -> Event | None:
        if state.is_full:
            return None
        people = [player.person.id for player in state.players if not player.person.is_bot]
        if people[:1] != [user.pk]:
            raise refusal_for(Reason.NOT_HOST)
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


def _check_room_for_another(user: User, *, besides: Table | None = None) -> None:
    if tables_of(user).exclude(pk=besides.pk if besides else 0).count() >= MOST_OPEN_TABLES:
        raise refusal_for(Reason.TOO_MANY_TABLES)


def _new_table(terms: TableTerms, **fields: Any) -> Table:
    seed = new_seed()
    return Table(seed=seed, commitment=digest(seed), **terms.columns(), **fields)
