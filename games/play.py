"""What players, and the server on their behalf, do during a match."""

from django.db import IntegrityError

from games.scala40.faults import IllegalMove
from games.scala40.shuffle import digest
from games.table.clock import due_event
from games.table.reducer import seat_in_play, seat_to_move
from games.table.refusals import Reason, Refused
from games.table.state import Event, Kind, Person, TableState
from portal.accounts.models import User

from . import store
from .models import LogEntry


def person(user: User) -> Person:
    return Person(user.pk, user.username, user.is_bot)


def ready(*, code: str, user: User, cut: str) -> TableState:
    """A player's first cut stands; saying it again changes nothing."""

    def decide(state: TableState, now: float) -> Event | None:
        seat = state.seat_of(user.pk)
        if seat is not None and state.players[seat].cut_hash:
            return None
        return Event(Kind.READY, now, person(user), digest(cut))

    return store.append(code, decide)


def move(*, code: str, user: User, move_id: str, seen_seq: int, text: str) -> int:
    """Play a move and return its `seq`. A repeated id returns the same one and plays nothing."""

    def decide(state: TableState, now: float) -> Event:
        seat_to_move(state, user.pk)
        if seen_seq < state.turn_seq:
            raise Refused(Reason.STALE)
        return Event(Kind.MOVE, now, person(user), text, move_id)

    try:
        return store.append(code, decide).seq
    except (Refused, IllegalMove, IntegrityError):
        # A repeat always lands here, if only on the log's constraint; a new move skips the query.
        if (seq := stored_move(code=code, user=user, move_id=move_id)) is not None:
            return seq
        raise


def stored_move(*, code: str, user: User, move_id: str) -> int | None:
    entries = LogEntry.objects.filter(table__code=code, user=user, move_id=move_id)
    return entries.exclude(move_id="").values_list("seq", flat=True).first()


def come_back(*, code: str, user: User) -> TableState:
    def decide(state: TableState, now: float) -> Event | None:
        seat = seat_in_play(state, user.pk, otherwise=Reason.NOT_IN_PLAY)
        return Event(Kind.RETURN, now, person(user)) if state.players[seat].is_away else None

    return store.append(code, decide)


def resign(*, code: str, user: User) -> TableState:
    return store.append(code, lambda state, now: Event(Kind.RESIGN, now, person(user)))


def act_if_due(code: str, *, move_bots: bool = True) -> TableState:
    """Move a bot, play an expired turn, forfeit, start or void: whichever has fallen due."""

    def decide(state: TableState, now: float) -> Event | None:
        due = store.due(state)
        if due is None or due.at > now or (due.kind is Kind.MOVE and not move_bots):
            return None
        return due_event(state, due, now)

    return store.append(code, decide)
