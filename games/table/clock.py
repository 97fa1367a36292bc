"""What the server must do next at a table, and when, if no player acts first."""

from typing import NamedTuple

from games.scala40.bots import LEVELS
from games.scala40.match import Match
from games.scala40.notation import RE_ENTER, RETIRE
from games.scala40.timeout import forced_discard

from .state import Event, Kind, Status, TableState

AWAY_SECONDS_TO_FORFEIT = 120

# A bot's wait, in pauses: longer while people read a score sheet or watch a turn's steps.
_PAUSES_AFTER_A_DEAL = 7.0
_PAUSES_PER_STEP = 0.8
# Somebody at another table is waiting for this one to end.
_PAUSES_AMONG_BOTS = 0.3


class Due(NamedTuple):
    at: float
    kind: Kind
    seat: int | None = None


def next_due(state: TableState, *, bot_pause: float) -> Due | None:
    if state.status is Status.WAITING:
        return Due(state.setup.waits_until, Kind.START if state.setup.arranged else Kind.VOID)
    if state.match is None or state.status is Status.FINISHED:
        return None
    forfeits = [
        Due(since + AWAY_SECONDS_TO_FORFEIT, Kind.FORFEIT, seat)
        for seat in state.match.still_in
        if (since := state.players[seat].away_since) is not None
    ]
    if state.is_deserted:
        # With nobody there play stops, or passed turns would race the match to an end.
        has_result = state.setup.arranged and any(player.came for player in state.players)
        return min(forfeits) if has_result else Due(min(forfeits).at, Kind.VOID)
    coming = [*forfeits, _turn_due(state, state.match, bot_pause)]
    if state.setup.last_deal_at is not None and not state.match.is_last_deal:
        coming.append(Due(state.setup.last_deal_at, Kind.LAST_DEAL))
    return min(coming)


def due_event(state: TableState, due: Due, now: float) -> Event:
    if due.seat is None or state.match is None:
        return Event(due.kind, now)
    deal, is_choice, text = state.match.deal, bool(state.match.choosing), ""
    if due.kind is Kind.MOVE:
        text = RE_ENTER if is_choice else LEVELS[state.setup.bot_level](deal.position(due.seat))
    elif due.kind is Kind.TIMEOUT:
        text = RETIRE if is_choice else str(forced_discard(deal))
    return Event(due.kind, now, state.players[due.seat].person, text)


def _turn_due(state: TableState, match: Match, bot_pause: float) -> Due:
    seat = match.turn
    player = state.players[seat]
    if player.person.is_bot:
        has_company = any(not other.person.is_bot for other in state.still_in)
        pauses = _bot_pauses(match) if has_company else _PAUSES_AMONG_BOTS
        return Due(state.changed_at + bot_pause * pauses, Kind.MOVE, seat)
    if player.is_away:
        return Due(state.changed_at, Kind.TIMEOUT, seat)
    return Due(state.turn_began + state.setup.turn_seconds + player.bank, Kind.TIMEOUT, seat)


def _bot_pauses(match: Match) -> float:
    deal = match.deal
    if deal.drawn:
        return 1
    if deal.last_turn:
        return 1 + _PAUSES_PER_STEP * (len(deal.last_turn.steps) - 1)
    return _PAUSES_AFTER_A_DEAL if match.finished_deals else 2
