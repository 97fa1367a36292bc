"""Who counts as being there, and what a table tells those who were not."""

import pytest

from games.scala40.house_rules import HouseRule
from games.scala40.shuffle import digest
from games.table.reducer import apply
from games.table.state import Event, Kind
from games.table.view import view
from tests.support.tables import (
    act,
    due,
    let_it_fall_due,
    miss_turns,
    move,
    playing,
    waiting,
    whole_turn,
)


def seen(state, seat):
    return view(state, person_id=state.players[seat].person.id, now=state.changed_at)


@pytest.mark.parametrize(("version", "came"), [(1, True), (2, False)])
def test_a_page_that_cut_by_itself_is_a_no_show(version, came):
    state = miss_turns(playing(arranged=True, format_version=version), 0, 1)
    assert state.players[0].came is came


@pytest.mark.parametrize("kind", [Kind.RETURN, Kind.RESIGN])
def test_a_tap_is_enough_to_have_come(kind):
    state = act(miss_turns(playing(arranged=True), 0, 1), kind, seat=0, at=200)
    assert state.players[0].came


def test_someone_who_has_moved_is_no_no_show_however_many_turns_they_miss():
    state = playing(arranged=True)
    seat = state.turn
    assert miss_turns(move(state, "draw"), seat, 3).players[seat].came


def test_a_tournament_table_of_open_pages_with_nobody_at_them_has_no_result():
    state = playing(arranged=True)
    while due(state):
        state = let_it_fall_due(state)
    assert (state.void_reason, [p.came for p in state.players]) == ("deserted", [False, False])


def test_saying_i_am_back_does_not_clear_missed_turns_and_the_fifth_forfeits():
    state = playing(target=5)
    for missed in (3, 1):
        state = miss_turns(state, 0, missed)
        assert state.players[0].is_away
        assert seen(state, 0)["told"]["last_chance"] is (missed == 1)
        state = act(state, Kind.RETURN, seat=0, at=state.changed_at)
    state = miss_turns(state, 0, 1)
    assert due(state) == (state.changed_at, Kind.FORFEIT, 0)


def test_in_format_1_coming_back_still_clears_them():
    state = miss_turns(playing(format_version=1), 0, 3)
    assert act(state, Kind.RETURN, seat=0, at=state.changed_at).players[0].missed_turns == 0


def test_drawing_alone_does_not_clear_them_either():
    state = miss_turns(playing(target=5), 0, 3)
    while state.turn != 0:
        state = move(state, at=state.changed_at)
    state = let_it_fall_due(move(state, "draw", at=state.changed_at))
    assert (state.players[0].missed_turns, state.players[0].is_away) == (4, True)


def test_the_latest_timeout_is_told_until_the_player_acts():
    state = playing(target=5)
    for _ in range(3):
        state = miss_turns(state, 0, 1)
        assert seen(state, 0)["told"]["forced_move"] == state.match.deal.history[-1].move
    assert seen(state, 1)["told"]["forced_move"] is None
    assert seen(act(state, Kind.RETURN, seat=0), 0)["told"]["forced_move"] is None


@pytest.mark.parametrize("arranged", [False, True])
@pytest.mark.parametrize(("seats", "bots"), [(2, 0), (2, 1), (3, 1), (3, 2), (4, 3)])
def test_each_warning_agrees_with_the_result(seats, bots, arranged):
    start = playing(seats, bots=bots, arranged=arranged, target=9)
    seat = start.seat_of(1)
    resigned = act(start, Kind.RESIGN, seat=seat)
    assert seen(start, seat)["told"]["resigning_voids"] == resigned.void
    assert resigned.void_reason in (None, "only_bots")

    away = miss_turns(start, seat, 3)
    warning = seen(away, seat)
    end = away
    while end.turn is not None and end.match.places[seat] is None:
        # A stand-in plays for as long as somebody else does.
        is_played = end.has_stand_ins and due(end).kind is Kind.TIMEOUT
        end = whole_turn(end, at=end.changed_at) if is_played else let_it_fall_due(end)
    assert warning["told"]["absence_voids"] == end.void
    if end.void:
        assert end.changed_at == pytest.approx(away.changed_at + warning["clock"]["forfeit"])


def test_a_table_that_closes_says_why():
    assert let_it_fall_due(waiting(seated=1)).void_reason == "never_started"
    assert act(waiting(seated=1), Kind.LEAVE, seat=0).void_reason == "everyone_left"
    for state in (waiting(), playing()):
        assert apply(state, Event(Kind.VOID, 1)).void_reason == "called_off"


def test_someone_who_goes_out_on_points_while_away_is_not_asked_to_come_back():
    state = playing(3, mode="points", target=101)
    while state.match.places[0] is None:
        is_missed = state.turn == 0
        state = let_it_fall_due(state) if is_missed else move(state, at=state.changed_at)
    assert (state.status, state.players[0].is_away) == ("playing", True)
    frame = seen(state, 0)
    assert (frame["players"][0]["away"], frame["clock"]["forfeit"]) == (False, None)


def test_the_score_sheet_keeps_the_total_that_a_re_entry_wiped_out():
    state = playing(4, mode="points", target=101, rules=[HouseRule.RE_ENTRY])
    while not state.match.choosing:
        state = move(state)
    seat, match = state.turn, state.match
    sheet = view(move(state, "reenter"), person_id=None, now=0)["sheet"]
    lines = {hand["seat"]: (hand["total"], hand["re_entered_at"]) for hand in sheet["hands"]}
    assert lines.pop(seat) == (match.points[seat], match.re_entry_total)
    assert match.points[seat] >= 101 > match.re_entry_total
    assert lines == {other: (match.points[other], None) for other in lines}


def test_a_withdrawal_leaves_the_others_their_wait():
    state = act(waiting(3, arranged=True), Kind.READY, seat=0, text=digest("a"))
    state = act(state, Kind.FORFEIT, seat=2, at=5)
    assert (state.status, due(state)) == ("waiting", (100, Kind.START, None))
    state = act(state, Kind.READY, seat=1, text=digest("b"), at=90)
    assert state.match.places == (None, None, 3)
    assert not any(player.is_away for player in state.players)
