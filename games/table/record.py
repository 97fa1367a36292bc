"""The game record: everything needed to replay a finished match and check its shuffles."""

from collections.abc import Iterable
from typing import Any

from games.scala40.shuffle import digest

from .state import Event, Kind, Status, TableState

RECORD_VERSION = 1

_KINDS_THAT_CHANGE_THE_MATCH = (
    Kind.MOVE,
    Kind.TIMEOUT,
    Kind.RESIGN,
    Kind.FORFEIT,
    Kind.LAST_DEAL,
    Kind.RULING,
)


def record(state: TableState, events: Iterable[Event]) -> dict[str, Any]:
    setup, match = state.setup, state.match
    assert match
    assert state.status is Status.FINISHED
    arrivals = sorted(state.players, key=lambda player: player.arrival)
    return {
        "format": "scala40-record",
        "version": RECORD_VERSION,
        "table": setup.code,
        "mode": setup.terms.mode,
        "target": setup.terms.target,
        "commitment": digest(setup.seed),
        "seed": setup.seed,
        "cuts": [{"name": player.person.name, "hash": player.cut_hash} for player in arrivals],
        "seating": "arranged" if setup.arranged else "drawn",
        "void": state.void,
        "players": [
            {
                "name": player.person.name,
                "bot": player.person.is_bot,
                "place": None if state.void else match.places[seat],
                "points": match.points[seat],
                "deals_won": match.deals_won[seat],
            }
            for seat, player in enumerate(state.players)
        ],
        "log": [
            {
                "kind": event.kind,
                "seat": state.seat_of(event.person.id) if event.person else None,
                "move": event.text,
            }
            for event in events
            if event.kind in _KINDS_THAT_CHANGE_THE_MATCH
        ],
    }
