import pytest

from games.storage.table_facts import SeatsOut, what_happened
from games.table.autoplay import UNANSWERED
from games.table.reducer import apply
from games.table.state import Event, Kind
from tests.support.tables import act, people, playing, waiting

ANNA, BRUNO, CARLA = people(3)
OVER = act(playing(), Kind.RESIGN)


def facts_of(before, event):
    return list(what_happened(1, before, apply(before, event), event))


@pytest.mark.parametrize(
    ("before", "event", "expected"),
    [
        (playing(), Event(Kind.MOVE, 0, playing().players[playing().turn].person, "draw"), ""),
        (waiting(seated=1), Event(Kind.SIT, 0, BRUNO), "ListingChanged WaitingRoomChanged"),
        (
            waiting(seated=0, arranged=True),
            Event(Kind.SIT, 0, ANNA),
            "ListingChanged TableReady WaitingRoomChanged",
        ),
        (waiting(), Event(Kind.LEAVE, 0, BRUNO), "ListingChanged WaitingRoomChanged"),
        (
            waiting(),
            Event(Kind.LEAVE, 0, BRUNO, UNANSWERED),
            "ListingChanged WaitingRoomChanged SeatGivenUp",
        ),
        (waiting(), Event(Kind.RENAME, 0, ANNA), "WaitingRoomChanged"),
        (waiting(), Event(Kind.VOID, 0), "ListingChanged WaitingRoomChanged SeatsOut TableClosed"),
        (playing(3), Event(Kind.RESIGN, 0, CARLA), "ListingChanged SeatsOut"),
        (playing(), Event(Kind.RESIGN, 0, ANNA), "ListingChanged SeatsOut MatchEnded TableClosed"),
        (OVER, Event(Kind.RULING, 0, text="1 1"), "Amended ListingChanged"),
    ],
)
def test_an_entry_brings_about(before, event, expected):
    names = [type(fact).__name__ for fact in facts_of(before, event)]
    assert names == ["Logged", *expected.split()]


def test_a_seat_goes_out_once():
    one_is_out = act(playing(3), Kind.RESIGN, seat=2)
    facts = facts_of(one_is_out, Event(Kind.RESIGN, 0, ANNA))
    assert [fact.seats for fact in facts if isinstance(fact, SeatsOut)] == [(0, 1)]
