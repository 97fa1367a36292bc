"""Opening tables, and sitting down or getting up before the match starts."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import transaction

from games.scala40.shuffle import digest
from games.table.refusals import Reason, Refused
from games.table.state import Event, Kind, TableState
from portal.accounts.models import User

from . import store, uptime
from .models import TURN_AND_BANK_SECONDS, MatchTerms, Table, new_seed
from .play import person

CASUAL_WAIT_SECONDS = 30 * 60
ARRANGED_WAIT_SECONDS = 60

# People's names cannot hold a space, so nobody can sign up as one of these.
_BOT_NAMES = ("Bot Asso", "Bot Re", "Bot Donna", "Bot Fante", "Bot Jolly")


@transaction.atomic
def open_table(
    *,
    host: User,
    terms: MatchTerms,
    size: int,
    bots: int = 0,
    is_private: bool = False,
    rematch_of: Table | None = None,
) -> Table:
    table = _create(
        terms, size=size, wait=CASUAL_WAIT_SECONDS, is_private=is_private, rematch_of=rematch_of
    )
    for user in (host, *map(_bot, _BOT_NAMES[:bots])):
        sit(code=table.code, user=user)
    return table


@transaction.atomic
def arrange_table(
    *, players: Sequence[User], terms: MatchTerms, title: str, return_path: str
) -> Table:
    """Seat these players in this order. The match starts without any who do not come."""
    table = _create(
        terms,
        size=len(players),
        wait=ARRANGED_WAIT_SECONDS,
        is_arranged=True,
        title=title,
        return_path=return_path,
    )
    for user in players:
        sit(code=table.code, user=user)
    return table


def join(*, table: Table, user: User) -> None:
    if table.rematch_of and not table.rematch_of.seats.filter(user=user).exists():
        raise Refused(Reason.SEATS_RESERVED)
    sit(code=table.code, user=user)


def fill_with_bots(*, code: str, user: User) -> None:
    bots = [person(_bot(name)) for name in _BOT_NAMES]

    def decide(state: TableState, now: float) -> Event | None:
        if state.is_full:
            return None
        people = [player.person.id for player in state.players if not player.person.is_bot]
        if people[:1] != [user.pk]:
            raise Refused(Reason.NOT_HOST)
        return Event(Kind.SIT, now, next(bot for bot in bots if state.seat_of(bot.id) is None))

    while not store.append(code, decide).is_full:
        pass


def sit(*, code: str, user: User) -> TableState:
    def decide(state: TableState, now: float) -> Event | None:
        return Event(Kind.SIT, now, person(user)) if state.seat_of(user.pk) is None else None

    return store.append(code, decide)


def leave(*, code: str, user: User) -> TableState:
    return store.append(code, lambda state, now: Event(Kind.LEAVE, now, person(user)))


def _create(terms: MatchTerms, *, wait: float, **fields: Any) -> Table:
    seed = new_seed()
    turn_seconds, bank_seconds = TURN_AND_BANK_SECONDS[terms.clock]
    return Table.objects.create(
        seed=seed,
        commitment=digest(seed),
        mode=terms.mode,
        target=terms.target,
        clock=terms.clock,
        turn_seconds=turn_seconds,
        bank_seconds=bank_seconds,
        waits_until=uptime.now() + wait,
        **fields,
    )


def _bot(name: str) -> User:
    defaults = {"password": make_password(None)}
    return User.objects.get_or_create(username=name, is_bot=True, defaults=defaults)[0]
