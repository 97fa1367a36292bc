"""What a finished match adds to each person's figures, as a pure function of its log.

docs/statistics.md defines each count.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from games.scala40.cards import JOKER
from games.scala40.deal import Deal
from games.scala40.notation import is_draw
from games.scala40.record import deal_at
from games.services.rivalries import TURNS_OF_REAL_PLAY
from games.table.reducer import apply
from games.table.state import Event, Kind, Status, TableState

# Whom a match was against, unless it was the computer alone, which goes by its level.
PEOPLE, MIXED = "people", "mixed"

_PLAYS = (Kind.MOVE, Kind.STAND_IN, Kind.TIMEOUT)


class Result(NamedTuple):
    user_id: int
    opponents: str
    # By the names of the columns of `SeatCount`.
    counts: Counter[str]


@dataclass
class _Turns:
    """One seat's, in one deal."""

    played: int = 0
    # By the clock or a stand-in.
    played_for_them: int = 0
    to_open: int = 0


def results(blank: TableState, events: Iterable[Event]) -> list[Result]:
    """One for each person. Raises if the log does not replay to a result."""
    state, turns = _replay(blank, events)
    if state.match is None or state.status is not Status.FINISHED or state.void:
        raise ValueError("Its log does not end in a result.")
    lines = zip(state.match.finished_deals, state.match.score_lines, strict=True)
    # A tie-break has no totals: it decides a place, and nobody pays for it.
    scored = [deal for deal, line in lines if line.totals is not None]
    found = []
    for seat, player in enumerate(state.players):
        if player.person.is_bot:
            continue
        counts = Counter(won=int(_has_won(state, seat)))
        for deal in scored if player.came else ():
            counts.update(_deal_counts(deal, seat, turns[deal.number, seat]))
        found.append(Result(player.person.id, _opponents(state, seat), counts))
    return found


def _replay(
    state: TableState, events: Iterable[Event]
) -> tuple[TableState, defaultdict[tuple[int, int], _Turns]]:
    """The last state, and the turns by deal and seat."""
    turns: defaultdict[tuple[int, int], _Turns] = defaultdict(_Turns)
    for event in events:
        before, state = state.match, apply(state, event)
        if event.kind not in _PLAYS or is_draw(event.text):
            continue
        assert before
        assert state.match
        if before.choosing:
            continue
        theirs = turns[before.deal.number, before.turn]
        theirs.played += 1
        if event.kind is not Kind.MOVE:
            theirs.played_for_them += 1
        if not theirs.to_open and before.turn in deal_at(before, state.match).opened:
            theirs.to_open = theirs.played
    return state, turns


def _deal_counts(deal: Deal, seat: int, turns: _Turns) -> dict[str, int]:
    if seat not in deal.hands or 2 * turns.played_for_them > turns.played:
        return {}
    return {
        "deals": 1,
        "closed": int(deal.closer == seat),
        "opened": int(seat in deal.opened),
        "turns_to_open": turns.to_open,
        "points": deal.penalty(seat),
        "jokers": deal.hands[seat].count(JOKER),
    }


def _has_won(state: TableState, seat: int) -> bool:
    """As the top of a profile has it: not a match that was missed, or given up at the start."""
    assert state.match
    player = state.players[seat]
    others_turns = sum(other.turns_played for other in state.players if other is not player)
    had_real_play = state.match.deals_played(seat) > 0 or others_turns >= TURNS_OF_REAL_PLAY
    return state.match.places[seat] == 1 and player.came and had_real_play


def _opponents(state: TableState, seat: int) -> str:
    are_bots = [p.person.is_bot for p in state.players if p not in state.team_of(seat)]
    if all(are_bots):
        return state.setup.bot_level
    return MIXED if any(are_bots) else PEOPLE
