"""What a person's tables want of them, for their other pages to say."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from games import selectors
from games.liveness import uptime
from games.storage import store
from games.table import clock
from games.table.state import Kind, Status, TableState

from . import presence


class Call(NamedTuple):
    code: str
    title: str
    is_arranged: bool
    is_waiting: bool
    # A tournament's table, or one that has filled.
    is_calling: bool
    # They have the table open somewhere, and it speaks for itself.
    is_there: bool
    is_my_turn: bool = False
    is_away: bool = False
    # Until they lose the seat, the start, the turn or the match.
    seconds_left: int | None = None
    # Another number is another call, with its own sound.
    turn_seq: int = 0


def calls_for(readers: Collection[tuple[int, str | None]]) -> defaultdict[int, list[Call]]:
    """From each table where they are waiting or still playing, the most pressing first.

    A reader is a user's id, and the code of the table whose own page they are on, if any.
    """
    rows = selectors.seats_of({user_id for user_id, _ in readers})
    seats = [
        (user_id, code, title)
        for user_id, code, title in rows.values_list("user", "table__code", "table__title")
        if any(reader == user_id and at != code for reader, at in readers)
    ]
    codes = {code for _, code, _ in seats}
    states, here = store.load_all(codes), presence.user_ids_at(codes)
    calls = defaultdict(list)
    for user_id, code, title in seats:
        calls[user_id].append(_call(states[code], title, user_id, user_id in here[code]))
    for own in calls.values():
        own.sort(key=lambda call: not call.is_calling)
    return calls


def _call(state: TableState, title: str, user_id: int, is_there: bool) -> Call:
    setup, seat, is_waiting = state.setup, state.seat_of(user_id), state.status is Status.WAITING
    is_calling = setup.arranged or (is_waiting and state.is_full)
    call = Call(setup.code, title, setup.arranged, is_waiting, is_calling, is_there)
    if is_there or seat is None or state.status is Status.FINISHED:
        return call
    if (forfeits_at := clock.forfeits_at(state.players[seat])) is not None:
        return call._replace(is_away=True, seconds_left=_seconds_until(forfeits_at))
    due = store.due(state)
    if due and due.kind in (Kind.START, Kind.LEAVE):
        return call._replace(seconds_left=_seconds_until(due.at))
    if due and due.kind is Kind.TIMEOUT and due.seat == seat:
        left = _seconds_until(due.at)
        return call._replace(is_my_turn=True, seconds_left=left, turn_seq=state.turn_seq)
    return call


def _seconds_until(at: float) -> int:
    return max(0, int(at - uptime.now()))
