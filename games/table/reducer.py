"""The one function that changes a table: a state and an event give the next state.

Stored logs are replayed through it, so what an event means cannot change within a format version.
"""

from dataclasses import replace

from games.scala40.match import Match, are_places
from games.scala40.notation import is_draw
from games.scala40.shuffle import EMPTY_CUT, Chance

from .clock import AWAY_SECONDS_TO_FORFEIT
from .refusals import Reason, Refused
from .state import Event, Kind, Player, Status, TableState

MISSED_TURNS_TO_BE_AWAY = 3
# The first turn of a new deal waits this long, for everyone to read the score sheet.
SCORE_SHEET_SECONDS = 10


def apply(state: TableState, event: Event) -> TableState:
    """Raises `Refused` or `IllegalMove` for an event that may not happen."""
    return _HANDLERS[event.kind](replace(state, seq=state.seq + 1, changed_at=event.at), event)


def seat_to_move(state: TableState, person_id: int | None) -> int:
    seat = seat_in_play(state, person_id, otherwise=Reason.NOT_YOUR_TURN)
    if seat != state.turn:
        raise Refused(Reason.NOT_YOUR_TURN)
    return seat


def seat_in_play(state: TableState, person_id: int | None, *, otherwise: Reason) -> int:
    seat = _seat(state, person_id)
    if state.status is not Status.PLAYING or seat not in _match(state).still_in:
        raise Refused(otherwise)
    return seat


def _sit(state: TableState, event: Event) -> TableState:
    assert event.person
    if state.is_full and not state.void:
        raise Refused(Reason.TABLE_FULL)
    _check_waiting(state)
    player = Player(event.person, state.seq)
    if event.person.is_bot:
        player = replace(player, cut_hash=EMPTY_CUT, came=True)
    return _start_if_ready(replace(state, players=(*state.players, player)))


def _leave(state: TableState, event: Event) -> TableState:
    seat = _seat(state, _actor(event))
    _check_waiting(state)
    if state.setup.arranged:
        raise Refused(Reason.SEATS_ARRANGED)
    players = state.players[:seat] + state.players[seat + 1 :]
    return replace(state, players=players, void=all(player.person.is_bot for player in players))


def _ready(state: TableState, event: Event) -> TableState:
    seat = _seat(state, _actor(event))
    _check_waiting(state)
    return _start_if_ready(state.with_player(seat, cut_hash=event.text, came=True))


def _start_without_the_absent(state: TableState, event: Event) -> TableState:
    _check_waiting(state)
    for seat, player in enumerate(state.players):
        if player.cut_hash is None:
            state = state.with_player(seat, cut_hash=EMPTY_CUT, away_since=event.at)
    return _start_if_ready(state)


def _start_if_ready(state: TableState) -> TableState:
    cuts = [player.cut_hash for player in state.players if player.cut_hash]
    if len(cuts) < state.setup.terms.seats:
        return state
    chance = Chance.of(state.setup.seed, cuts)
    players = state.players if state.setup.arranged else chance.shuffled(state.players, "seating")
    state = replace(state, players=players, match=Match.start(state.setup.terms, chance))
    return _begin_turn(_refill_banks(state))


def _move(state: TableState, event: Event) -> TableState:
    seat = seat_to_move(state, _actor(event))
    match = _match(state).play(event.text)
    state = _welcome_back(state, seat)
    if is_draw(event.text):
        return replace(state, match=match, turn_seq=state.seq)
    played = state.players[seat].turns_played + 1
    state = _charge_bank(state, seat).with_player(seat, missed_turns=0, turns_played=played)
    return _end_turn(state, match)


def _timeout(state: TableState, event: Event) -> TableState:
    seat = seat_to_move(state, _actor(event))
    match, player = _match(state).time_out(event.text), state.players[seat]
    if not _match(state).choosing:
        deal = match.last_played_deal
        state = replace(state, timeouts=(*state.timeouts, (deal.number, len(deal.history) - 1)))
    if not player.is_away:
        missed = player.missed_turns + 1
        away_since = event.at if missed >= MISSED_TURNS_TO_BE_AWAY else None
        state = state.with_player(seat, bank=0, missed_turns=missed, away_since=away_since)
    return _end_turn(state, match)


def _return(state: TableState, event: Event) -> TableState:
    return _welcome_back(state, seat_in_play(state, _actor(event), otherwise=Reason.NOT_IN_PLAY))


def _welcome_back(state: TableState, seat: int) -> TableState:
    if not state.players[seat].is_away:
        return state
    if seat == state.turn:
        state = replace(state, turn_began=max(state.turn_began, state.changed_at))
    return state.with_player(seat, missed_turns=0, away_since=None, came=True)


def _quit(state: TableState, event: Event) -> TableState:
    seat = seat_in_play(state, _actor(event), otherwise=Reason.NOT_IN_PLAY)
    match = _match(state).resign(seat)
    ends_a_turn = seat == state.turn or match.deal.number != _match(state).deal.number
    away_since = state.players[seat].away_since
    if match.is_over and (away_since is None or event.at < away_since + AWAY_SECONDS_TO_FORFEIT):
        # The winner still had time to come, so the match ending early makes them no no-show.
        state = state.with_player(match.places.index(1), came=True)
    state = state.with_player(seat, left_by=event.kind, away_since=None)
    state = _end_turn(state, match) if ends_a_turn else replace(state, match=match)
    only_bots_remain = all(player.person.is_bot for player in state.still_in)
    return replace(state, void=only_bots_remain and not match.is_over and not state.setup.arranged)


def _void(state: TableState, event: Event) -> TableState:
    if state.status is Status.FINISHED:
        raise Refused(Reason.NOT_IN_PLAY)
    return replace(state, void=True)


def _call_last_deal(state: TableState, event: Event) -> TableState:
    if state.status is not Status.PLAYING:
        raise Refused(Reason.NOT_IN_PLAY)
    return replace(state, match=_match(state).call_last_deal())


def _rule(state: TableState, event: Event) -> TableState:
    if state.match is None:
        raise Refused(Reason.NOT_IN_PLAY)
    places = tuple(map(int, event.text.split()))
    if len(places) != len(state.players) or not are_places(places):
        raise Refused(Reason.BAD_PLACES)
    # An absence or a forfeit stands, unless the ruling puts it level with someone who stayed.
    seats = list(zip(state.players, places, strict=True))
    last = max((place for p, place in seats if p.came and not p.left_by), default=len(places))
    players = tuple(
        replace(p, came=True, left_by=None, away_since=None) if place <= last else p
        for p, place in seats
    )
    match = state.match.ruled(places)
    return replace(state, players=players, match=match, void=False, is_ruled=True)


def _end_turn(state: TableState, match: Match) -> TableState:
    is_new_deal = match.deal.number != _match(state).deal.number
    state = replace(state, match=match)
    if is_new_deal:
        return _begin_turn(_refill_banks(state), wait=SCORE_SHEET_SECONDS)
    return _begin_turn(state)


def _begin_turn(state: TableState, wait: float = 0) -> TableState:
    return replace(state, turn_seq=state.seq, turn_began=state.changed_at + wait)


def _charge_bank(state: TableState, seat: int) -> TableState:
    overtime = max(0, state.changed_at - state.turn_began - state.setup.turn_seconds)
    return state.with_player(seat, bank=max(0, state.players[seat].bank - overtime))


def _refill_banks(state: TableState) -> TableState:
    players = tuple(replace(player, bank=state.setup.bank_seconds) for player in state.players)
    return replace(state, players=players)


def _check_waiting(state: TableState) -> None:
    if state.status is not Status.WAITING:
        raise Refused(Reason.NOT_WAITING)


def _seat(state: TableState, person_id: int | None) -> int:
    seat = state.seat_of(person_id)
    if seat is None:
        raise Refused(Reason.NOT_SEATED)
    return seat


def _actor(event: Event) -> int | None:
    return event.person.id if event.person else None


def _match(state: TableState) -> Match:
    assert state.match
    return state.match


_HANDLERS = {
    Kind.SIT: _sit,
    Kind.LEAVE: _leave,
    Kind.READY: _ready,
    Kind.START: _start_without_the_absent,
    Kind.MOVE: _move,
    Kind.TIMEOUT: _timeout,
    Kind.RETURN: _return,
    Kind.RESIGN: _quit,
    Kind.FORFEIT: _quit,
    Kind.VOID: _void,
    Kind.LAST_DEAL: _call_last_deal,
    Kind.RULING: _rule,
}
