"""What the server must do next at a table, and when, if no player acts first."""

from typing import NamedTuple

from games.scala40.match import Match

from .state import Kind, Player, Status, TableState

AWAY_SECONDS_TO_FORFEIT = 120
# In a row. Format 1 never counts so far, since coming back cleared them.
MISSED_TURNS_TO_FORFEIT = 5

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
        end = Due(state.setup.waits_until, Kind.START if state.setup.arranged else Kind.VOID)
        return min(end, unanswered_call(state) or end)
    if state.match is None or state.status is Status.FINISHED:
        return None
    return min(deadlines(state, state.match, bot_pause))


def deadlines(state: TableState, match: Match, bot_pause: float) -> list[Due]:
    """All that is coming in a match in play."""
    forfeits = [
        Due(at, Kind.FORFEIT, seat)
        for seat in match.still_in
        if (at := forfeits_at(state.players[seat])) is not None
    ]
    if state.is_deserted:
        # With nobody there play stops, or passed turns would race the match to an end.
        return [Due(min(forfeits).at, Kind.VOID)] if state.is_void_if_deserted else forfeits
    coming = [*forfeits, _turn_due(state, match, bot_pause)]
    if state.setup.last_deal_at is not None and not match.is_last_deal:
        coming.append(Due(state.setup.last_deal_at, Kind.LAST_DEAL))
    return coming


def forfeits_at(player: Player) -> float | None:
    if player.away_since is None:
        return None
    has_a_chance = player.missed_turns < MISSED_TURNS_TO_FORFEIT
    return player.away_since + (AWAY_SECONDS_TO_FORFEIT if has_a_chance else 0)


def unanswered_call(state: TableState) -> Due | None:
    """At a full table, the seat of someone who keeps another person waiting is given up."""
    if state.setup.call_seconds is None or not state.is_full:
        return None
    missing = [seat for seat, player in enumerate(state.players) if not player.is_ready]
    if missing and any(p.is_ready and not p.person.is_bot for p in state.players):
        return Due(state.changed_at + state.setup.call_seconds, Kind.LEAVE, missing[0])
    return None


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
