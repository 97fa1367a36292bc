"""The reducer's part before the match: sitting down, cutting, stepping out, and the start."""

from dataclasses import replace

from games.scala40.match import Match
from games.scala40.pairs import with_partners_opposite
from games.scala40.shuffle import EMPTY_CUT, Chance

from .refusals import Reason, Refused
from .sides import take_a_side
from .state import Event, Kind, Player, Status, TableState, Void
from .turns import begin_match


def sit(state: TableState, event: Event) -> TableState:
    assert event.person
    if state.is_full and not state.void:
        raise Refused(Reason.TABLE_FULL)
    _check_waiting(state)
    player = Player(event.person, state.seq)
    if event.person.is_bot:
        player = replace(player, cut_hash=EMPTY_CUT, came=True)
    state = replace(state, players=(*state.players, player))
    if state.setup.terms.pairs:
        state = take_a_side(state, len(state.players) - 1, event.text)
    return _start_if_ready(state)


def change_sides(state: TableState, event: Event) -> TableState:
    seat = _waiting_seat(state, event)
    if state.setup.arranged:
        raise Refused(Reason.SEATS_ARRANGED)
    return take_a_side(state, seat, event.text)


def leave(state: TableState, event: Event) -> TableState:
    seat = _waiting_seat(state, event)
    if state.setup.arranged:
        raise Refused(Reason.SEATS_ARRANGED)
    state = replace(state, players=state.players[:seat] + state.players[seat + 1 :])
    is_empty = all(player.person.is_bot for player in state.players)
    return state.voided(Void.EVERYONE_LEFT) if is_empty else state


def ready(state: TableState, event: Event) -> TableState:
    seat = _waiting_seat(state, event)
    return _start_if_ready(state.with_player(seat, cut_hash=event.text, came=True))


def step_out(state: TableState, event: Event) -> TableState:
    return state.with_player(_waiting_seat(state, event), has_stepped_out=True)


def step_in(state: TableState, event: Event) -> TableState:
    return _start_if_ready(state.with_player(_waiting_seat(state, event), has_stepped_out=False))


def withdraw(state: TableState, event: Event) -> TableState:
    """The others keep their wait. The seat is dealt to, and forfeits before the first move."""
    seat = _waiting_seat(state, event)
    player = state.players[seat]
    staying = state.setup.terms.sides - len(state.withdrawn) - 1
    if not state.setup.arranged or player.left_by or staying < 2:
        raise Refused(Reason.NOT_IN_PLAY)
    state = state.with_player(seat, cut_hash=player.cut_hash or EMPTY_CUT, left_by=Kind.FORFEIT)
    return _start_if_ready(replace(state, withdrawn=(*state.withdrawn, seat)))


def start_without_the_absent(state: TableState, event: Event) -> TableState:
    _check_waiting(state)
    away_since = event.at if state.setup.is_timed else None
    for seat, player in enumerate(state.players):
        if player.cut_hash is None:
            state = state.with_player(seat, cut_hash=EMPTY_CUT, away_since=away_since)
    return _start_if_ready(state)


def _start_if_ready(state: TableState) -> TableState:
    if not (state.is_full and all(player.is_ready for player in state.players)):
        return state
    chance = Chance.of(state.setup.seed, [player.cut_hash or "" for player in state.players])
    players = state.players if state.setup.arranged else chance.shuffled(state.players, "seating")
    if state.setup.terms.pairs:
        players = with_partners_opposite(players, lambda player: player.side or 0)
    match = Match.start(state.setup.terms, chance)
    for seat in state.withdrawn:
        match = match.resign(seat)
    return begin_match(replace(state, players=players), match)


def _waiting_seat(state: TableState, event: Event) -> int:
    seat = state.seat_of(event.person_id)
    if seat is None:
        raise Refused(Reason.NOT_SEATED)
    _check_waiting(state)
    return seat


def _check_waiting(state: TableState) -> None:
    if state.status is not Status.WAITING:
        raise Refused(Reason.NOT_WAITING)
