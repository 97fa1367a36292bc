import pytest

from games.table.refusals import Refused
from games.table.state import Kind, Status
from games.table.view import view
from tests.support.tables import act, due, let_it_fall_due, miss_turns, move, playing


def paused(state, at):
    for seat in range(len(state.players)):
        state = act(state, Kind.PAUSE, seat=seat, at=at)
    return state


def test_the_clock_runs_until_all_agree_and_then_no_move_is_taken():
    state = act(act(playing(3), Kind.PAUSE, seat=0, at=5), Kind.PAUSE, seat=1, at=6)
    assert (state.is_paused, due(state).at) == (False, 105)
    state = act(state, Kind.PAUSE, seat=2, at=10)
    clock = view(state, person_id=None, now=70)["clock"]
    assert (clock["pause"], clock["turn"]) == (540, None)
    with pytest.raises(Refused, match="paused"):
        move(state)


def test_it_ends_when_all_are_ready_or_after_ten_minutes_and_costs_no_time():
    state = paused(playing(), at=10)
    one_ready = act(state, Kind.RESUME, seat=0, at=100)
    assert one_ready.is_paused
    assert due(act(one_ready, Kind.RESUME, seat=1, at=210)).at == 105 + 200
    assert due(state) == (610, Kind.RESUME, None)
    assert due(let_it_fall_due(state)).at == 105 + 600


def test_anyone_turns_a_request_down_and_each_may_ask_three_times():
    state = playing()
    for _ in range(3):
        state = act(act(state, Kind.PAUSE, seat=0), Kind.RESUME, seat=1)
        assert not state.is_pause_wanted
    with pytest.raises(Refused, match="no_more_pauses"):
        act(state, Kind.PAUSE, seat=0)
    assert act(act(state, Kind.PAUSE, seat=1), Kind.PAUSE, seat=0).is_paused


def test_bots_and_those_who_are_away_need_not_agree_and_the_forfeit_waits_too():
    alone = playing(bots=1)
    assert act(alone, Kind.PAUSE, seat=alone.seat_of(1)).is_paused
    state = miss_turns(playing(), 0, 3)
    state = let_it_fall_due(act(state, Kind.PAUSE, seat=1, at=state.changed_at + 20))
    assert view(state, person_id=state.players[0].person.id, now=state.changed_at)["clock"][
        "forfeit"
    ] == pytest.approx(100)


def test_a_resignation_settles_a_request_and_ends_a_pause():
    asked = act(act(playing(3), Kind.PAUSE, seat=0), Kind.PAUSE, seat=1)
    assert act(asked, Kind.RESIGN, seat=2).is_paused
    over = act(paused(playing(), at=0), Kind.RESIGN, seat=0)
    assert (over.status, over.is_paused, due(over)) == (Status.FINISHED, False, None)


@pytest.mark.parametrize("setup", [{"arranged": True}, {"turn_seconds": 0}])
def test_there_is_none_in_a_tournament_or_without_a_clock(setup):
    with pytest.raises(Refused, match="no_pause"):
        act(playing(**setup), Kind.PAUSE)


@pytest.mark.parametrize("asked_at", [10, 40])
def test_the_time_to_read_a_score_sheet_is_kept(asked_at):
    state = playing(target=3)
    while state.match.deal.number == 1:
        state = move(state)
    assert due(let_it_fall_due(paused(state, at=asked_at))).at == due(state).at + 600
