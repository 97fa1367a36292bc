"""What players, and the server on their behalf, do during a match."""

from django.conf import settings
from django.db import IntegrityError

from games.liveness import uptime
from games.models import LogEntry
from games.scala40.match import Match
from games.scala40.shuffle import digest
from games.storage import store
from games.table.autoplay import computers_move, due_event, hasty_move, thought_out_move
from games.table.clock import deadlines
from games.table.reducer import seat_in_play, seat_to_move
from games.table.refusals import Reason
from games.table.state import Event, Kind, Person, TableState
from games.wording.refusals import refusal_for
from portal.accounts.models import User
from portal.refusals import Refusal

LONGEST_THOUGHT_SECONDS = 5
# A job that begins this long after it was due has waited in a long queue.
LATE_SECONDS = 1


def person(user: User) -> Person:
    return Person(user.pk, user.username, user.is_bot, user.is_guest)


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
            raise refusal_for(Reason.STALE)
        return Event(Kind.MOVE, now, person(user), text, move_id)

    try:
        return store.append(code, decide).seq
    except (Refusal, IntegrityError):
        # A repeat always lands here, if only on the log's constraint; a new move skips the query.
        if (seq := stored_move(code=code, user=user, move_id=move_id)) is not None:
            return seq
        raise


def stored_move(*, code: str, user: User, move_id: str) -> int | None:
    entries = LogEntry.objects.filter(table__code=code, user=user, move_id=move_id)
    return entries.exclude(move_id="").values_list("seq", flat=True).first()


def come_back(*, code: str, user: User) -> TableState:
    """A tap, after the clock has played for them or started without them."""

    def decide(state: TableState, now: float) -> Event | None:
        player = state.players[seat_in_play(state, user.pk, otherwise=Reason.NOT_IN_PLAY)]
        is_news = player.is_away or player.forced_move
        return Event(Kind.RETURN, now, person(user)) if is_news else None

    return store.append(code, decide)


def ask_for_a_pause(*, code: str, user: User) -> TableState:
    """Or agree to the one that has been asked for."""

    def decide(state: TableState, now: float) -> Event | None:
        player = state.players[seat_in_play(state, user.pk, otherwise=Reason.NOT_IN_PLAY)]
        return None if player.wants_pause else Event(Kind.PAUSE, now, person(user))

    return store.append(code, decide)


def play_on(*, code: str, user: User) -> TableState:
    """Turn down a request for a pause, take it back, or be ready for the pause to end."""

    def decide(state: TableState, now: float) -> Event | None:
        player = state.players[seat_in_play(state, user.pk, otherwise=Reason.NOT_IN_PLAY)]
        is_news = player.wants_pause if state.is_paused else state.is_pause_wanted
        return Event(Kind.RESUME, now, person(user)) if is_news else None

    return store.append(code, decide)


def resign(*, code: str, user: User) -> TableState:
    def decide(state: TableState, now: float) -> Event | None:
        seat = state.seat_of(user.pk)
        has_resigned = seat is not None and state.players[seat].left_by is Kind.RESIGN
        return None if has_resigned else Event(Kind.RESIGN, now, person(user))

    return store.append(code, decide)


def act_if_due(code: str, *, move_bots: bool = True) -> TableState:
    """Move a bot, play an expired turn, forfeit, start or void: whichever has fallen due."""
    # Before the store is entered, so that a write which has to be tried again is not thought again.
    thought_about, thought = _think(store.load(code)) if move_bots else (None, "")

    def decide(state: TableState, now: float) -> Event | None:
        due = store.due(state)
        if due is None or due.at > now:
            return None
        if due.kind is not Kind.MOVE:
            return due_event(state, due, now)
        if state.match == thought_about:
            return computers_move(state, now, thought)
        return _despite_a_late_bot(state, now, since=due.at)

    return store.append(code, decide)


def _think(state: TableState) -> tuple[Match | None, str]:
    due, now = store.due(state), uptime.now()
    if due is None or due.kind is not Kind.MOVE or due.at > now:
        return None, ""
    return state.match, thought_out_move(state, in_a_hurry=now > due.at + LATE_SECONDS)


def _despite_a_late_bot(state: TableState, now: float, *, since: float) -> Event | None:
    """Nothing waits behind a bot: not another deadline, and not for long the table itself."""
    assert state.match
    coming = deadlines(state, state.match, settings.BOT_PAUSE_SECONDS)
    if overdue := [due for due in coming if due.kind is not Kind.MOVE and due.at <= now]:
        return due_event(state, min(overdue), now)
    is_too_late = now >= since + LONGEST_THOUGHT_SECONDS
    return computers_move(state, now, hasty_move(state)) if is_too_late else None
