"""The one function that changes a table: a state and an event give the next state.

Stored logs are replayed through it, so what an event means cannot change within a format version.
"""

from dataclasses import replace

from games.scala40.match import Match
from games.scala40.notation import is_draw

from . import pauses, waiting
from .clock import forfeits_at
from .refusals import Reason, Refused
from .state import Event, Kind, Status, TableState, Void
from .turns import charge_bank, end_turn, note_the_draw, stop_reading

MISSED_TURNS_TO_BE_AWAY = 3


def apply(state: TableState, event: Event) -> TableState:
    """Raises `Refused` or `IllegalMove` for an event that may not happen."""
    # A new name must not begin any wait again.
    changed_at = state.changed_at if event.kind is Kind.RENAME else event.at
    state = replace(state, seq=state.seq + 1, changed_at=changed_at)
    return pauses.settle(_HANDLERS[event.kind](state, event))


def seat_to_move(state: TableState, person_id: int | None) -> int:
    seat = seat_in_play(state, person_id, otherwise=Reason.NOT_YOUR_TURN)
    if seat != state.turn:
        raise Refused(Reason.NOT_YOUR_TURN)
    return seat


def seat_in_play(state: TableState, person_id: int | None, *, otherwise: Reason) -> int:
    seat = state.seat_of(person_id)
    if seat is None:
        raise Refused(Reason.NOT_SEATED)
    if state.status is not Status.PLAYING or seat not in _match(state).still_in:
        raise Refused(otherwise)
    return seat


def _move(state: TableState, event: Event) -> TableState:
    seat = seat_to_move(state, event.person_id)
    if state.is_paused:
        raise Refused(Reason.PAUSED)
    match = _match(state).play(event.text)
    state = stop_reading(_note_a_sign_of_life(state, seat), seat)
    if is_draw(event.text):
        return note_the_draw(state, match)
    played = state.players[seat].turns_played + 1
    state = charge_bank(state, seat).with_player(seat, missed_turns=0, turns_played=played)
    return end_turn(state, match)


def _stand_in(state: TableState, event: Event) -> TableState:
    seat = seat_to_move(state, event.person_id)
    state, match = stop_reading(state, seat), _match(state).play(event.text)
    return note_the_draw(state, match) if is_draw(event.text) else end_turn(state, match)


def _timeout(state: TableState, event: Event) -> TableState:
    seat = seat_to_move(state, event.person_id)
    match, player = _match(state).time_out(event.text), state.players[seat]
    if not _match(state).choosing:
        deal = match.last_played_deal
        state = replace(state, timeouts=(*state.timeouts, (deal.number, len(deal.history) - 1)))
    state = state.with_player(seat, forced_move=event.text, is_reading=False)
    if not player.is_away:
        missed = player.missed_turns + 1
        away_since = event.at if missed >= MISSED_TURNS_TO_BE_AWAY else None
        state = state.with_player(seat, bank=0, missed_turns=missed, away_since=away_since)
    if state.setup.format_version > 1 and not player.has_acted:
        # A page cuts by itself, so that was no proof of anyone in front of it.
        state = state.with_player(seat, came=False)
    return end_turn(state, match)


def _return(state: TableState, event: Event) -> TableState:
    if state.status is Status.WAITING:
        return waiting.step_in(state, event)
    seat = seat_in_play(state, event.person_id, otherwise=Reason.NOT_IN_PLAY)
    return _note_a_sign_of_life(state, seat)


def _note_a_sign_of_life(state: TableState, seat: int) -> TableState:
    """A move or a tap. Only a finished turn clears the missed ones, or tapping would stall."""
    player = state.players[seat]
    if player.has_acted and not player.forced_move:
        return state
    if player.is_away and seat == state.turn:
        state = replace(state, turn_began=max(state.turn_began, state.changed_at))
    if player.is_away and state.setup.format_version == 1:
        state = state.with_player(seat, missed_turns=0)
    return state.with_player(seat, has_acted=True, came=True, away_since=None, forced_move="")


def _pause(state: TableState, event: Event) -> TableState:
    seat = seat_in_play(state, event.person_id, otherwise=Reason.NOT_IN_PLAY)
    return pauses.ask_or_agree(_note_a_sign_of_life(state, seat), seat)


def _resume(state: TableState, event: Event) -> TableState:
    if event.person is None:
        return pauses.play_on(state, None)
    seat = seat_in_play(state, event.person_id, otherwise=Reason.NOT_IN_PLAY)
    return pauses.play_on(_note_a_sign_of_life(state, seat), seat)


def _forfeit(state: TableState, event: Event) -> TableState:
    is_early = state.status is Status.WAITING
    return waiting.withdraw(state, event) if is_early else _quit(state, event)


def _quit(state: TableState, event: Event) -> TableState:
    seat = seat_in_play(state, event.person_id, otherwise=Reason.NOT_IN_PLAY)
    match, deadline = _match(state).resign(seat), forfeits_at(state.players[seat])
    ends_a_turn = seat == state.turn or match.deal.number != _match(state).deal.number
    is_timed_out = not state.has_stand_ins and deadline is not None and event.at >= deadline
    if match.is_over and not is_timed_out:
        # The winner still had time to come, so the match ending early makes them no no-show.
        for winner in match.deal.team(match.places.index(1)):
            state = state.with_player(winner, came=True)
    if event.kind is Kind.RESIGN and state.setup.format_version > 1:
        state = state.with_player(seat, came=True)
    state = state.with_player(seat, left_by=event.kind, away_since=None, stayed_away=is_timed_out)
    state = end_turn(state, match) if ends_a_turn else replace(state, match=match)
    is_pointless = not match.is_over and state.is_void_without(seat)
    return state.voided(Void.ONLY_BOTS) if is_pointless else state


def _void(state: TableState, event: Event) -> TableState:
    if state.status is Status.FINISHED:
        raise Refused(Reason.NOT_IN_PLAY)
    if event.text:
        return state.voided(Void(event.text))
    if state.status is Status.WAITING:
        has_expired = not state.setup.arranged and event.at >= state.setup.waits_until
        return state.voided(Void.NEVER_STARTED if has_expired else Void.CALLED_OFF)
    deadlines = (forfeits_at(player) for player in state.still_in)
    has_expired = state.is_deserted and any(at is not None and at <= event.at for at in deadlines)
    return state.voided(Void.DESERTED if has_expired else Void.CALLED_OFF)


def _call_last_deal(state: TableState, event: Event) -> TableState:
    if state.status is not Status.PLAYING:
        raise Refused(Reason.NOT_IN_PLAY)
    return replace(state, match=_match(state).call_last_deal())


def _rule(state: TableState, event: Event) -> TableState:
    if state.match is None:
        raise Refused(Reason.NOT_IN_PLAY)
    places = tuple(map(int, event.text.split()))
    if not state.setup.terms.could_end_in(places):
        raise Refused(Reason.BAD_PLACES)
    # An absence or a forfeit stands, unless the ruling puts it level with someone who stayed.
    stayed = (
        place
        for seat, place in enumerate(places)
        if all(player.came and not player.left_by for player in state.team_of(seat))
    )
    last = max(stayed, default=len(places))
    players = tuple(
        replace(p, came=True, left_by=None, away_since=None, stayed_away=False)
        if place <= last
        else p
        for p, place in zip(state.players, places, strict=True)
    )
    match = state.match.ruled(places)
    return replace(state, players=players, match=match, void_reason=None, is_ruled=True)


def _rename(state: TableState, event: Event) -> TableState:
    seat = state.seat_of(event.person_id)
    return state if seat is None else state.with_player(seat, person=event.person)


def _hand_over(state: TableState, event: Event) -> TableState:
    guest_id = int(event.text)
    seat = state.seat_of(guest_id)
    if seat is None:
        raise Refused(Reason.NOT_SEATED)
    if state.seat_of(event.person_id) is not None:
        raise Refused(Reason.ALREADY_SEATED)
    return state.with_player(seat, person=event.person, guest_id=guest_id if state.match else None)


def _match(state: TableState) -> Match:
    assert state.match
    return state.match


_HANDLERS = {
    Kind.SIT: waiting.sit,
    Kind.LEAVE: waiting.leave,
    Kind.SIDE: waiting.change_sides,
    Kind.READY: waiting.ready,
    Kind.STEP_OUT: waiting.step_out,
    Kind.START: waiting.start_without_the_absent,
    Kind.MOVE: _move,
    Kind.TIMEOUT: _timeout,
    Kind.STAND_IN: _stand_in,
    Kind.PAUSE: _pause,
    Kind.RESUME: _resume,
    Kind.RETURN: _return,
    Kind.RESIGN: _quit,
    Kind.FORFEIT: _forfeit,
    Kind.VOID: _void,
    Kind.LAST_DEAL: _call_last_deal,
    Kind.RULING: _rule,
    Kind.RENAME: _rename,
    Kind.HAND_OVER: _hand_over,
}
