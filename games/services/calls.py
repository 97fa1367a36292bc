"""What a person's tables want of them, for their other pages to say."""

from typing import NamedTuple

from games.liveness import uptime
from games.models import Table
from games.storage import store
from games.table import clock
from games.table.state import Kind, Status

from . import presence


class Call(NamedTuple):
    table: Table
    # They have the table open somewhere, and it speaks for itself.
    is_there: bool
    is_my_turn: bool = False
    is_away: bool = False
    # Until they lose the seat, the start, the turn or the match.
    seconds_left: int | None = None
    # Another number is another call, with its own sound.
    turn_seq: int = 0


def call_from(table: Table, user_id: int) -> Call:
    state = store.load(table.code)
    seat, is_there = state.seat_of(user_id), user_id in presence.user_ids(table.code)
    if is_there or seat is None or state.status is Status.FINISHED:
        return Call(table, is_there)
    if (forfeits_at := clock.forfeits_at(state.players[seat])) is not None:
        return Call(table, is_there, is_away=True, seconds_left=_seconds_until(forfeits_at))
    due = store.due(state)
    if due and due.kind in (Kind.START, Kind.LEAVE):
        return Call(table, is_there, seconds_left=_seconds_until(due.at))
    if due and due.kind is Kind.TIMEOUT and due.seat == seat:
        left = _seconds_until(due.at)
        return Call(table, is_there, is_my_turn=True, seconds_left=left, turn_seq=state.turn_seq)
    return Call(table, is_there)


def _seconds_until(at: float) -> int:
    return max(0, int(at - uptime.now()))
