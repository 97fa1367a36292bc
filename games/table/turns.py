"""Passing the turn on, and what that does to the clocks."""

from dataclasses import replace

from games.scala40.match import Match

from .state import TableState

# For reading the score sheet, before a person's first turn of a later deal. A draw ends it.
READING_SECONDS = 30
# Format 1 gave that time only to whoever played first.
_FORMAT_1_READING_SECONDS = 10


def begin_match(state: TableState, match: Match) -> TableState:
    return _begin_turn(_refill_banks(replace(state, match=match)))


def end_turn(state: TableState, match: Match) -> TableState:
    assert state.match
    is_new_deal = match.deal.number != state.match.deal.number
    state = replace(state, match=match)
    if not is_new_deal:
        return _begin_turn(state)
    state = _refill_banks(state)
    if state.setup.format_version == 1:
        state = _begin_turn(state)
        return replace(state, turn_began=state.turn_began + _FORMAT_1_READING_SECONDS)
    readers = tuple(replace(p, is_reading=not p.person.is_bot) for p in state.players)
    return _begin_turn(replace(state, players=readers))


def note_the_draw(state: TableState, match: Match) -> TableState:
    return replace(state, match=match, turn_seq=state.seq, moved_at=state.changed_at)


def stop_reading(state: TableState, seat: int) -> TableState:
    if not state.players[seat].is_reading:
        return state
    state = state.with_player(seat, is_reading=False)
    return replace(state, turn_began=min(state.turn_began, state.changed_at))


def charge_bank(state: TableState, seat: int) -> TableState:
    overtime = max(0, state.changed_at - state.turn_began - state.setup.turn_seconds)
    return state.with_player(seat, bank=max(0, state.players[seat].bank - overtime))


def _begin_turn(state: TableState) -> TableState:
    is_reading = state.turn is not None and state.players[state.turn].is_reading
    began = state.changed_at + (READING_SECONDS if is_reading else 0)
    return replace(state, turn_seq=state.seq, turn_began=began, moved_at=state.changed_at)


def _refill_banks(state: TableState) -> TableState:
    players = tuple(replace(player, bank=state.setup.bank_seconds) for player in state.players)
    return replace(state, players=players)
