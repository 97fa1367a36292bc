"""The game record: everything needed to replay a finished match and check its shuffles."""

from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from games.scala40 import record as parts
from games.scala40.deal import Deal
from games.scala40.match import Match
from games.scala40.shuffle import digest

from .state import Event, Kind, Player, Status, TableState

# To the game, a stand-in's move is the seat's own.
_KINDS = {**{kind: kind for kind in parts.KINDS}, Kind.STAND_IN: Kind.MOVE}


class Moment(NamedTuple):
    entry: parts.Entry
    before: Match
    after: Match


def first_deal(state: TableState) -> Match:
    assert state.match
    return Match.start(state.setup.terms, state.match.deal.chance)


def moments(state: TableState, events: Iterable[Event]) -> list[Moment]:
    """The match again, entry by entry, with every card known. For a finished table only."""
    assert state.status is Status.FINISHED
    entries = [
        parts.Entry(_KINDS[event.kind], state.seat_that_made(event), event.text)
        for event in events
        if event.kind in _KINDS
    ]
    matches = pairwise(accumulate(entries, parts.after, initial=first_deal(state)))
    return [Moment(entry, *pair) for entry, pair in zip(entries, matches, strict=True)]


def stand_in_steps(events: Iterable[Event]) -> set[int]:
    """Which of the moments, counted from 1, the computer played for someone who was away."""
    kinds = (event.kind for event in events if event.kind in _KINDS)
    return {step for step, kind in enumerate(kinds, start=1) if kind is Kind.STAND_IN}


def deals_as_dealt(state: TableState, played: Iterable[Moment]) -> list[Deal]:
    later = [m.after.deal for m in played if m.after.deal.number != m.before.deal.number]
    return [first_deal(state).deal, *later]


def record(state: TableState, events: Iterable[Event]) -> dict[str, Any]:
    setup, match, played = state.setup, state.match, moments(state, events)
    assert match
    arrivals = sorted(state.players, key=lambda player: player.arrival)
    return {
        "format": parts.FORMAT,
        "version": parts.PAIRS_VERSION if setup.terms.pairs else parts.VERSION,
        "table": setup.code,
        "mode": setup.terms.mode,
        "target": setup.terms.target,
        "rules": sorted(setup.terms.rules),
        **({"pairs": True} if setup.terms.pairs else {}),
        "commitment": digest(setup.seed),
        "seed": setup.seed,
        "cuts": list(map(_cut, arrivals)),
        "key": match.deal.chance.key,
        "seating": "arranged" if setup.arranged else "drawn",
        "void": state.void,
        "players": [
            {"name": player.person.name, "bot": player.person.is_bot}
            | parts.score_fields(match, seat, void=state.void)
            for seat, player in enumerate(state.players)
        ],
        "deals": [
            parts.deal_fields(deal, setup.terms.seats) for deal in deals_as_dealt(state, played)
        ],
        "log": [parts.entry_fields(*moment) for moment in played],
    }


def _cut(player: Player) -> dict[str, Any]:
    side = {} if player.side is None else {"side": player.side}
    return {"name": player.person.name, "hash": player.cut_hash, **side}
