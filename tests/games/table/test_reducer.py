import pytest

from games.scala40.shuffle import EMPTY_CUT, digest
from games.table.reducer import apply
from games.table.refusals import Refused
from games.table.state import Event, Kind, Person
from tests.support.tables import act, let_it_fall_due, move, playing, waiting


def test_the_match_starts_when_the_table_is_full_and_all_are_ready():
    state = act(waiting(2, seated=1), Kind.READY, seat=0, text=digest("a"))
    state = apply(state, Event(Kind.SIT, 0, Person(2, "p2")))
    assert (state.status, state.turn) == ("waiting", None)
    assert act(state, Kind.READY, seat=1, text=digest("b")).status == "playing"


def test_seating_and_dealer_follow_from_the_cuts():
    tables = [playing(3, cut=str(cut)) for cut in range(120)]
    draws = {(tuple(p.person.id for p in t.players), t.match.deal.dealer) for t in tables}
    assert len(draws) == 6 * 3
    assert playing(3, cut="7").match == tables[7].match


def test_a_tournament_table_keeps_its_seating():
    for cut in range(10):
        state = playing(4, arranged=True, cut=str(cut))
        assert [player.person.id for player in state.players] == [1, 2, 3, 4]


def test_the_cut_of_a_bot_and_of_an_absent_player_is_empty():
    state = act(waiting(3, bots=1, arranged=True), Kind.READY, seat=0, text=digest("a"))
    state = let_it_fall_due(state)
    assert [player.cut_hash for player in state.players] == [digest("a"), EMPTY_CUT, EMPTY_CUT]
    assert [player.is_away for player in state.players] == [False, True, False]


@pytest.mark.parametrize(
    ("state", "event", "reason"),
    [
        (waiting(2), Event(Kind.SIT, 0, Person(9, "late")), "table_full"),
        (waiting(2), Event(Kind.READY, 0, Person(9, "stranger"), "x"), "not_seated"),
        (waiting(2), Event(Kind.MOVE, 0, Person(1, "p1"), "draw"), "not_your_turn"),
        (waiting(2), Event(Kind.RESIGN, 0, Person(1, "p1")), "not_in_play"),
        (waiting(2, arranged=True), Event(Kind.LEAVE, 0, Person(1, "p1")), "seats_arranged"),
        (playing(2), Event(Kind.LEAVE, 0, Person(1, "p1")), "not_waiting"),
    ],
)
def test_what_may_not_happen_is_refused_with_its_reason(state, event, reason):
    with pytest.raises(Refused, match=reason):
        apply(state, event)


def test_the_last_person_to_leave_closes_the_table():
    assert not act(waiting(3, seated=2), Kind.LEAVE, seat=0).void
    assert act(waiting(3, seated=1), Kind.LEAVE, seat=0).void


def test_an_opponents_resignation_does_not_make_a_move_stale():
    state = move(playing(3), "draw")
    after = act(state, Kind.RESIGN, seat=(state.turn + 1) % 3)
    assert (after.turn, after.turn_seq) == (state.turn, state.turn_seq)


def test_resigning_to_one_bot_loses_and_leaving_several_to_themselves_is_void():
    for bots, is_void in ((1, False), (2, True)):
        state = playing(1 + bots, bots=bots)
        state = act(state, Kind.RESIGN, seat=state.seat_of(1))
        assert (state.status, state.void) == ("finished", is_void)
