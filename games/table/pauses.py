"""The reducer's part for a pause: it begins when all agree, and ends when all are ready again."""

from dataclasses import replace

from .refusals import Reason, Refused
from .state import Status, TableState
from .turns import READING_SECONDS

PAUSE_SECONDS = 10 * 60
REQUESTS_EACH = 3


def ask_or_agree(state: TableState, seat: int) -> TableState:
    if state.setup.arranged or not state.setup.is_timed:
        raise Refused(Reason.NO_PAUSE)
    requests = state.players[seat].pause_requests
    if not state.is_pause_wanted:
        if requests >= REQUESTS_EACH:
            raise Refused(Reason.NO_MORE_PAUSES)
        requests += 1
    return state.with_player(seat, wants_pause=True, pause_requests=requests)


def play_on(state: TableState, seat: int | None) -> TableState:
    """Anyone may turn down a request. Nobody but the clock ends a pause for the others."""
    if seat is not None and state.is_paused:
        return state.with_player(seat, wants_pause=False)
    return replace(state, players=tuple(replace(p, wants_pause=False) for p in state.players))


def settle(state: TableState) -> TableState:
    """After every entry, since the last who had not agreed may also resign or drop off."""
    is_wanted = state.is_pause_wanted and state.status is Status.PLAYING
    if state.paused_at is not None:
        return state if is_wanted else _restart_the_clocks(state, state.paused_at)
    if not is_wanted:
        return state
    present = [p for p in state.still_in if not (p.person.is_bot or p.is_away)]
    is_agreed = present and all(player.wants_pause for player in present)
    return replace(state, paused_at=state.changed_at) if is_agreed else state


def _restart_the_clocks(state: TableState, stopped_at: float) -> TableState:
    length = state.changed_at - stopped_at
    players = tuple(
        p if p.away_since is None else replace(p, away_since=p.away_since + length)
        for p in state.players
    )
    # A turn that began during the pause has lost only what came after.
    began = min(state.turn_began, stopped_at) + length + _reading_time_left(state, stopped_at)
    return replace(state, players=players, paused_at=None, turn_began=began)


def _reading_time_left(state: TableState, stopped_at: float) -> float:
    if state.turn is None or not state.players[state.turn].is_reading:
        return 0
    left = state.turn_began - max(stopped_at, state.moved_at)
    return min(max(0, left), READING_SECONDS)
