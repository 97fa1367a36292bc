"""The parts of a game record that follow from its seed, cuts and log.

Writing a record and verifying one both go through here. docs/fair-shuffle.md has the format.
"""

from typing import Any, NamedTuple

from .deal import Deal
from .match import Match
from .notation import write_cards
from .pairs import partner_of

FORMAT = "scala40-record"
# Only a match in pairs needs the second, so programs that read the first still read all the rest.
VERSION, PAIRS_VERSION = 1, 2

MOVES = ("move", "timeout")
DEPARTURES = ("resign", "forfeit")
KINDS = (*MOVES, *DEPARTURES, "last_deal", "ruling")


class Entry(NamedTuple):
    kind: str
    seat: int | None
    move: str


def after(match: Match, entry: Entry) -> Match:
    if entry.kind == "move":
        return match.play(entry.move)
    if entry.kind == "timeout":
        return match.time_out(entry.move)
    if entry.kind == "last_deal":
        return match.call_last_deal()
    if entry.kind == "ruling":
        return match.ruled(tuple(map(int, entry.move.split())))
    assert entry.seat is not None
    return match.resign(entry.seat)


def deal_at(before: Match, now: Match) -> Deal:
    """The deal that an entry was made in, as the entry left it."""
    is_same = now.deal.number == before.deal.number
    return now.deal if is_same else now.finished_deals[-1]


def entry_fields(entry: Entry, before: Match, now: Match) -> dict[str, Any]:
    """With the hand that a move left, so that a changed move shows where it was changed."""
    hand = deal_at(before, now).hands.get(entry.seat) if entry.seat is not None else None
    return entry._asdict() | {"hand": None if hand is None else write_cards(hand)}


def deal_fields(dealt: Deal, seats: int) -> dict[str, Any]:
    return {
        "dealer": dealt.dealer,
        "hands": [write_cards(dealt.hands.get(seat, ())) for seat in range(seats)],
        "pile": write_cards(dealt.pile),
        "stock": write_cards(dealt.stock),
    }


def score_fields(match: Match, seat: int, *, void: bool) -> dict[str, Any]:
    return {
        "place": None if void else match.places[seat],
        "points": match.points[seat],
        "deals_won": match.deals_won[seat],
        **({"partner": partner_of(seat)} if match.terms.pairs else {}),
    }
